//! A file of boards, in any encoding.
#![no_main]

use pipmill_fuzz::{explained, scratch};
use pipmill_pipeline::Boards;
use pipmill_tables::Text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(scratch(), bytes).unwrap();
    assert!(
        Boards::new(Text::open(&scratch()).unwrap()).map_while(explained).count() <= bytes.len()
    );
});
