//! A bundle's manifest, archive and corrections, against the files that they list.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_calendar::{Finding, Result, about_file, in_parallel, load_document};
use pipmill_publisher::documents::{Archive, ArchivedDay, Corrections, Index, Manifest};
use pipmill_publisher::{Address, Folder, listed_month, pictured_day, sha256};
use pipmill_rules::{DailyGame, Date};

use super::scope::Scope;

/// Checks each file against its hash, and looks for files that should not be there.
pub(crate) fn file_findings(
    folder: &Folder,
    paths: &[String],
    index: &Index,
    scope: Scope,
) -> Result<Vec<Finding>> {
    let in_scope = |path: &&String| scope.has_path(path);
    let spans = |address: Address| match address {
        Address::Archive(month) => {
            (index.first.map(Date::month)..=index.last.map(Date::month)).contains(&Some(month))
        }
        _ => address.day().is_none_or(|(_, date)| (index.first..=index.last).contains(&Some(date))),
    };
    let mut findings = Vec::new();
    let manifest = load_document::<Manifest>(folder, Address::Manifest)?
        .map_err(|finding| findings.push(*finding))
        .ok();

    let is_listed =
        |path| manifest.as_ref().is_some_and(|manifest| manifest.files.contains_key(path));
    for path in paths.iter().filter(in_scope) {
        // A pack belongs wherever its month's archive does.
        let finding = match Address::of(path).or(listed_month(path).map(Address::Archive)) {
            Some(Address::Manifest) => continue,
            None if pictured_day(path) > index.last => Finding::error(
                "stray_file",
                format!("{path} is of a day that the index does not release"),
            ),
            Some(Address::Day(_, date) | Address::Solution(_, date)) if Some(date) > index.last => {
                Finding::error(
                    "stray_file",
                    format!("{path} is for a day that the index does not release"),
                )
            }
            Some(Address::Solution(_, date)) if !index.has_solutions(date) => Finding::error(
                "early_solution",
                format!("{path} is out before the index says that it is due"),
            ),
            // Only the index's days are proved, so the manifest must vouch for no others.
            Some(address) if is_listed(path) && !spans(address) => Finding::error(
                "stray_file",
                format!("{path} is in the manifest, but outside the index's days"),
            ),
            _ if manifest.is_none() || is_listed(path) => continue,
            Some(address) if spans(address) => {
                Finding::error("unlisted_file", format!("{path} has no hash in the manifest"))
            }
            _ => Finding::warning("stray_file", format!("{path} is no part of the bundle")),
        };
        findings.push(about_file(path, finding));
    }

    let Some(Manifest { files }) = manifest else {
        findings
            .push(Finding::unchecked("hashes", "without a manifest, no file's hash is checked"));
        return Ok(findings);
    };
    let wrong = in_parallel(files.iter().filter(|(path, _)| in_scope(path)), |(path, listed)| {
        let finding = match folder.read(path)?.map(sha256) {
            Some(hash) if hash == *listed => return Ok(None),
            Some(hash) => Finding::error(
                "wrong_hash",
                format!("{path} hashes to {hash}, but the manifest says {listed}"),
            ),
            None => Finding::error(
                "missing_file",
                format!("{path} is in the manifest, but not in the bundle"),
            ),
        };
        Ok(Some(about_file(path, finding)))
    });
    findings.extend(wrong.collect::<Result<Vec<_>>>()?.into_iter().flatten());
    Ok(findings)
}

/// Checks the archive of each month that `days` touch. `summaries` is what the day files say.
pub(crate) fn archive_findings(
    folder: &Folder,
    index: &Index,
    days: &[Date],
    summaries: &BTreeMap<Date, ArchivedDay>,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for month in days.iter().map(|date| date.month()).collect::<BTreeSet<_>>() {
        let address = Address::Archive(month);
        let archive = match load_document::<Archive>(folder, address)? {
            Ok(archive) => archive,
            Err(unloaded) => {
                findings.push(*unloaded);
                continue;
            }
        };
        let due = index.days().filter(|date| date.month() == month);
        if archive.month != month || !archive.days.iter().map(|day| day.date).eq(due) {
            findings.push(Finding::error(
                "wrong_archive",
                format!("{address} does not list the index's days"),
            ));
        }
        for listed in archive
            .days
            .iter()
            .filter(|day| summaries.get(&day.date).is_some_and(|summary| summary != *day))
        {
            let finding = Finding::error(
                "wrong_archive",
                format!("{address} disagrees with the day's files"),
            );
            findings.push(Finding { date: Some(listed.date), ..finding });
        }
    }
    Ok(findings)
}

/// Checks that every revision but the first is owned up to.
pub(crate) fn correction_findings(
    folder: &Folder,
    summaries: &BTreeMap<Date, ArchivedDay>,
    scope: Scope,
) -> Result<Vec<Finding>> {
    let corrections = match load_document::<Corrections>(folder, Address::Corrections)? {
        Ok(listed) => listed.corrections,
        Err(unloaded) => return Ok(vec![*unloaded]),
    };
    let mut findings = Vec::new();
    for (&date, summary) in summaries {
        for (game, revision) in
            DailyGame::ALL.into_iter().zip([summary.pipstep.revision, summary.pipfold.revision])
        {
            let listed = corrections.iter().filter(|made| (made.date, made.game) == (date, game));
            if scope.has_game(game)
                && (revision == 0 || !listed.map(|made| made.revision).eq(2..=revision))
            {
                let message = format!(
                    "it is at revision {revision}, and {} does not say so",
                    Address::Corrections
                );
                findings.push(Finding::error("wrong_revision", message).on(date, game));
            }
        }
    }
    Ok(findings)
}
