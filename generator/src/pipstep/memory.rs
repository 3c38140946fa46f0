//! What a search has lately worked out. Near its goal it moves seldom, and keeps trying the same few
//! hundred neighbours. Remembering them changes its speed and nothing else.

use pipmill_rules::pipstep::Board;

const SLOT_BITS: u32 = 11;

/// An answer for each board. A new one pushes out whatever had its slot.
pub(super) struct Memory<T>(Vec<Option<(Board, T)>>);

impl<T: Copy> Memory<T> {
    pub(super) fn new() -> Self {
        Self(vec![None; 1 << SLOT_BITS])
    }

    pub(super) fn recall(&self, board: &Board) -> Option<T> {
        self.0[slot(board)].as_ref().filter(|(known, _)| known == board).map(|&(_, answer)| answer)
    }

    pub(super) fn keep(&mut self, board: Board, answer: T) -> T {
        self.0[slot(&board)] = Some((board, answer));
        answer
    }
}

/// Fibonacci hashing of the pieces that a nudge can move.
fn slot(board: &Board) -> usize {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let chips = board.setup().chips.map(|chip| chip.map_or(63, |square| square.index() as u64));
    let chips = chips.into_iter().fold(0, |all, square| all << 6 | square);
    let mixed = (board.walls().bits().wrapping_mul(GOLDEN) ^ chips).wrapping_mul(GOLDEN);
    (mixed >> (64 - SLOT_BITS)) as usize
}
