//! A file's bytes, and never too many of them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{TableError, file_name};

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>, TableError> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(TableError::reading(path))?))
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
        return Err(TableError::Invalid(format!(
            "{name} is too large: the limit is {megabytes} MB"
        )));
    }
    Ok(bytes)
}

/// Whether a file begins as an archive does, or as the container of Excel's older formats.
pub fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(OLD_EXCEL)
}

pub(crate) const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";
