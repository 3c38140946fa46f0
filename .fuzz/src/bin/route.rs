//! No route beats par.
#![no_main]

use pipmill_fuzz::round_trip;
use pipmill_rules::pipstep::{Board, Route};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board: Board = ".#.../54F../.#S../...../.....:564".parse().unwrap();
    if let Some(route) = round_trip::<Route>(text) {
        let outcome = board.play(&route, 11);
        assert!(!outcome.finished() || outcome.rolls >= 11);
        assert_eq!(board.share_line(&outcome, 11, None).is_some(), outcome.finished());
    }
});
