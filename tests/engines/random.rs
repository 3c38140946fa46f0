//! Random boards, and the settings for testing with them.

use pipmill_rules::pipstep::{Board, Die, Setup, SquareSet};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any legal board, from empty to half walls.
pub(crate) fn boards() -> impl Strategy<Value = Board> {
    (3..=7_u8, 1..64_usize, 0..24_usize, 0..50_usize).prop_flat_map(
        |(size, faces, die, crowding)| {
            Just(Vec::from_iter(SquareSet::grid(size).iter())).prop_shuffle().prop_map(
                move |mut squares| {
                    let (start, flag) = (squares.pop().unwrap(), squares.pop().unwrap());
                    let chips = std::array::from_fn(|face| {
                        (faces >> face & 1 == 1).then(|| squares.pop().unwrap())
                    });
                    let walls = squares[..squares.len() * crowding / 100].iter().copied().collect();
                    Board::new(Setup { size, start, die: Die::ALL[die], flag, walls, chips })
                        .unwrap()
                },
            )
        },
    )
}
