//! Seals: hashes that show cheaply whether a row is still the one that was proved.

use pipmill_rules::Date;
use rusqlite::Row;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::columns::{Text, text};
use crate::{Result, Store};

pub(crate) fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

pub(crate) fn seal(date: Date, record: &impl Serialize) -> String {
    sha256(&serde_json::to_string(&(date, record)).expect("records are plain data"))[..16]
        .to_owned()
}

impl Store {
    /// The dates of the rows that `sql` selects, and that no longer match their seals.
    pub(crate) fn tampered<T: Serialize>(
        &self,
        sql: &str,
        from: Date,
        read: fn(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<Date>> {
        let dates = self.rows(sql, [Text(from)], |row| {
            let (date, sealed): (Date, String) = (text(row, "date")?, row.get("seal")?);
            Ok((!read(row).is_ok_and(|record| seal(date, &record) == sealed)).then_some(date))
        })?;
        Ok(dates.into_iter().flatten().collect())
    }
}
