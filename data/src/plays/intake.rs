//! Adding plays in bulk. They wait in a temporary table and go in sorted, so that a log in any order
//! takes time in step with its length, and no more memory than SQLite's cache.

use std::collections::BTreeMap;

use pipmill_rules::{DailyGame, Date};
use rusqlite::{OptionalExtension, Row, Statement, params};
use serde::{Deserialize, Serialize};

use super::{PlayedPuzzle, Plays};
use crate::Result;
use crate::columns::{Json, Text};

/// What one row of a log says that a player did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Try {
    /// The revision that it was played on.
    pub revision: u32,
    /// The rolls or points above par, unless it is unfinished.
    pub over_par: Option<i32>,
    /// How long it took, if that was logged.
    pub seconds: Option<u32>,
    /// What the player did, as `migrations/plays-1.sql` describes.
    pub moves: String,
    /// The moment of play, in milliseconds since 1970.
    pub time: Option<i64>,
}

impl Try {
    /// Whether `other` has the same moves on the same puzzle.
    pub fn repeats(&self, other: &Self) -> bool {
        (self.revision, &self.moves) == (other.revision, &other.moves)
    }

    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (revision, over_par, seconds) = (row.get(0)?, row.get(1)?, row.get(2)?);
        Ok(Self { revision, over_par, seconds, moves: row.get(3)?, time: row.get(4)? })
    }
}

/// What is kept of one player's tries at a day and game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tries {
    /// The one that counts.
    pub counted: Try,
    /// All of them in order, or none if no other can come to count.
    pub all: Vec<Try>,
}

/// The rule by which another try joins those that are kept.
pub type CountingRule = fn(DailyGame, &mut Tries, Try);

/// Plays on their way in. Nothing is stored unless it is finished.
pub struct Intake<'a> {
    plays: &'a Plays,
    insert: Statement<'a>,
    offered: i64,
    /// How many plays had been offered by the end of each file.
    file_ends: Vec<i64>,
    puzzles: BTreeMap<(i64, DailyGame, u32), PlayedPuzzle>,
}

/// What became of the plays that were offered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IntakeCounts {
    /// The plays that were stored.
    pub stored: u64,
    /// Those of them that took the place of an earlier import's.
    pub replacing: u64,
    /// The plays that were known already.
    pub repeated: u64,
    /// The plays that differ from the one that counts for their player, day and game.
    pub conflicting: u64,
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
            "PRAGMA cache_size = -4000;
             BEGIN;
             CREATE TEMP TABLE intake (revision, over_par, seconds, moves, time, day, game, player, digest);",
        )?;
        let insert = connection.prepare("INSERT INTO intake VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        Ok(Intake {
            plays: self,
            insert,
            offered: 0,
            file_ends: Vec::new(),
            puzzles: BTreeMap::new(),
        })
    }
}

impl Intake<'_> {
    /// Adds a try of `player` at `given`. The `digest` is of all its file's plays so far.
    pub fn offer(
        &mut self,
        given: &PlayedPuzzle,
        player: i64,
        offered: &Try,
        digest: i64,
    ) -> Result<()> {
        let (Try { revision, over_par, seconds, moves, time }, day) = (offered, given.day());
        self.puzzles.entry((day, given.game, *revision)).or_insert_with(|| given.clone());
        let game = <&str>::from(given.game);
        self.insert
            .execute((revision, over_par, seconds, moves, time, day, game, player, digest))?;
        self.offered += 1;
        Ok(())
    }

    /// Ends a file.
    pub fn end_file(&mut self) {
        self.file_ends.push(self.offered);
    }

    /// Takes back what has been offered since the last file ended.
    pub fn drop_file(&mut self) -> Result<()> {
        self.offered = self.file_ends.last().copied().unwrap_or(0);
        self.plays.0.execute("DELETE FROM intake WHERE rowid > ?", [self.offered])
    }

    /// Stores the plays that count by `rule`, unless this is a `dry_run`. If no file is new, nothing is
    /// touched.
    pub fn finish(self, rule: CountingRule, today: Date, dry_run: bool) -> Result<IntakeCounts> {
        let (store, mut counts) = (&self.plays.0, IntakeCounts::default());
        store.connection.execute_batch("COMMIT; BEGIN IMMEDIATE")?;
        self.plays.migrate()?;
        for given in self.puzzles.values() {
            counts.dropped += self.put_puzzle(given)?;
        }
        if counts.dropped > 0 {
            store.execute("DELETE FROM imported", [])?;
        }
        let has_news = self.drop_known(&mut counts)?;
        counts.forgotten = self.changes("DELETE FROM intake WHERE player IN forgotten", [])?;
        self.merge(rule, &mut counts)?;
        if counts.stored > 0 {
            store.execute("UPDATE about SET last_play = ?", [Text(today)])?;
            self.plays.note_change()?;
        }
        if has_news && !dry_run {
            store.connection.execute_batch("COMMIT")?;
        }
        Ok(counts)
    }

    /// Runs `sql`, and says how many rows it changed.
    fn changes(&self, sql: &str, values: impl rusqlite::Params) -> Result<u64> {
        self.plays.0.execute(sql, values).map(|()| self.plays.0.connection.changes())
    }

    /// Passes over as much of each file as has been imported before, under any name. Played again,
    /// its rows would come after newer ones. Says whether anything is new.
    fn drop_known(&self, counts: &mut IntakeCounts) -> Result<bool> {
        let mut has_news = false;
        for (&start, &end) in [0].iter().chain(&self.file_ends).zip(&self.file_ends) {
            let known = "DELETE FROM intake WHERE rowid > ?1 AND player NOT IN forgotten AND rowid <= (
                SELECT max(rowid) FROM intake WHERE rowid > ?1 AND rowid <= ?2 AND digest IN imported)";
            counts.repeated += self.changes(known, [start, end])?;
            let note = "INSERT OR IGNORE INTO imported SELECT digest FROM intake WHERE rowid = ?";
            has_news |= self.changes(note, [end])? > 0;
        }
        Ok(has_news)
    }

    /// Adds each waiting try, in the order offered, to what is kept for its player, day and game.
    fn merge(&self, rule: CountingRule, counts: &mut IntakeCounts) -> Result<()> {
        const COLUMNS: &str = "revision, over_par, seconds, moves, time";
        let connection = &self.plays.0.connection;
        let mut waiting = connection.prepare(&format!(
            "SELECT {COLUMNS}, day, game, player FROM intake ORDER BY day, game, player, rowid"
        ))?;
        let mut find = connection.prepare(&format!(
            "SELECT {COLUMNS}, tries FROM plays WHERE (day, game, player) = (?, ?, ?)"
        ))?;
        let mut put = connection.prepare(&format!(
            "REPLACE INTO plays ({COLUMNS}, tries, day, game, player) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        ))?;
        let keyed = |row: &Row<'_>| {
            let key: (i64, Text<DailyGame>, i64) = (row.get(5)?, row.get(6)?, row.get(7)?);
            Ok(((key.0, key.1.0, key.2), Try::from_row(row)?))
        };
        let tries = |row: &Row<'_>| {
            let all = row.get::<_, Option<Json<_>>>(5)?.map(|Json(all)| all).unwrap_or_default();
            Ok(Tries { counted: Try::from_row(row)?, all })
        };
        let mut waiting = waiting.query_map([], keyed)?.peekable();
        while let Some((key @ (day, game, player), first)) = waiting.next().transpose()? {
            let name = <&str>::from(game);
            let before = find.query_row((day, name, player), tries).optional()?;
            let same = || waiting.next_if(|next| matches!(next, Ok((its, _)) if *its == key))?.ok();
            let others = std::iter::from_fn(same).map(|(_, other)| other);
            let after = counts.add(before.as_ref(), first, others, |kept, it| rule(game, kept, it));
            if before.as_ref() != Some(&after) {
                let Tries { counted: Try { revision, over_par, seconds, moves, time }, all } =
                    after;
                let all = (!all.is_empty()).then_some(Json(all));
                put.execute((revision, over_par, seconds, moves, time, all, day, name, player))?;
            }
        }
        Ok(())
    }

    /// Stores `given`, and deletes any plays that were replayed on something else in its place.
    fn put_puzzle(&self, given: &PlayedPuzzle) -> Result<u64> {
        let (store, day, game) = (&self.plays.0, given.day(), Text(given.game));
        let PlayedPuzzle { date, number, revision, content, par, .. } = given;
        let dropped = self.changes(
            "DELETE FROM plays WHERE (day, game, revision) IN (SELECT day, game, revision FROM puzzles
                WHERE (day, game, revision) = (?, ?, ?) AND (content, par) != (?, ?))",
            params![day, game, revision, content, par],
        )?;
        store.execute(
            "REPLACE INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![day, game, revision, date.map(Text), number, content, par],
        )?;
        Ok(dropped)
    }
}

impl IntakeCounts {
    /// Counts one player's tries at a day and game, and gives what is then to be kept of them.
    fn add(
        &mut self,
        before: Option<&Tries>,
        first: Try,
        others: impl Iterator<Item = Try>,
        rule: impl Fn(&mut Tries, Try),
    ) -> Tries {
        let (mut kept, first) = match before {
            Some(before) => (before.clone(), Some(first)),
            None => (Tries { counted: first, all: Vec::new() }, None),
        };
        let was_counted = |it: &Try| before.is_some_and(|before| before.counted.repeats(it));
        let (mut differing, mut repeated) = (u64::from(before.is_none()), 0);
        for next in first.into_iter().chain(others) {
            let is_known = was_counted(&next) || kept.counted.repeats(&next);
            *if is_known { &mut repeated } else { &mut differing } += 1;
            rule(&mut kept, next);
        }
        if !was_counted(&kept.counted) {
            *if differing > 0 { &mut differing } else { &mut repeated } -= 1;
            self.stored += 1;
            self.replacing += u64::from(before.is_some());
        }
        self.repeated += repeated;
        self.conflicting += differing;
        kept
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
