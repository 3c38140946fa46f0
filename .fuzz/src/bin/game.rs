//! Any game that is accepted is legal and scored, or has a first illegal move.
#![no_main]

use pipmill_fuzz::{explained, round_trip};
use pipmill_rules::Face;
use pipmill_rules::pipfold::{Game, Tray};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tray = Tray::from_fn(|| Face::ALL[5]);
    if let Some(card) =
        round_trip::<Game>(text).and_then(|game| explained(tray.replay(&game, |_, _| ())))
    {
        assert!(card.is_full() && card.total() <= 1575);
    }
});
