//! Seals: hashes that show cheaply whether a row is still the one that was proved.

use pipmill_rules::{DailyGame, Date};
use rusqlite::types::ValueRef;
use rusqlite::{Row, params};
use sha2::{Digest, Sha256};

use crate::columns::{Text, lossy, text};
use crate::{Result, Store};

pub(crate) const fn table(game: DailyGame) -> &'static str {
    match game {
        DailyGame::Pipstep => "boards",
        DailyGame::Pipfold => "trays",
    }
}

/// The columns that no seal covers. Stored seals were made without them.
const UNSEALED: [&str; 4] = ["seal", "sketched", "author", "bank_note"];

/// A hash of the other columns. A null adds nothing to it, so a migration can add an empty column
/// without breaking every seal.
fn seal(row: &Row<'_>) -> rusqlite::Result<String> {
    let mut hash = Sha256::new();
    for (column, name) in row.as_ref().column_names().enumerate() {
        let value: &[u8] = match row.get_ref(column)? {
            _ if UNSEALED.contains(&name) => continue,
            ValueRef::Null => continue,
            ValueRef::Integer(number) => &number.to_le_bytes(),
            ValueRef::Real(number) => &number.to_le_bytes(),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => bytes,
        };
        [name.as_bytes(), &(value.len() as u64).to_le_bytes(), value]
            .iter()
            .for_each(|part| hash.update(part));
    }
    Ok(hex::encode(&hash.finalize()[..8]))
}

impl Store {
    /// Seals the row that has just been stored.
    pub(crate) fn seal(&self, game: DailyGame, date: Date) -> Result<()> {
        let table = table(game);
        let sealed =
            self.row(&format!("SELECT * FROM {table} WHERE date = ?"), [Text(date)], seal)?;
        self.execute(
            &format!("UPDATE {table} SET seal = ? WHERE date = ?"),
            params![sealed, Text(date)],
        )
    }

    /// The days from `from` on whose row is no longer as it was when it was proved and stored.
    pub fn tampered(&self, game: DailyGame, from: Date) -> Result<Vec<Date>> {
        let sql = format!("SELECT * FROM {} WHERE date >= ?", table(game));
        let dates = self.rows(&sql, [Text(from)], |row| {
            let intact = lossy(row, "seal")? == seal(row)?;
            Ok(text(row, "date").ok().filter(|_| !intact))
        })?;
        Ok(dates.into_iter().flatten().collect())
    }
}
