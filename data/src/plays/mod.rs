//! Players' results, in a SQLite file of their own.

mod intake;

use std::path::Path;
use std::time::Duration;

use pipmill_rules::{DailyGame, Date};
use rusqlite::{Connection, OptionalExtension, params, params_from_iter};

use crate::columns::{Text, optional_text, text};
use crate::store::has_id;
use crate::{DataError, Result, Store};
pub use intake::{CountingRule, Intake, IntakeCounts, Tries, Try};

/// "PIPP", in the file's header.
const APPLICATION_ID: i32 = 0x5049_5050;
/// "PIPH", in the header of the game server's file.
const GAME_SERVER_ID: i32 = 0x5049_5048;
const MIGRATIONS: [&str; 2] = [
    include_str!("../../migrations/plays-1.sql"),
    include_str!("../../migrations/plays-2-reports.sql"),
];
const FORMAT: u32 = MIGRATIONS.len() as u32;

/// An open file of plays.
#[derive(Debug)]
pub struct Plays(Store);

/// One revision of a day's board or tray, as players were given it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedPuzzle {
    /// Its date. A past board may have only a number.
    pub date: Option<Date>,
    /// Its number.
    pub number: Option<u32>,
    /// The game.
    pub game: DailyGame,
    /// The first revision that had this content and par.
    pub revision: u32,
    /// The board's code, or the tray's dice.
    pub content: String,
    /// The par that players were told.
    pub par: u32,
}

impl PlayedPuzzle {
    /// Its day as the file has it: the date as YYYYMMDD, or else minus its number.
    pub fn day(&self) -> i64 {
        self.date.map_or(-i64::from(self.number.unwrap_or(0)), day_key)
    }
}

fn day_key(date: Date) -> i64 {
    i64::from(date.year() * 10_000 + date.month().number() * 100 + date.day())
}

/// One player's first try at a day and game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play<'a> {
    /// The hash of the player's name.
    pub player: i64,
    /// The rolls or points above par, unless the player gave up.
    pub over_par: Option<i32>,
    /// How long it took, if that was logged.
    pub seconds: Option<u32>,
    /// What the player did, as `migrations/plays-1.sql` describes.
    pub moves: &'a str,
}

impl Plays {
    /// Opens the file at `path`, unless it is something else. It waits as [`Store::open`] does.
    pub fn open(path: &Path, max_wait: Duration) -> Result<Option<Self>> {
        let Some(store) = Store::open_as(APPLICATION_ID, FORMAT, path, max_wait)? else {
            return Ok(None);
        };
        // A forgotten player's rows must not linger in free pages.
        store.connection.pragma_update(None, "secure_delete", true)?;
        Ok(Some(Self(store)))
    }

    /// A file with no plays, for the calendar with this id. It lives nowhere until
    /// [`Plays::copy_to`] gives it a place.
    pub fn create(calendar: &str, key_check: i64) -> Result<Self> {
        let plays = Self(Store { connection: Connection::open("")? });
        plays.0.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        plays.migrate()?;
        let sql = "INSERT INTO about (calendar, key_check) VALUES (?, ?)";
        plays.0.execute(sql, params![calendar, key_check])?;
        Ok(plays)
    }

    /// Brings its format up to date. That is part of a change, so reading leaves an older file as it is.
    fn migrate(&self) -> Result<()> {
        for (format, migration) in (1..).zip(MIGRATIONS).skip(self.0.format()? as usize) {
            self.0.connection.execute_batch(migration)?;
            self.0.connection.pragma_update(None, "user_version", format)?;
        }
        Ok(())
    }

    /// Whether the file that begins with the bytes `start` holds plays: these, or a game server's.
    pub fn is_plays(start: &[u8]) -> bool {
        has_id(start, APPLICATION_ID) || has_id(start, GAME_SERVER_ID)
    }

    /// As [`Store::copy_to`].
    pub fn copy_to(&self, path: &Path) -> Result<Self> {
        self.0.copy_to(path).map(Self)
    }

    /// The first thing that SQLite's own check finds wrong with the file.
    pub fn integrity_fault(&self) -> Result<Option<String>> {
        let found: String = self.0.row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        Ok(Some(found).filter(|found| found != "ok"))
    }

    /// Runs `look` on plays that hold still meanwhile.
    pub fn read<T>(&self, look: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.0.read(|_| look(self))
    }

    /// What it was created with: the calendar's id, and the check of its key.
    pub fn about(&self) -> Result<(String, i64)> {
        Ok(self.0.row("SELECT calendar, key_check FROM about", [], |row| row.try_into())?)
    }

    /// The day on which a play was last stored, if that is known.
    pub fn last_play(&self) -> Result<Option<Date>> {
        match self.0.format()? {
            ..2 => Ok(None),
            _ => self
                .0
                .row("SELECT last_play FROM about", [], |row| optional_text(row, "last_play"))
                .map_err(Into::into),
        }
    }

    /// All that has been played, by day, game and revision.
    pub fn puzzles(&self) -> Result<Vec<PlayedPuzzle>> {
        let sql = "SELECT * FROM puzzles
            WHERE EXISTS (SELECT 1 FROM plays
                WHERE (day, game, revision) = (puzzles.day, puzzles.game, puzzles.revision))
            ORDER BY date, number, game, revision";
        self.0.rows(sql, [], given)
    }

    /// Shows `see` each play of `given`.
    pub fn each_play(&self, given: &PlayedPuzzle, mut see: impl FnMut(Play<'_>)) -> Result<()> {
        let sql = "SELECT player, over_par, seconds, moves FROM plays
            WHERE day = ? AND game = ? AND revision = ?";
        let key = params![given.day(), Text(given.game), given.revision];
        let seen = self.0.rows(sql, key, |row| {
            let (player, over_par, seconds) = (row.get(0)?, row.get(1)?, row.get(2)?);
            see(Play { player, over_par, seconds, moves: row.get_ref(3)?.as_str()? });
            Ok(())
        });
        seen.map(drop)
    }

    /// Each board on which a route beat par, with the shortest such route.
    pub fn beaten(&self) -> Result<Vec<(PlayedPuzzle, String)>> {
        let sql = "SELECT puzzles.*, moves, min(over_par)
            FROM plays INDEXED BY under_par JOIN puzzles USING (day, game, revision)
            WHERE plays.game = 'pipstep' AND over_par < 0 GROUP BY day, revision";
        self.0.rows(sql, [], |row| Ok((given(row)?, row.get("moves")?)))
    }

    /// Deletes a player's plays and keeps them out from now on, unless this is a `dry_run`. Says how
    /// many they were.
    pub fn forget(&self, player: i64, dry_run: bool) -> Result<u64> {
        let theirs = "(day, game, player) IN (SELECT day, game, ? FROM puzzles)";
        self.delete(
            theirs,
            &[player],
            &format!("REPLACE INTO forgotten VALUES ({player})"),
            dry_run,
        )
    }

    /// Deletes the plays of the days from `from` to `through`, unless this is a `dry_run`. With no
    /// `from`, days that have no date are among them. Says how many they were.
    pub fn clear(&self, from: Option<Date>, through: Option<Date>, dry_run: bool) -> Result<u64> {
        let days = [from.map_or(i64::MIN, day_key), through.map_or(i64::MAX, day_key)];
        self.delete("day BETWEEN ? AND ?", &days, "DELETE FROM logs; DELETE FROM imported", dry_run)
    }

    /// Deletes the plays that meet `condition`, and does `also` in the same transaction.
    fn delete(&self, condition: &str, values: &[i64], also: &str, dry_run: bool) -> Result<u64> {
        self.0.write(|store| {
            let sql = format!("SELECT count(*) FROM plays WHERE {condition}");
            let plays: i64 = store.row(&sql, params_from_iter(values), |row| row.get(0))?;
            if !dry_run {
                let sql = format!("DELETE FROM plays WHERE {condition}");
                store.execute(&sql, params_from_iter(values))?;
                self.migrate()?;
                store.connection.execute_batch(also)?;
                self.note_change()?;
            }
            Ok::<_, DataError>(plays.unsigned_abs())
        })
    }

    fn note_change(&self) -> Result<()> {
        self.0.execute("UPDATE about SET changes = changes + 1", [])?;
        self.0.execute("DELETE FROM ratings", [])
    }

    /// The fingerprints of the logs that the last night found, in order.
    pub fn logs(&self) -> Result<Vec<i64>> {
        self.0.rows("SELECT fingerprint FROM logs ORDER BY 1", [], |row| row.get(0))
    }

    /// Stores the fingerprints of the logs that tonight found, in place of the last night's.
    pub fn put_logs(&self, fingerprints: &[i64]) -> Result<()> {
        self.0.write(|store| {
            store.execute("DELETE FROM logs", [])?;
            fingerprints
                .iter()
                .try_for_each(|log| store.execute("REPLACE INTO logs VALUES (?)", [log]))
        })
    }

    /// Two numbers that change whenever the plays do, also if rows are deleted by hand.
    pub fn state(&self) -> Result<(i64, i64)> {
        let sql = "SELECT changes, (SELECT count(*) FROM plays) FROM about";
        Ok(self.0.row(sql, [], |row| row.try_into())?)
    }

    /// The ratings that were kept, if they rest on `basis`.
    pub fn ratings(&self, basis: &str) -> Result<Option<String>> {
        let sql = "SELECT ratings FROM ratings WHERE basis = ?";
        Ok(self.0.row(sql, [basis], |row| row.get(0)).optional()?)
    }

    /// Keeps ratings, in place of any others. They are not worth waiting for another program.
    pub fn put_ratings(&self, basis: &str, ratings: &str) -> Result<()> {
        let connection = &self.0.connection;
        let max_wait: i64 =
            connection.pragma_query_value(None, "busy_timeout", |row| row.get(0))?;
        connection.busy_timeout(Duration::ZERO)?;
        let kept = self.0.execute("REPLACE INTO ratings VALUES (1, ?, ?)", [basis, ratings]);
        connection.busy_timeout(Duration::from_millis(max_wait.unsigned_abs()))?;
        kept
    }
}

fn given(row: &rusqlite::Row<'_>) -> rusqlite::Result<PlayedPuzzle> {
    Ok(PlayedPuzzle {
        date: optional_text(row, "date")?,
        number: row.get("number")?,
        game: text(row, "game")?,
        revision: row.get("revision")?,
        content: row.get("content")?,
        par: row.get("par")?,
    })
}
