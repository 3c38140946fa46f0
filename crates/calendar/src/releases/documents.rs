//! Reading one of a bundle's documents, and saying what is wrong with it if that fails.

use pipmill_publisher::documents::{Collection, Document, Index};
use pipmill_publisher::{Address, Folder};

use pipmill_rules::CollectionName;

use crate::{Finding, Result};

/// Dates a finding about a day's file.
pub fn about_file(path: &str, finding: Finding) -> Finding {
    match Address::of(path).and_then(Address::day) {
        Some((game, date)) => finding.on(date, game),
        None => finding,
    }
}

/// The document at `address`, or the finding that it is missing or does not fit its schema.
pub fn load_document<T: Document>(
    folder: &Folder,
    address: impl ToString,
) -> Result<Result<T, Box<Finding>>> {
    let path = address.to_string();
    let finding = match folder.read(&path)?.map(|bytes| (T::from_json(&bytes), bytes)) {
        Some((Ok(document), _)) => return Ok(Ok(document)),
        Some((Err(_), bytes)) if bytes.trim_ascii_start().starts_with(b"<") => {
            Finding::error("not_json", format!("{path} holds an HTML page, not JSON"))
        }
        Some((Err(why), _)) if why.is_eof() => {
            Finding::error("truncated", format!("{path} is cut short: {why}"))
        }
        Some((Err(why), _)) if why.is_syntax() => {
            Finding::error("not_json", format!("{path} is not JSON: {why}"))
        }
        Some((Err(why), _)) => {
            Finding::error("schema", format!("{path} does not fit its schema: {why}"))
        }
        None if matches!(Address::of(&path), Some(Address::Day(..))) => {
            Finding::error("missing_day", format!("{path} is missing"))
        }
        None => Finding::error("missing_file", format!("{path} is missing")),
    };
    Ok(Err(Box::new(about_file(&path, finding))))
}

/// The collection of this name, unless its file says that it is another.
pub fn load_collection(
    folder: &Folder,
    name: CollectionName,
) -> Result<Result<Collection, Box<Finding>>> {
    let address = Address::Collection(name);
    Ok(load_document::<Collection>(folder, address)?.and_then(|file| match file.heading.name {
        own if own == name => Ok(file),
        other => Err(Box::new(Finding::error("wrong_fields", format!("{address} holds {other}")))),
    }))
}

/// The index of a bundle of so many `files`, unless its range is impossible, or so far beyond them
/// that listing each missing day would help nobody.
pub fn load_index(folder: &Folder, files: usize) -> Result<Result<Index, Box<Finding>>> {
    Ok(load_document::<Index>(folder, Address::Index)?.and_then(|index| {
        let is_ordered = match (index.first, index.last) {
            (Some(first), Some(last)) => {
                index.launch <= first && first <= last && last - first < files as i64 + 366
            }
            (first, last) => first == last,
        };
        if is_ordered && index.solutions_through <= index.last {
            return Ok(index);
        }
        let what = format!("{} gives a range of days that cannot be right", Address::Index);
        Err(Box::new(Finding::error("wrong_index", what)))
    }))
}
