//! An endless row of one tier's boards.

use std::collections::VecDeque;

use pipmill_rules::Date;
use pipmill_rules::pipstep::{Puzzle, Tier};
use pipmill_solver::Cpu;
use rayon::prelude::*;

use crate::Seed;
use crate::pipstep::candidate;

/// The most attempts at the board of one place.
const ATTEMPTS: u32 = 800;

/// After so many attempts with nothing new, a tier is taken to have no more.
const DRY_ATTEMPTS: u32 = 2 * ATTEMPTS;

/// Each place in the row borrows the draws of a date, and has the first board that its attempts find.
/// Places are searched in parallel and taken in order, so how many are searched at once changes nothing.
pub(super) struct Supply<'a> {
    cpu: Cpu,
    seed: &'a Seed,
    tier: &'a Tier,
    searched: usize,
    /// What those places gave that are searched and not yet taken, and in how many attempts.
    ahead: VecDeque<(Option<Puzzle>, u32)>,
}

impl<'a> Supply<'a> {
    pub(super) const fn new(cpu: Cpu, seed: &'a Seed, tier: &'a Tier) -> Self {
        Self { cpu, seed, tier, searched: 0, ahead: VecDeque::new() }
    }

    /// The next board that `is_new`, unless the tier has run dry. About `wanted` will be asked for.
    pub(super) fn next(
        &mut self,
        wanted: usize,
        mut is_new: impl FnMut(&Puzzle) -> bool,
    ) -> Option<Puzzle> {
        let mut dry = 0;
        while dry < DRY_ATTEMPTS {
            if self.ahead.is_empty() {
                // Few at first, so that a tier that cannot be met is soon found out.
                self.search(wanted.min(self.searched).clamp(2, 64));
            }
            match self.ahead.pop_front()? {
                (Some(puzzle), _) if is_new(&puzzle) => return Some(puzzle),
                (_, attempts) => dry += attempts,
            }
        }
        None
    }

    fn search(&mut self, places: usize) {
        let Self { cpu, seed, tier, searched, .. } = *self;
        let search = |place: usize| {
            let attempt =
                |number| candidate(cpu, seed, Date::MIN + place as i64, tier, number).ok();
            let found = (0..ATTEMPTS).find_map(|number| Some((attempt(number)?, number + 1)));
            found.map_or((None, ATTEMPTS), |(puzzle, attempts)| (Some(puzzle), attempts))
        };
        self.ahead =
            (searched..searched + places).into_par_iter().with_max_len(1).map(search).collect();
        self.searched += places;
    }
}
