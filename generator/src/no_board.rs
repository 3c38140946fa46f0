//! Why an attempt gave no board, and which of many such reasons to tell people.

use pipmill_rules::pipstep::{Breach, Conflict};

/// Why an attempt gave no board that could be used. The search gives the first two, and whoever asked
/// for the board adds the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoBoard {
    /// It met no board that is solvable with legs such as the tier asks for.
    #[error("none could be solved with the idea and the themes asked for")]
    Unsolvable,
    /// Its best board still breached the tier.
    #[error("the nearest board still broke a rule: {0}")]
    Breach(Breach),
    /// Its board met the tier, and an editor would not want it, for this reason.
    #[error("{0}")]
    Unwanted(&'static str),
    /// Its board clashes with another day's.
    #[error("the boards found were too like other days': {0}")]
    Conflict(Conflict),
    /// Its board is spoken for, in the way that this says.
    #[error("the boards found {0}")]
    Taken(&'static str),
}

impl NoBoard {
    /// The commonest reason among the attempts that came furthest.
    pub fn commonest(all: &[Self]) -> Option<&Self> {
        let furthest = all.iter().map(Self::progress).max()?;
        let last = || all.iter().filter(move |it| it.progress() == furthest);
        last().rev().max_by_key(|one| last().filter(|other| one.is_like(other)).count())
    }

    const fn progress(&self) -> u8 {
        match self {
            Self::Unsolvable | Self::Breach(_) => 0,
            Self::Unwanted(_) => 1,
            Self::Conflict(_) | Self::Taken(_) => 2,
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Breach(one), Self::Breach(other)) => one.kind() == other.kind(),
            (Self::Conflict(one), Self::Conflict(other)) => one.gate() == other.gate(),
            _ => self == other,
        }
    }
}
