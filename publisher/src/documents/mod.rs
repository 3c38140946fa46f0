//! The bundle's JSON. The comments on these types become the descriptions in its schemas.

mod collections;
mod listings;
mod pipfold;
mod pipstep;

use pipmill_rules::Date;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use collections::{
    Chapter, Collection, CollectionBoard, CollectionBrief, CollectionHeading, CollectionIndex,
    Example,
};
pub use listings::{
    Archive, ArchivedDay, Corrections, Index, Manifest, Pack, PipfoldBrief, PipstepBrief,
};
pub use pipfold::{PipfoldDay, PipfoldSolution, TrayDifficulty};
pub use pipstep::{
    BoardDifficulty, BoardFields, ChipAt, DieFaces, PipstepDay, PipstepSolution, Point,
    SolutionFields,
};

/// One of the bundle's JSON files.
pub trait Document: Serialize + DeserializeOwned {
    /// The file's text: one line, with nothing in it that depends on when it was written.
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("documents are plain data") + "\n"
    }

    /// Reads a file. Fields that this version does not know are ignored.
    fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, serde_json::Error> {
        serde_json::from_slice(bytes.as_ref())
    }
}

/// What both games' files say of their day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Heading {
    /// The day, in the player's own time zone.
    pub date: Date,
    /// The day's number, which rises by 1 a day from the launch.
    pub number: u32,
    /// 1, plus one for each correction. Key saved progress by date and revision.
    #[schemars(range(min = 1))]
    pub revision: u32,
    /// A name for the day. Show it as text, never as markup.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl Document for Heading {}
