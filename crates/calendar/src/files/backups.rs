//! One calendar's files in a folder of nightly backups.
//!
//! ```text
//! pipmill-ID-DATE.db           each night's calendar, with the settings and site/ inside it
//! pipmill-ID-DATE.db.plays     the plays, and .plays-key their key, for the latest night alone
//! pipmill-ID.json              what has happened since, which an older backup cannot know
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use pipmill_publisher::FileError;
use pipmill_rules::Date;
use serde::{Deserialize, Serialize};

use super::disk::{self, PLAYS, PLAYS_KEY};
use super::paths::{absolute, home, name_from, near, with_suffix};
use crate::{Error, Mill, Result};

/// What the calendar knew at its latest backup.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Latest {
    /// Its file, named from the folder above the backups if it lies there.
    pub database: String,
    /// The fingerprint of the seed in force.
    pub seed: String,
    /// The fingerprints of the seeds that were replaced.
    pub retired_seeds: BTreeSet<String>,
    /// Whether nights release only approved days.
    pub require_approval: bool,
    /// Whether it had a settings file.
    pub has_settings: bool,
}

/// One calendar's share of a folder of backups.
pub struct BackupFolder {
    pub(crate) root: PathBuf,
    /// How the names of this calendar's files begin.
    stem: String,
}

/// The stem and the date in the name of a nightly backup.
fn parts(path: &Path) -> Option<(&str, Date)> {
    let name = path.file_name()?.to_str()?.strip_suffix(".db")?;
    let (stem, date) = name.split_at_checked(name.len().checked_sub("-2027-01-04".len())?)?;
    Some((stem, date.strip_prefix('-')?.parse().ok()?)).filter(|_| stem.starts_with("pipmill-"))
}

/// Every nightly backup in `root` that has a file with this `suffix`, by calendar and then by date.
fn all_in(root: &Path, suffix: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(root).map_err(FileError::of("list", root))?.flatten();
    let named =
        entries.filter_map(|it| Some(root.join(it.file_name().to_str()?.strip_suffix(suffix)?)));
    let mut backups = Vec::from_iter(named.filter(|it| parts(it).is_some()));
    backups.sort();
    Ok(backups)
}

/// The folder of each calendar that has nightly backups in `root`, and its newest.
fn calendars_in(root: &Path) -> Result<Vec<(BackupFolder, PathBuf)>> {
    let by_stem = |it: PathBuf| Some((parts(&it)?.0.to_owned(), it));
    let newest = BTreeMap::from_iter(all_in(root, "")?.into_iter().filter_map(by_stem));
    Ok(newest
        .into_iter()
        .map(|(stem, it)| (BackupFolder { root: root.into(), stem }, it))
        .collect())
}

/// The newest backup in `root`, which must hold one calendar's alone.
pub(crate) fn newest_in(root: &Path) -> Result<PathBuf> {
    let what = match &calendars_in(root)?[..] {
        [(_, newest)] => return Ok(newest.clone()),
        [] => "no nightly backup: name the file to restore".to_owned(),
        all => format!(
            "several calendars' backups, so name the file to restore. The newest of each are:{}",
            String::from_iter(all.iter().map(|(_, newest)| format!("\n  {}", newest.display())))
        ),
    };
    Err(Error::Input(format!("{} holds {what}", root.display())))
}

/// Whether `root` has backups of a calendar that lay at `database`, beside a settings file.
pub fn hold_settings_of(root: &Path, database: &Path) -> bool {
    calendars_in(root).unwrap_or_default().iter().any(|(folder, _)| {
        folder.latest().is_some_and(|it| it.has_settings && it.database == folder.name_of(database))
    })
}

impl BackupFolder {
    /// The backups in `root` of the calendar with this id.
    pub fn new(root: impl Into<PathBuf>, calendar: &str) -> Self {
        let id = calendar.replace(|symbol: char| !symbol.is_alphanumeric(), "");
        Self { root: root.into(), stem: format!("pipmill-{id}") }
    }

    /// The path of the backup of that night.
    pub fn backup_of(&self, date: Date) -> PathBuf {
        self.root.join(format!("{}-{date}.db", self.stem))
    }

    /// This calendar's backups, oldest first.
    pub fn backups(&self) -> Result<Vec<PathBuf>> {
        self.having("")
    }

    fn having(&self, suffix: &str) -> Result<Vec<PathBuf>> {
        let mut backups = all_in(&self.root, suffix)?;
        backups.retain(|path| parts(path).is_some_and(|(stem, _)| stem == self.stem));
        Ok(backups)
    }

    /// The backup beside which lie the plays for `backup`: itself, or the next that has any, or the last.
    pub(crate) fn with_plays_for(&self, backup: &Path) -> Option<PathBuf> {
        if with_suffix(backup, PLAYS).is_file() {
            return Some(backup.to_owned());
        }
        let (all, date) = (self.having(PLAYS).ok()?, |path| parts(path).map(|(_, date)| date));
        let next = all.iter().find(|other| date(backup).is_some() && date(other) > date(backup));
        next.or(all.last()).cloned()
    }

    fn latest_path(&self) -> PathBuf {
        self.root.join(format!("{}.json", self.stem))
    }

    /// `None` if it is missing or damaged, which counts as not knowing.
    pub fn latest(&self) -> Option<Latest> {
        disk::read_note(&self.latest_path()).ok()?
    }

    /// Notes what the calendar at `database` knows now.
    pub fn put_latest(&self, latest: &Latest, database: &Path) -> Result<()> {
        disk::write_note(&self.latest_path(), database, latest)
    }

    /// How [`Latest`] names `database`.
    pub fn name_of(&self, database: &Path) -> String {
        name_from(&home(&self.root), database)
    }

    /// The database that these backups are of, if it still exists and is not `database`. A copy of a
    /// calendar has the same id, and must not write over the original's backups.
    pub fn other_owner(&self, database: &Path) -> Option<PathBuf> {
        let owner = home(&self.root).join(self.latest()?.database);
        Some(owner).filter(|owner| owner.exists() && absolute(owner) != absolute(database))
    }

    /// Deletes all but `tonight` and the newest others, `keep` in all, and the plays that tonight's
    /// supersede. Plays under another key are others altogether, and last as long as their backup.
    pub fn prune(&self, tonight: &Path, keep: usize, database: &Path) -> Result<()> {
        // The database may itself be an old backup, which someone is running from where it lay.
        let is_older = |path: &PathBuf| path != tonight && absolute(path) != absolute(database);
        for backup in self.backups()?.into_iter().rev().filter(is_older).skip(keep - 1) {
            disk::remove(&backup)?;
        }
        let key = |backup: &Path| fs::read(with_suffix(backup, PLAYS_KEY)).ok();
        let has_plays = with_suffix(tonight, PLAYS).exists();
        for backup in self.having(PLAYS)?.into_iter().filter(is_older) {
            if !backup.exists() || (has_plays && key(&backup) == key(tonight)) {
                disk::remove(&with_suffix(&backup, PLAYS_KEY))?;
                disk::remove(&with_suffix(&backup, PLAYS))?;
            }
        }
        Ok(())
    }
}

/// Where nightly backups go.
#[derive(Clone, Debug)]
pub struct Backups {
    /// The folder.
    pub folder: PathBuf,
    /// How many nights' backups it keeps. With 0, none is made.
    pub keep: usize,
}

impl Backups {
    /// How many nights are kept unless someone says.
    pub const USUALLY_KEPT: usize = 14;

    /// As the settings have it, or else in `backups` beside the database.
    pub fn of(mill: &Mill) -> Self {
        let set = &mill.publishing;
        Self {
            folder: set.backups.clone().unwrap_or_else(|| near(&mill.database, "backups")),
            keep: set.keep_backups.map_or(Self::USUALLY_KEPT, usize::from),
        }
    }
}
