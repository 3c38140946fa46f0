//! Opening, migrating and copying the database.

use std::path::Path;
use std::time::Duration;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{
    Connection, ErrorCode, OpenFlags, Params, Row, Transaction, TransactionBehavior, ffi,
};

use crate::{DataError, Result};

/// "PIPM", in the file's header.
const APPLICATION_ID: i32 = 0x5049_504d;

/// A database of format n has had the first n of these. A released one must never be edited.
const MIGRATIONS: [&str; 3] = [
    include_str!("../migrations/1-calendar.sql"),
    include_str!("../migrations/2-players.sql"),
    include_str!("../migrations/3-publishing.sql"),
];

/// Whether `start` is the header of a SQLite file with this application id.
pub(crate) fn has_id(start: &[u8], id: i32) -> bool {
    start.starts_with(b"SQLite format 3\0") && start.get(68..72) == Some(&id.to_be_bytes())
}

/// An open calendar.
#[derive(Debug)]
pub struct Store {
    pub(crate) connection: Connection,
}

impl Store {
    /// Opens the calendar at `path`, and leaves it in its format: the tables of a later one are
    /// there only after [`Store::migrate`]. A statement waits as long as `max_wait` for another
    /// program's transaction to end.
    pub fn open(path: &Path, max_wait: Duration) -> Result<Self> {
        let store = Self::open_as(APPLICATION_ID, MIGRATIONS.len() as u32, path, max_wait)?;
        store.ok_or_else(|| DataError::NotOurs(path.to_owned()))
    }

    /// Opens a file whose header has this `id`, and whose format is no later than the one `known`.
    pub(crate) fn open_as(
        id: i32,
        known: u32,
        path: &Path,
        max_wait: Duration,
    ) -> Result<Option<Self>> {
        let store = Self::connect(path)?;
        store.connection.busy_timeout(max_wait.min(Duration::from_secs(86_400)))?;
        match store.pragma::<i32>("application_id") {
            Ok(found) if found == id => {}
            Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
                return Err(error.into());
            }
            _ => return Ok(None),
        }
        let found = store.format()?;
        if found > known {
            return Err(DataError::Newer { path: path.to_owned(), found, known });
        }
        // FULL would not sync the journal's removal, and that removal is the commit.
        store.connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")?;
        // rusqlite panics on a column whose name has rotted, so make that an error here.
        let names =
            "SELECT info.name FROM sqlite_schema AS object, pragma_table_info(object.name) AS info
            WHERE object.type = 'table'";
        store.rows(names, [], |row| row.get::<_, String>(0))?;
        Ok(Some(store))
    }

    /// Whether the file that begins with the bytes `start` is a calendar.
    pub fn is_calendar(start: &[u8]) -> bool {
        has_id(start, APPLICATION_ID)
    }

    /// How many migrations it has had.
    pub fn format(&self) -> Result<u32> {
        Ok(self.pragma("user_version")?)
    }

    /// Whether it has had them all.
    pub fn is_up_to_date(&self) -> Result<bool> {
        Ok(self.format()? as usize == MIGRATIONS.len())
    }

    /// Brings its format up to date, in one transaction.
    pub fn migrate(&self) -> Result<()> {
        self.write(|_| {
            for (format, migration) in (1..).zip(MIGRATIONS).skip(self.format()? as usize) {
                if format == 3 {
                    self.fold_into_history()?;
                }
                self.connection.execute_batch(migration)?;
                self.connection.pragma_update(None, "user_version", format)?;
            }
            // SQL cannot read a schedule. One that is damaged must not stop the rest.
            for version in self.schedule_versions()? {
                self.schedule(version)
                    .iter()
                    .try_for_each(|it| self.put_special_days(version, it))?;
            }
            Ok(())
        })
    }

    /// A calendar with tables and no rows, which vanishes when dropped.
    pub(crate) fn scratch() -> Result<Self> {
        let store = Self { connection: Connection::open("")? };
        store.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        store.migrate()?;
        Ok(store)
    }

    /// A copy that vanishes when dropped, for trying a change out.
    pub fn scratch_copy(&self) -> Result<Self> {
        let mut copy = Self { connection: Connection::open("")? };
        self.copy_into("main", &mut copy)?;
        Ok(copy)
    }

    /// Copies this calendar into the empty file at `path`, and gives the copy. Nothing there is
    /// journalled or synced: the caller syncs the file once, and then moves it into place.
    pub fn copy_to(&self, path: &Path) -> Result<Self> {
        const UNJOURNALLED: &str = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF";
        let mut copy = Self::connect(path)?;
        copy.connection.execute_batch(UNJOURNALLED)?;
        self.copy_into("main", &mut copy)?;
        // The copy of a file in WAL mode is in that mode too.
        copy.connection.execute_batch(UNJOURNALLED)?;
        Ok(copy)
    }

    /// Runs `change` in a transaction that holds the write lock from its start.
    pub fn write<T, E: From<DataError>>(
        &self,
        change: impl FnOnce(&Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.transaction(TransactionBehavior::Immediate, change)
    }

    /// Runs `look` on a calendar that holds still meanwhile.
    pub fn read<T, E: From<DataError>>(
        &self,
        look: impl FnOnce(&Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.transaction(TransactionBehavior::Deferred, look)
    }

    /// What SQLite's own checks find wrong with the file.
    pub fn integrity_faults(&self) -> Result<Vec<String>> {
        let mut faults: Vec<String> = self.rows("PRAGMA integrity_check", [], |row| row.get(0))?;
        faults.retain(|fault| fault != "ok");
        faults.extend(self.rows("PRAGMA foreign_key_check", [], |row| {
            let (table, parent): (String, String) = (row.get("table")?, row.get("parent")?);
            Ok(format!("a row of {table} names a missing row of {parent}"))
        })?);
        Ok(faults)
    }

    pub(crate) fn execute(&self, sql: &str, params: impl Params) -> Result<()> {
        self.connection.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    pub(crate) fn row<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        self.connection.prepare_cached(sql)?.query_row(params, read)
    }

    pub(crate) fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        Ok(statement.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Like [`Self::rows`], but a row that holds nonsense is passed over, as if it were missing.
    pub(crate) fn readable_rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        mut read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.rows(sql, params, |row| Ok(read(row).ok()))?.into_iter().flatten().collect())
    }

    pub(crate) fn connect(path: &Path) -> Result<Self> {
        // Joining makes SQLite take names such as `:memory:` and `file:x` as plain files.
        let path = Path::new(".").join(path);
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags)?;
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Self { connection })
    }

    fn pragma<T: rusqlite::types::FromSql>(&self, name: &str) -> rusqlite::Result<T> {
        self.connection.pragma_query_value(None, name, |row| row.get(0))
    }

    /// Copies one of the connection's databases.
    pub(crate) fn copy_into(&self, name: &str, target: &mut Self) -> Result<()> {
        match Backup::new_with_names(&self.connection, name, &mut target.connection, "main")?
            .step(-1)?
        {
            StepResult::Done => Ok(()),
            _ => {
                Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), None).into())
            }
        }
    }

    fn transaction<T, E: From<DataError>>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        if !self.connection.is_autocommit() {
            return work(self);
        }
        let transaction =
            Transaction::new_unchecked(&self.connection, behavior).map_err(DataError::from)?;
        let result = work(self)?;
        transaction.commit().map_err(DataError::from)?;
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn format_one(folder: &tempfile::TempDir) -> Store {
        let path = folder.path().join("pipmill.db");
        let setup = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1;");
        Connection::open(&path).unwrap().execute_batch(&(setup + MIGRATIONS[0])).unwrap();
        Store::open(&path, Duration::ZERO).unwrap()
    }

    #[test]
    fn a_commit_syncs_the_removal_of_its_journal() {
        const EXTRA: u32 = 3;
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(format_one(&folder).pragma::<u32>("synchronous").unwrap(), EXTRA);
    }

    #[test]
    fn a_migration_that_fails_part_of_the_way_leaves_the_old_format_whole() {
        let folder = tempfile::tempdir().unwrap();
        let store = format_one(&folder);
        store.execute("CREATE TABLE unmet (in_the_way)", []).unwrap();
        assert!(store.migrate().is_err() && store.sightings().is_err());
        assert_eq!(store.format().unwrap(), 1);

        store.execute("DROP TABLE unmet", []).unwrap();
        store.migrate().unwrap();
        assert!(store.is_up_to_date().unwrap() && store.sightings().unwrap().is_empty());
    }
}
