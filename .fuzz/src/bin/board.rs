//! Any board code that is accepted gets the same par from both solvers.
#![no_main]

use pipmill_fuzz::round_trip;
use pipmill_rules::pipstep::Board;
use pipmill_solver::{Cpu, pipstep::solve};
use pipmill_validator::pipstep::{Claims, par};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(board) = round_trip::<Board>(text) {
        match solve(Cpu::best(), &board) {
            Some(puzzle) => assert_eq!(Claims::of(&puzzle, None).check(), []),
            None => assert_eq!(par(&board), None),
        }
    }
});
