//! Writing a table so that every cell comes back as what it was.

use std::path::Path;

use pipmill_rules::Date;
use rust_xlsxwriter::{DataValidation, ExcelDateTime, Format as Style, Workbook, XlsxError};
use serde_json::{Map, Value};

use crate::values::{escape, is_formula};
use crate::{Cell, Kind, Row, TableError};

/// A column to write, and how a workbook shows it.
pub struct Column {
    heading: String,
    /// In characters.
    width: u16,
    /// Whether what is typed in it stays text.
    is_text: bool,
    /// The values that it offers, if any.
    choices: &'static [&'static str],
}

impl Column {
    /// A column with this heading, and this width in characters.
    pub fn new(heading: &str, width: u16) -> Self {
        Self { heading: heading.to_owned(), width, is_text: false, choices: &[] }
    }

    /// Makes a workbook keep what is typed in it as text.
    pub fn of_text(self) -> Self {
        Self { is_text: true, ..self }
    }

    /// Makes a workbook offer these values.
    pub fn offering(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }
}

/// A kind of file to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// CSV in UTF-8, with a byte order mark.
    Csv,
    /// An `.xlsx` workbook.
    Workbook,
    /// An array of objects.
    Json,
    /// One object on each line.
    JsonLines,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self, TableError> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "xlsx" => Ok(Self::Workbook),
            "json" => Ok(Self::Json),
            "jsonl" | "ndjson" => Ok(Self::JsonLines),
            other @ ("ods" | "xls" | "xlsm" | "xlsb" | "numbers") => {
                Err(TableError::Invalid(format!(
                    "a .{other} file cannot be written: name it .xlsx, which every spreadsheet opens"
                )))
            }
            _ => Ok(Self::Csv),
        }
    }

    /// The bytes of a file that holds these rows.
    pub fn write(self, columns: &[Column], rows: &[Row]) -> Result<Vec<u8>, TableError> {
        let objects =
            || rows.iter().map(|row| object(columns, row).to_string()).collect::<Vec<_>>();
        match self {
            Self::Csv => Ok(csv(columns, rows)),
            Self::Workbook => workbook(columns, rows).map_err(|why| {
                TableError::Invalid(format!("the workbook cannot be written: {why}"))
            }),
            Self::Json => Ok(format!("[\n{}\n]\n", objects().join(",\n")).into_bytes()),
            Self::JsonLines => Ok((objects().join("\n") + "\n").into_bytes()),
        }
    }
}

impl Cell<'_> {
    /// Its kind. A cell from CSV is a number or a date only if it would be written just so again.
    fn known_kind(self) -> Kind {
        let is_number = |number: f64| number.abs() < 1e15 && number.to_string() == self.text;
        match self.kind {
            Kind::Untyped if self.text.parse().is_ok_and(is_number) => Kind::Number,
            Kind::Untyped if self.text.parse::<Date>().is_ok() => Kind::Date,
            kind => kind,
        }
    }
}

fn csv(columns: &[Column], rows: &[Row]) -> Vec<u8> {
    let shown = |cell: Cell<'_>| match cell.known_kind() {
        Kind::Text => escape(cell.text),
        // It came from CSV, and goes back as it came unless it would run.
        Kind::Untyped | Kind::Error if is_formula(cell.text) => escape(cell.text),
        _ => cell.text.to_owned(),
    };
    let header = columns.iter().map(|column| escape(&column.heading)).collect::<Vec<_>>();
    let cells = |row: &Row| (0..columns.len()).map(|at| shown(row.cell(at))).collect();
    // Without this mark, Excel reads and saves the file in the local code page.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let mut records = [header].into_iter().chain(rows.iter().map(cells));
    records
        .try_for_each(|cells| writer.write_record(cells))
        .expect("writing to memory cannot fail");
    writer.into_inner().expect("writing to memory cannot fail")
}

fn workbook(columns: &[Column], rows: &[Row]) -> Result<Vec<u8>, XlsxError> {
    let [text, date] = ["@", "yyyy-mm-dd"].map(|format| Style::new().set_num_format(format));
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_freeze_panes(1, 0)?;
    let last = u32::try_from(rows.len()).unwrap_or(u32::MAX).max(1);
    for (at, column) in (0..=u16::MAX).zip(columns) {
        sheet.write_string_with_format(0, at, &column.heading, &text.clone().set_bold())?;
        sheet.set_column_width(at, column.width)?;
        if column.is_text {
            sheet.set_column_format(at, &text)?;
        }
        if !column.choices.is_empty() {
            let offer = DataValidation::new().allow_list_strings(column.choices)?;
            sheet.add_data_validation(1, at, last, at, &offer)?;
        }
    }
    for (line, row) in (1..).zip(rows) {
        for (at, cell) in (0..=u16::MAX).zip(row.cells().take(columns.len())) {
            match (cell.known_kind(), cell.text.parse::<f64>(), cell.text.parse::<Date>()) {
                _ if cell.text.is_empty() => continue,
                (Kind::Number, Ok(number), _) => sheet.write_number(line, at, number),
                (Kind::Flag, ..) => sheet.write_boolean(line, at, cell.text == "true"),
                (Kind::Date, _, Ok(_)) => sheet.write_with_format(
                    line,
                    at,
                    &ExcelDateTime::parse_from_str(cell.text)?,
                    &date,
                ),
                _ => sheet.write_string_with_format(line, at, cell.text, &text),
            }?;
        }
    }
    book.save_to_buffer()
}

fn object(columns: &[Column], row: &Row) -> Value {
    let value = |cell: Cell<'_>| match cell.known_kind() {
        _ if cell.text.is_empty() => Value::Null,
        Kind::Number | Kind::Flag | Kind::Nested => {
            cell.text.parse().unwrap_or_else(|_| cell.text.into())
        }
        _ => cell.text.into(),
    };
    let mut object = Map::new();
    for (at, Column { heading, .. }) in columns.iter().enumerate() {
        // Columns may share a heading, but keys may not.
        let is_free = !heading.is_empty() && !object.contains_key(heading);
        let key = if is_free { heading.clone() } else { format!("{heading}_{}", at + 1) };
        object.insert(key, value(row.cell(at)));
    }
    object.into()
}
