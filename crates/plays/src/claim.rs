//! What a log says was played, whatever its format, and why that may be no play.

use pipmill_rules::DailyGame;
use pipmill_rules::pipfold::Game;
use pipmill_rules::pipstep::Route;
use serde::Serialize;

/// Why a row is no play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum BadRow {
    /// Its cells cannot be told apart, or it lacks a column.
    Malformed,
    /// It has no player, or one that a spreadsheet has damaged.
    BadPlayer,
    /// Its date or number cannot be read, or the two disagree.
    BadDay,
    /// It does not finish on its day, and may be of the day before or after.
    WrongDay,
    /// Neither the calendar nor its history has that day and game.
    NoSuchDay,
    /// The day is still a draft.
    NotReleased,
    /// Players were never given that revision.
    NoSuchRevision,
    /// Its route has something other than rolls in it.
    BadRoute,
    /// Its game is not in the shape of one.
    BadGame,
    /// Its game breaks the rules.
    IllegalGame,
}

impl BadRow {
    pub(crate) fn because(self, why: impl ToString) -> RowError {
        (self, why.to_string())
    }
}

pub(crate) type RowError = (BadRow, String);

/// A player's moves in either game.
pub(crate) enum Moves {
    Route(Route),
    Game(Game),
}

impl Moves {
    /// Reads a route, or a game as JSON. Either may be empty.
    pub(crate) fn parse(game: DailyGame, typed: &str) -> Result<Self, RowError> {
        match game {
            DailyGame::Pipstep => {
                typed.parse().map(Self::Route).map_err(|why| BadRow::BadRoute.because(why))
            }
            DailyGame::Pipfold if typed.is_empty() => Ok(Self::Game(Game::default())),
            DailyGame::Pipfold => typed.parse().map(Self::Game).map_err(|why| {
                BadRow::BadGame
                    .because(format!("its game does not look like {}: {why}", Game::SHAPE))
            }),
        }
    }

    pub(crate) const fn game(&self) -> DailyGame {
        match self {
            Self::Route(_) => DailyGame::Pipstep,
            Self::Game(_) => DailyGame::Pipfold,
        }
    }
}

/// One play, as a log has it. Whether it is true is not judged here.
pub(crate) struct Claim {
    pub(crate) moves: Moves,
    pub(crate) revision: Option<u32>,
    /// The moment of play, in milliseconds since 1970.
    pub(crate) time: Option<i64>,
    /// Why it is no give-up, if it does not finish.
    pub(crate) doubt: Option<RowError>,
}

impl Claim {
    pub(crate) const fn of(moves: Moves, revision: Option<u32>) -> Self {
        Self { moves, revision, time: None, doubt: None }
    }
}
