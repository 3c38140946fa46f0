//! A file of boards, in any encoding.
#![no_main]

use pipmill_fuzz::{explained, scratch};
use pipmill_pipeline::Boards;
use pipmill_tables::Text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(scratch(), bytes).unwrap();
    if let Some(text) =
        explained(Text::open(&scratch())).filter(|_| !bytes.starts_with(b"\x1f\x8b"))
    {
        // Only a gzipped file can have more boards than bytes.
        assert!(Boards::new(text).map_while(explained).count() <= bytes.len());
    }
});
