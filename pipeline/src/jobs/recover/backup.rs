use std::fs;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use pipmill_publisher::FileError;
use pipmill_rules::Date;
use serde::Serialize;

use crate::calendar::Calendar;
use crate::calendar::proofs::require;
use crate::files::{disk, lock};
use crate::{Backups, Error, Finding, Mill, Result};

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

pub(crate) fn backup(mill: &Mill, path: &Path) -> Result<()> {
    let calendar = Calendar::open(mill)?;
    if path.symlink_metadata().is_ok() {
        return Err(Error::Exists(path.to_owned()));
    }
    if mill.dry_run { Ok(()) } else { calendar.copy_to(path) }
}

pub(crate) fn restore(mill: &Mill, backup: &Path) -> Result<Restored> {
    let source = Calendar::open(&Mill { database: backup.to_owned(), ..mill.clone() })?;
    let faults =
        source.integrity_faults()?.into_iter().map(|fault| Finding::error("integrity", fault));
    require("the backup is damaged", faults.collect())?;

    let _lock = lock::calendar(mill)?;
    // Opening it also settles any transaction that a crash left half done.
    let replaced_through = Calendar::open(mill).ok().and_then(|old| old.released_through().ok()?);
    let aside = disk::exists(&mill.database)?.then(|| disk::name_for_replaced(&mill.database));
    if !mill.dry_run {
        aside.iter().try_for_each(|aside| set_aside(mill, aside))?;
        source.copy_to(&mill.database)?;
    }
    let replaced = aside.map(|aside| aside.display().to_string());
    Ok(Restored { released_through: source.released_through()?, replaced_through, replaced })
}

/// Gives the calendar's file a second name, so that there is no moment without a calendar.
fn set_aside(mill: &Mill, aside: &Path) -> Result<()> {
    disk::keep_as(&mill.database, aside)?;
    // A journal that is still here belongs to the old file, and would ruin the new one.
    let journal = disk::beside(&mill.database, "-journal");
    if journal.exists() {
        fs::rename(journal, disk::with_suffix(aside, "-journal"))
            .map_err(FileError::of("keep the old journal beside", aside))?;
    }
    Ok(())
}

/// Makes tonight's backup, and deletes the oldest of this calendar's beyond those to keep.
pub(crate) fn rotate_backups(
    mill: &Mill,
    calendar: &Calendar,
    backups: &Backups,
) -> Result<String> {
    let Backups { folder, keep } = backups;
    let prefix = format!(
        "pipmill-{}-",
        calendar.header()?.id.replace(|symbol: char| !symbol.is_alphanumeric(), "")
    );
    let tonight = folder.join(format!("{prefix}{}.db", mill.today));
    if mill.dry_run {
        return Ok(tonight.display().to_string());
    }
    fs::DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)
        .map_err(FileError::of("create", folder))?;
    calendar.copy_to(&tonight)?;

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
