//! Putting a backup in the place of the file, whether or not a server is running on it.
//!
//! A draft is made from the backup, and learns what must not be undone. A sound file then takes the
//! draft's rows in one transaction, which a server sees as it would any other. A file that is not
//! sound is set aside for the draft, and a server notices the swap and opens the new one.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};

use pipmill_publisher::FileError;
use rusqlite::{Connection, TransactionBehavior};
use serde::Serialize;
use tempfile::NamedTempFile;

use super::swaps::{self, Found};
use super::{Sql, accounts, all, backups, file, progress, run};
use crate::error::{Error, Result};

/// What a restore did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Restored {
    /// How many accounts there now are.
    pub accounts: i64,
    /// Whether the file that was replaced could be read, so that no later ban or deletion is lost.
    pub replaced_was_read: bool,
    /// Otherwise, the later backups that were read in its place.
    pub later_backups: Vec<PathBuf>,
    /// How many of the backup's accounts stay deleted.
    pub kept_deleted: usize,
    /// How many stay banned or hidden, though they are not in the backup.
    pub kept_restricted: usize,
    /// Where the file that was replaced is kept.
    pub replaced: Option<PathBuf>,
}

/// Replaces the file of players at `path` with `backup`, and ends every session.
pub fn restore(path: &Path, backup: &Path, dry_run: bool) -> Result<Restored> {
    let found = swaps::look_at(path)?;
    let is_itself = is_same_file(backup, path);
    if is_itself && found == Found::Same {
        return Err(Error::Input(format!("{} is the file in use: name a backup", path.display())));
    }
    let draft = draft_from(backup, path, is_itself)?;
    let mut db = match file::open_unchanged(draft.path(), backup) {
        Ok(db) if is_sound(&db) => db,
        Ok(_) | Err(Error::Database(_)) => {
            return Err(Error::Input(format!("{} is damaged: name another", backup.display())));
        }
        Err(error) => return Err(error),
    };
    let serial = swaps::serial_of(&db)?;
    file::migrate(&mut db)?;
    // Games in hand would go back to before rolls that their players have seen.
    db.execute_batch("DELETE FROM sessions; DELETE FROM solos; DELETE FROM rooms")?;
    progress::note_start(&db)?;
    let mut done = Restored { accounts: accounts::count(&db)?, ..Restored::default() };

    let in_use = match (found == Found::Same).then(|| file::open(path)) {
        Some(Ok(in_use)) => Some(in_use).filter(is_sound),
        // Another program's file is more likely a slip in --players than a wreck.
        Some(Err(error @ (Error::Foreign(_) | Error::Newer(_)))) => return Err(error),
        Some(Err(_)) | None => None,
    };
    if let Some(in_use) = in_use {
        let replaced = (!dry_run).then(|| backups::place_for_replaced(path)).transpose()?;
        replaced.iter().try_for_each(|replaced| file::copy(&in_use, replaced))?;
        with_later(&mut db, path, |db| {
            learn(db, &mut done)?;
            if dry_run { Ok(()) } else { hand_over(db) }
        })?;
        file::empty_log(&in_use)?;
        return Ok(Restored { replaced, replaced_was_read: true, ..done });
    }

    let mut learn_from =
        |later: &Path| with_later(&mut db, later, |db| learn(db, &mut done)).is_ok();
    let replaced_was_read = found == Found::Same && learn_from(path);
    let mut later_backups = Vec::new();
    if !replaced_was_read {
        let others = backups::since(path, serial).filter(|other| !is_same_file(other, backup));
        later_backups.extend(others.filter(|other| learn_from(other)));
    }
    let mut done = Restored { replaced_was_read, later_backups, ..done };
    if !dry_run {
        swaps::raise_serial(&db, path)?;
        db.pragma_update(None, "journal_mode", "wal")?;
        drop(db);
        done.replaced = set_aside(path)?;
        file::put_in_place(draft, path)?;
    }
    Ok(done)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn is_sound(db: &Connection) -> bool {
    let verdict = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0));
    verdict.is_ok_and(|verdict| verdict == "ok")
}

/// A copy of `backup` beside `path`, so that the backup is never changed.
fn draft_from(backup: &Path, path: &Path, is_itself: bool) -> Result<NamedTempFile> {
    let (mut draft, failed) = (file::draft_of(path)?, FileError::of("copy", backup));
    if !backup.metadata().map_err(&failed)?.is_file() {
        return Err(Error::Foreign(backup.to_owned()));
    }
    io::copy(&mut File::open(backup).map_err(&failed)?, &mut draft).map_err(&failed)?;
    // Root may be restoring for the user that the server runs as. Anyone else cannot, nor needs to.
    let home = path.metadata().or_else(|_| file::folder_of(path).metadata()).map_err(&failed)?;
    chown(draft.path(), Some(home.uid()), Some(home.gid())).ok();
    // A raw copy has its latest writes in its log. The log of the file in use is not a backup's.
    let log = file::beside(backup, "-wal");
    if log.is_file() && !is_itself {
        fs::copy(log, file::beside(draft.path(), "-wal")).map_err(failed)?;
    }
    Ok(draft)
}

/// Runs `job` in one transaction over the draft and the file at `later`, which nobody else can
/// change meanwhile.
fn with_later<T>(
    db: &mut Connection,
    later: &Path,
    job: impl FnOnce(&Connection) -> Sql<T>,
) -> Sql<T> {
    let name = Path::new(".").join(later);
    db.execute("ATTACH CAST(? AS TEXT) AS later", [name.as_os_str().as_encoded_bytes()])?;
    let done = db.transaction_with_behavior(TransactionBehavior::Immediate).and_then(|both| {
        let done = job(&both)?;
        both.commit().map(|()| done)
    });
    db.execute_batch("DETACH later")?;
    done
}

/// Carries deletions, bans and new passwords from the later file into the draft.
fn learn(db: &Connection, done: &mut Restored) -> Sql<()> {
    let sql = "
        DELETE FROM main.accounts
        WHERE alias IN later.deleted OR (CAST(id AS TEXT) IN later.deleted
            AND EXISTS (SELECT 1 FROM main.starts JOIN later.starts AS theirs USING (tag)))";
    let kept_deleted = run(db, sql, [])?;
    run(db, "INSERT OR IGNORE INTO main.deleted SELECT * FROM later.deleted", [])?;
    // A new account must not get the id of one that is known as deleted.
    let sql = "
        UPDATE main.sqlite_sequence AS old SET seq = new.seq FROM later.sqlite_sequence AS new
        WHERE old.name = 'accounts' AND new.name = 'accounts' AND new.seq > old.seq";
    run(db, sql, [])?;
    let sql = "
        UPDATE main.accounts AS old
        SET banned = old.banned OR new.banned, hidden = old.hidden OR new.hidden
        FROM later.accounts AS new
        WHERE new.alias = old.alias AND (new.banned > old.banned OR new.hidden > old.hidden)";
    let kept_restricted = run(db, sql, [])?;
    let sql = "
        UPDATE main.accounts AS old
        SET (password, recovery, password_changes) = (new.password, new.recovery, new.password_changes)
        FROM later.accounts AS new
        WHERE new.alias = old.alias AND new.recovery != old.recovery
            AND new.password_changes >= old.password_changes";
    run(db, sql, [])?;
    done.accounts = accounts::count(db)?;
    done.kept_deleted += kept_deleted;
    done.kept_restricted += kept_restricted;
    Ok(())
}

/// Replaces the rows of the file in use with the draft's. Its games in hand go on.
fn hand_over(db: &Connection) -> Sql<()> {
    db.execute_batch(
        "CREATE TEMP TABLE stayers AS
             SELECT id FROM main.accounts JOIN later.accounts USING (id, alias);
         INSERT INTO main.solos SELECT * FROM later.solos WHERE account IN stayers;
         INSERT INTO main.rooms
             SELECT code, iif(host IN stayers, host, NULL), iif(friend IN stayers, friend, NULL),
                 expires, state FROM later.rooms",
    )?;
    // In the order that they were made, each table comes after those that it refers to.
    let sql = "SELECT name, (SELECT group_concat(name) FROM pragma_table_info(made.name, 'main'))
               FROM main.sqlite_schema AS made
               WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY rowid";
    let tables: Vec<(String, String)> = all(db, sql, [], |row| row.try_into())?;
    for (table, _) in tables.iter().rev() {
        db.execute_batch(&format!("DELETE FROM later.{table}"))?;
    }
    // Triggers make the tallies.
    for (table, columns) in tables.iter().filter(|(table, _)| table != "tallies") {
        let sql = format!("INSERT INTO later.{table} SELECT {columns} FROM main.{table}");
        db.execute_batch(&sql)?;
    }
    Ok(())
}

/// Moves whatever is left of the file among the backups, and says where.
fn set_aside(path: &Path) -> Result<Option<PathBuf>> {
    let parts = ["", "-wal", "-shm"].map(|suffix| (file::beside(path, suffix), suffix));
    let left = Vec::from_iter(parts.into_iter().filter(|(part, _)| part.exists()));
    if left.is_empty() {
        return Ok(None);
    }
    let place = backups::place_for_replaced(path)?;
    for (part, suffix) in left {
        fs::rename(&part, file::beside(&place, suffix)).map_err(FileError::of("move", &part))?;
    }
    Ok(Some(place))
}
