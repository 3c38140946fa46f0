//! Solo games whose dice the server rolls.

use pipmill_rules::pipfold::Tray;
use rusqlite::{Connection, params};
use serde_json::Value;

use super::{Sql, one, parsed, run};

/// One for each of a few devices. Beginning another drops the oldest.
const MOST_PER_ACCOUNT: u32 = 5;

pub(crate) fn begin(
    db: &Connection,
    account: i64,
    id: &str,
    tray: &Tray,
    moves: &Value,
) -> Sql<()> {
    let values = params![id, account, tray.to_string(), moves.to_string()];
    run(db, "INSERT INTO solos VALUES (?, ?, ?, ?)", values)?;
    let sql = "DELETE FROM solos WHERE rowid IN (
        SELECT rowid FROM solos WHERE account = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
    run(db, sql, params![account, MOST_PER_ACCOUNT]).map(drop)
}

/// The game's dice and its moves so far, if it is this account's.
pub(crate) fn find(db: &Connection, account: i64, id: &str) -> Sql<Option<(Tray, Value)>> {
    let sql = "SELECT tray, moves FROM solos WHERE id = ? AND account = ?";
    one(db, sql, params![id, account], |row| Ok((parsed(row, 0)?, parsed(row, 1)?)))
}

pub(crate) fn set_moves(db: &Connection, id: &str, moves: &Value) -> Sql<()> {
    run(db, "UPDATE solos SET moves = ? WHERE id = ?", [&moves.to_string(), id]).map(drop)
}
