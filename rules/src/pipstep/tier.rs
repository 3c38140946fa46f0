use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Board, Idea, Model};
use crate::{Band, Score};

/// What a day's board must be like. `schedules/default.toml` explains each setting to editors.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tier {
    /// What the schedule calls it.
    #[serde(skip)]
    pub name: String,
    /// The number of rows, and of columns.
    pub size: u8,
    /// How many chips.
    pub chips: Band<u32>,
    /// How many walls.
    pub walls: Band<u32>,
    /// The fewest rolls that finish.
    pub par: Band<u32>,
    /// The difficulty score.
    #[serde(default = "any_difficulty")]
    pub difficulty: Band<Score>,
    /// How many routes may finish at par.
    #[serde(default = "one")]
    pub max_routes: u64,
    /// Whether every wall and chip must matter to par.
    #[serde(default = "yes")]
    pub tight: bool,
    /// Whether par must be above the walk, so that the faces matter.
    #[serde(default = "yes")]
    pub above_walk: bool,
    /// Whether every square must be in reach, and the route span all but one row and one column.
    #[serde(default = "yes")]
    pub use_space: bool,
    /// What a player must see to make par.
    #[serde(default, deserialize_with = "ideas", skip_serializing_if = "Option::is_none")]
    pub idea: Option<Band<Idea>>,
    /// The most slack in any leg.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_slack: Option<u32>,
    /// The most rolls in any leg.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_leg: Option<u32>,
    /// Whether a chip-by-chip player must earn two stars.
    #[serde(default)]
    pub chip_by_chip: bool,
    /// The percentage of players who should make par, by the schedule's model.
    #[serde(default, deserialize_with = "percentages", skip_serializing_if = "Option::is_none")]
    pub par_rate: Option<Band<u32>>,
    #[serde(skip)]
    pub(crate) model: Option<Arc<Model>>,
}

fn percentages<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Band<u32>>, D::Error> {
    let band = Band::deserialize(deserializer).ok().filter(|band: &Band<u32>| band.most() <= 100);
    let shape = "par_rate is a band of whole percentages, the lower first, such as [70, 85]";
    band.map(Some).ok_or_else(|| D::Error::custom(shape))
}

fn ideas<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Band<Idea>>, D::Error> {
    Band::of_words(deserializer).map(Some)
}

fn any_difficulty() -> Band<Score> {
    Band::between(Score::default(), Score::MAX)
}

const fn one() -> u64 {
    1
}

const fn yes() -> bool {
    true
}

impl Tier {
    /// The model that gives its boards their par rates. Without one, `par_rate` asks nothing.
    pub fn model(&self) -> Option<&Model> {
        self.model.as_deref()
    }

    /// Refuses settings that plainly no board can meet.
    pub(crate) fn check(&self) -> Result<(), String> {
        let Self { size, chips, walls, par, .. } = *self;
        if !Board::SIZES.contains(&size) {
            return Err(format!("size is {size}, but boards run from 3 to 7"));
        }
        if chips.least() < 1 || chips.most() > 6 {
            return Err(format!("chips is {chips}, but a board has 1 to 6"));
        }
        let room = u32::from(size * size) - 2 - chips.most();
        if walls.most() > room {
            return Err(format!("walls is {walls}, but the other pieces leave room for {room}"));
        }
        if par.most() <= chips.least() {
            return Err(format!("par is {par}, but each chip takes a roll and so does the flag"));
        }
        if self.max_routes == 0 {
            return Err("max_routes is 0, but a solvable board has at least 1".to_owned());
        }
        if self.max_leg == Some(0) {
            return Err("max_leg is 0, but each chip takes a roll".to_owned());
        }
        Ok(())
    }
}
