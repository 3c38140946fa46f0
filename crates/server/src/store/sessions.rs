//! Sessions, each known by the hash of its token.

use rusqlite::{Connection, params};

use super::accounts::{self, Account, COLUMNS};
use super::{Sql, one, run};
use crate::clock::DAY;

/// A session ends this long after its last use.
const LIFE: i64 = 90 * DAY;
const MOST_PER_ACCOUNT: u32 = 20;

/// Also ends the account's least used, if it has too many.
pub(crate) fn begin(db: &Connection, account: i64, token: &str, now: i64) -> Sql<()> {
    run(db, "INSERT INTO sessions VALUES (?, ?, ?)", params![token, account, now + LIFE])?;
    let sql = "DELETE FROM sessions WHERE rowid IN (
        SELECT rowid FROM sessions WHERE account = ?
        ORDER BY expires DESC, rowid DESC LIMIT -1 OFFSET ?)";
    run(db, sql, params![account, MOST_PER_ACCOUNT]).map(drop)
}

/// The session's account, and whether it is time to [`renew`] it, which is once a day.
pub(crate) fn find(db: &Connection, token: &str, now: i64) -> Sql<Option<(Account, bool)>> {
    let sql = format!(
        "SELECT {COLUMNS}, expires FROM sessions JOIN accounts ON id = account
         WHERE token = ? AND expires > ? AND NOT banned"
    );
    one(db, &sql, params![token, now], |row| {
        Ok((accounts::read(row)?, row.get::<_, i64>("expires")? <= now + LIFE - DAY))
    })
}

pub(crate) fn renew(db: &Connection, token: &str, now: i64) -> Sql<()> {
    run(db, "UPDATE sessions SET expires = ? WHERE token = ?", params![now + LIFE, token]).map(drop)
}

pub(super) fn drop_expired(db: &Connection, now: i64) -> Sql<()> {
    run(db, "DELETE FROM sessions WHERE expires <= ?", [now]).map(drop)
}

pub(crate) fn end(db: &Connection, token: &str) -> Sql<()> {
    run(db, "DELETE FROM sessions WHERE token = ?", [token]).map(drop)
}

pub(crate) fn end_all(db: &Connection, account: i64, but: Option<&str>) -> Sql<()> {
    let sql = "DELETE FROM sessions WHERE account = ? AND token IS NOT ?";
    run(db, sql, params![account, but]).map(drop)
}
