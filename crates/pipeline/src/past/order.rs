//! A file's rows beside each other: twins, and dates and numbers that skip or repeat.

use std::collections::BTreeMap;
use std::fmt::Display;

use pipmill_calendar::Finding;
use pipmill_rules::Date;
use pipmill_tables::Table;

use super::surveyed::Surveyed;

/// Notes all of that on the rows. The file itself may be in any order.
pub(crate) fn check(rows: &mut [Surveyed], table: &Table) {
    let mut found = twins(rows);
    let dates = keyed(rows, |row| Some(row.date? - Date::MIN));
    found.extend(steps(rows, &dates, "date", |day| Date::MIN + day));
    let numbers = keyed(rows, |row| row.number.map(i64::from));
    found.extend(steps(rows, &numbers, "number", |number| number));
    found.extend(out_of_order(rows, &dates));
    for (name, keyed) in [("date", dates), ("number", numbers)] {
        let is_blank = |row: &Surveyed| {
            row.board.is_some() && table.text(&table.rows[row.row], name).is_empty()
        };
        let blank = (0..rows.len()).filter(|&at| !keyed.is_empty() && is_blank(&rows[at]));
        found.extend(blank.map(|at| {
            (at, Finding::warning("blank", format!("it has no {name}, unlike other rows")))
        }));
    }
    found.into_iter().for_each(|(at, finding)| rows[at].note(finding));
}

/// The rows that have a `key`, in its order.
fn keyed(rows: &[Surveyed], key: impl Fn(&Surveyed) -> Option<i64>) -> Vec<(i64, usize)> {
    let mut keyed: Vec<_> =
        rows.iter().enumerate().filter_map(|(at, row)| Some((key(row)?, at))).collect();
    keyed.sort_unstable();
    keyed
}

/// A twin is reported on the one that was played later.
fn twins(rows: &[Surveyed]) -> Vec<(usize, Finding)> {
    let mut played: Vec<usize> = (0..rows.len()).collect();
    played.sort_by_key(|&at| {
        (rows[at].date.unwrap_or(Date::MAX), rows[at].number.unwrap_or(u32::MAX))
    });
    let mut firsts = BTreeMap::new();
    let twin = |at: usize| {
        let first = &rows[*firsts.entry(rows[at].board?.twin_key()).or_insert(at)];
        let how = if first.board == rows[at].board { "" } else { ", turned, mirrored or renamed" };
        let when = first.date.map(|date| format!(" ({date})")).unwrap_or_default();
        let message = format!(
            "the board is a twin of the one on {}{when}: the same puzzle{how}",
            first.place
        );
        (first.row != rows[at].row).then(|| (at, Finding::warning("twin", message)))
    };
    played.into_iter().filter_map(twin).collect()
}

/// Each step from one key to the next that is not of one.
fn steps<T: Display>(
    rows: &[Surveyed],
    keyed: &[(i64, usize)],
    name: &str,
    shown: impl Fn(i64) -> T,
) -> Vec<(usize, Finding)> {
    let [gap, repeat] = if name == "date" {
        ["date_gap", "repeated_date"]
    } else {
        ["number_gap", "repeated_number"]
    };
    let step = |pair: &[(i64, usize)]| {
        let ((before, other), (key, at)) = (pair[0], pair[1]);
        let (kind, message) = match key - before {
            0 => (repeat, format!("the {name} {} is also on {}", shown(key), rows[other].place)),
            1 => return None,
            2 => (gap, format!("no row has the {name} {}", shown(key - 1))),
            _ => {
                (gap, format!("no row has the {name}s {} to {}", shown(before + 1), shown(key - 1)))
            }
        };
        Some((at, Finding::warning(kind, message)))
    };
    keyed.windows(2).filter_map(step).collect()
}

fn out_of_order(rows: &[Surveyed], dates: &[(i64, usize)]) -> Vec<(usize, Finding)> {
    let numbered: Vec<_> =
        dates.iter().filter_map(|&(day, at)| Some((day, rows[at].number?, at))).collect();
    let step = |pair: &[(i64, u32, usize)]| {
        let ((earlier, before, other), (day, number, at)) = (pair[0], pair[1]);
        let message = format!(
            "its date is later than that on {}, but its number is lower",
            rows[other].place
        );
        (earlier < day && number < before).then(|| (at, Finding::warning("out_of_order", message)))
    };
    numbered.windows(2).filter_map(step).collect()
}
