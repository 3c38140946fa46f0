//! The bytes that players get. Once released they are never updated or deleted.

use pipmill_rules::{DailyGame, Date};
use rusqlite::{Row, params};
use sha2::{Digest, Sha256};

use crate::columns::{Text, optional_text, text};
use crate::{Result, Store};

/// One revision of one game's files for one day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    /// The day.
    pub date: Date,
    /// The game.
    pub game: DailyGame,
    /// 1, plus one for each correction.
    pub revision: u32,
    /// When it was first exported, or `None` while a correction waits for that.
    pub released_on: Option<Date>,
    /// The day's file.
    pub day: Hashed,
    /// The solution's file.
    pub solution: Hashed,
}

/// A file's text, and the hash that it had when it was stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hashed {
    /// The text.
    pub text: String,
    sha256: String,
}

fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

impl Hashed {
    /// Notes the hash of `text`.
    pub fn new(text: String) -> Self {
        Self { sha256: sha256(&text), text }
    }
}

impl Release {
    /// Whether both files are still as they were stored.
    pub fn is_intact(&self) -> bool {
        [&self.day, &self.solution].iter().all(|file| sha256(&file.text) == file.sha256)
    }
}

/// The SHA-256 of a release's day file, as noted when it was stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReleaseHashes {
    /// The day.
    pub date: Date,
    /// The game.
    pub game: DailyGame,
    /// Whether an export has carried it.
    pub exported: bool,
    /// The hash of the day's file, in hex.
    pub day: String,
}

/// Why a released day has another revision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    /// The day.
    pub date: Date,
    /// The game.
    pub game: DailyGame,
    /// The revision that it made.
    pub revision: u32,
    /// What players are told.
    pub reason: String,
}

fn read(row: &Row<'_>) -> rusqlite::Result<Release> {
    Ok(Release {
        date: text(row, "date")?,
        game: text(row, "game")?,
        revision: row.get("revision")?,
        released_on: optional_text(row, "released_on")?,
        day: Hashed { text: row.get("day")?, sha256: row.get("day_sha256")? },
        solution: Hashed { text: row.get("solution")?, sha256: row.get("solution_sha256")? },
    })
}

impl Store {
    /// The last day released. Days are released in order, so all before it are released too.
    pub fn released_through(&self) -> Result<Option<Date>> {
        Ok(self
            .row("SELECT max(date) AS date FROM releases", [], |row| optional_text(row, "date"))?)
    }

    /// Stores a release.
    pub fn add_release(&self, release: &Release) -> Result<()> {
        let Release { date, game, revision, released_on, day, solution } = release;
        self.execute(
            "INSERT INTO releases (date, game, revision, released_on, day_sha256, solution_sha256,
                day, solution)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                Text(date),
                Text(game),
                revision,
                released_on.map(Text),
                day.sha256,
                solution.sha256,
                day.text,
                solution.text,
            ],
        )
    }

    /// Every revision from `from` to `through`, waiting ones too, by date, game and revision.
    pub fn releases(&self, from: Date, through: Date) -> Result<Vec<Release>> {
        let sql = "SELECT * FROM releases WHERE date BETWEEN ? AND ? ORDER BY date, game, revision";
        self.rows(sql, [Text(from), Text(through)], read)
    }

    /// The hashes of the same revisions as [`Store::releases`], in the same order.
    pub fn release_hashes(&self, from: Date, through: Date) -> Result<Vec<ReleaseHashes>> {
        let sql = "SELECT date, game, released_on IS NOT NULL, day_sha256 FROM releases
            WHERE date BETWEEN ? AND ? ORDER BY date, game, revision";
        self.rows(sql, [Text(from), Text(through)], |row| {
            let (Text(date), Text(game), exported, day) = row.try_into()?;
            Ok(ReleaseHashes { date, game, exported, day })
        })
    }

    /// The days and games with a correction that no export has carried yet.
    pub fn waiting(&self) -> Result<Vec<(Date, DailyGame)>> {
        let sql =
            "SELECT DISTINCT date, game FROM releases WHERE released_on IS NULL ORDER BY 1, 2";
        self.rows(sql, [], |row| Ok((text(row, "date")?, text(row, "game")?)))
    }

    /// Releases the waiting corrections of one day and game.
    pub fn release_waiting(&self, date: Date, game: DailyGame, today: Date) -> Result<()> {
        self.execute(
            "UPDATE releases SET released_on = ? WHERE date = ? AND game = ? AND released_on IS NULL",
            params![Text(today), Text(date), Text(game)],
        )
    }

    /// Withdraws a correction, if it is still waiting. Says whether it was.
    pub fn withdraw(&self, date: Date, game: DailyGame, revision: u32) -> Result<bool> {
        let (key, sql) =
            (params![Text(date), Text(game), revision], "date = ? AND game = ? AND revision = ?");
        self.execute(&format!("DELETE FROM releases WHERE {sql} AND released_on IS NULL"), key)?;
        let withdrawn = self.connection.changes() > 0;
        if withdrawn {
            self.execute(&format!("DELETE FROM corrections WHERE {sql}"), key)?;
        }
        Ok(withdrawn)
    }

    /// Notes why a revision was made.
    pub fn add_correction(&self, correction: &Correction) -> Result<()> {
        let Correction { date, game, revision, reason } = correction;
        self.execute(
            "REPLACE INTO corrections (date, game, revision, reason) VALUES (?, ?, ?, ?)",
            params![Text(date), Text(game), revision, reason],
        )
    }

    /// The corrections that players have, by date, game and revision.
    pub fn corrections(&self) -> Result<Vec<Correction>> {
        let sql = "SELECT date, game, revision, reason FROM corrections
            WHERE (date, game, revision) NOT IN
                (SELECT date, game, revision FROM releases WHERE released_on IS NULL)
            ORDER BY date, game, revision";
        self.rows(sql, [], |row| {
            let (Text(date), Text(game), revision, reason) = row.try_into()?;
            Ok(Correction { date, game, revision, reason })
        })
    }
}
