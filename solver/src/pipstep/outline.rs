use pipmill_rules::pipstep::{Board, ChipSet, Idea};

use super::tours::Tours;
use crate::Cpu;

/// All that one flood tells of a board, for a search to steer by. Nothing is traced roll by roll.
pub struct Outline(Tours);

/// The figures of one leg of an [`Outline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegOutline {
    /// How long it is.
    pub rolls: u32,
    /// How much longer than the fewest steps.
    pub slack: u32,
    /// What a player must see to find it.
    pub idea: Idea,
}

impl Outline {
    /// Floods `board`.
    #[inline]
    pub fn new(cpu: Cpu, board: &Board) -> Self {
        Self(Tours::new(cpu, board, None))
    }

    /// The fewest rolls that finish. If there are none, the other answers mean nothing.
    pub fn par(&self) -> Option<u32> {
        self.0.par()
    }

    /// The chips without which par is the same.
    pub fn idle_chips(&self) -> ChipSet {
        self.0.idle_chips()
    }

    /// The legs of one shortest tour of the chips. Where tours tie, they may not be the legs of the
    /// board's route, which [`grade`](super::grade) has.
    pub fn legs(&self) -> impl Iterator<Item = LegOutline> {
        self.0.tour().map(|(fork, landing)| LegOutline {
            rolls: fork.rolls(landing),
            slack: fork.slack(landing),
            idea: fork.idea(landing),
        })
    }

    /// The fewest rolls for a player who reaches every chip by a shortest way to it.
    pub fn chip_by_chip(&self) -> u32 {
        self.0.chip_by_chip()
    }
}
