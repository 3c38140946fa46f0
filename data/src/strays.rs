//! Rows whose date has rotted into no date. Queries pass over them, so that one cannot stop a job.

use crate::columns::lossy;
use crate::{Result, Store};

/// SQL that is true of a row whose date is one.
pub(crate) const DATED: &str = "(date(date) IS date AND date >= '1900')";

/// The tables of drafts, and then those of what is released.
const TABLES: [&[&str]; 2] = [&["boards", "trays", "marks"], &["releases", "corrections"]];

impl Store {
    /// The table of each such row, and what it has for a date: among the `released` bytes and
    /// corrections, or else among the boards, trays and marks.
    pub fn strays(&self, released: bool) -> Result<Vec<(&'static str, String)>> {
        let mut strays = Vec::new();
        for &table in TABLES[usize::from(released)] {
            let sql = format!("SELECT date FROM {table} WHERE NOT {DATED}");
            strays.extend(self.rows(&sql, [], |row| Ok((table, lossy(row, "date")?)))?);
        }
        Ok(strays)
    }

    /// Deletes the rows that [`Store::strays`] lists.
    pub fn remove_strays(&self, released: bool) -> Result<()> {
        let remove = |table| self.execute(&format!("DELETE FROM {table} WHERE NOT {DATED}"), []);
        TABLES[usize::from(released)].iter().try_for_each(remove)
    }
}
