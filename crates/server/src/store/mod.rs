//! The file of players: all of the server's SQL.
//!
//! One thread writes. It takes all the jobs that are waiting, runs them in one transaction, and
//! answers them once that is on the disk. So many submissions share one wait for the disk, and none
//! is answered before it is safe.

pub(crate) mod accounts;
pub(crate) mod backups;
pub(crate) mod boards;
pub(crate) mod data;
pub(crate) mod file;
mod opened;
pub(crate) mod plays;
pub(crate) mod progress;
pub(crate) mod reports;
pub(crate) mod restore;
pub(crate) mod rooms;
pub(crate) mod sessions;
pub(crate) mod solos;
mod swaps;

use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use pipmill_rules::Date;
use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};
use serde_json::value::RawValue;
use tokio::sync::{mpsc, oneshot};

use self::opened::Connections;
use self::swaps::Found;
use crate::api_error::{Answer, ApiError};
use crate::blocking::aside;
use crate::error::{Error, Result};
use crate::options::Log;

/// The most jobs that wait, and so the most in one transaction.
const QUEUE: usize = 512;
/// With fewer bytes free, a small write may still fit in SQLite's log while players' games do not.
const LEAST_ROOM: u64 = 16_000_000;
/// For how long a write that failed counts against the server's health.
const RECENT: Duration = Duration::from_secs(60);

/// Does its writing, and leaves a way to answer once that is committed.
type Job = Box<dyn FnOnce(&mut Transaction) -> Box<dyn FnOnce()> + Send>;

/// Opens the file that a server has made, for a process of the operator's.
pub(crate) fn open_existing(path: &Path) -> Result<Connection> {
    match swaps::look_at(path)? {
        Found::Nothing => Err(Error::NoPlayers(path.to_owned())),
        Found::Wreck | Found::Copy => Err(Error::Swapped(path.to_owned())),
        Found::Same => file::open(path),
    }
}

pub(crate) struct Store {
    connections: Arc<Connections>,
    writer: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
    last_failed_write: Mutex<Option<Instant>>,
}

impl Store {
    pub(crate) fn open(path: &Path, log: Log) -> Result<Self> {
        let connections = Arc::new(Connections::open(path, &log)?);
        let ((jobs, mut waiting), own) = (mpsc::channel(QUEUE), connections.clone());
        let writer = thread::Builder::new().spawn(move || {
            let mut batch = Vec::new();
            while waiting.blocking_recv_many(&mut batch, QUEUE) > 0 {
                if let Err(error) = commit(&own, batch.drain(..)) {
                    log(&error.to_string());
                }
            }
        })?;
        Ok(Self { connections, writer: Some((jobs, writer)), last_failed_write: Mutex::default() })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.connections.path
    }

    /// Reads on this thread, for before the server runs.
    pub(crate) fn read_at_start<T>(&self, look: impl FnOnce(&Connection) -> Sql<T>) -> Result<T> {
        Ok(self.connections.with_reader(|db| look(db))??)
    }

    /// Runs `job` in a transaction of its own, as far as it can tell. Failing undoes it.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let done = self.queue(job).await;
        if done.as_ref().is_err_and(|failure| failure.cause().is_some()) {
            *self.last_failed_write() = Some(Instant::now());
        }
        done
    }

    async fn queue<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let (reply, answer) = oneshot::channel();
        let job: Job = Box::new(move |batch| {
            let done = batch.savepoint().map_err(ApiError::from).and_then(|own| {
                let done = job(&own)?;
                own.commit()?;
                Ok(done)
            });
            Box::new(move || drop(reply.send(done)))
        });
        let (jobs, _) = self.writer.as_ref().expect("it is there until the store is dropped");
        jobs.send(job).await.ok();
        answer
            .await
            .map_err(|_| ApiError::unavailable("a write failed, as the line before says"))?
    }

    fn last_failed_write(&self) -> MutexGuard<'_, Option<Instant>> {
        self.last_failed_write.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `look` on a file that holds still meanwhile. Writers do not hold it up.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        look: impl FnOnce(&Connection) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        self.with_reader(|db| look(&*db.transaction()?)).await
    }

    /// Empties SQLite's log, in which deleted rows linger. If a backup is in the way, they stay
    /// until the log is written over.
    pub(crate) async fn scrub(&self) {
        self.with_reader(|db| Ok(file::empty_log(db)?)).await.ok();
    }

    async fn with_reader<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Connection) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let connections = self.connections.clone();
        aside(move || connections.with_reader(job)?).await
    }

    /// Fails if players' games cannot be saved.
    pub(crate) async fn check_saving(&self) -> Answer<()> {
        self.queue(|db| Ok(progress::note_check(db)?)).await?;
        let disk = rustix::fs::statvfs(self.path()).map_err(ApiError::unavailable)?;
        if disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_ROOM {
            Err(ApiError::unavailable("the disk with the file of players has under 16 MB free"))
        } else if self.last_failed_write().is_some_and(|then| then.elapsed() < RECENT) {
            Err(ApiError::unavailable("a write has failed within the last minute"))
        } else {
            Ok(())
        }
    }

    /// Clears away what has expired, and raises the file's serial number.
    pub(crate) async fn tidy(&self, now: i64, today: Date) -> Answer<()> {
        let (path, connections) = (self.path().to_owned(), self.connections.clone());
        let prune = move |db: &Connection| {
            sessions::drop_expired(db, now)?;
            progress::drop_old_starts(db)?;
            reports::drop_old(db, today)?;
            Ok(swaps::raise_serial(db, &path)?)
        };
        self.queue(prune).await?;
        aside(move || Ok(connections.with(|opened| opened.watch.note())?)).await
    }

    /// Makes today's backup unless there is one, and keeps the latest `keep`.
    pub(crate) async fn back_up(&self, today: Date, keep: u32) -> Answer<()> {
        let path = self.path().to_owned();
        self.with_reader(move |db| Ok(backups::make_due(db, &path, today, keep)?)).await
    }
}

fn commit(connections: &Connections, jobs: impl Iterator<Item = Job>) -> Result<()> {
    connections.with(|opened| {
        let mut db = opened.writer();
        let mut batch = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let answers: Vec<_> = jobs.map(|job| job(&mut batch)).collect();
        batch.commit()?;
        if !opened.watch.is_unswapped() {
            return Err(Error::Swapped(connections.path.clone()));
        }
        answers.into_iter().for_each(|answer| answer());
        Ok(())
    })
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Some((jobs, writer)) = self.writer.take() {
            drop(jobs);
            writer.join().ok();
        }
    }
}

type Sql<T> = rusqlite::Result<T>;

fn run(db: &Connection, sql: &str, values: impl Params) -> Sql<usize> {
    db.prepare_cached(sql)?.execute(values)
}

fn one<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnOnce(&Row) -> Sql<T>,
) -> Sql<Option<T>> {
    db.prepare_cached(sql)?.query_row(values, read).optional()
}

fn all<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> Sql<T>,
) -> Sql<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

/// The one number that a query gives.
fn number(db: &Connection, sql: &str, values: impl Params) -> Sql<i64> {
    db.prepare_cached(sql)?.query_row(values, |row| row.get(0))
}

/// A column of text, read as what it stands for.
fn parsed<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(
    row: &Row,
    column: usize,
) -> Sql<T> {
    row.get::<_, String>(column)?.parse().map_err(|error| unreadable(column, error))
}

/// A column of JSON, checked and left as text.
fn json_in(row: &Row, column: usize) -> Sql<Box<RawValue>> {
    RawValue::from_string(row.get(column)?).map_err(|error| unreadable(column, error))
}

fn unreadable(
    column: usize,
    why: impl std::error::Error + Send + Sync + 'static,
) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, why.into())
}
