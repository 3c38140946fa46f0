//! A file's bytes, and never too many of them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use crate::{TableError, file_name};

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
pub(crate) const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";

/// Formats that are not read as text: where each has its mark, the mark, and what to say of it.
const NOT_TEXT: [(usize, &[u8], &str); 12] = [
    (0, ZIP, "a workbook or a zip archive: save it as plain text or CSV"),
    (0, OLD_EXCEL, "a workbook: save it as plain text or CSV"),
    (0, GZIP, "compressed with gzip: unpack it"),
    (0, b"\x28\xb5\x2f\xfd", "compressed with zstd: unpack it, or use gzip"),
    (0, b"\xfd7zXZ", "compressed with xz: unpack it, or use gzip"),
    (0, b"BZh91AY&SY", "compressed with bzip2: unpack it, or use gzip"),
    (0, b"7z\xbc\xaf", "a 7z archive: unpack it"),
    (257, b"ustar\0", "a tar archive: unpack it"),
    (257, b"ustar  \0", "a tar archive: unpack it"),
    (0, b"PAR1\x15", "a Parquet file: export it as CSV or JSON"),
    (0, b"Obj\x01", "an Avro file: export it as CSV or JSON"),
    (0, b"SQLite format 3\0", "an SQLite database: export its table as CSV or JSON"),
];

/// Opens a file, or standard input for `-`, and undoes any gzip.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>, TableError> {
    let file: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(TableError::reading(path))?),
    };
    let mut file = BufReader::new(file);
    let is_packed = file.fill_buf().map_err(TableError::reading(path))?.starts_with(GZIP);
    Ok(if is_packed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) })
}

/// Refuses the file at `path` if its `start` shows a format that is no text.
pub(crate) fn check_text(path: &Path, start: &[u8]) -> Result<(), TableError> {
    let has = |at, mark| start.get(at..).is_some_and(|rest: &[u8]| rest.starts_with(mark));
    match NOT_TEXT.iter().find(|&&(at, mark, _)| has(at, mark)) {
        Some((.., what)) => Err(TableError::Invalid(format!("{} is {what}", file_name(path)))),
        None => Ok(()),
    }
}

/// The bytes of a file, or of standard input for `-`. More than `limit` of them are refused.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, TableError> {
    read_all(path, open(path)?, limit)
}

/// All of `source`, which is the file at `path`, unless that is more than `limit` bytes.
pub(crate) fn read_all(
    path: &Path,
    source: impl Read,
    limit: usize,
) -> Result<Vec<u8>, TableError> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(TableError::reading(path))?;
    if bytes.len() > limit {
        let (name, megabytes) = (file_name(path), limit >> 20);
        let hint = if bytes.starts_with(ZIP) { ". If it is a zip archive, unpack it" } else { "" };
        return Err(TableError::Invalid(format!(
            "{name} is too large: the limit is {megabytes} MB{hint}"
        )));
    }
    Ok(bytes)
}

/// Whether a file begins as an archive does, or as the container of Excel's older formats.
pub fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(OLD_EXCEL)
}
