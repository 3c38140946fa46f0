//! A log of plays is imported or refused, and no play goes uncounted.
#![no_main]

use std::sync::LazyLock;

use pipmill_fuzz::{explained, scratch};
use pipmill_pipeline::{Error, Grounds, ImportOptions, Mill, Plan, TableFile};
use pipmill_rules::Date;

/// A calendar whose history has one board.
static MILL: LazyLock<Mill> = LazyLock::new(|| {
    let mut mill = Mill::new(scratch().with_extension("db"), Date::new(2027, 1, 4).unwrap());
    std::fs::write(scratch(), "date,number,code\n2027-01-02,1,S.2/.../1.F:123").unwrap();
    let plan = Plan::new(include_str!("../../../schedules/default.toml").parse().unwrap());
    mill.import(&TableFile::new(scratch()), &ImportOptions::new(plan), &Grounds::default())
        .unwrap();
    mill.dry_run = true;
    mill
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mill = &*MILL;
    std::fs::write(scratch(), bytes).unwrap();
    let imported = mill.import_plays(&[TableFile::new(scratch())]);
    assert!(matches!(imported, Ok(_) | Err(Error::Input(_) | Error::File(_))), "{imported:?}");
    if let Some(all) = explained(imported) {
        assert!((all.rows..=2 * all.rows).contains(&(all.imported + all.repeated + all.bad)));
    }
});
