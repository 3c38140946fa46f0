use std::fs;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use pipmill_data::Store;
use pipmill_publisher::FileError;
use pipmill_rules::Date;
use serde::Serialize;

use crate::proofs::require;
use crate::{Backups, Error, Finding, Mill, Result, disk};

/// What a restore did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Restored {
    /// The last day that the restored calendar has released.
    pub released_through: Option<Date>,
    /// The last day that the replaced one had released, if it could be read.
    pub replaced_through: Option<Date>,
    /// Where the replaced file now is.
    pub replaced: Option<String>,
}

impl Mill {
    /// Copies the calendar to a new file that only its owner can read. Other jobs may run meanwhile.
    pub fn backup(&self, path: &Path) -> Result<()> {
        let store = self.open()?;
        if path.symlink_metadata().is_ok() {
            return Err(Error::Exists(path.to_owned()));
        }
        if self.dry_run { Ok(()) } else { disk::write_calendar(path, &store) }
    }

    /// Makes the calendar a copy of `backup`. The file that it replaces is kept beside it.
    pub fn restore(&self, backup: &Path) -> Result<Restored> {
        let source = Self { database: backup.to_owned(), ..self.clone() }.open()?;
        let faults =
            source.integrity_faults()?.into_iter().map(|fault| Finding::error("integrity", fault));
        require("the backup is damaged", faults.collect())?;

        let _lock = self.lock_calendar()?;
        // Opening it also settles any transaction that a crash left half done.
        let replaced_through = self.open().ok().and_then(|old| old.released_through().ok()?);
        let aside = self.exists()?.then(|| disk::name_for_replaced(&self.database));
        if !self.dry_run {
            aside.iter().try_for_each(|aside| self.set_aside(aside))?;
            disk::write_calendar(&self.database, &source)?;
        }
        let replaced = aside.map(|aside| aside.display().to_string());
        Ok(Restored { released_through: source.released_through()?, replaced_through, replaced })
    }

    /// Gives the calendar's file a second name, so that there is no moment without a calendar.
    fn set_aside(&self, aside: &Path) -> Result<()> {
        disk::keep_as(&self.database, aside)?;
        // A journal that is still here belongs to the old file, and would ruin the new one.
        let journal = self.beside("-journal");
        if journal.exists() {
            fs::rename(journal, disk::with_suffix(aside, "-journal"))
                .map_err(FileError::of("keep the old journal beside", aside))?;
        }
        Ok(())
    }

    /// Makes tonight's backup, and deletes the oldest of this calendar's beyond those to keep.
    pub(crate) fn rotate_backups(&self, store: &Store, backups: &Backups) -> Result<String> {
        let Backups { folder, keep } = backups;
        let prefix = format!(
            "pipmill-{}-",
            store.header()?.id.replace(|symbol: char| !symbol.is_alphanumeric(), "")
        );
        let tonight = folder.join(format!("{prefix}{}.db", self.today));
        if self.dry_run {
            return Ok(tonight.display().to_string());
        }
        fs::DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(folder)
            .map_err(FileError::of("create", folder))?;
        disk::write_calendar(&tonight, store)?;

        let dated = |path: &PathBuf| -> Option<Date> {
            path.file_name()?.to_str()?.strip_prefix(&prefix)?.strip_suffix(".db")?.parse().ok()
        };
        let entries = fs::read_dir(folder).map_err(FileError::of("list", folder))?.flatten();
        let mut older: Vec<PathBuf> = entries
            .map(|entry| entry.path())
            .filter(|path| dated(path).is_some() && *path != tonight)
            .collect();
        older.sort();
        for path in older.iter().rev().skip(keep.saturating_sub(1)) {
            fs::remove_file(path).map_err(FileError::of("delete", path))?;
        }
        Ok(tonight.display().to_string())
    }
}
