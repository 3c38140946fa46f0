//! Noticing that the file was swapped or emptied. SQLite does not: it would go on answering writes
//! that nobody will read, or lay the old file's log over the new one.
//!
//! The file has a serial number, which the server raises every minute and notes among the backups.
//! So a raw copy from earlier has a lower one. A backup is told by not being in WAL mode.
//! The number is SQLite's schema cookie, which can be read from the header without a connection.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;

use pipmill_publisher::FileError;
use rusqlite::Connection;

use super::{Sql, backups, file, number};
use crate::error::{Error, Result};

/// What lies where the file of players belongs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    /// Nothing, and no server has had a file here.
    Nothing,
    /// The file that the server last had, as far as anything tells.
    Same,
    /// An earlier copy, which is sound by itself.
    Copy,
    /// No file or an empty one, or a copy beside the log of the file that it replaced.
    Wreck,
}

fn serial_in(file: &File) -> Option<u32> {
    let mut header = [0; 44];
    file.read_exact_at(&mut header, 0).ok()?;
    let is_in_wal_mode = header.starts_with(b"SQLite format 3\0") && header[18] == 2;
    header.last_chunk().copied().map(u32::from_be_bytes).filter(|_| is_in_wal_mode)
}

fn note_of(path: &Path) -> PathBuf {
    backups::folder(path).join("serial")
}

fn noted_serial(path: &Path) -> Option<u32> {
    fs::read_to_string(note_of(path)).ok().map(|text| text.parse().unwrap_or(0))
}

/// Call it only while this process has no connection to the file: closing any other handle on a
/// file drops SQLite's locks on it.
pub(super) fn look_at(path: &Path) -> Result<Found> {
    let size = |path: &Path| path.metadata().ok().map(|file| file.len());
    let (noted, has_log) = (noted_serial(path), size(&file::beside(path, "-wal")) > Some(0));
    match size(path) {
        None if noted.is_none() && !has_log => return Ok(Found::Nothing),
        _ if path.exists() && !path.is_file() => return Err(Error::Foreign(path.to_owned())),
        None | Some(0) => return Ok(Found::Wreck),
        Some(_) => {}
    }
    let serial = serial_in(&File::open(path).map_err(FileError::of("read", path))?);
    Ok(match (serial < noted, has_log) {
        (is_earlier, true) if is_earlier || serial.is_none() => Found::Wreck,
        (true, _) => Found::Copy,
        (false, _) => Found::Same,
    })
}

/// The serial number of an open file. A backup's tells when it was made.
pub(super) fn serial_of(db: &Connection) -> Sql<i64> {
    number(db, "PRAGMA schema_version", [])
}

/// Gives the file that `db` has open a serial number above any that has been seen at `path`.
pub(super) fn raise_serial(db: &Connection, path: &Path) -> Sql<()> {
    let noted = noted_serial(path).map_or(0, i64::from);
    db.pragma_update(None, "schema_version", serial_of(db)?.max(noted) + 1)
}

/// An eye on the file while the server has it open. It must outlast the connections.
pub(super) struct Watch {
    path: PathBuf,
    file: File,
    identity: (u64, u64),
    highest_serial: AtomicU32,
}

impl Watch {
    pub(super) fn over(path: &Path) -> Result<Self> {
        let failed = FileError::of("read", path);
        let file = File::open(path).map_err(&failed)?;
        let found = file.metadata().map_err(failed)?;
        let identity = (found.dev(), found.ino());
        Ok(Self { path: path.to_owned(), file, identity, highest_serial: AtomicU32::new(0) })
    }

    pub(super) fn is_unswapped(&self) -> bool {
        let before = self.highest_serial.load(SeqCst);
        let Some(serial) = serial_in(&self.file) else { return false };
        self.highest_serial.fetch_max(serial, SeqCst);
        let is_in_place = |found: fs::Metadata| (found.dev(), found.ino()) == self.identity;
        serial >= before && self.path.metadata().is_ok_and(is_in_place)
    }

    /// Leaves the highest serial number that it has seen where the next start will find it.
    pub(super) fn note(&self) -> Result<()> {
        let path = note_of(&self.path);
        let serial = serial_in(&self.file).unwrap_or(0).max(self.highest_serial.load(SeqCst));
        if Some(serial) <= noted_serial(&self.path) {
            return Ok(());
        }
        backups::make_folder(&self.path)?;
        let (mut draft, failed) = (file::draft_of(&path)?, FileError::of("write", &path));
        write!(draft, "{serial}").map_err(&failed)?;
        Ok(draft.persist(&path).map(drop).map_err(|error| failed(error.error))?)
    }
}
