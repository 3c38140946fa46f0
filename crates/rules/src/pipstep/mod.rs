//! Pipstep: roll a die to the flag, stopping on every chip with its number on top.

mod board;
mod brief;
mod conflict;
mod die;
mod gates;
mod grade;
mod model;
mod notation;
mod play;
mod puzzle;
mod route;
mod sketch;
mod square;
mod tier;
mod trick;
mod twin;

pub use board::{Board, BoardError, BoardErrorKind, Chip, ChipSet, Setup};
pub use conflict::{Conflict, WALL_PATTERN_DAYS, conflicts};
pub use die::{Die, Roll, Side};
pub use gates::{Breach, Gate, Measures, Waiver};
pub use grade::{Explanation, Grade, Idea, Leg};
pub use model::Model;
pub use play::{Outcome, Position, Shortfall};
pub use puzzle::{Difficulty, Level, Part, Puzzle, Theme, Trait};
pub use route::{Route, RouteError};
pub use sketch::Sketch;
pub use square::{Square, SquareSet};
pub use tier::Tier;
pub use trick::Trick;
pub use twin::{TwinKey, WallPattern};
