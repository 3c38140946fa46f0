//! Making, opening and copying the file.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pipmill_publisher::FileError;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use tempfile::NamedTempFile;

use super::{Sql, number};
use crate::error::{Error, Result};

/// "PIPH", in the file's header. The pipeline knows it by that too, and keeps it out of bundles.
const APPLICATION_ID: i64 = 0x5049_5048;
/// A released migration is never edited. A file's `user_version` is how many it has had.
const MIGRATIONS: [&str; 2] = [
    include_str!("../../migrations/1-players.sql"),
    include_str!("../../migrations/2-restoring.sql"),
];
/// How long a writer waits for another process.
const MAX_WAIT: Duration = Duration::from_secs(10);

/// `path` with `suffix` at the end of its name, as in `players.db-wal`.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// A new file in the folder of `path`, which only its owner can read.
pub(super) fn draft_of(path: &Path) -> Result<NamedTempFile> {
    Ok(NamedTempFile::new_in(folder_of(path)).map_err(FileError::of("create", path))?)
}

/// Gives `draft` the name `path`, which must be free, in a way that survives a power cut.
pub(super) fn put_in_place(draft: NamedTempFile, path: &Path) -> Result<()> {
    let failed = FileError::of("write", path);
    draft.as_file().sync_all().map_err(&failed)?;
    draft.persist_noclobber(path).map_err(|error| failed(error.error))?;
    Ok(File::open(folder_of(path)).and_then(|folder| folder.sync_all()).map_err(failed)?)
}

pub(super) fn connect(path: &Path, max_wait: Duration) -> Sql<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // With ./ in front, no name is special to SQLite, as :memory: is.
    let db = Connection::open_with_flags(Path::new(".").join(path), flags)?;
    db.busy_timeout(max_wait)?;
    db.set_prepared_statement_cache_capacity(64);
    db.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
         PRAGMA temp_store = MEMORY",
    )?;
    Ok(db)
}

/// The file appears with its tables or not at all, so an empty one is always a mishap.
pub(super) fn make(path: &Path) -> Result<()> {
    let draft = draft_of(path)?;
    migrate(&mut connect(draft.path(), MAX_WAIT)?)?;
    put_in_place(draft, path)
}

/// Opens a file of players as it is. Errors call it `name`.
pub(super) fn open_unchanged(path: &Path, name: &Path) -> Result<Connection> {
    let foreign = || Error::Foreign(name.to_owned());
    if !path.is_file() {
        return Err(foreign());
    }
    let db = connect(path, MAX_WAIT).map_err(|error| match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => foreign(),
        _ => error.into(),
    })?;
    if number(&db, "PRAGMA application_id", [])? != APPLICATION_ID {
        Err(foreign())
    } else if migrations_had(&db)? > MIGRATIONS.len() {
        Err(Error::Newer(name.to_owned()))
    } else {
        Ok(db)
    }
}

/// Opens a file of players. An older version's is first copied beside itself, and then migrated.
pub(super) fn open(path: &Path) -> Result<Connection> {
    let mut db = open_unchanged(path, path)?;
    let had = migrations_had(&db)?;
    if had < MIGRATIONS.len() {
        let as_it_was = beside(path, &format!(".format-{had}"));
        if !as_it_was.exists() {
            copy(&db, &as_it_was)?;
        }
        migrate(&mut db)?;
    }
    Ok(db)
}

fn migrations_had(db: &Connection) -> Sql<usize> {
    number(db, "PRAGMA user_version", []).map(|had| had as usize)
}

pub(super) fn migrate(db: &mut Connection) -> Sql<()> {
    let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have got there first.
    for migration in MIGRATIONS.iter().skip(migrations_had(&change)?) {
        change.execute_batch(migration)?;
    }
    change.pragma_update(None, "application_id", APPLICATION_ID)?;
    change.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    change.commit()
}

pub(crate) fn empty_log(db: &Connection) -> Sql<()> {
    number(db, "PRAGMA wal_checkpoint(TRUNCATE)", []).map(drop)
}

/// Copies the file as it stands at one moment. The copy appears whole or not at all.
pub(crate) fn copy(db: &Connection, path: &Path) -> Result<()> {
    let draft = draft_of(path)?;
    db.execute("VACUUM INTO CAST(? AS TEXT)", [draft.path().as_os_str().as_encoded_bytes()])?;
    put_in_place(draft, path)
}
