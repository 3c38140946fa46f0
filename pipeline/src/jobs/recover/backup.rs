use std::fs;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use pipmill_publisher::FileError;
use pipmill_rules::Date;

use crate::calendar::{Calendar, Seen};
use crate::files::disk;
use crate::files::paths::absolute;
use crate::files::privacy::Private;
use crate::{Error, Mill, Result};

/// Where nightly backups go.
#[derive(Clone, Debug)]
pub struct Backups {
    /// The folder.
    pub folder: PathBuf,
    /// How many nights' backups it keeps.
    pub keep: usize,
}

pub(crate) fn backup(mill: &Mill, path: &Path) -> Result<()> {
    Calendar::open(mill)?;
    if path.symlink_metadata().is_ok() {
        return Err(Error::Exists(path.to_owned()));
    }
    Seen::check_private(mill, Private::Calendar, path)?;
    if mill.dry_run { Ok(()) } else { Calendar::back_up(mill, path) }
}

pub(crate) fn copy_released(mill: &Mill, path: &Path) -> Result<()> {
    let calendar = Calendar::open(mill)?;
    if path.symlink_metadata().is_ok() {
        return Err(Error::Exists(path.to_owned()));
    }
    disk::check_output(path)?;
    if mill.dry_run { Ok(()) } else { calendar.copy_released(path) }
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
    // The database may itself be an old backup, which someone is running from where it lay.
    let is_database = |path: &PathBuf| absolute(path) == absolute(&mill.database);
    if is_database(&tonight) {
        return Err(Error::Exists(tonight));
    }
    Private::Calendar.check(&tonight, &[])?;
    Calendar::back_up(mill, &tonight)?;

    let dated = |path: &PathBuf| -> Option<Date> {
        path.file_name()?.to_str()?.strip_prefix(&prefix)?.strip_suffix(".db")?.parse().ok()
    };
    let entries = fs::read_dir(folder).map_err(FileError::of("list", folder))?.flatten();
    let mut older: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| dated(path).is_some() && *path != tonight && !is_database(path))
        .collect();
    older.sort();
    for path in older.iter().rev().skip(keep.saturating_sub(1)) {
        fs::remove_file(path).map_err(FileError::of("delete", path))?;
    }
    Ok(tonight.display().to_string())
}
