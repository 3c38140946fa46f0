use std::borrow::Cow;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Board, ChipSet, Idea, Model, Sketch, SquareSet, Theme};
use crate::{Band, Face, Score};

/// What a day's board must be like. `schedules/default.toml` explains each setting to editors.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
#[serde(deny_unknown_fields)]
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
    /// The themes that the route must all have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub themes: Vec<Theme>,
    /// The numbers that must be among the chips.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<Face>,
    /// Whether the walls must look the same in a mirror, or after a turn.
    #[serde(default)]
    pub symmetric: bool,
    /// The pieces that the board must have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sketch: Option<Sketch>,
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
    /// The tier with these settings, and the others as they are if a schedule leaves them out.
    pub fn new(size: u8, chips: Band<u32>, walls: Band<u32>, par: Band<u32>) -> Self {
        let settings =
            serde_json::json!({"size": size, "chips": chips, "walls": walls, "par": par});
        Self::deserialize(settings).expect("every other setting is optional")
    }

    /// Whether `other` has the same settings, whatever it is called.
    pub fn asks_the_same(&self, other: &Self) -> bool {
        *self == Self { name: self.name.clone(), model: self.model.clone(), ..other.clone() }
    }

    /// The model that gives its boards their par rates. Without one, `par_rate` asks nothing.
    pub fn model(&self) -> Option<&Model> {
        self.model.as_deref()
    }

    /// The numbers that the chips must include. Renaming a board's faces would lose them.
    pub fn kept_numbers(&self) -> ChipSet {
        let sketched = self.sketch.iter().flat_map(|sketch| sketch.numbers().iter());
        self.numbers.iter().copied().chain(sketched).collect()
    }

    /// Whether `board` has those numbers, and the pieces of any sketch.
    pub fn is_kept_by(&self, board: &Board) -> bool {
        self.numbers.iter().all(|face| board.setup().chips[face.index()].is_some())
            && self.sketch.is_none_or(|sketch| sketch.is_kept_by(board))
    }

    /// The walls of its sketch. If there are any, no gate asks anything of a board's walls.
    pub fn decoration(&self) -> SquareSet {
        self.sketch.map_or(SquareSet::EMPTY, |sketch| sketch.walls)
    }

    /// The tier as it applies to `board`. Walls that an editor sketched are decoration.
    pub fn applied_to(&self, board: &Board, is_sketched: bool) -> Cow<'_, Self> {
        if !is_sketched {
            return Cow::Borrowed(self);
        }
        let sketch = Sketch { walls: board.walls(), ..Sketch::blank(board.size()) };
        Cow::Owned(Self { sketch: Some(sketch), symmetric: false, ..self.clone() })
    }

    /// Refuses settings that plainly no board can meet, and says why.
    pub fn check(&self) -> Result<(), String> {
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
        let numbers = self.kept_numbers().len();
        if numbers > chips.most() {
            return Err(format!("{numbers} numbers are asked for, but chips is {chips}"));
        }
        self.sketch.map_or(Ok(()), |sketch| self.check_sketch(&sketch))
    }

    fn check_sketch(&self, sketch: &Sketch) -> Result<(), String> {
        let (Self { size, chips, par, .. }, room) = (self, sketch.room());
        if sketch.size != *size {
            return Err(format!("the sketch is {0}×{0}, but size is {size}", sketch.size));
        }
        if self.symmetric && !sketch.walls.is_empty() {
            return Err("the sketch has walls of its own, so leave symmetric out".to_owned());
        }
        if let Some(cut_off) = sketch.pieces().except(room).iter().next() {
            return Err(format!("the sketch's walls cut the piece at {cut_off} off from another"));
        }
        if room.len() < chips.least() + 2 {
            return Err(format!(
                "the sketch's walls leave at most {} squares joined, but the start, the flag and \
                 the chips need {}",
                room.len(),
                chips.least() + 2
            ));
        }
        if self.above_walk && !room.has_loop() {
            return Err("the sketch's walls leave no way to go round, so the die reaches each \
                square only one way up, and its faces cannot matter"
                .to_owned());
        }
        // Each roll changes the colour of the square, as on a chessboard.
        let ends = sketch.start.zip(sketch.flag);
        match ends.map(|(start, flag)| u32::from(start.x() + start.y() + flag.x() + flag.y()) % 2) {
            Some(odd) if par.least() == par.most() && par.most() % 2 != odd => Err(format!(
                "par is {par}, but every route from the sketch's start to its flag has an {} length",
                if odd == 1 { "odd" } else { "even" }
            )),
            _ => Ok(()),
        }
    }
}
