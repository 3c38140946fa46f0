//! The bytes that players get of each collection.

use std::collections::BTreeMap;

use pipmill_rules::pipstep::TwinKey;
use pipmill_rules::{CollectionName, Date};
use rusqlite::{Row, params};

use crate::columns::{Text, lossy, text};
use crate::{Hashed, Result, Store};

/// One revision of a collection that an export has carried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportedCollection {
    /// The collection.
    pub name: CollectionName,
    /// From 1.
    pub revision: u32,
    /// When that first was, if it can be read.
    pub exported_on: Option<Date>,
    /// The hash of its file, as noted when that was stored.
    pub sha256: String,
}

fn read(row: &Row<'_>) -> rusqlite::Result<ExportedCollection> {
    Ok(ExportedCollection {
        name: text(row, "name")?,
        revision: row.get("revision")?,
        exported_on: text(row, "exported_on").ok(),
        sha256: lossy(row, "sha256")?,
    })
}

impl Store {
    /// Every exported revision, by name and then in order.
    pub fn exported_collections(&self) -> Result<Vec<ExportedCollection>> {
        let sql = "SELECT name, revision, exported_on, sha256 FROM collection_files ORDER BY 1, 2";
        self.readable_rows(sql, [], read)
    }

    /// The latest exported revision of each collection.
    pub fn live_collections(&self) -> Result<BTreeMap<CollectionName, ExportedCollection>> {
        Ok(self.exported_collections()?.into_iter().map(|it| (it.name, it)).collect())
    }

    /// The file of that revision as it is stored, damaged or not.
    pub fn collection_file(&self, exported: &ExportedCollection) -> Result<String> {
        let sql = "SELECT file FROM collection_files WHERE (name, revision) = (?, ?)";
        Ok(self.row(sql, params![Text(exported.name), exported.revision], |row| lossy(row, 0))?)
    }

    /// Stores a revision's file, and notes that players have had its `puzzles`.
    pub fn put_collection_file(
        &self,
        (name, revision): (CollectionName, u32),
        file: &Hashed,
        exported_on: Date,
        puzzles: impl IntoIterator<Item = TwinKey>,
    ) -> Result<()> {
        self.execute(
            "REPLACE INTO collection_files (name, revision, exported_on, sha256, file)
             VALUES (?, ?, ?, ?, ?)",
            params![Text(name), revision, Text(exported_on), file.sha256, file.text],
        )?;
        puzzles.into_iter().try_for_each(|key| {
            let sql = "INSERT OR IGNORE INTO exported_twins (twin_key, collection) VALUES (?, ?)";
            self.execute(sql, params![Text(key), Text(name)])
        })
    }
}
