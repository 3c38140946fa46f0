use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, Route};
use crate::Score;

/// A board with everything that we claim of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct Puzzle {
    /// The board.
    #[serde(rename = "code")]
    pub board: Board,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How many roll sequences finish at par.
    pub routes: u64,
    /// One of them.
    pub route: Route,
    /// What par would be if any face counted.
    pub walk: u32,
    /// How hard it should feel.
    pub difficulty: Difficulty,
    /// What the route is like. These are spoilers.
    pub themes: Vec<Theme>,
}

/// A predicted difficulty, and what it is made of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct Difficulty {
    /// The sum of the parts' points.
    pub score: Score,
    /// The score in a word.
    pub label: Level,
    /// Where the points come from.
    pub parts: Vec<Part>,
}

impl Difficulty {
    /// Adds up `parts`.
    pub fn of(parts: Vec<Part>) -> Self {
        let score = Score::from_tenths(parts.iter().map(|part| part.points.tenths()).sum());
        Self { score, label: Level::of(score), parts }
    }
}

/// The points that one trait of a board adds to its difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct Part {
    /// The trait.
    pub name: Trait,
    /// How much of it the board has.
    pub count: u32,
    /// What that adds.
    pub points: Score,
}

/// Something countable that makes a board hard for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trait {
    /// The rolls in the best route.
    Par,
    /// The wrong turns that short-sighted players take along it.
    Stumbles,
    /// The most rolls from one chip to the next, all of which must be pictured at once.
    LongestLeg,
    /// The rolls that lead away from the next chip, or from the open flag.
    Detours,
    /// The orders of chips that look at least as short as the right one.
    TemptingOrders,
}

/// A board's difficulty in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Level {
    /// Below 25.
    Easy,
    /// From 25.
    Medium,
    /// From 50.
    Hard,
    /// From 75.
    Fiendish,
}

impl Level {
    /// The word for `score`.
    pub const fn of(score: Score) -> Self {
        match score.tenths() {
            ..250 => Self::Easy,
            250..500 => Self::Medium,
            500..750 => Self::Hard,
            750.. => Self::Fiendish,
        }
    }
}

/// An idea that a route turns on.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    JsonSchema,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Theme {
    /// The die goes round a 2×2 block to come back turned.
    Loop,
    /// The die crosses the flag while it is still closed.
    ClosedFlag,
    /// The die crosses a chip with the wrong face, and returns for it.
    WrongFace,
    /// The chip nearest to the start is not the one to take first.
    NearTrap,
    /// The die collects a chip and rolls straight back.
    Backtrack,
    /// The die comes back over its starting square.
    Homecoming,
}
