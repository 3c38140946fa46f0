//! The rows of a sheet that has come back, and the day that each is about.

use pipmill_rules::Date;
use pipmill_tables::{Cell, Layout, Place, Row, Table, read_column, weekday_named};

use super::cells::Field;
use super::stamp::Stamp;

pub(crate) const LAYOUT: Layout = Layout {
    names: &[
        "date",
        "weekday",
        "code",
        "title",
        "note",
        "locked",
        "approved",
        "stamp",
        "approved_by",
    ],
    enough: &[
        &["date", "code"],
        &["date", "title"],
        &["date", "note"],
        &["date", "locked"],
        &["date", "approved"],
    ],
    rule: "the column date, and one or more of code, title, note, locked and approved",
    json: false,
};

/// The days between the dates that Excel counts from on Windows, and on older Macs.
const EPOCHS_APART: i64 = 1462;

/// One row that has something to apply. A column that the sheet lacks is `None`.
pub(crate) struct DayRow<'a> {
    pub(crate) place: Place,
    pub(crate) date: Result<Date, String>,
    pub(crate) stamp: Option<Stamp>,
    pub(crate) cells: [Option<Cell<'a>>; 5],
    /// Whose approval it says that it has.
    pub(crate) approver: Option<Cell<'a>>,
}

pub(crate) fn day_rows(table: &Table) -> Vec<DayRow<'_>> {
    let names = Field::ALL.map(|field| field.to_string());
    let cells = |row| names.each_ref().map(|name| table.cell(row, name));
    // A row with nothing to apply may be anything: a gap, a total, a remark.
    let applies = |row: &&Row| {
        let mut read = names.iter().map(String::as_str).chain(["stamp"]);
        read.any(|name| !table.text(row, name).is_empty())
    };
    let rows: Vec<&Row> = table.rows.iter().filter(applies).collect();
    let stamp = |row, date| Stamp::read(date, table.text(row, "stamp"));

    let typed: Vec<&str> = rows.iter().map(|row| table.text(row, "date")).collect();
    let dates = read_column(&typed, |row, date| stamp(rows[row], date).is_some());
    let day_row = |(&row, date): (_, Result<Date, String>)| {
        let stamp = date.as_ref().ok().and_then(|&date| stamp(row, date));
        // A stamp for that very date is the better witness.
        let date =
            if stamp.is_some() { date } else { date.and_then(|date| check(table, row, date)) };
        DayRow {
            place: row.place,
            date,
            stamp,
            cells: cells(row),
            approver: table.cell(row, "approved_by"),
        }
    };
    rows.iter().zip(dates).map(day_row).collect()
}

/// Refuses a date that the rest of its row shows to have slipped.
fn check(table: &Table, row: &Row, date: Date) -> Result<Date, String> {
    let remedy = "correct the date, or clear that cell if the date is right";
    let (year, month) = (date.to_string()[..4].parse().unwrap_or_default(), date.month().number());
    let slips = [-1, 1, -EPOCHS_APART, EPOCHS_APART].map(|days| date + days);
    let mut suspects = slips.into_iter().chain(Date::new(year, date.day(), month));
    if let Some(was) = suspects.find(|&was| Stamp::read(was, table.text(row, "stamp")).is_some()) {
        return Err(format!("the date is {date}, but the row's stamp is for {was}: {remedy}"));
    }
    match weekday_named(table.text(row, "weekday")) {
        Some(named) if named != date.weekday() => Err(format!(
            "{date} is a {}, but the row's weekday is {named}: {remedy}",
            date.weekday()
        )),
        _ => Ok(date),
    }
}
