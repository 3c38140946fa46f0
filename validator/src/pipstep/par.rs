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

/// `sets`, with `chip` added to each. Adding the chip 2 turns the sets 0, 1 and 3 into 2 and 3.
fn with_chip(sets: Sets, chip: u8) -> Sets {
    (0..64).fold(0, |after, done| after | (sets >> done & 1) << (done | chip))
}

impl Maze {
    /// The fewest rolls that finish.
    pub(super) fn par(&self) -> Option<u32> {
        let (places, moves) = self.places();
        let those = |are: &dyn Fn(State) -> bool| -> Vec<usize> {
            (0..places.len()).filter(|&at| are(places[at])).collect()
        };
        let (collecting, flags) = (those(&|it| it.done != 0), those(&|it| it.cell == self.flag));

        let (mut within, mut rolls) = (vec![0; places.len()], 0);
        within[0] = NOTHING_DONE;
        while flags.iter().all(|&at| within[at] >> self.chips & 1 == 0) {
            let mut next = within.clone();
            for (&sets, moves) in within.iter().zip(&moves) {
                moves.iter().for_each(|&to| next[to] |= sets);
            }
            for &at in &collecting {
                next[at] = with_chip(next[at], places[at].done);
            }
            if next == within {
                return None;
            }
            (within, rolls) = (next, rolls + 1);
        }
        Some(rolls)
    }

    /// Every place that the die can get to, from the opening on, with only the chip that it collects
    /// there as done. Beside each, where its four rolls lead. A blocked roll leads back to it.
    fn places(&self) -> (Vec<State>, Vec<[usize; 4]>) {
        let (mut places, mut moves) = (vec![self.opening], Vec::new());
        let mut numbers = vec![[None; 24]; self.cell_count()];
        numbers[usize::from(self.opening.cell)][usize::from(self.opening.lie)] = Some(0);
        while let Some(&from) = places.get(moves.len()) {
            moves.push([0, 1, 2, 3].map(|roll| {
                let to = self.roll(State { done: 0, ..from }, roll).unwrap_or(from);
                *numbers[usize::from(to.cell)][usize::from(to.lie)].get_or_insert_with(|| {
                    places.push(to);
                    places.len() - 1
                })
            }));
        }
        (places, moves)
    }
}
