//! The tokens of guests' first tries, by the day on which they came.

use pipmill_rules::Date;
use rusqlite::Connection;

use super::{Sql, all, parsed, run};

/// Twice as long as `players plays` usually looks back.
const KEPT_DAYS: i64 = 60;

pub(crate) fn add(db: &Connection, today: Date, token: &str) -> Sql<()> {
    let sql = "INSERT OR IGNORE INTO reports (came, token) VALUES (?, ?)";
    run(db, sql, [&today.to_string(), token]).map(drop)
}

/// Hands over the tokens that came on `date`, in order.
pub(crate) fn log<E: From<rusqlite::Error>>(
    db: &Connection,
    date: Date,
    mut take: impl FnMut(String) -> Result<(), E>,
) -> Result<(), E> {
    let mut query = db.prepare_cached("SELECT token FROM reports WHERE came = ? ORDER BY rowid")?;
    let mut tokens = query.query_map([date.to_string()], |row| row.get(0))?;
    tokens.try_for_each(|token| take(token?))
}

/// The days in this range on which any came.
pub(crate) fn dates(db: &Connection, from: Date, through: Date) -> Sql<Vec<Date>> {
    let sql = "SELECT DISTINCT came FROM reports WHERE came BETWEEN ? AND ? ORDER BY came";
    all(db, sql, [from.to_string(), through.to_string()], |row| parsed(row, 0))
}

pub(crate) fn drop_old(db: &Connection, today: Date) -> Sql<()> {
    run(db, "DELETE FROM reports WHERE came < ?", [(today - KEPT_DAYS).to_string()]).map(drop)
}
