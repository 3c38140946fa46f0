use pipmill_rules::Date;
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};

use crate::columns::Text;
use crate::{Result, Store};

/// What curators have said of a day.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// Shown to players.
    pub title: Option<String>,
    /// Never exported.
    pub note: Option<String>,
    /// Whether the day refuses changes.
    pub locked: bool,
    /// Whether someone has signed its board off.
    pub approved: bool,
}

impl Store {
    /// The marks on `date`.
    pub fn marks(&self, date: Date) -> Result<Marks> {
        let sql = "SELECT title, note, locked, approved FROM marks WHERE date = ?";
        let marks = self.row(sql, [Text(date)], |row| {
            let (title, note, locked, approved) = row.try_into()?;
            Ok(Marks { title, note, locked, approved })
        });
        Ok(marks.optional()?.unwrap_or_default())
    }

    /// Replaces the marks on `date`.
    pub fn put_marks(&self, date: Date, marks: &Marks) -> Result<()> {
        if *marks == Marks::default() {
            return self.execute("DELETE FROM marks WHERE date = ?", [Text(date)]);
        }
        self.execute(
            "REPLACE INTO marks (date, title, note, locked, approved) VALUES (?, ?, ?, ?, ?)",
            params![Text(date), marks.title, marks.note, marks.locked, marks.approved],
        )
    }
}
