//! Past boards in a workbook. A changed archive would only fail its checksum, so the input is the
//! parts: each is a name and its text, and a line of `--` stands between them.
#![no_main]

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

libfuzzer_sys::fuzz_target!(|parts: &str| {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, text) in parts.split("\n--\n").filter_map(|part| part.split_once('\n')) {
        if archive.start_file(name, options).is_ok() {
            archive.write_all(text.as_bytes()).unwrap();
        }
    }
    pipmill_fuzz::audit_table(archive.finish().unwrap().get_ref());
});
