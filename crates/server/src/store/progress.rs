//! What a player's devices store, as values under keys. The devices know what the values mean.

use std::collections::BTreeMap;

use pipmill_web::random_id;
use rusqlite::{Connection, params};
use serde_json::value::RawValue;

use super::{Sql, json_in, number, one, run};

/// A reply stops growing at about this many bytes.
const PAGE: usize = 500_000;
/// What a row costs beyond its key and value, so that tiny ones are not free.
const OVERHEAD: usize = 50;

/// JSON by key. It stays text, since a tree of it would take forty times the memory.
pub(crate) type Values = BTreeMap<String, Box<RawValue>>;

pub(super) fn note_start(db: &Connection) -> Sql<()> {
    let sql = "
        UPDATE starts
        SET last_version = coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'progress'), 0)
        WHERE last_version IS NULL";
    run(db, sql, [])?;
    run(db, "INSERT INTO starts (tag) VALUES (?)", [random_id()]).map(drop)
}

/// A device that last synced a thousand starts ago merely starts afresh.
pub(super) fn drop_old_starts(db: &Connection) -> Sql<()> {
    run(db, "DELETE FROM starts WHERE rowid <= (SELECT max(rowid) FROM starts) - 1000", [])
        .map(drop)
}

/// A write that changes nothing that matters.
pub(super) fn note_check(db: &Connection) -> Sql<()> {
    run(db, "UPDATE starts SET checks = checks + 1 WHERE last_version IS NULL", []).map(drop)
}

/// The text by which a device says that it has seen everything up to `version`.
pub(crate) fn cursor(db: &Connection, version: i64) -> Sql<String> {
    let sql = "SELECT tag FROM starts ORDER BY rowid DESC LIMIT 1";
    let tag: Option<String> = one(db, sql, [], |row| row.get(0))?;
    Ok(format!("{}.{version}", tag.unwrap_or_default()))
}

/// The version that `cursor` names, if it belongs to this file's past.
pub(crate) fn version_of(db: &Connection, cursor: &str) -> Sql<Option<i64>> {
    let (tag, version) = cursor.split_once('.').unwrap_or_default();
    let sql = "SELECT ?2 FROM starts WHERE tag = ?1 AND ?2 <= coalesce(last_version, ?2)";
    one(db, sql, params![tag, version.parse::<i64>().ok()], |row| row.get(0))
}

/// Stores `value`, unless the key has changed since the version `seen`. Gives the bytes added.
pub(crate) fn put(db: &Connection, account: i64, key: &str, value: &str, seen: i64) -> Sql<i64> {
    let sql = "SELECT version, value FROM progress WHERE account = ? AND key = ?";
    let old: Option<(i64, String)> = one(db, sql, params![account, key], |row| row.try_into())?;
    let freed = match old {
        Some((version, old)) if version > seen || old == value => return Ok(0),
        Some((_, old)) => OVERHEAD + key.len() + old.len(),
        None => 0,
    };
    let sql = "INSERT OR REPLACE INTO progress (account, key, value) VALUES (?, ?, ?)";
    run(db, sql, params![account, key, value])?;
    let growth = (OVERHEAD + key.len() + value.len()) as i64 - freed as i64;
    run(db, "UPDATE accounts SET stored = stored + ? WHERE id = ?", [growth, account])?;
    Ok(growth)
}

/// How many bytes the account's progress takes.
pub(crate) fn size(db: &Connection, account: i64) -> Sql<i64> {
    number(db, "SELECT coalesce(max(stored), 0) FROM accounts WHERE id = ?", [account])
}

pub(crate) struct Page {
    pub(crate) values: Values,
    /// The version that it goes up to.
    pub(crate) version: i64,
    pub(crate) has_more: bool,
}

/// What has changed since the version `seen`, oldest first.
pub(crate) fn page(db: &Connection, account: i64, seen: i64) -> Sql<Page> {
    let mut query = db.prepare_cached(
        "SELECT version, key, value, octet_length(key) + octet_length(value) FROM progress
         WHERE account = ? AND version > ? ORDER BY version",
    )?;
    let mut rows = query.query([account, seen])?;
    let (mut page, mut size) = (Page { values: Values::new(), version: seen, has_more: false }, 0);
    while let Some(row) = rows.next()? {
        page.has_more = size > PAGE;
        if page.has_more {
            break;
        }
        page.version = row.get(0)?;
        page.values.insert(row.get(1)?, json_in(row, 2)?);
        size += OVERHEAD + row.get::<_, u32>(3)? as usize;
    }
    Ok(page)
}
