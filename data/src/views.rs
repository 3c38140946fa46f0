//! Reading the analysts' views, and copying them out.

use std::path::Path;

use pipmill_rules::pipstep::{Board, Route};
use pipmill_rules::{Date, Score};

use crate::columns::{Real, optional_text, text};
use crate::{Result, Store};

/// A row of `pipstep_boards`: a board of the calendar, of its imported history, or of the bank.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each is the view's column of that name")]
pub struct Listed {
    pub date: Option<Date>,
    pub number: Option<u32>,
    pub state: String,
    pub bank_id: Option<u32>,
    pub tier: Option<String>,
    pub code: Board,
    pub par: u32,
    pub difficulty: Score,
    pub route: Route,
    pub title: Option<String>,
    pub note: Option<String>,
    pub author: Option<String>,
    pub locked: bool,
    pub approved: bool,
}

/// Only what is named here leaves the calendar, so a new table or column stays private. A
/// correction that waits is not released yet.
const RELEASED: &str = "
    ATTACH '' AS copy;
    CREATE TABLE copy.pipstep_boards AS
        SELECT date, number, weekday, state, tier, size, chips, walls, par, difficulty, code, revision,
            origin, title, iif(state = 'history' OR date <= (SELECT solutions_through FROM calendar), route, NULL) AS route
        FROM main.pipstep_boards AS day
        WHERE state = 'history' OR state = 'released' AND NOT EXISTS (SELECT 1 FROM releases
            WHERE date = day.date AND game = 'pipstep' AND released_on IS NULL)
        ORDER BY date, number;
    CREATE TABLE copy.pipfold_trays AS
        SELECT date, number, weekday, state, otis, pim, hazel, bram, juno, ceiling, difficulty,
            revision, title, dice
        FROM main.pipfold_trays AS day
        WHERE state = 'released' AND NOT EXISTS (SELECT 1 FROM releases
            WHERE date = day.date AND game = 'pipfold' AND released_on IS NULL)
        ORDER BY date;
    CREATE TABLE copy.corrections AS
        SELECT date, game, revision, reason FROM main.corrections
        JOIN releases USING (date, game, revision) WHERE released_on IS NOT NULL;";

impl Store {
    /// Every board that can be read, in no order.
    pub fn listed(&self) -> Result<Vec<Listed>> {
        let sql = "SELECT date, number, state, bank_id, tier, code, par, difficulty, route, title,
            note, author, locked, approved FROM pipstep_boards";
        self.readable_rows(sql, [], |row| {
            Ok(Listed {
                date: optional_text(row, "date")?,
                number: row.get("number")?,
                state: row.get("state")?,
                bank_id: row.get("bank_id")?,
                tier: row.get("tier")?,
                code: text(row, "code")?,
                par: row.get("par")?,
                difficulty: row.get::<_, Real>("difficulty")?.0,
                route: text(row, "route")?,
                title: row.get("title")?,
                note: row.get("note")?,
                author: row.get("author")?,
                locked: row.get("locked")?,
                approved: row.get("approved")?,
            })
        })
    }

    /// Puts what players already have, as tables named after the views, in the empty SQLite file at
    /// `path`. That file is no calendar.
    pub fn copy_released_to(&self, path: &Path) -> Result<()> {
        let scratch = self.scratch_copy()?;
        scratch.connection.execute_batch(RELEASED)?;
        scratch.copy_into("copy", &mut Self::connect(path)?)
    }
}
