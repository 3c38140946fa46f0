//! Looking through collections, and printing one as a book.

use std::path::Path;

use pipmill_calendar::{Calendar, CollectionState, CollectionSummary, Mill, Refusal, Result};
use pipmill_data::Collected;
use pipmill_publisher::book;
use pipmill_publisher::documents::Collection;
use pipmill_rules::pipstep::{Board, Trick};
use pipmill_rules::{CollectionName, Score};
use schemars::JsonSchema;
use serde::Serialize;

use super::pictures::{check_page_name, site_to_print, write};

/// A collection as an editor sees it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CollectionView {
    /// In brief.
    #[serde(flatten)]
    pub summary: CollectionSummary,
    /// In order.
    pub chapters: Vec<ChapterView>,
}

/// One of its chapters.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ChapterView {
    /// What players see it called.
    pub title: String,
    /// What it opens with.
    pub text: Option<String>,
    /// What it teaches, if it is one of the lessons.
    pub trick: Option<Trick>,
    /// In order.
    pub places: Vec<PlaceView>,
}

/// One number in a collection.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlaceView {
    /// From 1, through all the chapters.
    pub number: u32,
    /// Its board, unless that is damaged.
    pub board: Option<CollectedView>,
}

/// A board in a collection.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CollectedView {
    /// The board.
    pub code: Board,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How hard it should feel.
    pub difficulty: Score,
    /// Whether the generator made it for its chapter.
    pub generated: bool,
}

impl From<&Collected> for CollectedView {
    fn from(&Collected { board, par, difficulty, source, .. }: &Collected) -> Self {
        Self { code: board, par, difficulty, generated: source.is_some() }
    }
}

/// Every collection, by name.
pub fn collections(mill: &Mill) -> Result<Vec<CollectionSummary>> {
    Calendar::open(mill)?.read(Calendar::collections)
}

/// A collection as it stands.
pub fn collection(mill: &Mill, name: CollectionName) -> Result<CollectionView> {
    let edited = Calendar::open(mill)?.read(|calendar| calendar.collection(name))?;
    let place = |number| PlaceView { number, board: edited.boards.get(&number).map(Into::into) };
    let mut numbers = 1..;
    let chapters = edited.record.chapters.iter().map(|chapter| ChapterView {
        title: chapter.title.clone(),
        text: chapter.text.clone(),
        trick: chapter.trick,
        places: numbers.by_ref().take(chapter.count as usize).map(place).collect(),
    });
    Ok(CollectionView { chapters: chapters.collect(), summary: edited.summary })
}

/// The file that players have of a collection as it stands, or would get.
pub fn collection_file(mill: &Mill, name: CollectionName) -> Result<Collection> {
    Calendar::open(mill)?.read(|calendar| calendar.collection_file(name))
}

/// The board with this `number` in a collection as it stands.
pub fn collected_board(mill: &Mill, name: CollectionName, number: u32) -> Result<Board> {
    let edited = Calendar::open(mill)?.read(|calendar| calendar.collection(name))?;
    let count = edited.summary.count;
    let refusal = match number as usize {
        place if (1..=count).contains(&place) => Refusal::Collection(format!(
            "that board is damaged: `pipmill collection replace {name} {number}` mends it"
        )),
        _ => Refusal::NoSuchNumber { name, number, count },
    };
    Ok(edited.boards.get(&number).ok_or(refusal)?.board)
}

/// A collection's book.
#[derive(Clone, Debug)]
pub struct Book {
    /// Whether it has boards that players do not have yet.
    pub is_private: bool,
    /// A page that prints as the book, and needs no other file.
    pub html: String,
}

/// Makes the book of a collection as it stands, and writes it to any `path`.
pub fn print_collection(mill: &Mill, name: CollectionName, path: Option<&Path>) -> Result<Book> {
    path.map_or(Ok(()), check_page_name)?;
    let calendar = Calendar::open(mill)?;
    let (state, file) =
        calendar.read(|it| Ok((it.collection(name)?.summary.state, it.collection_file(name)?)))?;
    let is_private = state != CollectionState::Exported;
    let html = book(&site_to_print(&calendar)?, &file, is_private);
    path.iter().try_for_each(|path| write(mill, path, html.as_bytes(), is_private))?;
    Ok(Book { is_private, html })
}
