//! The server's connections to its file. They are used only while the file is the one that they
//! opened, and are made anew once a restore has replaced it.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, TransactionBehavior};

use super::swaps::{self, Found, Watch};
use super::{file, progress, run};
use crate::error::{Error, Result};
use crate::options::Log;

/// The last connection to close folds SQLite's log into the file, which then stands alone.
pub(super) struct Opened {
    readers: Mutex<Vec<Connection>>,
    writer: Mutex<Connection>,
    pub(super) watch: Watch,
}

impl Opened {
    fn new(path: &Path, ends_sessions: bool) -> Result<Self> {
        let watch = Watch::over(path)?;
        let mut db = file::open(path)?;
        db.pragma_update(None, "journal_mode", "wal")?;
        let start = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if ends_sessions {
            run(&start, "DELETE FROM sessions", [])?;
        }
        progress::note_start(&start)?;
        swaps::raise_serial(&start, path)?;
        start.commit()?;
        file::empty_log(&db)?;
        watch.note()?;
        Ok(Self { readers: Mutex::default(), writer: db.into(), watch })
    }

    pub(super) fn writer(&self) -> MutexGuard<'_, Connection> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn idle_readers(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.readers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        self.watch.note().ok();
        // The log must not be folded into a file that it does not belong to.
        let is_swapped = !self.watch.is_unswapped();
        for db in self.idle_readers().iter().chain([&*self.writer()]) {
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, is_swapped).ok();
        }
    }
}

pub(super) struct Connections {
    pub(super) path: PathBuf,
    /// Empty while the file is a wreck.
    opened: RwLock<Option<Opened>>,
}

impl Connections {
    pub(super) fn open(path: &Path, log: &Log) -> Result<Self> {
        let found = swaps::look_at(path)?;
        match found {
            Found::Nothing => file::make(path)?,
            Found::Wreck => return Err(Error::Swapped(path.to_owned())),
            Found::Same | Found::Copy => {}
        }
        let opened = Opened::new(path, found == Found::Copy)?;
        if found == Found::Copy {
            log(&format!(
                "{} is an earlier copy, so every session has been ended. `pipmill players restore` \
                 would also have kept later bans and deletions",
                path.display()
            ));
        }
        Ok(Self { path: path.to_owned(), opened: Some(opened).into() })
    }

    pub(super) fn with<T>(&self, job: impl FnOnce(&Opened) -> Result<T>) -> Result<T> {
        let is_usable = |opened: &Opened| opened.watch.is_unswapped();
        let shared = self.opened.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(opened) = shared.as_ref().filter(|opened| is_usable(opened)) {
            return job(opened);
        }
        drop(shared);
        let mut alone = self.opened.write().unwrap_or_else(PoisonError::into_inner);
        let opened = match alone.take().filter(is_usable) {
            Some(reopened) => reopened,
            None if swaps::look_at(&self.path)? == Found::Same => Opened::new(&self.path, false)?,
            // Even a sound copy may be only half written.
            None => return Err(Error::Swapped(self.path.clone())),
        };
        job(alone.insert(opened))
    }

    pub(super) fn with_reader<T>(&self, job: impl FnOnce(&mut Connection) -> T) -> Result<T> {
        self.with(|opened| {
            let idle = opened.idle_readers().pop();
            let connect = || file::connect(&self.path, Duration::from_secs(1));
            let mut db = idle.map_or_else(connect, Ok)?;
            let done = job(&mut db);
            opened.idle_readers().push(db);
            Ok(done)
        })
    }
}
