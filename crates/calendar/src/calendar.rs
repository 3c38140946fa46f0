//! Opening a calendar, and reading its rows. Each subject's folder adds its own methods.

use std::cell::RefCell;
use std::path::Path;

use pipmill_data::{
    BoardRecord, DataError, Entry, Header, Listed, Marks, Source, Store, TrayRecord,
};
use pipmill_generator::Seed;
use pipmill_publisher::SiteUrl;
use pipmill_rules::pipstep::{Board, Model, Puzzle, TwinKey};
use pipmill_rules::{DailyGame, Date, Schedule};
use pipmill_solver::pipstep::par_rate;

use crate::disk::{self, Readers};
use crate::files::paths;
use crate::guard::learnt::Learnt;
use crate::{Error, Finding, Mill, Refusal, Result};

/// A calendar, open for reading.
pub struct Calendar {
    pub(crate) store: Store,
    /// The context that it was opened in.
    pub mill: Mill,
    pub(crate) learnt: RefCell<Learnt>,
}

impl Calendar {
    pub(crate) fn new(store: Store, mill: &Mill) -> Self {
        Self { store, mill: mill.clone(), learnt: RefCell::default() }
    }

    /// Opens the calendar. One of an older format is read through a migrated scratch copy, so
    /// that no file is changed by being opened.
    pub fn open(mill: &Mill) -> Result<Self> {
        let found = Self::open_file(mill)?;
        if found.store.is_up_to_date()? { Ok(found) } else { found.scratch_copy() }
    }

    /// The file itself, in whatever format it has.
    pub(crate) fn open_file(mill: &Mill) -> Result<Self> {
        if !disk::exists(&mill.database)? {
            return Err(Error::NoCalendar(paths::absolute(&mill.database)));
        }
        Ok(Self::new(Store::open(&mill.database, mill.max_wait)?, mill))
    }

    /// A copy in the present format, which vanishes when dropped.
    pub(crate) fn scratch_copy(&self) -> Result<Self> {
        let store = self.store.scratch_copy()?;
        store.migrate()?;
        Ok(Self::new(store, &self.mill))
    }

    /// What SQLite's own checks find wrong with the file.
    pub fn integrity_findings(mill: &Mill) -> Result<Vec<Finding>> {
        let faults = match Self::open_file(mill)?.store.integrity_faults() {
            Err(busy) if busy.is_busy() => return Err(busy.into()),
            checked => checked.unwrap_or_else(|unreadable| vec![unreadable.to_string()]),
        };
        Ok(faults.iter().map(|fault| Finding::error("integrity", fault)).collect())
    }

    /// Runs `look` on a calendar that holds still meanwhile.
    pub fn read<T>(&self, look: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.store.read(|_| look(self))
    }

    /// Its id, its launch and what is in force.
    pub fn header(&self) -> Result<Header> {
        Ok(self.store.header()?)
    }

    /// The seed in force.
    pub fn seed(&self) -> Result<Seed> {
        Ok(Seed::new(self.store.seed(self.header()?.seed)?))
    }

    /// What days made now come from.
    pub(crate) fn source(&self) -> Result<Source> {
        Ok(Source { generator: pipmill_generator::VERSION, seed: self.header()?.seed })
    }

    /// The schedule in force, and its version.
    pub fn schedule(&self) -> Result<(u32, Schedule)> {
        let version = self.header()?.schedule;
        Ok((version, self.store.schedule(version)?))
    }

    /// The fitted model in force, and its version.
    pub fn model(&self) -> Result<Option<(u32, Model)>> {
        Ok(self.store.model_of(self.header()?.schedule)?)
    }

    /// The par rate of `puzzle` by that model, if there is one that can be read.
    pub fn par_rate(&self, puzzle: &Puzzle) -> Option<u32> {
        let (_, model) = self.model().ok()??;
        par_rate(self.mill.engine.cpu(), &model, puzzle)
    }

    /// The board on `date`, unless its row is missing or cannot be read.
    pub fn board(&self, date: Date) -> Result<Option<BoardRecord>> {
        Ok(DataError::sound(self.store.board(date))?)
    }

    /// The tray on `date`, unless its row is missing or cannot be read.
    pub fn tray(&self, date: Date) -> Result<Option<TrayRecord>> {
        Ok(DataError::sound(self.store.tray(date))?)
    }

    /// The board on `date`, or the error that says why there is none.
    pub fn board_on(&self, date: Date) -> Result<BoardRecord> {
        self.store.board(date)?.ok_or_else(|| Error::missing("board", date))
    }

    /// The tray on `date`, or the error that says why there is none.
    pub fn tray_on(&self, date: Date) -> Result<TrayRecord> {
        self.store.tray(date)?.ok_or_else(|| Error::missing("tray", date))
    }

    /// A day's title, note, lock and approval.
    pub fn marks(&self, date: Date) -> Result<Marks> {
        Ok(self.store.marks(date)?)
    }

    /// The days from `from` to `through` on which `game` has a row.
    pub fn dates(&self, game: DailyGame, from: Date, through: Date) -> Result<Vec<Date>> {
        Ok(self.store.dates(game, from, through)?)
    }

    /// Every board from `from` on.
    pub fn boards_from(&self, from: Date) -> Result<Vec<(Date, Board)>> {
        Ok(self.store.boards_between(from, Date::MAX)?)
    }

    /// The day whose board has this key.
    pub fn twin(&self, key: TwinKey) -> Result<Option<Date>> {
        Ok(self.store.twin(key)?)
    }

    /// The latest `count` changes, newest first; only those to `date`, if it is given.
    pub fn history(&self, count: u32, date: Option<Date>) -> Result<Vec<Entry>> {
        Ok(self.store.history(count, date)?)
    }

    /// The changes to `date`, newest first, for mending it. Their own damage must not stop that.
    pub(crate) fn entries_on(&self, date: Date) -> Vec<Entry> {
        self.history(u32::MAX, Some(date)).unwrap_or_default()
    }

    /// The number of the latest change, or 0 before any.
    pub fn latest_entry(&self) -> Result<u32> {
        Ok(self.store.latest_entry()?)
    }

    /// The changes after the entry that an editor has `seen`, if they say which, newest first.
    pub fn unseen_entries(&self, seen: Option<u32>) -> Result<Vec<Entry>> {
        let Some(seen) = seen else { return Ok(Vec::new()) };
        // The history is shorter than the editor saw it only after a restore.
        let unseen = self.latest_entry()?.checked_sub(seen);
        self.history(unseen.ok_or_else(|| Refusal::Stale("the calendar".to_owned()))?, None)
    }

    /// The site's address, as an export last gave it.
    pub fn site_url(&self) -> Result<Option<SiteUrl>> {
        Ok(self.store.site_url()?.and_then(|url| url.parse().ok()))
    }

    /// The tiers of the schedule in force that could not be met when it was set.
    pub fn schedule_problems(&self) -> Result<Vec<String>> {
        Ok(self.store.schedule_problems(self.header()?.schedule)?)
    }

    /// Every board of the calendar, of its history and of the bank.
    pub fn listed(&self) -> Result<Vec<Listed>> {
        Ok(self.store.listed()?)
    }

    /// Puts what players already have in a new SQLite file, for analysts.
    pub fn copy_released(&self, path: &Path) -> Result<()> {
        disk::write_database(path, Readers::Anyone, |empty| {
            Ok(self.store.copy_released_to(empty)?)
        })
    }
}
