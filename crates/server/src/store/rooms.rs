//! Rooms, as they stood after their last change.

use std::str::FromStr;

use rusqlite::{Connection, params};

use super::{Sql, all, parsed, run};
use crate::rooms::room::{Member, Room};

/// A room made ready for the file, so that the thread that writes need only write.
pub(crate) struct Row {
    code: String,
    state: String,
    accounts: [Option<i64>; 2],
    expires: i64,
}

impl Row {
    pub(crate) fn new(code: &str, room: &Room, expires: i64) -> Self {
        let accounts = [0, 1].map(|seat| Some(room.seats.get(seat)?.member.as_ref()?.account));
        let state = serde_json::to_string(room).expect("a room is plain data");
        Self { code: code.to_owned(), state, accounts, expires }
    }
}

impl FromStr for Room {
    type Err = serde_json::Error;

    fn from_str(state: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(state)
    }
}

pub(crate) fn put(db: &Connection, row: &Row) -> Sql<()> {
    // An account may have been deleted in mid-game.
    let sql = "
        INSERT INTO rooms VALUES (
            ?, (SELECT id FROM accounts WHERE id = ?), (SELECT id FROM accounts WHERE id = ?), ?, ?)
        ON CONFLICT DO UPDATE SET (host, friend, expires, state) =
            (excluded.host, excluded.friend, excluded.expires, excluded.state)";
    let Row { code, state, accounts: [host, friend], expires } = row;
    run(db, sql, params![code, host, friend, expires, state]).map(drop)
}

pub(crate) fn drop_expired(db: &Connection, now: i64) -> Sql<()> {
    run(db, "DELETE FROM rooms WHERE expires <= ?", [now]).map(drop)
}

/// Each room, with its code and the moment when it expires.
pub(crate) fn load(db: &Connection) -> Sql<Vec<(String, Room, i64)>> {
    let sql = "
        WITH members AS NOT MATERIALIZED (SELECT * FROM accounts WHERE NOT hidden AND NOT banned)
        SELECT code, state, expires, one.id, one.name, other.id, other.name FROM rooms
        LEFT JOIN members AS one ON one.id = host LEFT JOIN members AS other ON other.id = friend";
    all(db, sql, [], |row| {
        let mut room: Room = parsed(row, 1)?;
        for (seat, column) in room.seats.iter_mut().zip([3, 5]) {
            let found = Option::zip(row.get(column)?, row.get(column + 1)?);
            seat.member = found.map(|(account, name)| Member { account, name });
        }
        Ok((row.get(0)?, room, row.get(2)?))
    })
}
