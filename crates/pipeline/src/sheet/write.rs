//! Writing the days as a sheet.

use std::path::Path;

use pipmill_calendar::{Calendar, EditOptions, Mill, Private, Result, Seen, absolute, disk};
use pipmill_rules::Date;
use pipmill_tables::{Column, Format, Kind, LARGEST_TABLE, Row, TableFile, read_bytes};
use serde::Serialize;

use super::cells::cells;
use super::read::read_sheet;
use super::stamp::Stamp;
use crate::{DayView, days};

const YES_OR_NO: &[&str] = &["yes", "no"];

/// What writing a sheet did.
#[derive(Clone, Debug, Serialize)]
pub struct Sheeted {
    /// How many days it has.
    pub days: usize,
    /// Where the file that it replaced now is, if that held anything of its own.
    pub replaced: Option<String>,
}

/// The days from `from` to `through`, as the bytes of a file. A range that has none is refused.
pub fn sheet(mill: &Mill, format: Format, from: Date, through: Date) -> Result<Vec<u8>> {
    let days = days(mill, from, through, false)?;
    if days.is_empty() {
        Calendar::open(mill)?.check_day(if from == Date::MIN { through } else { from })?;
    }
    render(format, &days)
}

/// Writes the days to a workbook named `.xlsx`, or else as CSV, for its owner alone. A file that is in
/// the way is kept under another name, unless it is a sheet with no edit left to read.
pub fn write_sheet(mill: &Mill, path: &Path, from: Date, through: Date) -> Result<Sheeted> {
    let format = if Format::of(path)? == Format::Workbook { Format::Workbook } else { Format::Csv };
    Seen::check_private(mill, Private::Sheet, path)?;
    let days = days(mill, from, through, false)?;
    let is_spent = || {
        let trial = Mill { dry_run: true, ..mill.clone() };
        let read =
            |bytes| read_sheet(&trial, &TableFile::new(path), bytes, &EditOptions::default());
        read_bytes(&absolute(path), LARGEST_TABLE)
            .is_ok_and(|bytes| read(bytes).is_ok_and(|it| it.changes.is_empty()))
    };
    let replaced = disk::replace(path, &render(format, &days)?, is_spent, mill.dry_run)?;
    Ok(Sheeted { days: days.len(), replaced })
}

fn render(format: Format, days: &[DayView]) -> Result<Vec<u8>> {
    let mut columns = vec![
        Column::new("date", 12),
        Column::new("weekday", 12),
        Column::new("number", 9),
        Column::new("state", 10),
        Column::new("code", 50).of_text(),
        Column::new("par", 6),
        Column::new("difficulty", 10),
        Column::new("title", 30).of_text(),
        Column::new("note", 40).of_text(),
        Column::new("locked", 9).offering(YES_OR_NO),
        Column::new("approved", 10).offering(YES_OR_NO),
        Column::new("stamp", 40).of_text(),
    ];

    let is_rated = days.iter().flat_map(|day| &day.pipstep).any(|board| board.par_rate.is_some());
    columns.extend(is_rated.then(|| Column::new("par_rate", 9)));
    columns.push(Column::new("approved_by", 20).of_text());
    Ok(format.write(&columns, &Vec::from_iter(days.iter().map(|day| row(day, is_rated))))?)
}

fn row(day: &DayView, is_rated: bool) -> Row {
    let board = day.pipstep.as_ref();
    let cells = cells(board.map(|board| board.code), &day.marks);
    let stamp = Stamp::write(day.date, &cells);
    let [code, title, note, locked, approved] = cells;
    let mut row = Row::default();
    row.push_any(Kind::Date, Some(day.date));
    row.push_any(Kind::Text, Some(day.weekday));
    row.push_any(Kind::Number, day.number);
    row.push_any(Kind::Text, Some(day.state));
    row.push(Kind::Text, &code);
    row.push_any(Kind::Number, board.map(|board| board.par));
    row.push_any(Kind::Number, board.map(|board| board.difficulty.score));
    [title, note, locked, approved, stamp].iter().for_each(|text| row.push(Kind::Text, text));
    if is_rated {
        row.push_any(Kind::Number, board.and_then(|board| board.par_rate));
    }
    row.push(Kind::Text, day.marks.approved_by.as_deref().unwrap_or_default());
    row
}
