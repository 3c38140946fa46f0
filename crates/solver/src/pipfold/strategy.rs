//! The expected score still to come from every card, solved backwards from the full one.

use std::cmp::Reverse;

use fearless_simd::dispatch;
use pipmill_rules::pipfold::{BoxSet, Card, JokerRule};
use rayon::prelude::*;

use super::card_state::{CardState, top_totals};
use super::row::{ROW, Solved, solve_row};
use crate::Cpu;

/// The best way to play Pipfold under one joker rule.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(super) cpu: Cpu,
    pub(super) rule: JokerRule,
    /// Which row belongs to each set of filled boxes. Fuller cards come first.
    rows: Vec<u16>,
    futures: Vec<f64>,
}

impl Strategy {
    /// Solves the whole game, on the current rayon pool.
    pub fn new(cpu: Cpu, rule: JokerRule) -> Self {
        let mut sets: Vec<BoxSet> = BoxSet::every().collect();
        sets.sort_by_key(|filled| Reverse(filled.len()));
        let mut rows = vec![0; sets.len()];
        for (row, filled) in (0..).zip(&sets) {
            rows[filled.index()] = row;
        }

        let mut futures = vec![0.0; sets.len() * ROW];
        let mut done = ROW;
        for turn in sets[1..].chunk_by(|one, other| one.len() == other.len()) {
            let (later, unsolved) = futures.split_at_mut(done);
            let later = Solved { rows: &rows, futures: later };
            unsolved.par_chunks_mut(ROW).zip(turn).with_max_len(8).for_each(|(row, &filled)| {
                dispatch!(cpu.0, simd => solve_row(simd, rule, filled, later, row));
            });
            done += turn.len() * ROW;
        }
        Self { cpu, rule, rows, futures }
    }

    /// The expected final score of `card` before a turn's first roll.
    pub fn expected(&self, card: &Card) -> f64 {
        f64::from(card.total()) + self.future(CardState::of(card))
    }

    /// How many states a card can have, the full card's included.
    pub fn states() -> usize {
        let states = |filled| top_totals(filled).count() * CardState::fifties(filled).len();
        BoxSet::every().map(states).sum()
    }

    /// The points still to come, with the top bonus if it is not yet earned.
    pub(super) fn future(&self, state: CardState) -> f64 {
        Solved { rows: &self.rows, futures: &self.futures }.future(state)
    }
}
