use pipmill_rules::pipfold::{Games, House, SolvedTray, Toughness, Tray};
use pipmill_rules::{Date, Face, Score};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Document, Heading};
use crate::schemas;

/// A day's Pipfold tray.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PipfoldDay {
    /// The day.
    #[serde(flatten)]
    pub heading: Heading,
    /// Three rows for each turn. The first is its first roll, and a reroll of k dice takes the
    /// first k of the next.
    #[schemars(with = "[[[Face; 5]; 3]; 13]")]
    pub turns: [[[Face; 5]; 3]; 13],
    /// Otis's score. He plays the odds perfectly but cannot see ahead, so luck can beat him.
    pub par: u32,
    /// The best score with every die known.
    pub ceiling: u32,
    /// What each house player scores.
    #[schemars(with = "schemas::House<u32>")]
    pub house: House<u32>,
    /// How stingy the dice are.
    pub difficulty: TrayDifficulty,
}

/// Where a tray's par falls among all fair trays'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TrayDifficulty {
    /// The share of fair trays, in percent, whose par is higher.
    pub score: Score,
    /// `generous`, `kind`, `even`, `tough` or `brutal`.
    #[schemars(with = "String")]
    pub label: Toughness,
}

/// The games behind a tray's scores. They appear once the day is over everywhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PipfoldSolution {
    /// The day.
    pub date: Date,
    /// The revision of the tray's figures that they back.
    pub revision: u32,
    /// Each house player's game, and one that reaches the ceiling.
    #[schemars(with = "schemas::Games")]
    pub games: Games,
}

impl Document for PipfoldDay {}
impl Document for PipfoldSolution {}

impl From<Score> for TrayDifficulty {
    fn from(score: Score) -> Self {
        Self { score, label: Toughness::of(score) }
    }
}

impl PipfoldDay {
    /// The day's file and the solution's for `solved`.
    pub fn with_solution(heading: Heading, solved: &SolvedTray) -> (Self, PipfoldSolution) {
        let (date, revision) = (heading.date, heading.revision);
        let day = Self {
            heading,
            turns: *solved.tray.turns(),
            par: solved.par(),
            ceiling: solved.ceiling,
            house: solved.house,
            difficulty: solved.difficulty.into(),
        };
        (day, PipfoldSolution { date, revision, games: solved.games.clone() })
    }

    /// The dice.
    pub const fn tray(&self) -> Tray {
        Tray::new(self.turns)
    }
}
