//! What the operator does to the file of players, whether or not the server is running.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use pipmill_publisher::FileError;
use pipmill_rules::{Date, Quoted};
use rusqlite::{Connection, TransactionBehavior};
use serde::Serialize;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::clock::Clock;
use crate::error::{Error, Result};
use crate::names::Name;
use crate::store::data::Download;
use crate::store::{self, accounts, file, plays, reports, sessions};
use crate::{Account, HeldGame};

/// How many days of plays are written unless others are asked for.
const USUAL_DAYS: i64 = 30;

/// An open file of players. A running server sees each change at once.
pub struct Players {
    db: Connection,
    dry_run: bool,
}

/// What [`Players::write_plays`] did.
#[derive(Clone, Debug, Serialize)]
pub struct PlaysWritten {
    /// The first day looked at.
    pub from: Date,
    /// The last.
    pub through: Date,
    /// How many plays those days have, and guests' reports.
    pub plays: u64,
    /// The names of the files that are new or different.
    pub written: Vec<String>,
}

impl Players {
    /// Opens the file that a server has made.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { db: store::open_existing(path)?, dry_run: false })
    }

    /// With `true`, each method says what it would do and changes nothing.
    #[must_use]
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// The newest accounts, up to `most`, with `part` or its like in a name or a former name.
    pub fn list(&self, part: &str, most: u32) -> Result<Vec<Account>> {
        Ok(accounts::search(&self.db, &Name::new(part), most)?)
    }

    /// All that is kept about a player.
    pub fn data(&self, name: &str) -> Result<Value> {
        let (mut json, mut left) = (String::new(), Some(Download::Whole(named(&self.db, name)?)));
        while let Some(download) = left {
            let (piece, rest) = download.next_piece(&self.db)?;
            (json, left) = (json + &piece, rest);
        }
        json.parse().map_err(|why: serde_json::Error| Error::Database(why.to_string()))
    }

    /// The games that wait for review.
    pub fn held(&self) -> Result<Vec<HeldGame>> {
        Ok(plays::held(&self.db)?)
    }

    /// Gives a player another name. The old one still signs in, and nobody else can take it.
    pub fn rename(&mut self, name: &str, new_name: &str) -> Result<Account> {
        let new_name = Name::new(new_name);
        self.change(name, |db, account| {
            let is_taken = accounts::is_taken(db, &new_name, Some(account.id))?;
            let checked = if is_taken { Err(Name::taken()) } else { new_name.check() };
            checked.map_err(|failure| Error::Input(failure.message().to_owned()))?;
            account.name.clone_from(&new_name.shown);
            Ok(accounts::rename(db, account.id, &new_name)?)
        })
    }

    /// Takes a player off every leaderboard, or puts them back. They play and sync as before.
    pub fn hide(&mut self, name: &str, hidden: bool) -> Result<Account> {
        self.change(name, |db, account| {
            account.hidden = hidden;
            Ok(accounts::restrict(db, account)?)
        })
    }

    /// Signs a player out and keeps them out, and off every leaderboard; or lifts that.
    pub fn ban(&mut self, name: &str, banned: bool) -> Result<Account> {
        self.change(name, |db, account| {
            account.banned = banned;
            if banned {
                sessions::end_all(db, account.id, None)?;
            }
            Ok(accounts::restrict(db, account)?)
        })
    }

    /// Deletes a player and all that is theirs.
    pub fn delete(&mut self, name: &str) -> Result<Account> {
        let account = self.change(name, |db, account| Ok(accounts::delete(db, account.id)?))?;
        file::empty_log(&self.db)?;
        Ok(account)
    }

    /// Puts a player's Daily Tray on its leaderboard, or keeps it off. It need not have been held.
    pub fn judge(&mut self, name: &str, date: Date, approve: bool) -> Result<Account> {
        self.change(name, |db, account| {
            let none = || Error::Input(format!("{} finished no tray on {date}", account.name));
            plays::judge(db, account.id, date, approve)?.then_some(()).ok_or_else(none)
        })
    }

    fn change(
        &mut self,
        name: &str,
        change: impl FnOnce(&Connection, &mut Account) -> Result<()>,
    ) -> Result<Account> {
        let edit = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut account = named(&edit, name)?;
        change(&edit, &mut account)?;
        if !self.dry_run {
            edit.commit()?;
        }
        Ok(account)
    }

    /// Copies the file to a new one, which only its owner can read.
    pub fn backup(&self, path: &Path) -> Result<()> {
        if path.symlink_metadata().is_ok() {
            return Err(Error::Exists(path.to_owned()));
        }
        if self.dry_run { Ok(()) } else { file::copy(&self.db, path) }
    }

    /// Writes logs for `plays import` into `folder` for each day, by default the last thirty.
    /// A day that is still open is left out, since a game that is only begun may yet be finished.
    /// `today` stops the clock as [`Options::today`](crate::Options::today) does.
    pub fn write_plays(
        &self,
        folder: &Path,
        (from, through): (Option<Date>, Option<Date>),
        today: Option<Date>,
    ) -> Result<PlaysWritten> {
        let last_closed = Clock::new(today).last_closed();
        let through = through.map_or(last_closed, |through| through.min(last_closed));
        let from = from.unwrap_or(through - (USUAL_DAYS - 1));
        if from > through {
            return Err(Error::Input(format!(
                "{from} is still open somewhere, and the last day that is over is {last_closed}"
            )));
        }
        if !self.dry_run {
            fs::create_dir_all(folder).map_err(FileError::of("create", folder))?;
        }
        let mut done = PlaysWritten { from, through, plays: 0, written: Vec::new() };
        for date in plays::dates(&self.db, from, through)? {
            let name = format!("host-{date}.jsonl");
            self.write_log(folder, name, &mut done, |take| plays::log(&self.db, date, take))?;
        }
        for date in reports::dates(&self.db, from, through)? {
            let name = format!("guests-{date}.log");
            self.write_log(folder, name, &mut done, |take| reports::log(&self.db, date, take))?;
        }
        Ok(done)
    }

    /// Writes the file `name` with a line for each play that `each_play` hands over.
    fn write_log(
        &self,
        folder: &Path,
        name: String,
        done: &mut PlaysWritten,
        each_play: impl FnOnce(&mut dyn FnMut(String) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let path = folder.join(&name);
        let failed = FileError::of("write", &path);
        let log = if self.dry_run { NamedTempFile::new() } else { NamedTempFile::new_in(folder) };
        let log = log.map_err(&failed)?;
        let mut lines = BufWriter::new(log.as_file());
        each_play(&mut |play| {
            done.plays += 1;
            writeln!(lines, "{play}").map_err(|error| Error::from(failed(error)))
        })?;
        lines.into_inner().map_err(|error| failed(error.into_error()))?;
        // The night reads only the files that have changed.
        if !is_same(log.path(), &path).unwrap_or(false) {
            if !self.dry_run {
                log.as_file().sync_all().map_err(&failed)?;
                log.persist(&path).map_err(|error| failed(error.error))?;
            }
            done.written.push(name);
        }
        Ok(())
    }
}

fn named(db: &Connection, name: &str) -> Result<Account> {
    accounts::named(db, &Name::new(name))?.ok_or_else(|| Error::NoSuchPlayer(Quoted::new(name)))
}

fn is_same(one: &Path, other: &Path) -> io::Result<bool> {
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes());
    Ok(bytes(one)?.map_while(io::Result::ok).eq(bytes(other)?.map_while(io::Result::ok)))
}
