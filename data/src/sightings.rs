//! What other copies of the calendar have done: given days to players, and retired seeds.

use pipmill_rules::{DailyGame, Date};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::columns::Text;
use crate::{Result, Store};

/// A day's file that players were given.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sighting {
    /// The day.
    pub date: Date,
    /// The game.
    pub game: DailyGame,
    /// Its revision.
    pub revision: u32,
    /// The file's hash, if that is known.
    pub sha256: Option<String>,
    /// Where it was seen.
    pub place: String,
}

impl Sighting {
    /// A sighting of a file whose bytes are not known.
    pub fn new(date: Date, game: DailyGame, revision: u32, place: impl ToString) -> Self {
        Self { date, game, revision, sha256: None, place: place.to_string() }
    }
}

impl Store {
    /// The sightings that are kept.
    pub fn sightings(&self) -> Result<Vec<Sighting>> {
        self.rows("SELECT date, game, revision, day_sha256, place FROM sightings", [], |row| {
            let (Text(date), Text(game), revision, sha256, place) = row.try_into()?;
            Ok(Sighting { date, game, revision, sha256, place })
        })
    }

    /// Keeps these sightings, and no others. The file is not touched if nothing differs.
    pub fn put_sightings(&self, sightings: &[Sighting]) -> Result<()> {
        if self.sightings().is_ok_and(|kept| kept == sightings) {
            return Ok(());
        }
        self.execute("DELETE FROM sightings WHERE true", [])?;
        sightings.iter().try_for_each(|Sighting { date, game, revision, sha256, place }| {
            self.execute(
                "INSERT INTO sightings (date, game, revision, day_sha256, place)
                 VALUES (?, ?, ?, ?, ?)",
                params![Text(date), Text(game), revision, sha256, place],
            )
        })
    }

    /// The hashes of the seeds that other copies have retired.
    pub fn retired_seeds(&self) -> Result<Vec<String>> {
        self.rows("SELECT sha256 FROM retired_seeds", [], |row| row.get(0))
    }

    /// Notes that the seed with this hash is retired.
    pub fn retire_seed(&self, sha256: &str) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO retired_seeds (sha256) VALUES (?)", [sha256])
    }
}
