//! Dates and months.
#![no_main]

use pipmill_fuzz::round_trip;
use pipmill_rules::{Date, Month};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(date) = round_trip::<Date>(text) {
        assert!((date.month().first()..=date.month().last()).contains(&date));
    }
    round_trip::<Month>(text);
});
