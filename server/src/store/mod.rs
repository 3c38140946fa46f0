//! The file of players: all of the server's SQL.
//!
//! One thread writes. It takes all the jobs that are waiting, runs them in one transaction, and
//! answers them once that is on the disk. So many submissions share one wait for the disk, and none
//! is answered before it is safe.

pub(crate) mod accounts;
pub(crate) mod boards;
pub(crate) mod data;
pub(crate) mod file;
pub(crate) mod plays;
pub(crate) mod progress;
pub(crate) mod rooms;
pub(crate) mod sessions;
pub(crate) mod solos;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::types::{FromSqlError, Type};
use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};

use crate::blocking::aside;
use crate::error::{Error, Result};
use crate::failure::{Answer, Failure};
use crate::options::Log;

/// The most jobs that wait, and so the most in one transaction.
const QUEUE: usize = 512;

/// Does its writing, and leaves a way to answer once that is committed.
type Job = Box<dyn FnOnce(&mut Transaction) -> Box<dyn FnOnce()> + Send>;

pub(crate) struct Store {
    path: PathBuf,
    readers: Arc<Mutex<Vec<Connection>>>,
    writer: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
}

impl Store {
    pub(crate) fn open(path: &Path, log: Log) -> Result<Self> {
        let mut db = file::open_or_make(path)?;
        let start = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        progress::note_start(&start)?;
        start.commit()?;
        let (jobs, mut waiting) = mpsc::channel(QUEUE);
        let writer = thread::Builder::new().spawn(move || {
            let mut batch = Vec::new();
            while waiting.blocking_recv_many(&mut batch, QUEUE) > 0 {
                if let Err(error) = commit(&mut db, batch.drain(..)) {
                    log(&Error::from(error).to_string());
                }
            }
        })?;
        Ok(Self { path: path.to_owned(), readers: Arc::default(), writer: Some((jobs, writer)) })
    }

    /// The same as [`Store::read`], for before the server runs.
    pub(crate) fn read_at_start<T>(&self, look: impl FnOnce(&Connection) -> Sql<T>) -> Result<T> {
        Ok(look(&file::connect(&self.path, Duration::from_secs(1))?)?)
    }

    /// Runs `job` in a transaction of its own, as far as it can tell. Failing undoes it.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let (reply, answer) = oneshot::channel();
        let job: Job = Box::new(move |batch| {
            let done = batch.savepoint().map_err(Failure::from).and_then(|own| {
                let done = job(&own)?;
                own.commit()?;
                Ok(done)
            });
            Box::new(move || drop(reply.send(done)))
        });
        let (jobs, _) = self.writer.as_ref().expect("it is there until the store is dropped");
        jobs.send(job).await.ok();
        answer.await.map_err(|_| Failure::unavailable("the write was not committed"))?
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
        let (readers, path) = (self.readers.clone(), self.path.clone());
        aside(move || {
            let idle = || readers.lock().unwrap_or_else(PoisonError::into_inner);
            let reader = idle().pop();
            let mut db = reader.map_or_else(|| file::connect(&path, Duration::from_secs(1)), Ok)?;
            let done = job(&mut db);
            idle().push(db);
            done
        })
        .await
    }
}

fn commit(db: &mut Connection, jobs: impl Iterator<Item = Job>) -> rusqlite::Result<()> {
    let mut batch = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let answers: Vec<_> = jobs.map(|job| job(&mut batch)).collect();
    batch.commit()?;
    answers.into_iter().for_each(|answer| answer());
    Ok(())
}

/// The last connection to close folds SQLite's log into the file, which then stands alone.
impl Drop for Store {
    fn drop(&mut self) {
        self.readers = Arc::default();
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
    row.get::<_, String>(column)?.parse().map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(
            column,
            Type::Text,
            FromSqlError::other(error).into(),
        )
    })
}
