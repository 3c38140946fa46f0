//! The step of migration 3 that SQL cannot take, since it cannot work out a twin key.
//!
//! Format 2 kept sketches, credits and approvals in tables of their own. An undo puts back rows from the
//! history, so those must learn what the tables knew before the tables go.

use pipmill_rules::pipstep::Board;
use rusqlite::params;
use serde_json::{Value, json};

use crate::columns::{Json, Text};
use crate::{Result, Store};

/// The values in the object `part` of `snapshot`, with their dates.
fn days_in<'a>(
    snapshot: &'a mut Value,
    part: &str,
) -> impl Iterator<Item = (&'a String, &'a mut Value)> + use<'a> {
    snapshot.get_mut(part).and_then(Value::as_object_mut).into_iter().flatten()
}

type Column = Json<Value>;

impl Store {
    /// Copies the side tables into the history's entries. One that cannot be read stays as it is.
    pub(crate) fn fold_into_history(&self) -> Result<()> {
        let sql = "SELECT id, before, after, ifnull(bank, 'null') FROM history";
        let entries: Vec<(u32, Column, Column, Column)> =
            self.readable_rows(sql, [], |row| row.try_into())?;
        for (id, Json(mut before), Json(mut after), Json(mut bank)) in entries {
            for (snapshot, last_entry) in [(&mut before, id.saturating_sub(1)), (&mut after, id)] {
                for (_, record) in days_in(snapshot, "boards") {
                    self.fold_into_board(record, "/puzzle/code")?;
                }
                for (date, marks) in days_in(snapshot, "marks") {
                    self.fold_into_marks(marks, date, last_entry)?;
                }
            }
            let changes = bank.as_array_mut().into_iter().flatten();
            for banked in changes.filter_map(Value::as_array_mut).flatten() {
                self.fold_into_board(banked, "/board")?;
            }
            self.execute(
                "UPDATE history SET before = ?, after = ?, bank = nullif(?, 'null') WHERE id = ?",
                params![Json(before), Json(after), Json(bank), id],
            )?;
        }
        Ok(())
    }

    /// `code` points to the board within `record`.
    fn fold_into_board(&self, record: &mut Value, code: &str) -> Result<()> {
        let board = record.pointer(code).and_then(|code| code.as_str()?.parse::<Board>().ok());
        let Some(key) = board.map(|board| board.twin_key()) else { return Ok(()) };
        let sql = "SELECT EXISTS (SELECT 1 FROM sketched WHERE twin_key = ?)";
        record["sketched"] = self.row(sql, [Text(key)], |row| row.get::<_, bool>(0))?.into();
        let sql = "SELECT author, note FROM credits WHERE twin_key = ?";
        let credits: Vec<(String, Option<String>)> =
            self.readable_rows(sql, [Text(key)], |row| row.try_into())?;
        for (author, note) in credits {
            record["credit"] = json!({"author": author, "note": note});
        }
        Ok(())
    }

    /// An approval is that of the latest entry, up to `last_entry`, which had not been undone by then.
    fn fold_into_marks(&self, marks: &mut Value, date: &str, last_entry: u32) -> Result<()> {
        let sql = "SELECT who, at FROM approvals JOIN history AS approval ON id = entry
            WHERE date = ?1 AND entry <= ?2
            ORDER BY state != 'undone' OR EXISTS (
                SELECT 1 FROM history WHERE reverts = approval.id AND id > ?2
            ) DESC, entry DESC LIMIT 1";
        if marks["approved"] == true {
            let approvals: Vec<(String, String)> =
                self.readable_rows(sql, params![date, last_entry], |row| row.try_into())?;
            for (who, at) in approvals {
                (marks["approved_by"], marks["approved_at"]) = (who.into(), at.into());
                marks["approval_claimed"] = true.into();
            }
        }
        Ok(())
    }
}
