//! Collections: boards in chapters, with no dates.

use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::{Route, Trick};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BoardFields, Document, SolutionFields};

/// The collections that the bundle holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CollectionIndex {
    /// By name.
    pub collections: Vec<CollectionBrief>,
}

/// A collection in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CollectionBrief {
    /// What names it.
    #[serde(flatten)]
    pub heading: CollectionHeading,
    /// How many boards it has.
    pub count: usize,
}

/// What names one revision of a collection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CollectionHeading {
    /// The name of its file.
    pub name: CollectionName,
    /// What players see it called. Show it as text, never as markup.
    pub title: String,
    /// 1, plus one for each change. Key saved progress by a board's code, which outlasts a revision.
    #[schemars(range(min = 1))]
    pub revision: u32,
}

/// A collection, with all of its boards and their solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Collection {
    /// What names it.
    #[serde(flatten)]
    pub heading: CollectionHeading,
    /// In the order in which they are played.
    #[schemars(length(min = 1))]
    pub chapters: Vec<Chapter>,
}

/// Some of a collection's boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Chapter {
    /// What players see it called. Show it as text, never as markup.
    pub title: String,
    /// What it opens with, as plain text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// In the lessons, what each of its boards needs: `tip`, `line`, `turn`, `detour`, `choice`,
    /// `order` or `sacrifice`. None needs a later one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub trick: Option<Trick>,
    /// In the lessons, the board on which the text shows that trick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Example")]
    pub example: Option<Example>,
    /// From easy to hard.
    #[schemars(length(min = 1))]
    pub boards: Vec<CollectionBoard>,
}

/// A board to watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Example {
    /// The whole board as text.
    pub code: String,
    /// Its best route.
    #[schemars(with = "String", regex(pattern = "^[UDLR]+$"))]
    pub route: Route,
}

/// One of a collection's boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CollectionBoard {
    /// From 1, through all the chapters.
    #[schemars(range(min = 1))]
    pub number: u32,
    /// The board.
    #[serde(flatten)]
    pub board: BoardFields,
    /// A best route, leg by leg.
    pub solution: SolutionFields,
}

impl Collection {
    /// Every board in order, with its chapter.
    pub fn boards(&self) -> impl Iterator<Item = (&Chapter, &CollectionBoard)> {
        self.chapters.iter().flat_map(|chapter| chapter.boards.iter().map(move |it| (chapter, it)))
    }
}

impl CollectionBrief {
    /// What the index says of the collection in `file`. Its boards are only counted, which is far
    /// quicker than reading them.
    pub fn of_file(file: impl AsRef<[u8]>) -> Result<Self, serde_json::Error> {
        #[derive(Deserialize)]
        struct Outline {
            name: CollectionName,
            title: String,
            revision: u32,
            chapters: Vec<Counted>,
        }
        #[derive(Deserialize)]
        struct Counted {
            boards: Vec<serde::de::IgnoredAny>,
        }
        let Outline { name, title, revision, chapters } = serde_json::from_slice(file.as_ref())?;
        let count = chapters.iter().map(|chapter| chapter.boards.len()).sum();
        Ok(Self { heading: CollectionHeading { name, title, revision }, count })
    }
}

impl Document for CollectionIndex {}
impl Document for Collection {}
