//! A sheet is applied or refused, and never trips the database or a proof.
#![no_main]

use std::sync::LazyLock;

use pipmill_fuzz::{explained, scratch};
use pipmill_pipeline::{Error, Grounds, Mill, Plan, Seed};
use pipmill_rules::Date;

static MILL: LazyLock<Mill> = LazyLock::new(|| {
    let mut mill = Mill::new(scratch(), Date::new(2027, 1, 12).unwrap());
    let mut plan = Plan::new(include_str!("../../../schedules/default.toml").parse().unwrap());
    plan.seed = Some(Seed::new("fuzz"));
    mill.generate(Some(&plan), Some(mill.today + 3)).unwrap();
    mill.dry_run = true;
    mill
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&MILL), |bytes: &[u8]| {
    let grounds = Grounds { reason: Some("fuzzing".to_owned()), force: true, seen: None };
    let applied = MILL.apply_sheet("the sheet", bytes, &grounds);
    assert!(matches!(applied, Ok(_) | Err(Error::Input(_) | Error::Refused(_))), "{applied:?}");
    explained(applied);
});
