//! Adding plays in bulk. They wait in a temporary table and go in sorted, so that a log in any order
//! takes time in step with its length, and no more memory than SQLite's cache.

use std::collections::BTreeMap;

use pipmill_rules::DailyGame;
use rusqlite::{Statement, params};

use super::{Play, PlayedPuzzle, Plays};
use crate::Result;
use crate::columns::Text;

/// Plays on their way in. Nothing is stored unless it is finished.
pub struct Intake<'a> {
    plays: &'a Plays,
    insert: Statement<'a>,
    offered: i64,
    puzzles: BTreeMap<(i64, DailyGame, u32), PlayedPuzzle>,
}

/// What became of the plays that were offered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IntakeCounts {
    /// The plays that were stored.
    pub added: u64,
    /// The plays whose player had one of that day and game already.
    pub repeated: u64,
    /// The plays of forgotten players.
    pub forgotten: u64,
    /// Earlier plays that were deleted, since their day now has another board.
    pub dropped: u64,
}

impl Plays {
    /// Begins to add plays. The file is not locked until that is finished.
    pub fn intake(&self) -> Result<Intake<'_>> {
        let connection = &self.0.connection;
        connection.execute_batch(
            "PRAGMA cache_size = -16000;
             BEGIN;
             CREATE TEMP TABLE intake (day, game, player, revision, over_par, seconds, moves);",
        )?;
        let insert = connection.prepare("INSERT INTO intake VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        Ok(Intake { plays: self, insert, offered: 0, puzzles: BTreeMap::new() })
    }
}

impl Intake<'_> {
    /// Adds a play of `given`.
    pub fn offer(&mut self, given: &PlayedPuzzle, play: Play<'_>) -> Result<()> {
        let (Play { player, over_par, seconds, moves }, day) = (play, given.day());
        let PlayedPuzzle { game, revision, .. } = *given;
        self.puzzles.entry((day, game, revision)).or_insert_with(|| given.clone());
        self.insert.execute((
            day,
            <&str>::from(game),
            player,
            revision,
            over_par,
            seconds,
            moves,
        ))?;
        self.offered += 1;
        Ok(())
    }

    /// How many have been offered.
    pub const fn offered(&self) -> u64 {
        self.offered.unsigned_abs()
    }

    /// Takes back all but the first `offered`.
    pub fn truncate(&mut self, offered: u64) -> Result<()> {
        self.offered = self.offered.min(offered.cast_signed());
        self.plays.0.execute("DELETE FROM intake WHERE rowid > ?", [self.offered])
    }

    /// Stores each player's first play of each day and game, unless this is a `dry_run`. If none is
    /// new, the file is not touched.
    pub fn finish(self, dry_run: bool) -> Result<IntakeCounts> {
        let (store, mut taken) = (&self.plays.0, IntakeCounts::default());
        store.connection.execute_batch("COMMIT; BEGIN IMMEDIATE")?;
        for given in self.puzzles.values() {
            taken.dropped += self.put_puzzle(given)?;
        }
        store.execute(
            "INSERT OR IGNORE INTO plays SELECT * FROM intake WHERE player NOT IN forgotten
             ORDER BY day, game, player, rowid",
            [],
        )?;
        taken.added = store.connection.changes();
        let sql = "SELECT count(*) FROM intake WHERE player IN forgotten";
        taken.forgotten = store.row(sql, [], |row| row.get::<_, i64>(0))?.unsigned_abs();
        taken.repeated = self.offered() - taken.added - taken.forgotten;
        if taken.added > 0 && !dry_run {
            self.plays.note_change()?;
            store.connection.execute_batch("COMMIT")?;
        }
        Ok(taken)
    }

    /// Stores `given`, and deletes any plays that were replayed on something else in its place.
    fn put_puzzle(&self, given: &PlayedPuzzle) -> Result<u64> {
        let (store, day, game) = (&self.plays.0, given.day(), Text(given.game));
        let PlayedPuzzle { date, number, revision, content, par, .. } = given;
        store.execute(
            "DELETE FROM plays WHERE (day, game, revision) IN (SELECT day, game, revision FROM puzzles
                WHERE (day, game, revision) = (?, ?, ?) AND (content, par) != (?, ?))",
            params![day, game, revision, content, par],
        )?;
        let dropped = store.connection.changes();
        store.execute(
            "REPLACE INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![day, game, revision, date.map(Text), number, content, par],
        )?;
        Ok(dropped)
    }
}

impl Drop for Intake<'_> {
    fn drop(&mut self) {
        // Either may have nothing left to do, and closing the file would do both.
        for sql in ["ROLLBACK", "DROP TABLE IF EXISTS temp.intake"] {
            self.plays.0.connection.execute_batch(sql).ok();
        }
    }
}
