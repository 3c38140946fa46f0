//! The random boards that every benchmark is measured on.

use pipmill_rules::pipstep::{Board, Die, Setup, SquareSet};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The size, chips and walls of the default schedule's smallest tier, and of its largest.
pub(crate) const MONDAY: (u8, usize, usize) = (5, 2, 2);
pub(crate) const SUNDAY: (u8, usize, usize) = (7, 6, 6);

/// Boards with every piece placed at random, the same ones each time.
pub(crate) fn random_boards((size, chips, walls): (u8, usize, usize), count: usize) -> Vec<Board> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut board = || {
        let (mut squares, mut faces) =
            (Vec::from_iter(SquareSet::grid(size).iter()), [0, 1, 2, 3, 4, 5]);
        squares.sort_by_cached_key(|_| random.next_u64());
        faces.sort_by_cached_key(|_| random.next_u64());
        let setup = Setup {
            size,
            start: squares[0],
            flag: squares[1],
            die: Die::ALL[random.next_u32() as usize % 24],
            chips: faces.map(|place| (place < chips).then(|| squares[2 + place])),
            walls: squares[8..][..walls].iter().copied().collect(),
        };
        Board::new(setup).unwrap()
    };
    (0..count).map(|_| board()).collect()
}
