//! The bank: proved boards that have no date.

use pipmill_rules::Score;
use pipmill_rules::pipstep::{Board, Route, TwinKey};
use rusqlite::{OptionalExtension, Params, Row, params};
use serde::{Deserialize, Serialize};

use crate::columns::{Real, Text, lossy, text};
use crate::{Credit, Result, Source, Store};

/// A board in the bank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banked {
    /// Its number, which no other board ever gets.
    pub id: u32,
    /// The board.
    pub board: Board,
    /// The fewest rolls that finish.
    pub par: u32,
    /// One such route.
    pub route: Route,
    /// How hard it should feel.
    pub difficulty: Score,
    /// The generator and seed that made it, if any did.
    pub source: Option<Source>,
    /// The version of the schedule in force when it entered.
    pub schedule: u32,
    /// The name of the tier that it was made for.
    pub tier: Option<String>,
    /// Whose it is.
    pub author: String,
    /// Never exported.
    pub note: Option<String>,
    /// Whether an editor sketched its walls.
    #[serde(default)]
    pub sketched: bool,
}

impl Banked {
    /// What goes with it to a day.
    pub fn credit(&self) -> Credit {
        Credit { author: self.author.clone(), note: self.note.clone() }
    }
}

/// One id in the bank, before a change and after it.
pub type BankChange = (Option<Banked>, Option<Banked>);

/// The twin key is a second copy of the board, so a row in which the two differ has rotted.
fn read(row: &Row<'_>) -> Option<Banked> {
    let banked = Banked {
        id: row.get("id").ok()?,
        board: text(row, "code").ok()?,
        par: row.get("par").ok()?,
        route: text(row, "route").ok()?,
        difficulty: row.get::<_, Real>("difficulty").ok()?.0,
        source: Source::read(row).ok()?,
        schedule: row.get("schedule").ok()?,
        tier: row.get("tier").ok()?,
        author: row.get("author").ok()?,
        note: row.get("note").ok()?,
        sketched: row.get("sketched").ok()?,
    };
    (lossy(row, "twin_key").ok()? == banked.board.twin_key().to_string()).then_some(banked)
}

impl Store {
    fn bank_where(&self, condition: &str, params: impl Params) -> Result<Vec<Banked>> {
        let sql = format!("SELECT * FROM bank WHERE {condition} ORDER BY id");
        Ok(self.rows(&sql, params, |row| Ok(read(row)))?.into_iter().flatten().collect())
    }

    /// Every board in the bank, oldest first. A rotted row is passed over.
    pub fn bank(&self) -> Result<Vec<Banked>> {
        self.bank_where("true", [])
    }

    /// The board with this id.
    pub fn banked(&self, id: u32) -> Result<Option<Banked>> {
        Ok(self.bank_where("id = ?", [id])?.pop())
    }

    /// The boards in the bank that a day, the imported history or a collection also has.
    pub fn banked_repeats(&self) -> Result<Vec<Banked>> {
        let held = |table| format!("EXISTS (SELECT 1 FROM {table} WHERE twin_key = bank.twin_key)");
        let tables = ["boards", "past_boards", "collection_boards", "exported_twins"];
        self.bank_where(&tables.map(held).join(" OR "), [])
    }

    /// The id of the row with this key, rotted or not.
    pub fn banked_twin(&self, key: TwinKey) -> Result<Option<u32>> {
        let sql = "SELECT id FROM bank WHERE twin_key = ?";
        Ok(self.row(sql, [Text(key)], |row| row.get(0)).optional()?)
    }

    /// The id of each row that has rotted.
    pub fn rotted_bank(&self) -> Result<Vec<u32>> {
        let rotted = |row: &Row<'_>| read(row).is_none().then(|| row.get("id")).transpose();
        Ok(self.rows("SELECT * FROM bank", [], rotted)?.into_iter().flatten().collect())
    }

    /// The id that the next board gets.
    pub fn next_bank_id(&self) -> Result<u32> {
        let sql = "SELECT 1 + ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'bank'";
        Ok(self.row(sql, [], |row| row.get(0))?)
    }

    /// Makes `id` hold this board, or none.
    pub fn put_banked(&self, id: u32, banked: Option<&Banked>) -> Result<()> {
        self.execute("DELETE FROM bank WHERE id = ?", [id])?;
        let Some(banked) = banked else { return Ok(()) };
        self.execute(
            "INSERT INTO bank (id, code, twin_key, par, route, difficulty, generator, seed, schedule,
                tier, author, note, sketched)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                id,
                Text(banked.board),
                Text(banked.board.twin_key()),
                banked.par,
                Text(&banked.route),
                f64::from(banked.difficulty),
                banked.source.map(|source| source.generator),
                banked.source.map(|source| source.seed),
                banked.schedule,
                banked.tier,
                banked.author,
                banked.note,
                banked.sketched,
            ],
        )
    }
}
