//! What a calendar takes from a tier in a year.

use pipmill_rules::pipstep::{Tier, WALL_PATTERN_DAYS};

/// What a calendar takes from a tier.
#[derive(Clone, Copy)]
pub struct Demand {
    pub(super) boards_a_year: u64,
    /// How many of its days lie so close that all need walls of their own.
    pub(super) wall_patterns: usize,
}

impl Demand {
    /// What one weekday takes.
    pub const WEEKLY: Self = Self { boards_a_year: 52, wall_patterns: 5 };

    /// What a chapter of so many `boards` takes.
    pub const fn once(boards: u64) -> Self {
        Self { boards_a_year: boards, wall_patterns: 0 }
    }

    /// Tiers that differ only in name share their boards, and those with like walls their patterns. A tier
    /// that is used far more often has patterns to spare, or fails for itself, so it takes none of these.
    pub(super) fn on(tier: &Tier, year: &[&Tier]) -> Self {
        let uses = |of: &Tier| year.iter().filter(|other| of.asks_the_same(other)).count() as u64;
        let walls = |of: &Tier| (of.size, of.walls, of.symmetric, of.decoration());
        let boards_a_year = uses(tier);
        let competes =
            |other: &&Tier| walls(other) == walls(tier) && uses(other) <= 2 * boards_a_year;
        let competing = Vec::from_iter(year.iter().map(competes));
        let spans = competing.windows(WALL_PATTERN_DAYS as usize + 1);
        let wall_patterns =
            spans.map(|span| span.iter().filter(|&&it| it).count()).fold(0, usize::max);
        Self { boards_a_year, wall_patterns }
    }

    /// The finds in 400 attempts that show a tier to be met. With fewer, the odds that some day of a year
    /// gets no board are over 2%.
    pub(super) const fn finds_needed(self) -> usize {
        match self.boards_a_year {
            ..=1 => 2,
            2..=7 => 3,
            _ => 4,
        }
    }
}
