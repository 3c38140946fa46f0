//! What a route asks a player to see, leg by leg.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Route;
use crate::Face;

/// What a player must see to find a leg, from the least to the most.
///
/// A landing is a square and an orientation that would collect a chip still open. Its rolls are
/// counted from the leg's beginning.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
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
pub enum Idea {
    /// Only how to bring the face up: no landing is as soon.
    #[default]
    Plain,
    /// That only one of two equal ways leads on: another landing takes as many rolls.
    Choice,
    /// That the soonest chip is not the next: a landing on another takes fewer rolls.
    Order,
    /// That a longer way now saves more later: a landing on the same chip takes fewer rolls.
    Sacrifice,
}

/// The part of a route from the start, or from one chip, to collecting the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct Leg {
    /// The chip that it collects.
    pub face: Face,
    /// Its rolls.
    pub route: Route,
    /// How many more they are than the fewest steps between its two squares.
    pub slack: u32,
    /// What a player must see to find it.
    pub idea: Idea,
}

impl Leg {
    /// A leg with these figures, which are taken on trust.
    pub const fn new(face: Face, route: Route, slack: u32, idea: Idea) -> Self {
        Self { face, route, slack, idea }
    }
}

/// A board, graded by the legs of its route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Grade {
    /// The highest of the legs' ideas.
    pub idea: Idea,
    /// The most slack in any leg.
    pub slack: u32,
    /// One for each chip. The run from the last chip to the flag is no leg.
    pub legs: Vec<Leg>,
    /// The fewest rolls for a player who reaches every chip by a shortest way to it.
    pub chip_by_chip: u32,
}

impl Grade {
    /// The grade that `legs` add up to.
    pub fn new(legs: Vec<Leg>, chip_by_chip: u32) -> Self {
        Self {
            idea: legs.iter().map(|leg| leg.idea).max().unwrap_or_default(),
            slack: legs.iter().map(|leg| leg.slack).max().unwrap_or_default(),
            legs,
            chip_by_chip,
        }
    }

    /// The most rolls in any leg.
    pub fn longest_leg(&self) -> u32 {
        self.legs.iter().map(|leg| leg.route.rolls().len() as u32).max().unwrap_or_default()
    }
}

/// A board's grade, and its route in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Explanation {
    /// The legs, and what they add up to.
    #[serde(flatten)]
    pub grade: Grade,
    /// A paragraph for each leg, and a last one for the run to the flag.
    pub walkthrough: Vec<String>,
}

impl Explanation {
    /// An explanation of these parts, which are taken on trust.
    pub const fn new(grade: Grade, walkthrough: Vec<String>) -> Self {
        Self { grade, walkthrough }
    }
}
