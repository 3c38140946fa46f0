//! What a board may not share with the other days of its calendar.

use super::{Board, Gate};
use crate::{Date, Face};

/// Boards this many days apart, or fewer, may not have the same pattern of walls.
pub const WALL_PATTERN_DAYS: i64 = 28;

/// A clash between a board and another day's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its conflict is")]
pub enum Conflict {
    #[error("the board is a twin of the one on {0}: the same puzzle turned, mirrored or renamed")]
    Twin(Date),
    #[error("the walls have the same pattern as on {0}, within {WALL_PATTERN_DAYS} days")]
    WallPattern(Date),
    #[error("the die starts with {1} on top, as it does on {0}")]
    TopFace(Date, Face),
}

impl Conflict {
    /// The other day.
    pub const fn with(&self) -> Date {
        let (Self::Twin(date) | Self::WallPattern(date) | Self::TopFace(date, _)) = *self;
        date
    }

    /// The gate that a waiver must name to excuse it. Nothing excuses a twin.
    pub const fn gate(&self) -> Option<Gate> {
        match self {
            Self::Twin(_) => None,
            Self::WallPattern(_) => Some(Gate::WallPattern),
            Self::TopFace(..) => Some(Gate::TopFace),
        }
    }
}

/// Every clash between `board` on `date` and the `others`, of which any on `date` is ignored.
///
/// `others` need hold only the days within [`WALL_PATTERN_DAYS`], and any with the same twin key.
pub fn conflicts(
    date: Date,
    board: &Board,
    others: impl IntoIterator<Item = (Date, Board)>,
) -> Vec<Conflict> {
    let pattern = board.wall_pattern();
    let mut found = Vec::new();
    for (day, other) in others.into_iter().filter(|&(day, _)| day != date) {
        let apart = (day - date).abs();
        if other.wall_pattern() == pattern {
            if other.twin_key() == board.twin_key() {
                found.push(Conflict::Twin(day));
            } else if pattern.is_some() && apart <= WALL_PATTERN_DAYS {
                found.push(Conflict::WallPattern(day));
            }
        }
        if apart == 1 && other.die().top() == board.die().top() {
            found.push(Conflict::TopFace(day, board.die().top()));
        }
    }
    found
}
