//! Collections as editors have them. Each board is a row of its own, so that the history of an edit
//! holds only the boards that it changed.

use std::collections::BTreeMap;

use pipmill_rules::pipstep::{Board, Tier, Trick, TwinKey};
use pipmill_rules::{CollectionName, Score};
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use crate::columns::{Json, Real, Text, json, lossy, text};
use crate::{Banked, Result, Source, Store};

/// All of a collection but its boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CollectionRecord {
    /// What players see it called.
    pub title: String,
    /// The revision that players have of it as it stands, or will get.
    pub revision: u32,
    /// Whether someone has released it as it stands.
    pub released: bool,
    /// The boards are numbered from 1 through all of them.
    pub chapters: Vec<ChapterRecord>,
}

/// All of a chapter but its boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChapterRecord {
    /// What players see it called.
    pub title: String,
    /// What it opens with.
    pub text: Option<String>,
    /// What it teaches, if it is one of the lessons.
    pub trick: Option<Trick>,
    /// What the generator's boards for it must meet.
    pub tier: Option<Tier>,
    /// How many boards it has.
    pub count: u32,
}

impl CollectionRecord {
    /// Each board's number, with its chapter's place from 0.
    pub fn numbers(&self) -> impl Iterator<Item = (u32, usize)> {
        let places = self.chapters.iter().enumerate();
        (1..).zip(places.flat_map(|(place, it)| std::iter::repeat_n(place, it.count as usize)))
    }
}

/// A board in a collection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collected {
    /// The board.
    pub board: Board,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How hard it should feel.
    pub difficulty: Score,
    /// The generator and seed, if they made it for its chapter.
    pub source: Option<Source>,
    /// Whether the collection's file lists it.
    pub listed: bool,
    /// What it was in the bank, if it came from there.
    pub banked: Option<Banked>,
}

/// One collection at one moment, with all of its boards or some. `None` is a missing or damaged row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CollectionRows {
    /// All but the boards.
    pub record: Option<CollectionRecord>,
    /// By number.
    pub boards: BTreeMap<u32, Option<Collected>>,
}

fn read_record(row: &Row<'_>) -> rusqlite::Result<CollectionRecord> {
    Ok(CollectionRecord {
        title: row.get("title")?,
        revision: row.get("revision")?,
        released: row.get("released")?,
        chapters: json(row, "chapters")?,
    })
}

/// The twin key is a second copy of the board, so a row in which the two differ has rotted.
fn read_board(row: &Row<'_>) -> rusqlite::Result<(u32, Option<Collected>)> {
    let collected = Collected {
        board: text(row, "code")?,
        par: row.get("par")?,
        difficulty: row.get::<_, Real>("difficulty")?.0,
        source: Source::read(row)?,
        listed: row.get("listed")?,
        banked: row.get::<_, Option<Json<_>>>("banked")?.map(|banked| banked.0),
    };
    let is_sound = lossy(row, "twin_key")? == collected.board.twin_key().to_string();
    Ok((row.get("number")?, is_sound.then_some(collected)))
}

impl Store {
    /// Every collection that can be read, without its boards.
    pub fn collections(&self) -> Result<BTreeMap<CollectionName, CollectionRecord>> {
        let read = |row: &Row<'_>| Ok((text(row, "name")?, read_record(row)?));
        Ok(self.readable_rows("SELECT * FROM collections", [], read)?.into_iter().collect())
    }

    /// One collection, with all of its boards.
    pub fn collection(&self, name: CollectionName) -> Result<CollectionRows> {
        let sql = "SELECT * FROM collections WHERE name = ?";
        let record = self.readable_rows(sql, [Text(name)], read_record)?.pop();
        let sql = "SELECT * FROM collection_boards WHERE collection = ?";
        let boards = self.readable_rows(sql, [Text(name)], read_board)?.into_iter().collect();
        Ok(CollectionRows { record, boards })
    }

    /// Makes the collection hold `rows`. Boards that they do not name stay.
    pub(crate) fn put_collection(&self, name: CollectionName, rows: &CollectionRows) -> Result<()> {
        self.execute("DELETE FROM collections WHERE name = ?", [Text(name)])?;
        if let Some(CollectionRecord { title, revision, released, chapters }) = &rows.record {
            self.execute(
                "INSERT INTO collections (name, title, revision, released, chapters)
                 VALUES (?, ?, ?, ?, ?)",
                params![Text(name), title, revision, released, Json(chapters)],
            )?;
        }
        for (number, collected) in &rows.boards {
            let sql = "DELETE FROM collection_boards WHERE (collection, number) = (?, ?)";
            self.execute(sql, params![Text(name), number])?;
            let Some(Collected { board, par, difficulty, source, listed, banked }) = collected
            else {
                continue;
            };
            self.execute(
                "INSERT INTO collection_boards
                     (collection, number, code, twin_key, par, difficulty, generator, seed, listed, banked)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    Text(name),
                    number,
                    Text(board),
                    Text(board.twin_key()),
                    par,
                    f64::from(*difficulty),
                    source.map(|source| source.generator),
                    source.map(|source| source.seed),
                    listed,
                    banked.as_ref().map(Json),
                ],
            )?;
        }
        Ok(())
    }

    /// The collections that have this puzzle, or that players have had it in.
    pub fn collections_with(&self, key: TwinKey) -> Result<Vec<CollectionName>> {
        let sql = "SELECT collection FROM collection_boards WHERE twin_key = ?1
                   UNION SELECT collection FROM exported_twins WHERE twin_key = ?1";
        self.readable_rows(sql, [Text(key)], |row| text(row, "collection"))
    }

    /// Every puzzle that is on a day, in the history, the bank or a collection, or was turned down.
    pub fn taken(&self) -> Result<Vec<TwinKey>> {
        let sql = "SELECT twin_key FROM boards UNION SELECT twin_key FROM past_boards
                   UNION SELECT twin_key FROM bank UNION SELECT twin_key FROM collection_boards
                   UNION SELECT twin_key FROM exported_twins
                   UNION SELECT twin_key FROM rejected JOIN history ON id = entry WHERE state != 'undone'";
        self.readable_rows(sql, [], |row| Ok(text::<Board>(row, "twin_key")?.twin_key()))
    }
}
