//! Par alone, which the gates ask for again without each wall and each chip.
//!
//! A place is a square and a lie of the die. For each place, the search keeps every set of chips
//! that can be done on getting there within so many rolls. One more roll passes those sets on to
//! the next places, and a place that collects a chip adds it to each.

use super::maze::{Maze, State};

/// Some of the 64 sets of chips. Bit `n` stands for the set whose [`State::done`] is `n`.
type Sets = u64;

/// Only the set with no chip in it.
const NOTHING_DONE: Sets = 1;

/// The sets that lack `chip`.
fn lacking(chip: u8) -> Sets {
    (0..64).filter(|done| done & chip == 0).fold(0, |sets, done| sets | 1 << done)
}

impl Maze {
    /// The fewest rolls that finish.
    pub(super) fn par(&self) -> Option<u32> {
        let (places, moves) = self.places();
        let those = |are: &dyn Fn(State) -> bool| -> Vec<usize> {
            (0..places.len()).filter(|&at| are(places[at])).collect()
        };
        let (collecting, flags) = (those(&|it| it.done != 0), those(&|it| it.cell == self.flag));

        let collecting =
            Vec::from_iter(collecting.into_iter().map(|at| (at, lacking(places[at].done))));

        let (mut within, mut rolls) = (vec![0; places.len()], 0);
        within[0] = NOTHING_DONE;
        while flags.iter().all(|&at| within[at] >> self.chips & 1 == 0) {
            // A roll can be taken back, so the places that lead here are those that this leads to.
            let gather = |(&sets, moves): (&Sets, &[usize; 4])| {
                moves.iter().fold(sets, |sets, &from| sets | within[from])
            };
            let mut next = Vec::from_iter(within.iter().zip(&moves).map(gather));
            for &(at, lacking) in &collecting {
                // Adding the chip 2 turns the sets 0 and 1 into 2 and 3, and leaves those as they are.
                next[at] = (next[at] & lacking) << places[at].done | (next[at] & !lacking);
            }
            if next == within {
                return None;
            }
            (within, rolls) = (next, rolls + 1);
        }
        Some(rolls)
    }
}
