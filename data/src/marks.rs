use pipmill_rules::Date;
use rusqlite::{OptionalExtension, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::columns::Text;
use crate::{Result, Store};

/// What curators have said of a day.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct Marks {
    /// Shown to players.
    pub title: Option<String>,
    /// Never exported.
    pub note: Option<String>,
    /// Whether the day refuses changes.
    pub locked: bool,
    /// Whether someone has signed its board off.
    pub approved: bool,
    /// Who gave that approval.
    pub approved_by: Option<String>,
    /// When they gave it, in UTC.
    pub approved_at: Option<String>,
}

impl Store {
    /// The marks on `date`.
    pub fn marks(&self, date: Date) -> Result<Marks> {
        let sql = "SELECT title, note, locked, approved, approved_by, approved_at FROM marks
            WHERE date = ?";
        let marks = self.row(sql, [Text(date)], |row| {
            let (title, note, locked, approved, approved_by, approved_at) = row.try_into()?;
            Ok(Marks { title, note, locked, approved, approved_by, approved_at })
        });
        Ok(marks.optional()?.unwrap_or_default())
    }

    /// Replaces the marks on `date`.
    pub fn put_marks(&self, date: Date, marks: &Marks) -> Result<()> {
        if *marks == Marks::default() {
            return self.execute("DELETE FROM marks WHERE date = ?", [Text(date)]);
        }
        let Marks { title, note, locked, approved, approved_by, approved_at } = marks;
        self.execute(
            "REPLACE INTO marks (date, title, note, locked, approved, approved_by, approved_at)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![Text(date), title, note, locked, approved, approved_by, approved_at],
        )
    }
}
