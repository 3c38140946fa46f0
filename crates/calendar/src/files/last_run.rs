//! The notes that each night and each backup leave beside the database. They are kept apart from
//! it, so that a night with nothing to do leaves the database as it was.

use std::path::Path;

use pipmill_rules::{Date, seconds_now};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::disk::{self, LAST_BACKUP, LAST_RUN};
use super::paths::beside;
use crate::Result;

/// How the latest nightly run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct LastRun {
    /// The date that it took for today.
    pub today: Date,
    /// When it ended, in seconds since 1970.
    pub ended_at: u64,
    /// Why it failed, if it did.
    pub failure: Option<String>,
    /// What went wrong though its bundle was complete, such as a distant day that was not made.
    pub warnings: Vec<String>,
    /// When a run last ended well, in seconds since 1970.
    pub succeeded_at: Option<u64>,
    /// Whether it would release only approved days.
    #[serde(default)]
    pub required_approval: bool,
}

/// A day, and two hours for a night that starts late or a clock that changes for the winter.
const SECONDS_TO_THE_NEXT: u64 = 26 * 3600;

impl LastRun {
    /// Whether the date that it took for today was the clock's.
    pub(crate) fn ran_by_the_clock(&self) -> bool {
        self.today == Date::at_seconds(self.ended_at)
    }

    /// Whether the night of `today` may be still to come, going by the time at which this one ran.
    pub fn leaves_time_for(&self, today: Date) -> bool {
        self.today == today - 1
            && self.ran_by_the_clock()
            && seconds_now() < self.ended_at.saturating_add(SECONDS_TO_THE_NEXT)
    }

    /// The note beside `database`, if there is one.
    pub fn read(database: &Path) -> Result<Option<Self>> {
        disk::read_note(&beside(database, LAST_RUN))
    }

    /// Replaces the note beside `database`.
    pub fn write(&self, database: &Path) -> Result<()> {
        disk::write_note(&beside(database, LAST_RUN), database, self)
    }
}

/// The latest backup that a night or a new seed made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct LastBackup {
    /// Its file, unless none has been made yet.
    pub file: Option<String>,
    /// The date that was taken for today.
    pub today: Option<Date>,
    /// When it was made, in seconds since 1970.
    pub made_at: Option<u64>,
    /// Whether the settings' `copy` took it off the machine.
    pub copied: bool,
    /// Why the latest try at a backup, or at its copy, failed.
    pub failure: Option<String>,
}

impl LastBackup {
    /// The note beside `database`, if there is one.
    pub fn read(database: &Path) -> Result<Option<Self>> {
        disk::read_note(&beside(database, LAST_BACKUP))
    }

    /// Replaces the note beside `database`.
    pub fn write(&self, database: &Path) -> Result<()> {
        disk::write_note(&beside(database, LAST_BACKUP), database, self)
    }
}
