//! Pipfold: three rolls of five dice a turn, and a card of thirteen boxes.

mod boxes;
mod card;
mod dice;
mod game;
mod joker;
mod solved;
mod tray;

pub use boxes::{BoxSet, ScoreBox};
pub use card::{Card, CardError, PIPFOLD_BONUS, TOP_BONUS, TOP_TARGET};
pub use dice::{DiceError, Hand, Hold};
pub use game::{Choice, Game, IllegalMove, IllegalMoveKind, Table, Turn};
pub use joker::JokerRule;
pub use solved::{Games, House, HousePlayer, SolvedTray, Toughness};
pub use tray::{Tray, TrayError};
