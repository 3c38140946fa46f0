//! Models fitted to players. One is in force by way of the schedule that names it.

use pipmill_rules::pipstep::Model;
use rusqlite::OptionalExtension;

use crate::columns::{Json, json};
use crate::{Result, Store};

impl Store {
    /// Keeps a model, and gives its version.
    pub fn add_model(&self, model: &Model) -> Result<u32> {
        let sql = "INSERT INTO models (model) VALUES (?) RETURNING version";
        Ok(self.row(sql, [Json(model)], |row| row.get(0))?)
    }

    /// The model that this version of the schedule names, with its own version.
    pub fn model_of(&self, schedule: u32) -> Result<Option<(u32, Model)>> {
        let sql = "SELECT schedules.model AS version, models.model FROM schedules
            LEFT JOIN models ON models.version = schedules.model
            WHERE schedules.version = ? AND schedules.model IS NOT NULL";
        let read = |row: &rusqlite::Row<'_>| Ok((row.get("version")?, json(row, "model")?));
        Ok(self.row(sql, [schedule], read).optional()?)
    }
}
