//! Which logs a folder has, and the order in which logs are read.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pipmill_calendar::Result;
use pipmill_calendar::disk::{KEY_MARK, start_of};
use pipmill_publisher::FileError;
use walkdir::WalkDir;

/// The logs in `folder` and below it, by name and then oldest first. Those that are hidden, empty or
/// named as unfinished are left out, and so is a key, which a refusal would quote.
pub(crate) fn logs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_unfinished = [".tmp", ".part", "~"].iter().any(|end| name.ends_with(end));
        entry.depth() == 0 || !(name.starts_with('.') || is_unfinished)
    };
    let mut logs = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|why| {
            let place = why.path().unwrap_or(folder).to_owned();
            FileError::of("list", &place)(
                why.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()),
            )
        })?;
        let is_log = entry.path().metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
            && !start_of(entry.path()).starts_with(KEY_MARK.as_bytes());
        logs.extend(is_log.then(|| entry.into_path()));
    }
    put_oldest_first(&mut logs, |path| path);
    Ok(logs)
}

/// How far a log has been rotated. The oldest is the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Age {
    /// As `plays.log-20270104` has it.
    Dated(String),
    /// As `plays.log.2` has it.
    Numbered(Reverse<u16>),
    Current,
}

/// The path that a log had before it was rotated and compressed, and its age.
fn rotation(path: &Path) -> (PathBuf, Age) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let stem = name.trim_end_matches(|end: char| end.is_ascii_digit() || "._-".contains(end));
    let suffix = &name[stem.len()..];
    // The parts of a split file are numbered the other way, as .001 and .002.
    let is_count =
        |digits: &&str| digits.len() == 1 || (digits.len() <= 3 && !digits.starts_with('0'));
    match suffix.strip_prefix('.').filter(is_count).and_then(|digits| digits.parse().ok()) {
        Some(number) => (path.with_file_name(stem), Age::Numbered(Reverse(number))),
        None if suffix.len() > 8 => (path.with_file_name(stem), Age::Dated(suffix.to_owned())),
        None => (path.with_file_name(name), Age::Current),
    }
}

/// Puts the rotated copies of each log before it, and otherwise keeps the order.
pub(crate) fn put_oldest_first<T>(logs: &mut [T], path_of: impl Fn(&T) -> &Path) {
    let mut places = BTreeMap::new();
    for (place, log) in logs.iter().enumerate() {
        places.entry(rotation(path_of(log)).0).or_insert(place);
    }
    logs.sort_by_cached_key(|log| {
        let (path, age) = rotation(path_of(log));
        (places[&path], age)
    });
}
