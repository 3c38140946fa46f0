//! The one owner of a day's state. A [`Calendar`] says what each day is and what players have, and
//! only [`edit`] changes that: the store never leaves this module.

mod backup;
mod bank;
mod days;
mod drafts;
pub(crate) mod edit;
mod given;
mod guard;
mod judge;
mod ledger;
mod maker;
mod neighbours;
mod obstacle;
mod past;
pub(crate) mod proofs;
mod releases;
mod render;
mod routine;
mod undoable;

use std::cell::RefCell;
use std::path::Path;

use pipmill_data::{
    BoardRecord, DataError, Entry, Header, Listed, Marks, Source, Store, TrayRecord,
};
use pipmill_generator::Seed;
use pipmill_publisher::SiteUrl;
use pipmill_rules::pipstep::{Board, Model, Puzzle, TwinKey};
use pipmill_rules::{DailyGame, Date, Schedule};

use crate::engine::par_rate;
use crate::files::disk::{self, Readers};
use crate::files::paths;
use crate::{Error, Finding, Mill, Result};
pub use days::DayState;
pub(crate) use days::{RELEASE_AHEAD, SOLUTIONS_BEHIND, Wanted, is_over, missing};
pub(crate) use given::Edition;
pub use guard::Mismatch;
pub(crate) use guard::{Places, Seen};
pub(crate) use ledger::DAMAGED;
pub(crate) use maker::{DISAGREEMENT, Maker};
pub(crate) use neighbours::Neighbours;
pub(crate) use obstacle::Misses;
pub use obstacle::Unmet;
pub use past::DayName;
pub(crate) use releases::{Revision, released_board, released_tray};
pub(crate) use render::differences;

/// A calendar, open for reading.
pub(crate) struct Calendar {
    store: Store,
    pub(crate) mill: Mill,
    learnt: RefCell<guard::Learnt>,
}

impl Calendar {
    fn new(store: Store, mill: &Mill) -> Self {
        Self { store, mill: mill.clone(), learnt: RefCell::default() }
    }

    /// Opens the calendar. One of an older format is read through a migrated scratch copy, so
    /// that no file is changed by being opened.
    pub(crate) fn open(mill: &Mill) -> Result<Self> {
        let found = Self::open_file(mill)?;
        if found.store.is_up_to_date()? { Ok(found) } else { found.scratch_copy() }
    }

    /// The file itself, in whatever format it has.
    fn open_file(mill: &Mill) -> Result<Self> {
        if !disk::exists(&mill.database)? {
            return Err(Error::NoCalendar(paths::absolute(&mill.database)));
        }
        Ok(Self::new(Store::open(&mill.database, mill.patience)?, mill))
    }

    /// A copy in the present format, which vanishes when dropped.
    fn scratch_copy(&self) -> Result<Self> {
        let store = self.store.scratch_copy()?;
        store.migrate()?;
        Ok(Self::new(store, &self.mill))
    }

    /// What SQLite's own checks find wrong with the file.
    pub(crate) fn integrity_findings(mill: &Mill) -> Result<Vec<Finding>> {
        let faults = match Self::open_file(mill)?.store.integrity_faults() {
            Err(busy) if busy.is_busy() => return Err(busy.into()),
            checked => checked.unwrap_or_else(|unreadable| vec![unreadable.to_string()]),
        };
        Ok(faults.iter().map(|fault| Finding::error("integrity", fault)).collect())
    }

    /// Runs `look` on a calendar that holds still meanwhile.
    pub(crate) fn read<T>(&self, look: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        self.store.read(|_| look(self))
    }

    pub(crate) fn header(&self) -> Result<Header> {
        Ok(self.store.header()?)
    }

    /// The seed in force.
    pub(crate) fn seed(&self) -> Result<Seed> {
        Ok(Seed::new(self.store.seed(self.header()?.seed)?))
    }

    /// What days made now come from.
    pub(crate) fn source(&self) -> Result<Source> {
        Ok(Source { generator: pipmill_generator::VERSION, seed: self.header()?.seed })
    }

    /// The schedule in force, and its version.
    pub(crate) fn schedule(&self) -> Result<(u32, Schedule)> {
        let version = self.header()?.schedule;
        Ok((version, self.store.schedule(version)?))
    }

    /// The fitted model in force, and its version.
    pub(crate) fn model(&self) -> Result<Option<(u32, Model)>> {
        Ok(self.store.model_of(self.header()?.schedule)?)
    }

    /// The par rate of `puzzle` by that model, if there is one that can be read.
    pub(crate) fn par_rate(&self, puzzle: &Puzzle) -> Option<u32> {
        let (_, model) = self.model().ok()??;
        par_rate(self.mill.engine.cpu(), &model, puzzle)
    }

    /// The board on `date`, unless its row is missing or cannot be read.
    pub(crate) fn board(&self, date: Date) -> Result<Option<BoardRecord>> {
        Ok(DataError::sound(self.store.board(date))?)
    }

    /// The tray on `date`, unless its row is missing or cannot be read.
    pub(crate) fn tray(&self, date: Date) -> Result<Option<TrayRecord>> {
        Ok(DataError::sound(self.store.tray(date))?)
    }

    /// The board on `date`, or the error that says why there is none.
    pub(crate) fn board_on(&self, date: Date) -> Result<BoardRecord> {
        self.store.board(date)?.ok_or_else(|| missing("board", date))
    }

    /// The tray on `date`, or the error that says why there is none.
    pub(crate) fn tray_on(&self, date: Date) -> Result<TrayRecord> {
        self.store.tray(date)?.ok_or_else(|| missing("tray", date))
    }

    pub(crate) fn marks(&self, date: Date) -> Result<Marks> {
        Ok(self.store.marks(date)?)
    }

    /// The days from `from` to `through` on which `game` has a row.
    pub(crate) fn dates(&self, game: DailyGame, from: Date, through: Date) -> Result<Vec<Date>> {
        Ok(self.store.dates(game, from, through)?)
    }

    /// Every board from `from` on.
    pub(crate) fn boards_from(&self, from: Date) -> Result<Vec<(Date, Board)>> {
        Ok(self.store.boards_between(from, Date::MAX)?)
    }

    /// The day whose board has this key.
    pub(crate) fn twin(&self, key: TwinKey) -> Result<Option<Date>> {
        Ok(self.store.twin(key)?)
    }

    /// Whether neither the bank nor any day has this puzzle, past days included, and no curator has
    /// turned it down.
    pub(crate) fn is_fresh(&self, board: &Board) -> Result<bool> {
        let key = board.twin_key();
        let is_unplayed = self.twin(key)?.is_none() && self.store.past_twins(key)?.is_empty();
        Ok(is_unplayed && self.store.banked_twin(key)?.is_none() && !self.store.is_rejected(key)?)
    }

    /// The latest `count` changes, newest first; only those to `date`, if it is given.
    pub(crate) fn history(&self, count: u32, date: Option<Date>) -> Result<Vec<Entry>> {
        Ok(self.store.history(count, date)?)
    }

    /// The changes to `date`, newest first, for mending it. Their own damage must not stop that.
    fn entries_on(&self, date: Date) -> Vec<Entry> {
        self.history(u32::MAX, Some(date)).unwrap_or_default()
    }

    /// The number of the latest change, or 0 before any.
    pub(crate) fn latest_entry(&self) -> Result<u32> {
        Ok(self.store.latest_entry()?)
    }

    pub(crate) fn site_url(&self) -> Result<Option<SiteUrl>> {
        Ok(self.store.site_url()?.and_then(|url| url.parse().ok()))
    }

    /// The tiers of the schedule in force that could not be met when it was set.
    pub(crate) fn schedule_problems(&self) -> Result<Vec<String>> {
        Ok(self.store.schedule_problems(self.header()?.schedule)?)
    }

    /// Every board of the calendar, of its history and of the bank.
    pub(crate) fn listed(&self) -> Result<Vec<Listed>> {
        Ok(self.store.listed()?)
    }

    /// Puts what players already have in a new SQLite file, for analysts.
    pub(crate) fn copy_released(&self, path: &Path) -> Result<()> {
        disk::write_database(path, Readers::Anyone, |empty| {
            Ok(self.store.copy_released_to(empty)?)
        })
    }
}
