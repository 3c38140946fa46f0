//! The seven things that a new player has to learn.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Grade, Idea, Leg};

/// What a leg teaches, in the order in which the lessons take them.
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
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Trick {
    /// The leg is one roll.
    Tip,
    /// It is several rolls one way.
    Line,
    /// It turns, and has no slack.
    Turn,
    /// It has slack.
    Detour,
    /// Its idea is [`Idea::Choice`].
    Choice,
    /// Its idea is [`Idea::Order`].
    Order,
    /// Its idea is [`Idea::Sacrifice`].
    Sacrifice,
}

impl Leg {
    /// What it teaches.
    pub fn trick(&self) -> Trick {
        let rolls = self.route.rolls();
        match self.idea {
            Idea::Sacrifice => Trick::Sacrifice,
            Idea::Order => Trick::Order,
            Idea::Choice => Trick::Choice,
            Idea::Plain if self.slack > 0 => Trick::Detour,
            Idea::Plain if rolls.windows(2).any(|pair| pair[0] != pair[1]) => Trick::Turn,
            Idea::Plain if rolls.len() > 1 => Trick::Line,
            Idea::Plain => Trick::Tip,
        }
    }
}

impl Grade {
    /// The latest trick among its legs.
    pub fn trick(&self) -> Trick {
        self.legs.iter().map(Leg::trick).max().unwrap_or(Trick::Tip)
    }
}
