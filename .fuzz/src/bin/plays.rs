//! A log of plays is imported or refused, and no play goes uncounted.
#![no_main]

use std::sync::LazyLock;

use pipmill_calendar::{EditOptions, Error, Mill, Plan};
use pipmill_fuzz::{explained, scratch};
use pipmill_pipeline::{self as pipeline, ImportOptions};
use pipmill_rules::Date;
use pipmill_tables::TableFile;

/// A calendar whose history has one board.
static MILL: LazyLock<Mill> = LazyLock::new(|| {
    let mut mill = Mill::new(scratch().with_extension("db"), Date::new(2027, 1, 4).unwrap());
    std::fs::write(scratch(), "date,number,code\n2027-01-02,1,S.2/.../1.F:123").unwrap();
    let plan = Plan::new(include_str!("../../../schedules/default.toml").parse().unwrap());
    pipeline::import(
        &mill,
        &TableFile::new(scratch()),
        &ImportOptions { plan, launch: None, first_number: None },
        &EditOptions::default(),
    )
    .unwrap();
    mill.dry_run = true;
    mill
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mill = &*MILL;
    std::fs::write(scratch(), bytes).unwrap();
    let imported = pipmill_plays::import(mill, &[TableFile::new(scratch())]);
    assert!(matches!(imported, Ok(_) | Err(Error::Input(_) | Error::File(_))), "{imported:?}");
    if let Some(all) = explained(imported) {
        let plays = all.imported + all.repeated + all.conflicting + all.bad;
        assert!((all.rows..=2 * all.rows).contains(&plays));
    }
});
