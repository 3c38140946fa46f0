use pipmill_rules::pipstep::{
    Board, Die, Explanation, Idea, Leg, Level, Puzzle, Route, Square, Theme,
};
use pipmill_rules::{Date, Face, Score};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Document, Heading};
use crate::schemas;

/// A day's Pipstep board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PipstepDay {
    /// The day.
    #[serde(flatten)]
    pub heading: Heading,
    /// The board.
    #[serde(flatten)]
    pub board: BoardFields,
}

/// A board, with what players are told of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BoardFields {
    /// The whole board as text. The fields from `size` to `chips` say the same again.
    #[schemars(regex(pattern = r"^[.#SF1-6]{3,7}(/[.#SF1-6]{3,7}){2,6}:[1-6]{3}$"))]
    pub code: String,
    /// The number of rows, and of columns.
    #[schemars(range(min = 3, max = 7))]
    pub size: u8,
    /// Where the die starts.
    pub start: Point,
    /// How it lies there.
    pub die: DieFaces,
    /// Where the route ends.
    pub flag: Point,
    /// The squares that the die cannot enter, in reading order.
    pub walls: Vec<Point>,
    /// The chips, in reading order.
    #[schemars(length(min = 1, max = 6))]
    pub chips: Vec<ChipAt>,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How hard the board should feel.
    pub difficulty: BoardDifficulty,
}

/// A square, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Point {
    /// The column.
    #[schemars(range(max = 6))]
    pub x: u8,
    /// The row.
    #[schemars(range(max = 6))]
    pub y: u8,
}

/// Three faces of the die. Opposite faces add up to 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DieFaces {
    /// The face on top.
    pub top: Face,
    /// The face that looks down the board, at the player.
    pub front: Face,
    /// The face on the right.
    pub right: Face,
}

/// A chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ChipAt {
    /// Its square.
    #[serde(flatten)]
    pub at: Point,
    /// The face that must be on top to collect it.
    pub face: Face,
}

/// A model's prediction of how hard a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BoardDifficulty {
    /// From 0 to 100.
    pub score: Score,
    /// `easy`, `medium`, `hard` or `fiendish`.
    #[schemars(with = "String")]
    pub label: Level,
}

/// A best route for a day's Pipstep board, leg by leg. It appears once the day is over everywhere.
/// Days that pipmill 0.1.0 released have no idea, slack, legs or walk-through.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PipstepSolution {
    /// The day.
    pub date: Date,
    /// The revision of the board that it solves.
    pub revision: u32,
    /// The route.
    #[serde(flatten)]
    pub solution: SolutionFields,
}

/// A best route, leg by leg.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SolutionFields {
    /// The rolls: up, down, left and right.
    #[schemars(with = "String", regex(pattern = "^[UDLR]+$"))]
    pub route: Route,
    /// How many different routes finish at par.
    pub routes: u64,
    /// What par would be if any face counted.
    pub walk: u32,
    /// The ideas that the route turns on, such as `loop` or `closed_flag`.
    #[schemars(with = "Vec<String>")]
    pub themes: Vec<Theme>,
    /// The highest of the legs' ideas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "schemas::Idea")]
    pub idea: Option<Idea>,
    /// The most slack in any leg.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u32")]
    pub slack: Option<u32>,
    /// The route as far as each chip. The rest of it runs to the flag.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<schemas::Leg>")]
    pub legs: Option<Vec<Leg>>,
    /// A paragraph of plain text for each leg, and a last one for the run to the flag.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<String>")]
    pub walkthrough: Option<Vec<String>>,
}

impl Document for PipstepDay {}
impl Document for PipstepSolution {}

impl From<Die> for DieFaces {
    fn from(die: Die) -> Self {
        Self { top: die.top(), front: die.front(), right: die.right() }
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Self {
        Self { x: square.x(), y: square.y() }
    }
}

impl BoardFields {
    /// The fields for `board`, with this par and difficulty.
    pub fn new(board: &Board, par: u32, score: Score) -> Self {
        let (die, chips) = (board.die(), board.chips_in_reading_order());
        Self {
            code: board.code(),
            size: board.size(),
            start: board.start().into(),
            die: die.into(),
            flag: board.flag().into(),
            walls: board.walls().iter().map(Point::from).collect(),
            chips: chips
                .iter()
                .map(|chip| ChipAt { at: chip.square.into(), face: chip.face })
                .collect(),
            par,
            difficulty: BoardDifficulty { score, label: Level::of(score) },
        }
    }

    /// The fields for `puzzle` and for its solution, with any explanation of its route.
    pub fn with_solution(
        puzzle: &Puzzle,
        explanation: Option<Explanation>,
    ) -> (Self, SolutionFields) {
        let (grade, walkthrough) = explanation.map(|it| (it.grade, it.walkthrough)).unzip();
        let (idea, slack) = grade.as_ref().map(|grade| (grade.idea, grade.slack)).unzip();
        let solution = SolutionFields {
            route: puzzle.route.clone(),
            routes: puzzle.routes,
            walk: puzzle.walk,
            themes: puzzle.themes.clone(),
            idea,
            slack,
            legs: grade.map(|grade| grade.legs),
            walkthrough,
        };
        (Self::new(&puzzle.board, puzzle.par, puzzle.difficulty.score), solution)
    }
}

impl PipstepDay {
    /// The day's file and the solution's for `puzzle`, with any explanation of its route.
    pub fn with_solution(
        heading: Heading,
        puzzle: &Puzzle,
        explanation: Option<Explanation>,
    ) -> (Self, PipstepSolution) {
        let (date, revision) = (heading.date, heading.revision);
        let (board, solution) = BoardFields::with_solution(puzzle, explanation);
        (Self { heading, board }, PipstepSolution { date, revision, solution })
    }
}
