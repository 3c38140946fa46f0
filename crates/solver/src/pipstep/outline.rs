use pipmill_rules::pipstep::{Board, ChipSet, Idea};

use super::tours::Tours;
use crate::Cpu;

/// All that one flood tells of a board, for a search to steer by. Nothing is traced roll by roll.
pub struct Outline {
    cpu: Cpu,
    tours: Tours,
}

/// The figures of one leg of an [`Outline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LegOutline {
    /// How long it is.
    pub rolls: u32,
    /// How much longer than the fewest steps.
    pub slack: u32,
    /// What a player must see to find it.
    pub idea: Idea,
}

impl Outline {
    /// Room for an outline. One serves a whole search, which is quicker than making many.
    pub const fn new(cpu: Cpu) -> Self {
        Self { cpu, tours: Tours::BLANK }
    }

    /// Makes it the outline of `board`.
    pub fn flood(&mut self, board: &Board) {
        self.tours.renew(self.cpu, board, None);
    }

    /// The fewest rolls that finish. If there are none, the other answers mean nothing.
    pub fn par(&self) -> Option<u32> {
        self.tours.par()
    }

    /// The chips without which par is the same.
    pub fn idle_chips(&self) -> ChipSet {
        self.tours.idle_chips()
    }

    /// The legs of one shortest tour of the chips. Where tours tie, they may not be the legs of the
    /// board's route, which [`grade`](super::grade) has.
    pub fn legs(&self) -> impl Iterator<Item = LegOutline> {
        self.tours.tour().map(|(fork, landing)| LegOutline {
            rolls: fork.rolls(landing),
            slack: fork.slack(landing),
            idea: fork.idea(landing),
        })
    }

    /// The fewest rolls for a player who reaches every chip by a shortest way to it.
    pub fn chip_by_chip(&self) -> u32 {
        self.tours.chip_by_chip()
    }
}
