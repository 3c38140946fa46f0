//! A sheet is applied or refused, and never trips the database or a proof.
#![no_main]

use std::sync::LazyLock;

use pipmill_calendar::{EditOptions, Error, Mill, Plan};
use pipmill_fuzz::{explained, scratch};
use pipmill_generator::Seed;
use pipmill_pipeline::{self as pipeline, Edit};
use pipmill_rules::Date;
use pipmill_tables::TableFile;

static MILL: LazyLock<Mill> = LazyLock::new(|| {
    let mut mill = Mill::new(scratch(), Date::new(2027, 1, 12).unwrap());
    let mut plan = Plan::new(include_str!("../../../schedules/default.toml").parse().unwrap());
    plan.seed = Some(Seed::new("fuzz"));
    pipeline::generate(&mill, Some(&plan), Some(mill.today + 3)).unwrap();
    mill.dry_run = true;
    mill
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&MILL), |bytes: &[u8]| {
    let options = EditOptions { reason: Some("fuzzing".to_owned()), force: true, seen: None };
    let sheet = Edit::Sheet { file: TableFile::new("the sheet"), bytes: Some(bytes.to_vec()) };
let applied = pipeline::apply(&MILL, sheet, &options);
    assert!(matches!(applied, Ok(_) | Err(Error::Input(_) | Error::Refused(_))), "{applied:?}");
    explained(applied);
});
