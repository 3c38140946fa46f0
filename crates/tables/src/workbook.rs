//! Workbooks: `.xlsx` and `.ods`.

use std::io::Cursor;

use calamine::{
    Data, ExcelDateTime, ExcelDateTimeType, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx,
};
use pipmill_rules::Quoted;

use crate::author::last_saved_by;
use crate::bounds::{self, unreadable};
use crate::bytes::OLD_EXCEL;
use crate::header::Finder;
use crate::limits::{MOST_CELLS, too_large};
use crate::{Cell, Kind, LARGEST_TABLE, Row, Table, list_headings};

/// A cell's kind and text.
type Typed = (Kind, String);
/// A cell's row and column, from 0, and what it holds if it is not empty.
type Placed = ((u32, u32), Option<Typed>);

/// The table on the `wanted` sheet, or else on the only visible sheet that has one.
pub(crate) fn read(
    bytes: &[u8],
    finder: &Finder<'_>,
    wanted: Option<&str>,
) -> Result<Table, String> {
    if bytes.starts_with(OLD_EXCEL) {
        return Err(
            "it is an .xls workbook, or has a password: save it as .xlsx, with none".to_owned()
        );
    }
    let mut budget = Budget::default();
    let (mut table, is_1904) = match bounds::check(bytes)? {
        bounds::Archive::Xlsx => {
            let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
            let is_1904 = book.has_1904_epoch();
            let table = only_table(book.sheets_metadata().to_vec(), wanted, finder, |name| {
                // Cell by cell, since a range would fill the space between them, however wide.
                let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
                let cells =
                    std::iter::from_fn(|| reader.next_cell_with_formula_metadata().transpose());
                let cells = cells.map(|cell| {
                    let cell = cell.map_err(unreadable)?;
                    Ok((cell.pos, typed(cell.value.into(), cell.formula.is_some())))
                });
                Table::among(rows(cells, &mut budget), finder)
            });
            (table?, is_1904)
        }
        bounds::Archive::Ods { is_1904, lacks_results } => {
            let mut book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
            let table = only_table(book.sheets_metadata().to_vec(), wanted, finder, |name| {
                let range = book.worksheet_range(name).map_err(unreadable)?;
                let formulas = book.worksheet_formula(name).map_err(unreadable)?;
                let (top, left) = range.start().unwrap_or_default();
                let cells = range.cells().map(|(row, column, value)| {
                    let place = (top + row as u32, left + column as u32);
                    let is_formula = formulas.get_value(place).is_some_and(|it| !it.is_empty());
                    let is_empty_text = *value == Data::Empty && !lacks_results;
                    Ok((place, typed(value.clone(), is_formula && !is_empty_text)))
                });
                Table::among(rows(cells, &mut budget), finder)
            });
            (table?, is_1904)
        }
    };
    table.rows.iter_mut().for_each(|row| settle(row, &table.columns, is_1904));
    Ok(Table { saved_by: last_saved_by(bytes), ..table })
}

/// Deals with the cells of `row` that are read, and that do not mean what they hold.
fn settle(row: &mut Row, columns: &[(&str, usize)], is_1904: bool) {
    for &(name, at) in columns {
        let Cell { kind, text } = row.cell(at);
        let serial = text.parse().ok().filter(|serial| (1e4..1e5).contains(serial));
        if kind == Kind::Uncomputed {
            row.problem = Some(format!(
                "has a formula for its {name} that was never computed, or that gives 0: put the \
                 value in its place"
            ));
        } else if let Some(serial) = serial.filter(|_| is_1904 && name == "date") {
            let moment = ExcelDateTime::new(serial, ExcelDateTimeType::DateTime, is_1904);
            row.replace(at, Kind::Date, &iso(&moment));
        }
    }
}

/// A sheet's table, or else its first row if it has one.
type Search = Result<Table, Option<Row>>;

fn only_table(
    sheets: Vec<Sheet>,
    wanted: Option<&str>,
    finder: &Finder<'_>,
    mut search: impl FnMut(&str) -> Result<Search, String>,
) -> Result<Table, String> {
    let is_read = |sheet: &&Sheet| match wanted {
        Some(name) => sheet.name.to_lowercase() == name.to_lowercase(),
        None => sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet,
    };
    if let Some(name) = wanted.filter(|_| !sheets.iter().any(|sheet| is_read(&sheet))) {
        let names = list_headings(sheets.iter().map(|sheet| sheet.name.as_str()));
        return Err(format!("no worksheet is called {}: it has {names}", Quoted::new(name)));
    }
    let (mut found, mut first) = (None, None);
    for Sheet { name, .. } in sheets.iter().filter(is_read) {
        match (search(name)?, &found) {
            (Err(row), _) => first = first.or(row),
            (Ok(table), None) => found = Some((Quoted::new(name), table)),
            (Ok(_), Some((other, _))) => {
                let choose =
                    if finder.layout.json { "choose one with --worksheet, or " } else { "" };
                return Err(format!(
                    "the worksheets {other} and {} both hold such a table: {choose}hide all but one",
                    Quoted::new(name)
                ));
            }
        }
    }
    found.map(|(_, table)| table).ok_or_else(|| finder.no_header(first.as_ref()))
}

/// What a workbook's rows have taken so far. One stored text can stand in any number of cells.
#[derive(Default)]
struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    fn put(&mut self, row: &mut Row, column: usize, (kind, text): Typed) -> Result<(), String> {
        let gap =
            column.checked_sub(row.width()).ok_or_else(|| unreadable("cells out of order"))?;
        (self.cells, self.bytes) = (self.cells + gap + 1, self.bytes + text.len());
        if self.cells > MOST_CELLS {
            return Err(too_large(MOST_CELLS, "cells"));
        } else if self.bytes > LARGEST_TABLE {
            return Err(too_large(LARGEST_TABLE >> 20, "MB of text"));
        }
        (0..gap).for_each(|_| row.push(Kind::Text, ""));
        row.push(kind, &text);
        Ok(())
    }
}

fn rows(
    cells: impl Iterator<Item = Result<Placed, String>>,
    budget: &mut Budget,
) -> impl Iterator<Item = Result<Row, String>> {
    let filled = |(place, value): Placed| Some((place, value?));
    let mut cells = cells.filter_map(move |cell| cell.map(filled).transpose()).peekable();
    let mut next_row = move || {
        let Some(((line, column), value)) = cells.next().transpose()? else { return Ok(None) };
        let mut row = Row::on(u64::from(line) + 1);
        budget.put(&mut row, column as usize, value)?;
        while let Some(Ok(((_, column), value))) =
            cells.next_if(|cell| matches!(cell, Ok(((next, _), _)) if *next == line))
        {
            budget.put(&mut row, column as usize, value)?;
        }
        Ok(Some(row))
    };
    std::iter::from_fn(move || next_row().transpose())
}

fn typed(value: Data, is_formula: bool) -> Option<Typed> {
    // Scripts write formulas without working them out, and leave nothing or 0 for the result.
    let is_stand_in = match &value {
        Data::DateTime(time) => time.as_f64() == 0.0,
        other => matches!(other, Data::Empty | Data::Int(0) | Data::Float(0.0)),
    };
    Some(match value {
        _ if is_formula && is_stand_in => (Kind::Uncomputed, "=".to_owned()),
        Data::Empty => return None,
        Data::String(text) => (Kind::Text, text),
        // A workbook keeps 15 digits, and this form shows that the rest are lost.
        Data::Float(number) if number >= 1e15 => (Kind::Number, format!("{number:.14E}")),
        Data::Int(_) | Data::Float(_) => (Kind::Number, value.to_string()),
        Data::Bool(_) => (Kind::Flag, value.to_string()),
        Data::Error(_) => (Kind::Error, value.to_string()),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let seconds = (time.as_f64() * 86_400.0).round() as i64;
            (Kind::Date, format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
        }
        Data::DateTime(moment) => (Kind::Date, iso(&moment)),
        Data::DateTimeIso(text) => (Kind::Date, text),
        // As in PT00H01M23S.
        Data::DurationIso(text) => {
            (Kind::Date, text.trim_matches(['P', 'T', 'S']).replace(['H', 'M'], ":"))
        }
    })
}

fn iso(moment: &ExcelDateTime) -> String {
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
