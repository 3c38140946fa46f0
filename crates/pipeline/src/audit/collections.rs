//! Proving a bundle's collections from their files.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_calendar::{Finding, Mill, Result, load_collection, load_document, prove_collection};
use pipmill_publisher::documents::{Collection, CollectionBrief, CollectionIndex};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;

use super::schemas::needs_collections;

/// Proves each collection in `folder`, and their index. Gives how many there are.
pub(crate) fn collection_findings(
    mill: &Mill,
    folder: &Folder,
    days: &BTreeMap<Date, Board>,
) -> Result<(usize, Vec<Finding>)> {
    if !needs_collections(folder)? {
        return Ok((0, Vec::new()));
    }
    let (held, mut findings) = (BTreeSet::from_iter(folder.collections()?), Vec::new());
    let listed = load_document::<CollectionIndex>(folder, Address::Collections)?;
    let listed = listed.map_err(|unloaded| findings.push(*unloaded)).ok().map(|it| it.collections);
    // Where the index is lost, the files are proved all the same.
    let names = match &listed {
        Some(listed) => BTreeSet::from_iter(listed.iter().map(|it| it.heading.name)),
        None => held.clone(),
    };
    let mut files = Vec::new();
    for &name in &names {
        files.extend(load_collection(folder, name)?.map_err(|unloaded| findings.push(*unloaded)));
    }

    let brief = |file: &Collection| CollectionBrief {
        heading: file.heading.clone(),
        count: file.boards().count(),
    };
    if files.len() == names.len()
        && listed.is_some_and(|listed| !files.iter().map(brief).eq(listed))
    {
        let message = format!("{} disagrees with the collections' files", Address::Collections);
        findings.push(Finding::error("wrong_index", message));
    }
    for &name in held.difference(&names) {
        let message =
            format!("{} is of a collection that their index lacks", Address::Collection(name));
        findings.push(Finding::warning("stray_file", message));
    }
    findings.extend(prove_files(mill, days, &files));
    Ok((files.len(), findings))
}

/// Proves `files`, and looks for twins among them and the `days`. An adoption or an import can make
/// one that nobody can help, so those are warnings.
fn prove_files(mill: &Mill, days: &BTreeMap<Date, Board>, files: &[Collection]) -> Vec<Finding> {
    let dated = days.iter().map(|(date, board)| (board.twin_key(), format!("the one on {date}")));
    let (mut seen, mut findings) = (BTreeMap::from_iter(dated), Vec::new());
    for file in files {
        let (name, (boards, faults)) = (file.heading.name, prove_collection(mill, file));
        findings.extend(faults);
        let keys = Vec::from_iter(boards.iter().map(|(&number, board)| (number, board.twin_key())));
        for (number, key) in &keys {
            let twin = seen
                .get(key)
                .map(|other| Finding::warning("twin", format!("it is a twin of {other}")));
            findings.extend(twin.map(|twin| twin.in_collection(name, Some(*number))));
        }
        seen.extend(
            keys.into_iter().map(|(number, key)| (key, format!("board {number} of {name}"))),
        );
    }
    findings
}
