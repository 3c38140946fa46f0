//! What a search has lately worked out. Near its goal it moves seldom, and keeps trying the same
//! thousand or so neighbours. Remembering them changes its speed and nothing else.

use pipmill_rules::pipstep::{Board, Square};

const SLOT_BITS: u32 = 12;

/// All that differs between the boards of one search: the walls, and a byte for each other piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key([u64; 2]);

impl Key {
    pub(super) fn of(board: &Board) -> Self {
        let byte = |piece: Option<Square>| piece.map_or(63, |square| square.index() as u64);
        let pieces =
            board.setup().chips.into_iter().chain([Some(board.start()), Some(board.flag())]);
        Self([board.walls().bits(), pieces.fold(0, |all, piece| all << 8 | byte(piece))])
    }

    /// The key of the same board with no wall on `square`.
    pub(super) const fn without_wall(self, square: Square) -> Self {
        Self([self.0[0] & !(1 << square.index()), self.0[1]])
    }

    /// Fibonacci hashing.
    const fn slot(self) -> usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (self.0[0].wrapping_mul(GOLDEN) ^ self.0[1]).wrapping_mul(GOLDEN);
        (mixed >> (64 - SLOT_BITS)) as usize
    }
}

/// An answer for each board. A new one pushes out whatever had its slot.
pub(super) struct Memory<T>(Vec<Option<(Key, T)>>);

impl<T: Copy> Memory<T> {
    pub(super) fn new() -> Self {
        Self(vec![None; 1 << SLOT_BITS])
    }

    pub(super) fn recall(&self, key: Key) -> Option<T> {
        self.0[key.slot()].filter(|&(known, _)| known == key).map(|(_, answer)| answer)
    }

    pub(super) fn keep(&mut self, key: Key, answer: T) -> T {
        self.0[key.slot()] = Some((key, answer));
        answer
    }
}
