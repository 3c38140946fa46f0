//! A file of past boards is audited or refused, and every finding says why.
#![no_main]

use pipmill_fuzz::{explained, scratch};
use pipmill_pipeline::{Error, Mill, TableFile};
use pipmill_rules::Date;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(scratch(), bytes).unwrap();
    let audited = Mill::new("none", Date::MIN).audit_file(&TableFile::new(scratch()), None);
    assert!(matches!(audited, Ok(_) | Err(Error::Input(_))), "{audited:?}");
    for finding in explained(audited).iter().flat_map(|found| &found.audit.findings) {
        assert!(!finding.message.is_empty());
    }
});
