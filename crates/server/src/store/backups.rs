//! The backups that the server makes by itself, one a day, in a folder beside its file.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use pipmill_publisher::FileError;
use pipmill_rules::Date;
use rusqlite::Connection;

use super::{file, one, swaps};
use crate::error::Result;

/// Where the backups of the file at `players` are kept.
pub fn folder(players: &Path) -> PathBuf {
    file::beside(players, ".backups")
}

pub(super) fn make_folder(players: &Path) -> Result<PathBuf> {
    let folder = folder(players);
    let made = DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    made.map_err(FileError::of("create", &folder))?;
    Ok(folder)
}

/// The name and the path of everything in the folder.
fn entries(players: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = fs::read_dir(folder(players)).into_iter().flatten().flatten();
    entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
}

pub(crate) fn by_date(players: &Path) -> BTreeMap<Date, PathBuf> {
    let date_in = |name: &str| name.strip_prefix("players-")?.strip_suffix(".db")?.parse().ok();
    entries(players).filter_map(|(name, path)| Some((date_in(&name)?, path))).collect()
}

/// The daily backups and the replaced files that have at least this serial number. A wreck that was
/// set aside with its log is left out.
pub(super) fn since(players: &Path, serial: i64) -> impl Iterator<Item = PathBuf> {
    let mut paths = Vec::from_iter(entries(players).map(|(_, path)| path));
    paths.retain(|path| {
        path.extension() == Some("db".as_ref()) && !file::beside(path, "-wal").exists()
    });
    paths.sort();
    paths.into_iter().filter(move |path| {
        let db = file::open_unchanged(path, path);
        db.is_ok_and(|db| swaps::serial_of(&db).is_ok_and(|own| own >= serial))
    })
}

/// Makes today's backup, if there is none and there is a player. Only then do the oldest go.
pub(super) fn make_due(db: &Connection, players: &Path, today: Date, keep: u32) -> Result<()> {
    let earlier = by_date(players);
    let has_players = || one(db, "SELECT 1 FROM accounts LIMIT 1", [], |_| Ok(()));
    if keep == 0 || earlier.contains_key(&today) || has_players()?.is_none() {
        return Ok(());
    }
    let remove = |path: &Path| fs::remove_file(path).map_err(FileError::of("remove", path));
    // A server that was killed in mid-copy leaves its draft.
    let mut drafts = entries(players).filter(|(name, _)| name.starts_with(".tmp"));
    drafts.try_for_each(|(_, path)| remove(&path))?;
    file::copy(db, &make_folder(players)?.join(format!("players-{today}.db")))?;
    Ok(earlier.values().rev().skip(keep as usize - 1).try_for_each(|path| remove(path))?)
}

/// A free name for the file that a restore replaces. Nothing ever prunes it.
pub(super) fn place_for_replaced(players: &Path) -> Result<PathBuf> {
    let folder = make_folder(players)?;
    let mut names = (1..).map(|number| folder.join(format!("replaced-{number}.db")));
    Ok(names.find(|path| !path.exists()).expect("the numbers never end"))
}
