//! The boards that players had from another program, before the launch.

use std::ops::RangeInclusive;

use pipmill_rules::pipstep::{Board, Route, TwinKey};
use pipmill_rules::{Date, Score};
use rusqlite::{Params, Row, params};

use crate::columns::{Real, Text, lossy, optional_text, text};
use crate::{Result, Store};

/// An imported board. Its file may have given neither date nor number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastBoard {
    /// The day on which it was played.
    pub date: Option<Date>,
    /// The number that players saw.
    pub number: Option<u32>,
    /// The board.
    pub board: Board,
    /// The par that players were told.
    pub claimed_par: Option<u32>,
    /// The par that was proved.
    pub par: u32,
    /// A route that finishes at that par.
    pub route: Route,
    /// How hard it should feel.
    pub difficulty: Score,
    /// Its title.
    pub title: Option<String>,
}

/// The twin key is a second copy of the board, so a row in which the two differ has rotted.
fn read(row: &Row<'_>) -> Option<PastBoard> {
    let past = PastBoard {
        date: optional_text(row, "date").ok()?,
        number: row.get("number").ok()?,
        board: text(row, "code").ok()?,
        claimed_par: row.get("claimed_par").ok()?,
        par: row.get("par").ok()?,
        route: text(row, "route").ok()?,
        difficulty: row.get::<_, Real>("difficulty").ok()?.0,
        title: row.get("title").ok()?,
    };
    (lossy(row, "twin_key").ok()? == past.board.twin_key().to_string()).then_some(past)
}

impl Store {
    fn past_where(&self, condition: &str, params: impl Params) -> Result<Vec<PastBoard>> {
        let sql = format!("SELECT * FROM past_boards WHERE {condition} ORDER BY id");
        Ok(self.rows(&sql, params, |row| Ok(read(row)))?.into_iter().flatten().collect())
    }

    /// The date of the earliest past board that has one.
    pub fn first_past_date(&self) -> Result<Option<Date>> {
        let sql = "SELECT date FROM past_boards WHERE date IS NOT NULL ORDER BY date LIMIT 1";
        Ok(self.readable_rows(sql, [], |row| text(row, "date"))?.pop())
    }

    /// Every past board, in the order imported. Here and below, a rotted row is passed over.
    pub fn past_boards(&self) -> Result<Vec<PastBoard>> {
        self.past_where("true", [])
    }

    /// The past boards on these days.
    pub fn past_on(&self, days: RangeInclusive<Date>) -> Result<Vec<PastBoard>> {
        self.past_where("date BETWEEN ? AND ?", [Text(days.start()), Text(days.end())])
    }

    /// The past boards with these numbers.
    pub fn past_numbered(&self, numbers: RangeInclusive<i64>) -> Result<Vec<PastBoard>> {
        self.past_where("number BETWEEN ? AND ?", [numbers.start(), numbers.end()])
    }

    /// The past boards with this key.
    pub fn past_twins(&self, key: TwinKey) -> Result<Vec<PastBoard>> {
        self.past_where("twin_key = ?", [Text(key)])
    }

    /// The days from `from` on whose board is the twin of a past one.
    pub fn repeats_of_past(&self, from: Date) -> Result<Vec<Date>> {
        let sql = "SELECT date FROM boards
            WHERE date >= ? AND twin_key IN (SELECT twin_key FROM past_boards) ORDER BY date";
        self.readable_rows(sql, [Text(from)], |row| text(row, "date"))
    }

    /// The id of each row that has rotted.
    pub fn rotted_past(&self) -> Result<Vec<i64>> {
        let rotted = |row: &Row<'_>| read(row).is_none().then(|| row.get("id")).transpose();
        Ok(self.rows("SELECT * FROM past_boards", [], rotted)?.into_iter().flatten().collect())
    }

    /// Deletes the rows that [`Store::rotted_past`] lists, and says how many they were.
    pub fn remove_rotted_past(&self) -> Result<usize> {
        let rotted = self.rotted_past()?;
        for id in &rotted {
            self.execute("DELETE FROM past_boards WHERE id = ?", [id])?;
        }
        Ok(rotted.len())
    }

    /// Stores a proved board, as part of the history's `entry`.
    pub fn add_past(&self, past: &PastBoard, entry: u32) -> Result<()> {
        let PastBoard { date, number, board, claimed_par, par, route, difficulty, title } = past;
        self.execute(
            "INSERT INTO past_boards (date, number, code, twin_key, claimed_par, par, route,
                difficulty, title, entry)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                date.map(Text),
                number,
                Text(board),
                Text(board.twin_key()),
                claimed_par,
                par,
                Text(route),
                f64::from(*difficulty),
                title,
                entry
            ],
        )
    }

    /// Sets the proved par of every past board with this code.
    pub fn put_past_par(&self, board: &Board, par: u32) -> Result<()> {
        let sql = "UPDATE past_boards SET par = ? WHERE twin_key = ? AND code = ?";
        self.execute(sql, params![par, Text(board.twin_key()), Text(board)])
    }

    /// Takes away the boards that `entry` imported, and says how many they were.
    pub fn remove_past(&self, entry: u32) -> Result<usize> {
        let sql = "DELETE FROM past_boards WHERE entry = ? RETURNING id";
        Ok(self.rows(sql, [entry], |_| Ok(()))?.len())
    }
}
