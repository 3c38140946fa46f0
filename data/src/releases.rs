//! The bytes that players get. Once released they are never changed, except to mend damage.

use pipmill_rules::{Correction, DailyGame, Date};
use rusqlite::types::ValueRef;
use rusqlite::{Row, params};
use sha2::{Digest, Sha256};

use crate::columns::{Text, lossy, text};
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
    pub(crate) sha256: String,
}

fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

impl Hashed {
    /// Notes the hash of `text`.
    pub fn new(text: String) -> Self {
        Self { sha256: sha256(&text), text }
    }

    /// Whether `text` has the hash that was noted.
    pub fn matches(&self, text: &str) -> bool {
        sha256(text) == self.sha256
    }
}

impl Release {
    /// Whether both files are still as they were stored.
    pub fn is_intact(&self) -> bool {
        [&self.day, &self.solution].iter().all(|file| file.matches(&file.text))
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

/// Rotted bytes are read as they are, so that [`Release::is_intact`] can tell.
fn read(row: &Row<'_>) -> rusqlite::Result<Release> {
    // By place, since every night reads the whole archive and a name is looked up for each row.
    let (Text(date), Text(game), revision) = row.try_into()?;
    let exported = row.get_ref(3)? != ValueRef::Null;
    Ok(Release {
        date,
        game,
        revision,
        released_on: exported.then(|| row.get(3).map_or(date, |Text(on)| on)),
        day: Hashed { text: lossy(row, 4)?, sha256: lossy(row, 5)? },
        solution: Hashed { text: lossy(row, 6)?, sha256: lossy(row, 7)? },
    })
}

impl Store {
    /// The last day released. Days are released in order, so all before it are released too.
    pub fn released_through(&self) -> Result<Option<Date>> {
        self.last_date("releases")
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

    /// Deletes a damaged release, to make room for a true copy of it.
    pub fn remove_release(&self, release: &Release) -> Result<()> {
        let key = params![Text(release.date), Text(release.game), release.revision];
        self.execute("DELETE FROM releases WHERE (date, game, revision) = (?, ?, ?)", key)
    }

    /// The latest exported revision of each day and game that has been corrected.
    pub fn revised(&self) -> Result<Vec<(Date, DailyGame, u32)>> {
        let sql = "SELECT date, game, max(revision) FROM releases
            WHERE revision > 1 AND released_on IS NOT NULL GROUP BY date, game";
        self.readable_rows(sql, [], |row| {
            let (Text(date), Text(game), revision) = row.try_into()?;
            Ok((date, game, revision))
        })
    }

    /// Every revision from `from` to `through`, waiting ones too, by date, game and revision.
    pub fn releases(&self, from: Date, through: Date) -> Result<Vec<Release>> {
        let sql =
            "SELECT date, game, revision, released_on, day, day_sha256, solution, solution_sha256
            FROM releases WHERE date BETWEEN ? AND ? ORDER BY date, game, revision";
        self.readable_rows(sql, [Text(from), Text(through)], read)
    }

    /// The hashes of the same revisions as [`Store::releases`], in the same order.
    pub fn release_hashes(&self, from: Date, through: Date) -> Result<Vec<ReleaseHashes>> {
        let sql = "SELECT date, game, released_on IS NOT NULL, day_sha256 FROM releases
            WHERE date BETWEEN ? AND ? ORDER BY date, game, revision";
        self.readable_rows(sql, [Text(from), Text(through)], |row| {
            let (Text(date), Text(game), exported, day) = row.try_into()?;
            Ok(ReleaseHashes { date, game, exported, day })
        })
    }

    /// The days and games with a correction that no export has carried yet.
    pub fn waiting(&self) -> Result<Vec<(Date, DailyGame)>> {
        let sql =
            "SELECT DISTINCT date, game FROM releases WHERE released_on IS NULL ORDER BY 1, 2";
        self.readable_rows(sql, [], |row| Ok((text(row, "date")?, text(row, "game")?)))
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

    /// Deletes a correction that made no revision.
    pub fn remove_correction(&self, correction: &Correction) -> Result<()> {
        let key = params![Text(correction.date), Text(correction.game), correction.revision];
        self.execute("DELETE FROM corrections WHERE (date, game, revision) = (?, ?, ?)", key)
    }

    /// The corrections that players have, by date, game and revision.
    pub fn corrections(&self) -> Result<Vec<Correction>> {
        let sql = "SELECT date, game, revision, reason FROM corrections
            WHERE (date, game, revision) NOT IN
                (SELECT date, game, revision FROM releases WHERE released_on IS NULL)
            ORDER BY date, game, revision";
        self.readable_rows(sql, [], |row| {
            let (Text(date), Text(game), revision, reason) = row.try_into()?;
            Ok(Correction { date, game, revision, reason })
        })
    }

    /// The corrections that wait, and those released from the day `since` on, each with whether it waits.
    pub fn corrections_since(&self, since: Date) -> Result<Vec<(Correction, bool)>> {
        let sql = "SELECT date, game, revision, reason, released_on IS NULL
            FROM corrections CROSS JOIN releases USING (date, game, revision)
            WHERE released_on IS NULL OR released_on >= ? ORDER BY date, game, revision";
        self.readable_rows(sql, [Text(since)], |row| {
            let (Text(date), Text(game), revision, reason, waits) = row.try_into()?;
            Ok((Correction { date, game, revision, reason }, waits))
        })
    }
}
