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

    /// Tiers that differ only in name share their boards, and those with like walls their patterns.
    pub(super) fn on(tier: &Tier, year: &[&Tier]) -> Self {
        let shares_walls = |other: &Tier| {
            (other.size, other.walls, other.decoration())
                == (tier.size, tier.walls, tier.decoration())
        };
        let spans = year.windows(WALL_PATTERN_DAYS as usize + 1);
        Self {
            boards_a_year: year.iter().filter(|other| tier.asks_the_same(other)).count() as u64,
            wall_patterns: spans
                .map(|span| span.iter().filter(|other| shares_walls(other)).count())
                .fold(0, usize::max),
        }
    }
}
