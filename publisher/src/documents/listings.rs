//! The documents that say what else the bundle holds.

use std::collections::BTreeMap;

use pipmill_rules::{Correction, Date, Month};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BoardDifficulty, Document, PipfoldDay, PipstepDay, TrayDifficulty};

/// Which days the bundle holds. Fetch this first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Index {
    /// A name for this calendar. It stays the same for good, and tells nothing of future days.
    pub calendar: String,
    /// The first day played.
    pub launch: Date,
    /// The launch day's number.
    pub first_number: u32,
    /// The first day in the bundle: the launch, unless old days are left out. Null before launch.
    pub first: Option<Date>,
    /// The last day in the bundle. Null before launch.
    pub last: Option<Date>,
    /// The last day that has its solutions. Null until one has.
    pub solutions_through: Option<Date>,
    /// True in a bundle that holds drafts, which must never be published.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub preview: bool,
}

impl Index {
    /// The days in the bundle, in order.
    pub fn days(&self) -> impl DoubleEndedIterator<Item = Date> + use<> {
        self.first.zip(self.last).into_iter().flat_map(|(first, last)| first.through(last))
    }

    /// Whether the bundle has the solutions for `date`.
    pub fn has_solutions(&self, date: Date) -> bool {
        Some(date) <= self.solutions_through
    }
}

/// Every file of the bundle but this one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Manifest {
    /// The SHA-256 of each file, in hex, by its path from the bundle's root.
    pub files: BTreeMap<String, String>,
}

/// One month's days in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Archive {
    /// The month.
    #[schemars(with = "String", regex(pattern = r"^\d{4}-\d{2}$"))]
    pub month: Month,
    /// Its days in the bundle, in order.
    pub days: Vec<ArchivedDay>,
}

/// One month's days in full, with no solutions, for an app to fetch in one request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Pack {
    /// The month.
    #[schemars(with = "String", regex(pattern = r"^\d{4}-\d{2}$"))]
    pub month: Month,
    /// Its boards in the bundle, in order, each as in its own file.
    pub pipstep: Vec<PipstepDay>,
    /// Its trays, likewise.
    pub pipfold: Vec<PipfoldDay>,
}

impl Pack {
    /// The pack of these day files. They go in as they are, with any field that we do not know.
    pub(crate) fn json(month: Month, games: [Vec<&[u8]>; 2]) -> Vec<u8> {
        let [boards, trays] = games
            .map(|files| Vec::from_iter(files.into_iter().map(<[u8]>::trim_ascii)).join(&b','));
        let opening = format!(r#"{{"month":"{month}","pipstep":["#);
        [opening.as_bytes(), &boards, br#"],"pipfold":["#, &trays, b"]}\n"].concat()
    }
}

/// One day in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ArchivedDay {
    /// The day.
    pub date: Date,
    /// Its number.
    pub number: u32,
    /// Its name. Show it as text, never as markup.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Its board.
    pub pipstep: PipstepBrief,
    /// Its tray.
    pub pipfold: PipfoldBrief,
}

/// A board in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PipstepBrief {
    /// 1, plus one for each correction.
    pub revision: u32,
    /// The number of rows, and of columns.
    pub size: u8,
    /// How many chips it has.
    pub chips: u8,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How hard it should feel.
    pub difficulty: BoardDifficulty,
}

/// A tray in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PipfoldBrief {
    /// 1, plus one for each correction.
    pub revision: u32,
    /// Otis's score.
    pub par: u32,
    /// How stingy the dice are.
    pub difficulty: TrayDifficulty,
}

impl ArchivedDay {
    /// The day that these two files describe.
    pub fn new(PipstepDay { heading, board }: &PipstepDay, tray: &PipfoldDay) -> Self {
        Self {
            date: heading.date,
            number: heading.number,
            title: heading.title.clone(),
            pipstep: PipstepBrief {
                revision: heading.revision,
                size: board.size,
                chips: board.chips.len() as u8,
                par: board.par,
                difficulty: board.difficulty,
            },
            pipfold: PipfoldBrief {
                revision: tray.heading.revision,
                par: tray.par,
                difficulty: tray.difficulty,
            },
        }
    }
}

/// Every change ever made to a released day.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Corrections {
    /// By date, game and revision.
    pub corrections: Vec<Correction>,
}

impl Document for Index {}
impl Document for Manifest {}
impl Document for Archive {}
impl Document for Pack {}
impl Document for Corrections {}
