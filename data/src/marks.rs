use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use rusqlite::{OptionalExtension, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::columns::{Json, Text, text};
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
    /// Whether that name was only claimed, by someone who was not signed in under it.
    pub approval_claimed: Option<bool>,
    /// What testers have said, oldest first. It is never exported.
    #[serde(default)]
    pub tester_notes: Vec<TesterNote>,
}

/// What a tester said of a day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct TesterNote {
    /// Their name.
    pub by: String,
    /// When, in UTC.
    pub at: String,
    /// The board that the day had then.
    pub board: Board,
    /// What they said.
    pub text: String,
    /// Whether an editor has marked it as read.
    pub read: bool,
}

impl Store {
    /// The marks on `date`.
    pub fn marks(&self, date: Date) -> Result<Marks> {
        let marks = self.row("SELECT * FROM marks WHERE date = ?", [Text(date)], |row| {
            let tester_notes: Option<Json<_>> = row.get("tester_notes")?;
            Ok(Marks {
                title: row.get("title")?,
                note: row.get("note")?,
                locked: row.get("locked")?,
                approved: row.get("approved")?,
                approved_by: row.get("approved_by")?,
                approved_at: row.get("approved_at")?,
                approval_claimed: row.get("approval_claimed")?,
                tester_notes: tester_notes.map_or(Vec::new(), |notes| notes.0),
            })
        });
        Ok(marks.optional()?.unwrap_or_default())
    }

    /// The days that have testers' notes, in order.
    pub fn days_with_tester_notes(&self) -> Result<Vec<Date>> {
        let sql = "SELECT date FROM marks WHERE tester_notes IS NOT NULL ORDER BY date";
        self.readable_rows(sql, [], |row| text(row, "date"))
    }

    /// Replaces the marks on `date`.
    pub fn put_marks(&self, date: Date, marks: &Marks) -> Result<()> {
        if *marks == Marks::default() {
            return self.execute("DELETE FROM marks WHERE date = ?", [Text(date)]);
        }
        let Marks { title, note, locked, approved, approved_by: by, approved_at: at, .. } = marks;
        let tester_notes = Some(&marks.tester_notes).filter(|notes| !notes.is_empty()).map(Json);
        let claimed = marks.approval_claimed;
        self.execute(
            "REPLACE INTO marks (date, title, note, locked, approved, approved_by, approved_at,
                approval_claimed, tester_notes)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![Text(date), title, note, locked, approved, by, at, claimed, tester_notes],
        )
    }
}
