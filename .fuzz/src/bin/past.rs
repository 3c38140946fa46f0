//! Past boards as CSV, JSON or JSON Lines.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pipmill_fuzz::audit_table(bytes));
