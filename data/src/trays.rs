use pipmill_rules::pipfold::{House, SolvedTray};
use pipmill_rules::{DailyGame, Date};
use rusqlite::{OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use crate::columns::{Json, Real, Text, json, text};
use crate::{DataError, Result, Source, Store};

/// A day's Pipfold tray, with its claims and its past.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrayRecord {
    /// The dice and what is claimed of them.
    pub solved: SolvedTray,
    /// 1, plus one for each correction.
    pub revision: u32,
    /// The generator and seed that made it. An adopted tray may have none.
    pub source: Option<Source>,
}

fn read(row: &Row<'_>) -> rusqlite::Result<TrayRecord> {
    Ok(TrayRecord {
        solved: SolvedTray {
            tray: text(row, "dice")?,
            ceiling: row.get("ceiling")?,
            house: House {
                pim: row.get("pim")?,
                hazel: row.get("hazel")?,
                bram: row.get("bram")?,
                juno: row.get("juno")?,
                otis: row.get("par")?,
            },
            difficulty: row.get::<_, Real>("difficulty")?.0,
            games: json(row, "games")?,
        },
        revision: row.get("revision")?,
        source: Source::read(row)?,
    })
}

impl Store {
    /// The tray on `date`.
    pub fn tray(&self, date: Date) -> Result<Option<TrayRecord>> {
        let record = self.row("SELECT * FROM trays WHERE date = ?", [Text(date)], read).optional();
        record.map_err(|error| DataError::in_day(error, date, DailyGame::Pipfold))
    }

    /// Stores a proved tray on a date that has none.
    pub fn add_tray(&self, date: Date, record: &TrayRecord) -> Result<()> {
        let SolvedTray { tray, ceiling, house, difficulty, games } = &record.solved;
        self.execute(
            "INSERT INTO trays (date, revision, dice, par, ceiling, pim, hazel, bram, juno,
                difficulty, games, generator, seed)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                Text(date),
                record.revision,
                Text(tray),
                house.otis,
                ceiling,
                house.pim,
                house.hazel,
                house.bram,
                house.juno,
                f64::from(*difficulty),
                Json(games),
                record.source.map(|source| source.generator),
                record.source.map(|source| source.seed),
            ],
        )?;
        self.seal(DailyGame::Pipfold, date)
    }

    /// Takes away the tray on `date`.
    pub(crate) fn remove_tray(&self, date: Date) -> Result<()> {
        self.execute("DELETE FROM trays WHERE date = ?", [Text(date)])
    }
}
