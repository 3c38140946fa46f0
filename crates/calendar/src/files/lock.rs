//! Taking turns. The system lets go of these locks when a job ends, however it ends.

use backon::BlockingRetryable;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

use pipmill_publisher::{FileError, Folder};

use super::disk;
use super::paths::beside;
use crate::{Error, Mill, Result};

/// Between two tries at a lock.
const PAUSE: Duration = Duration::from_millis(25);

/// A turn, which ends when this is dropped.
pub struct Lock {
    held: File,
}

impl Lock {
    /// Gives the lock's file the owner of `model`.
    pub(crate) fn own_like(&self, model: &Path) {
        disk::own_like(&self.held, model);
    }
}

/// Waits for the turn to change the calendar. A dry run changes nothing, and needs none.
pub fn calendar(mill: &Mill) -> Result<Option<Lock>> {
    if mill.dry_run {
        return Ok(None);
    }
    // A file of its own, because closing the database's would drop SQLite's locks on it.
    let path = beside(&mill.database, disk::LOCK);
    let file = disk::private().create(true).open(&path).map_err(FileError::of("create", &path))?;
    disk::own_like(&file, &mill.database);
    wait_for(mill, file, &mill.database).map(Some)
}

/// Creates `folder` and waits for the turn to write in it, which another calendar may want too.
pub fn folder(mill: &Mill, folder: &Folder) -> Result<Option<Lock>> {
    if mill.dry_run {
        return Ok(None);
    }
    folder.create()?;
    let file = File::open(folder.root()).map_err(FileError::of("open", folder.root()))?;
    wait_for(mill, file, folder.root()).map(Some)
}

fn wait_for(mill: &Mill, file: File, guarded: &Path) -> Result<Lock> {
    let what = format!("another pipmill to finish with {}", guarded.display());
    let is_held = |why: &TryLockError| matches!(why, TryLockError::WouldBlock);
    let pauses = std::iter::repeat_n(PAUSE, mill.max_wait.div_duration_f32(PAUSE) as usize);
    let once = Once::new();
    let say_so = |_: &_, _| once.call_once(|| mill.observer.waiting(&what));
    match (|| file.try_lock()).retry(pauses).when(is_held).notify(say_so).call() {
        Ok(()) => Ok(Lock { held: file }),
        Err(TryLockError::WouldBlock) => {
            Err(Error::Busy { what, seconds: mill.max_wait.as_secs() })
        }
        Err(TryLockError::Error(cause)) => Err(FileError::of("lock", guarded)(cause).into()),
    }
}
