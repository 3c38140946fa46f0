//! Any collection's file that is accepted stays within the limits, and can be made up to its count.
#![no_main]

use std::sync::LazyLock;

use pipmill_fuzz::explained;
use pipmill_rules::{CollectionPlan, Schedule};

static SCHEDULE: LazyLock<Schedule> =
    LazyLock::new(|| include_str!("../../../schedules/default.toml").parse().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(CollectionPlan { chapters, .. }) = explained(CollectionPlan::read(text, &SCHEDULE))
    {
        assert!(chapters.iter().map(|it| it.count).sum::<usize>() <= CollectionPlan::MOST_BOARDS);
        assert!(
            chapters
                .iter()
                .all(|it| it.tier.is_some() || it.count == it.codes.len() + it.bank.len())
        );
    }
});
