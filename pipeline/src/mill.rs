use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pipmill_data::Store;
use pipmill_publisher::FileError;
use pipmill_rules::Date;
use pipmill_solver::Cpu;

use crate::lock::Lock;
use crate::{Engine, Error, Result, disk};

/// Told how a long job is going.
pub trait Observer: Send + Sync {
    /// A stage of `steps` steps begins. With 0 steps, its length is unknown.
    fn begin(&self, _stage: &str, _steps: usize) {}
    /// One more step is done.
    fn step(&self) {}
    /// The job is waiting for another to finish.
    fn waiting(&self, _for_what: &str) {}
}

/// An observer who looks away.
#[derive(Clone, Copy, Debug)]
pub struct Unobserved;

impl Observer for Unobserved {}

/// One calendar, and the circumstances in which jobs run on it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Mill {
    /// The calendar's file, which need not exist yet.
    pub database: PathBuf,
    /// The date that the job takes for today.
    pub today: Date,
    /// Whether jobs work on a scratch copy and write no file.
    pub dry_run: bool,
    /// How long a job waits for another.
    pub patience: Duration,
    /// The name that the history gives to changes.
    pub who: String,
    /// The solvers.
    pub engine: Arc<Engine>,
    /// Who hears of progress.
    pub observer: Arc<dyn Observer>,
}

/// The calendar, open for change. No other job changes it until this is dropped.
pub(crate) struct Held {
    pub(crate) store: Store,
    pub(crate) _lock: Option<Lock>,
}

impl Deref for Held {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Mill {
    /// A mill for the calendar at `database`, which waits a minute for other jobs and is silent.
    pub fn new(database: impl Into<PathBuf>, today: Date) -> Self {
        Self {
            database: database.into(),
            today,
            dry_run: false,
            patience: Duration::from_secs(60),
            who: "unknown".to_owned(),
            engine: Arc::new(Engine::new(Cpu::best())),
            observer: Arc::new(Unobserved),
        }
    }

    pub(crate) fn exists(&self) -> Result<bool> {
        Ok(self.database.try_exists().map_err(FileError::of("look for", &self.database))?)
    }

    /// Opens the calendar for reading.
    pub(crate) fn open(&self) -> Result<Store> {
        if !self.exists()? {
            return Err(Error::NoCalendar(disk::absolute(&self.database)));
        }
        Ok(Store::open(&self.database, self.patience)?)
    }

    /// Opens the calendar for change, once every other job has finished with it.
    pub(crate) fn hold(&self) -> Result<Held> {
        // Looking first means that no lock file appears beside a file that is not ours.
        let store = self.open()?;
        if self.dry_run {
            return Ok(Held { store: store.scratch_copy()?, _lock: None });
        }
        drop(store);
        let lock = self.lock_calendar()?;
        Ok(Held { store: self.open()?, _lock: lock })
    }

    /// The path of the calendar's file with `suffix` added.
    pub(crate) fn beside(&self, suffix: &str) -> PathBuf {
        disk::with_suffix(&disk::absolute(&self.database), suffix)
    }
}
