//! The search that last failed.

use pipmill_rules::Date;
use rusqlite::{OptionalExtension, params};

use crate::columns::Text;
use crate::{Result, Source, Store};

impl Store {
    /// The day that `source` found no board for under this version of the schedule, and why.
    pub fn unmet(&self, source: Source, schedule: u32) -> Result<Option<(Date, String)>> {
        let sql = "SELECT date, message FROM unmet WHERE (generator, seed, schedule) = (?, ?, ?)";
        let found = self.row(sql, [source.generator, source.seed, schedule], |row| {
            let (Text(date), message) = row.try_into()?;
            Ok((date, message))
        });
        Ok(found.optional()?)
    }

    /// Notes such a day, in place of any other.
    pub fn put_unmet(&self, source: Source, schedule: u32, date: Date, why: &str) -> Result<()> {
        self.execute(
            "REPLACE INTO unmet (only_row, date, generator, seed, schedule, message)
             VALUES (1, ?, ?, ?, ?, ?)",
            params![Text(date), source.generator, source.seed, schedule, why],
        )
    }
}
