//! Any schedule that is accepted has a tier for every day.
#![no_main]

use pipmill_fuzz::explained;
use pipmill_rules::{Date, Schedule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(schedule) = explained(text.parse::<Schedule>()) {
        let first = Date::new(2028, 1, 1).unwrap();
        assert!(first.through(first + 366).all(|date| (3..=7).contains(&schedule.tier(date).size)));
    }
});
