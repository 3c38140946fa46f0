use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Game, Tray};
use crate::Score;

/// One of the five computer players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum HousePlayer {
    /// A beginner.
    Pim,
    /// Plays for the top bonus.
    Hazel,
    /// Chases Pipfolds.
    Bram,
    /// Sharp, but not perfect.
    Juno,
    /// Always takes the option with the best expected final score.
    Otis,
}

impl HousePlayer {
    /// All five.
    pub const ALL: [Self; 5] = [Self::Pim, Self::Hazel, Self::Bram, Self::Juno, Self::Otis];
}

/// One thing for each house player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
#[expect(missing_docs, reason = "the names are the players'")]
pub struct House<T> {
    pub pim: T,
    pub hazel: T,
    pub bram: T,
    pub juno: T,
    pub otis: T,
}

impl<T> House<T> {
    /// Asks `each` about every player.
    pub fn from_fn(each: impl FnMut(HousePlayer) -> T) -> Self {
        let [pim, hazel, bram, juno, otis] = HousePlayer::ALL.map(each);
        Self { pim, hazel, bram, juno, otis }
    }

    /// The one for `player`.
    pub const fn of(&self, player: HousePlayer) -> &T {
        match player {
            HousePlayer::Pim => &self.pim,
            HousePlayer::Hazel => &self.hazel,
            HousePlayer::Bram => &self.bram,
            HousePlayer::Juno => &self.juno,
            HousePlayer::Otis => &self.otis,
        }
    }
}

/// The six games that back a tray's scores.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct Games {
    /// The house players' games.
    #[serde(flatten)]
    pub house: House<Game>,
    /// A game that reaches the ceiling.
    pub ceiling: Game,
}

/// A tray with everything that we claim of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SolvedTray {
    /// The dice.
    pub tray: Tray,
    /// The best score with every die known.
    pub ceiling: u32,
    /// What the house players score.
    pub house: House<u32>,
    /// The share of fair trays, in percent, whose par is higher.
    pub difficulty: Score,
    /// How they scored it.
    pub games: Games,
}

impl SolvedTray {
    /// Otis's score.
    pub const fn par(&self) -> u32 {
        self.house.otis
    }
}

/// A tray's difficulty in a word. Each word covers a fifth of all trays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Toughness {
    /// Below 20.
    Generous,
    /// From 20.
    Kind,
    /// From 40.
    Even,
    /// From 60.
    Tough,
    /// From 80.
    Brutal,
}

impl Toughness {
    /// The word for `score`.
    pub const fn of(score: Score) -> Self {
        match score.tenths() {
            ..200 => Self::Generous,
            200..400 => Self::Kind,
            400..600 => Self::Even,
            600..800 => Self::Tough,
            800.. => Self::Brutal,
        }
    }
}
