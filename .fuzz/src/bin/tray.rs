//! Trays, and the dice on the table.
#![no_main]

use pipmill_fuzz::round_trip;
use pipmill_rules::pipfold::{Hand, Tray};

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<Tray>(text);
    round_trip::<Hand>(text);
});
