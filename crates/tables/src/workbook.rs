//! Workbooks: `.xlsx` and `.ods`.

use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use pipmill_rules::Quoted;

use crate::bounds::{self, unreadable};
use crate::bytes::OLD_EXCEL;
use crate::header::Finder;
use crate::limits::{MOST_CELLS, too_large};
use crate::{Kind, LARGEST_TABLE, Row, Table, list_headings};

/// A cell's row and column, from 0, and what it holds.
type Placed = ((u32, u32), Data);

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
    match bounds::check(bytes)? {
        bounds::Archive::Xlsx => {
            let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
            only_table(book.sheets_metadata().to_vec(), wanted, finder, |name| {
                // Cell by cell, since a range would fill the space between them, however wide.
                let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
                let cells =
                    std::iter::from_fn(|| reader.next_cell_with_formula_metadata().transpose());
                let cells = cells.map(|cell| {
                    let cell = cell.map_err(unreadable)?;
                    Ok(match (Data::from(cell.value), cell.formula) {
                        // Scripts write formulas without working them out.
                        (Data::Empty, Some(_)) => {
                            (cell.pos, Data::Error(calamine::CellErrorType::NA))
                        }
                        (value, _) => (cell.pos, value),
                    })
                });
                Table::among(rows(cells, &mut budget), finder)
            })
        }
        bounds::Archive::Ods => {
            let mut book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
            only_table(book.sheets_metadata().to_vec(), wanted, finder, |name| {
                let range = book.worksheet_range(name).map_err(unreadable)?;
                let (top, left) = range.start().unwrap_or_default();
                let cells = range.used_cells().map(|(row, column, value)| {
                    Ok(((top + row as u32, left + column as u32), value.clone()))
                });
                Table::among(rows(cells, &mut budget), finder)
            })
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
    fn put(&mut self, row: &mut Row, column: usize, value: Data) -> Result<(), String> {
        let (kind, text) = typed(value);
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
    let mut cells = cells.filter(|cell| !matches!(cell, Ok((_, Data::Empty)))).peekable();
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

fn typed(value: Data) -> (Kind, String) {
    match value {
        Data::String(text) => (Kind::Text, text),
        Data::Empty => (Kind::Text, String::new()),
        Data::Int(_) | Data::Float(_) => (Kind::Number, value.to_string()),
        Data::Bool(_) => (Kind::Flag, value.to_string()),
        Data::Error(_) => (Kind::Error, value.to_string()),
        Data::DateTime(moment) => (Kind::Date, iso(&moment)),
        Data::DateTimeIso(text) | Data::DurationIso(text) => (Kind::Date, text),
    }
}

fn iso(moment: &ExcelDateTime) -> String {
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
