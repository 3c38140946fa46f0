//! A settings file is read, or refused with its name.
#![no_main]

use pipmill_fuzz::scratch;
use pipmill_pipeline::Settings;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(Settings::path_for(&scratch()), bytes).unwrap();
    if let Err(why) = Settings::read(&scratch()) {
        assert!(why.to_string().contains("scratch.toml"), "{why}");
    }
});
