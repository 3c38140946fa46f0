//! Any card that is accepted and not full can be advised on.
#![no_main]

use std::sync::LazyLock;

use pipmill_fuzz::explained;
use pipmill_rules::pipfold::{Card, JokerRule, Table};
use pipmill_solver::{Cpu, pipfold::Strategy};

static STRATEGY: LazyLock<Strategy> =
    LazyLock::new(|| Strategy::new(Cpu::best(), JokerRule::Standard));

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&STRATEGY), |text: &str| {
    if let Some(card) = explained(text.parse::<Card>()).filter(|card| !card.is_full()) {
        let table = Table { card, hand: "33333".parse().unwrap(), rolls_left: 1 };
        let best = STRATEGY.advise(&table)[0].expected;
        assert!((f64::from(card.total())..=1575.0).contains(&best));
    }
});
