use pipmill_rules::pipstep::{Board, Difficulty, Level, Puzzle, TwinKey, Waiver};
use pipmill_rules::{DailyGame, Date};
use rusqlite::{OptionalExtension, Row, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::columns::{Json, Real, Text, json, text};
use crate::strays::DATED;
use crate::{DataError, Result, Source, Store};

/// A day's Pipstep board, with its claims and its past.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardRecord {
    /// The board and what is claimed of it.
    pub puzzle: Puzzle,
    /// 1, plus one for each correction.
    pub revision: u32,
    /// How it came to this day.
    pub origin: Origin,
    /// The generator and seed that made it, if any did.
    pub source: Option<Source>,
    /// Which of the generator's attempts it was.
    pub attempt: Option<u32>,
    /// The version of the schedule that it was judged by. An adopted board has none.
    pub schedule: Option<u32>,
    /// The gates that a curator excused it from.
    pub waiver: Option<Waiver>,
    /// Whether an editor sketched its walls, which are then decoration and need not matter.
    #[serde(default)]
    pub sketched: bool,
    /// What was last said of it in the bank, if it has been there.
    pub credit: Option<Credit>,
}

/// A board's author, and its note in the bank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    /// Whose it is.
    pub author: String,
    /// Never exported.
    pub note: Option<String>,
}

impl BoardRecord {
    /// The same, with its walls as decoration or not, if an editor has said which.
    #[must_use]
    pub fn decorated(self, sketched: Option<bool>) -> Self {
        Self { sketched: sketched.unwrap_or(self.sketched), ..self }
    }

    /// A first revision of which nothing is known but its figures and its `origin`.
    pub const fn new(puzzle: Puzzle, origin: Origin) -> Self {
        let (source, attempt, schedule) = (None, None, None);
        let (waiver, sketched, credit) = (None, false, None);
        Self { puzzle, revision: 1, origin, source, attempt, schedule, waiver, sketched, credit }
    }
}

/// How a board came to its day.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    JsonSchema,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Origin {
    /// The generator put it there.
    Generated,
    /// The generator made it, and a curator put it there.
    Picked,
    /// A curator made it.
    Handmade,
    /// It was taken over from a bundle.
    Adopted,
}

impl Origin {
    /// Whether a curator chose the board.
    pub const fn is_edited(self) -> bool {
        matches!(self, Self::Picked | Self::Handmade)
    }
}

fn read(row: &Row<'_>) -> rusqlite::Result<BoardRecord> {
    let Real(score) = row.get("difficulty")?;
    let (author, note): (Option<_>, _) = (row.get("author")?, row.get("bank_note")?);
    Ok(BoardRecord {
        puzzle: Puzzle {
            board: text(row, "code")?,
            par: row.get("par")?,
            routes: row.get::<_, i64>("routes")?.cast_unsigned(),
            route: text(row, "route")?,
            walk: row.get("walk")?,
            difficulty: Difficulty { score, label: Level::of(score), parts: json(row, "parts")? },
            themes: json(row, "themes")?,
        },
        revision: row.get("revision")?,
        origin: text(row, "origin")?,
        source: Source::read(row)?,
        attempt: row.get("attempt")?,
        schedule: row.get("schedule")?,
        waiver: row.get::<_, Option<Json<Waiver>>>("waiver")?.map(|waiver| waiver.0),
        sketched: row.get("sketched")?,
        credit: author.map(|author| Credit { author, note }),
    })
}

impl Store {
    /// The days from `from` on whose boards were not judged by this version of the schedule, each with
    /// the version that it was judged by.
    pub fn judged_otherwise(&self, from: Date, version: u32) -> Result<Vec<(Date, Option<u32>)>> {
        let sql =
            "SELECT date, schedule FROM boards WHERE date >= ? AND schedule IS NOT ? ORDER BY date";
        self.readable_rows(sql, params![Text(from), version], |row| {
            let (Text(date), version) = row.try_into()?;
            Ok((date, version))
        })
    }

    /// The board on `date`.
    pub fn board(&self, date: Date) -> Result<Option<BoardRecord>> {
        let record = self.row("SELECT * FROM boards WHERE date = ?", [Text(date)], read).optional();
        record.map_err(|error| DataError::in_day(error, date, DailyGame::Pipstep))
    }

    /// Stores a proved board on a date that has none.
    pub fn add_board(&self, date: Date, record: &BoardRecord) -> Result<()> {
        let puzzle = &record.puzzle;
        // A row that has lost its date must not keep its board from coming back.
        let stray = format!("DELETE FROM boards WHERE twin_key = ? AND NOT {DATED}");
        self.execute(&stray, [Text(puzzle.board.twin_key())])?;
        self.execute(
            "INSERT INTO boards (date, revision, code, twin_key, par, routes, route, walk, difficulty,
                parts, themes, origin, generator, seed, attempt, schedule, waiver, sketched, author,
                bank_note)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                Text(date),
                record.revision,
                Text(puzzle.board),
                Text(puzzle.board.twin_key()),
                puzzle.par,
                puzzle.routes.cast_signed(),
                Text(&puzzle.route),
                puzzle.walk,
                f64::from(puzzle.difficulty.score),
                Json(&puzzle.difficulty.parts),
                Json(&puzzle.themes),
                Text(record.origin),
                record.source.map(|source| source.generator),
                record.source.map(|source| source.seed),
                record.attempt,
                record.schedule,
                record.waiver.as_ref().map(Json),
                record.sketched,
                record.credit.as_ref().map(|credit| &credit.author),
                record.credit.as_ref().map(|credit| &credit.note),
            ],
        )?;
        self.seal(DailyGame::Pipstep, date)
    }

    /// Takes away the board on `date`.
    pub(crate) fn remove_board(&self, date: Date) -> Result<()> {
        self.execute("DELETE FROM boards WHERE date = ?", [Text(date)])
    }

    /// The boards from `from` to `through`, in order. A code that is no board is passed over.
    pub fn boards_between(&self, from: Date, through: Date) -> Result<Vec<(Date, Board)>> {
        let sql = "SELECT date, code FROM boards WHERE date BETWEEN ? AND ? ORDER BY date";
        self.readable_rows(sql, [Text(from), Text(through)], |row| {
            Ok((text(row, "date")?, text(row, "code")?))
        })
    }

    /// The day whose board has this key.
    pub fn twin(&self, key: TwinKey) -> Result<Option<Date>> {
        let sql = format!("SELECT date FROM boards WHERE twin_key = ? AND {DATED}");
        Ok(self.row(&sql, [Text(key)], |row| text(row, "date")).optional()?)
    }
}
