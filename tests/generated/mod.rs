//! Files that a test writes and that are checked in.

use std::path::Path;
use std::{env, fs};

/// The command that renews this test's files.
pub(crate) const REMAKE: &str =
    concat!("PIPMILL_BLESS=1 cargo test --test ", env!("CARGO_CRATE_NAME"));

/// Fails unless the file at `path`, from the project's root, holds `text`.
pub(crate) fn assert_current(path: &str, text: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if env::var_os("PIPMILL_BLESS").is_some() {
        fs::write(&file, text).unwrap();
    }
    assert!(fs::read_to_string(file).unwrap() == text, "{path} is out of date: run `{REMAKE}`");
}
