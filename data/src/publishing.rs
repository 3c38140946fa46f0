//! How the calendar is published, and what every release of it must heed.

use pipmill_rules::Date;
use rusqlite::{OptionalExtension, params};

use crate::columns::{Text, optional_text};
use crate::{Result, Store};

/// What holds for every release, whichever command makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Safeguards {
    /// Whether a night has required approval.
    pub require_approval: bool,
    /// Whether an export has run by the real clock, if any has noted that.
    pub real_clock: Option<bool>,
    /// Whether this is a backup whose days are yet to be compared with what players have.
    pub unchecked_days: bool,
    /// Whether this is a backup whose seed may have been replaced since.
    pub unchecked_seed: bool,
}

/// What a night does, beyond releasing days.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    /// Where it writes the bundle.
    pub folder: String,
    /// Where it uploads that.
    pub bucket: Option<String>,
    /// Whether the bundle has the pages.
    pub pages: bool,
    /// How many past days the bundle keeps, unless all.
    pub keep_days: Option<u32>,
    /// Where it puts its backup.
    pub backups: Option<String>,
    /// Whether a command takes that off the machine.
    pub copied: bool,
}

/// Whose routine is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhichNight {
    /// The latest night's.
    Last,
    /// The one that a night is measured against.
    Usual,
}

impl WhichNight {
    const fn name(self) -> &'static str {
        match self {
            Self::Last => "last",
            Self::Usual => "usual",
        }
    }
}

impl Store {
    /// The day since which every export has had the pages report plays, if the last one did.
    pub fn reporting_since(&self) -> Result<Option<Date>> {
        let sql = "SELECT reporting_since FROM calendar";
        Ok(self.row(sql, [], |row| optional_text(row, "reporting_since"))?)
    }

    /// Stores that day.
    pub fn put_reporting_since(&self, since: Option<Date>) -> Result<()> {
        self.execute("UPDATE calendar SET reporting_since = ?", [since.map(Text)])
    }

    /// The safeguards.
    pub fn safeguards(&self) -> Result<Safeguards> {
        let sql =
            "SELECT require_approval, real_clock, unchecked_days, unchecked_seed FROM calendar";
        Ok(self.row(sql, [], |row| {
            let (require_approval, real_clock, unchecked_days, unchecked_seed) = row.try_into()?;
            Ok(Safeguards { require_approval, real_clock, unchecked_days, unchecked_seed })
        })?)
    }

    /// Changes them. The file is not touched if nothing differs.
    pub fn change_safeguards(&self, change: impl FnOnce(&mut Safeguards)) -> Result<()> {
        let mut all = self.safeguards()?;
        change(&mut all);
        self.execute(
            "UPDATE calendar
             SET (require_approval, real_clock, unchecked_days, unchecked_seed) = (?1, ?2, ?3, ?4)
             WHERE (require_approval, real_clock, unchecked_days, unchecked_seed)
                IS NOT (?1, ?2, ?3, ?4)",
            params![all.require_approval, all.real_clock, all.unchecked_days, all.unchecked_seed],
        )
    }

    /// A night's routine, once any night has run.
    pub fn routine(&self, night: WhichNight) -> Result<Option<Routine>> {
        let sql = "SELECT folder, bucket, pages, keep_days, backups, copied FROM routines
            WHERE night = ?";
        let found = self.row(sql, [night.name()], |row| {
            let (folder, bucket, pages, keep_days, backups, copied) = row.try_into()?;
            Ok(Routine { folder, bucket, pages, keep_days, backups, copied })
        });
        Ok(found.optional()?)
    }

    /// Replaces one. The file is not touched if nothing differs.
    pub fn put_routine(&self, night: WhichNight, routine: &Routine) -> Result<()> {
        if self.routine(night).is_ok_and(|was| was.as_ref() == Some(routine)) {
            return Ok(());
        }
        let Routine { folder, bucket, pages, keep_days, backups, copied } = routine;
        self.execute(
            "REPLACE INTO routines VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![night.name(), folder, bucket, pages, keep_days, backups, copied],
        )
    }

    /// The path and the bytes of each of the files, in order.
    pub fn files(&self, which: KeptFiles) -> Result<Vec<(String, Vec<u8>)>> {
        let query = format!("SELECT path, bytes FROM {} ORDER BY path", which.table());
        self.rows(&query, [], |row| row.try_into())
    }

    /// Keeps these files, and no others.
    pub fn put_files(&self, which: KeptFiles, files: &[(String, Vec<u8>)]) -> Result<()> {
        let table = which.table();
        self.execute(&format!("DELETE FROM {table} WHERE true"), [])?;
        files.iter().try_for_each(|(path, bytes)| {
            self.execute(&format!("INSERT INTO {table} VALUES (?, ?)"), params![path, bytes])
        })
    }
}

/// A set of the operator's own files that a calendar holds.
#[derive(Clone, Copy)]
pub enum KeptFiles {
    /// In a backup, the settings and all of `site/`.
    BackedUp,
    /// The site that was last published.
    Site,
}

impl KeptFiles {
    const fn table(self) -> &'static str {
        match self {
            Self::BackedUp => "backed_up_files",
            Self::Site => "site_files",
        }
    }
}
