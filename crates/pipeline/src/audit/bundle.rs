//! Auditing a bundle from its files.

use std::collections::BTreeMap;
use std::path::Path;

use pipmill_calendar::{
    Calendar, Depth, Error, Finding, Mill, Reach, Result, Severity, in_steps, is_over,
    load_document, load_index,
};
use pipmill_publisher::documents::{Heading, Index, PipstepDay};
use pipmill_publisher::{Address, Folder, pictured_day};
use pipmill_rules::DailyGame::{Pipfold, Pipstep};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use pipmill_validator::pipfold::DiceTally;

use super::across_days::{BATCH, audit_depth, calendar_conflicts, fairness_findings};
use super::bundle_days::prove_day;
use super::collections::collection_findings;
use super::comparison::disagreements;
use super::listings::{archive_findings, correction_findings, file_findings};
use super::packs::pack_findings;
use super::report::Audit;
use super::schemas::schema_findings;
use super::scope::Scope;

/// Proves the bundle in `root` from its files alone. With `compare`, it must also be what the database
/// released.
pub fn audit_bundle(mill: &Mill, root: &Path, scope: Scope, compare: bool) -> Result<Audit> {
    let calendar = compare.then(|| Calendar::open(mill)).transpose()?;
    let (folder, paths) = open(root)?;
    let (index, mut findings) = prove_listings(&folder, &paths, scope)?;
    let days: Vec<Date> = index.days().filter(|&date| scope.has_date(date)).collect();
    let depth = audit_depth(mill, scope, &days);
    let (boards, faults) = prove_days(mill, &folder, &index, &days, scope, depth)?;
    findings.extend(faults);
    let packs = pack_findings(&folder, &index, &days)?;
    findings.extend(packs.into_iter().filter(|finding| scope.covers(finding)));
    let mut collections = None;
    if scope.has_undated() {
        let (count, faults) = collection_findings(mill, &folder, &boards)?;
        collections = (count > 0).then_some(count);
        findings.extend(faults);
    }
    findings.extend(Reach::of(root).findings(&mill.database));
    findings.extend(beyond_the_files(&index, &days, scope));
    if let Some(last) =
        index.solutions_through.filter(|&last| !index.preview && !is_over(last, mill.today))
    {
        // Only a warning, since it may be this machine's date that is wrong.
        let message =
            format!("it has solutions through {last}, which is not over on {}", mill.today);
        findings.push(Finding::warning("early_solution", message));
    }
    if let Some(last) =
        paths.iter().filter_map(|path| pictured_day(path)).max().filter(|&last| last > mill.today)
    {
        let message =
            format!("it has pictures through {last}, which has not begun on {}", mill.today);
        findings.push(Finding::warning("early_picture", message));
    }
    if index.preview {
        let finding =
            Finding::warning("preview", "this is a preview, which holds drafts: never publish it");
        // It is not what any database released.
        findings.push(if compare {
            Finding { severity: Severity::Error, ..finding }
        } else {
            finding
        });
    }
    if let Some(calendar) = calendar.filter(|_| !index.preview) {
        findings.extend(
            calendar.read(|calendar| disagreements(calendar, &folder, &paths, &index, scope))?,
        );
    }
    Ok(Audit { collections, ..Audit::new(days.len(), findings) })
}

fn open(root: &Path) -> Result<(Folder, Vec<String>)> {
    if !root.join("v1").is_dir() {
        return Err(Error::NoBundle(root.display().to_string()));
    }
    let folder = Folder::new(root);
    let paths = folder.list()?;
    Ok((folder, paths))
}

/// Gives the bundle's index, and what is wrong with that, the manifest and the schemas.
fn prove_listings(
    folder: &Folder,
    paths: &[String],
    scope: Scope,
) -> Result<(Index, Vec<Finding>)> {
    let mut findings = Vec::new();
    let index = match load_index(folder, paths.len())? {
        Ok(index) => index,
        Err(unloaded) => {
            findings.push(*unloaded);
            infer_index(folder, paths)?
        }
    };
    findings.extend(file_findings(folder, paths, &index, scope)?);
    findings.extend(schema_findings(folder)?);
    Ok((index, findings))
}

/// Proves `days`. Gives every day's board too, unless `scope` leaves Pipstep out.
fn prove_days(
    mill: &Mill,
    folder: &Folder,
    index: &Index,
    days: &[Date],
    scope: Scope,
    depth: Depth<'_>,
) -> Result<(BTreeMap<Date, Board>, Vec<Finding>)> {
    let mut tally = DiceTally::default();
    let (mut findings, mut boards, mut summaries) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    mill.observer.begin("Proving days", days.len());
    for batch in days.chunks(BATCH) {
        let proved =
            in_steps(&*mill.observer, batch, |&date| prove_day(folder, index, date, scope, depth));
        let proved: Vec<_> = proved.collect::<Result<_>>()?;
        for (&date, day) in batch.iter().zip(proved) {
            findings.extend(day.findings);
            boards.extend(day.board.map(|board| (date, board)));
            summaries.extend(day.summary.map(|summary| (date, summary)));
            day.tray.iter().for_each(|tray| tally.add(tray));
        }
    }
    // A twin may lie outside the range asked for.
    for date in index.days().filter(|&date| !scope.has_date(date) && scope.has_game(Pipstep)) {
        let day = load_document::<PipstepDay>(folder, Address::Day(Pipstep, date))?;
        boards.extend(day.ok().and_then(|day| Some((date, day.board.code.parse().ok()?))));
    }
    for (date, conflict) in calendar_conflicts(&boards, scope) {
        // A bundle does not say what was waived, so only a twin is certainly wrong.
        let severity = conflict.gate().map_or(Severity::Error, |_| Severity::Warning);
        findings.push(Finding { severity, ..Finding::from(conflict).on(date, Pipstep) });
    }
    findings.extend(archive_findings(folder, index, days, &summaries)?);
    findings.extend(correction_findings(folder, &summaries, scope)?);
    findings.extend(fairness_findings(&tally, scope));
    Ok((boards, findings))
}

/// What a lost index must have said, so that the days can be proved all the same.
fn infer_index(folder: &Folder, paths: &[String]) -> Result<Index> {
    let addresses = || paths.iter().filter_map(|path| Address::of(path));
    let days = || {
        addresses().filter(|address| matches!(address, Address::Day(..))).filter_map(Address::day)
    };
    let first = days().min_by_key(|&(_, date)| date);
    let heading = first
        .map(|(game, date)| load_document::<Heading>(folder, Address::Day(game, date)))
        .transpose()?;
    let solutions = addresses().filter(|address| matches!(address, Address::Solution(..)));
    Ok(Index {
        calendar: String::new(),
        launch: first.map_or(Date::MIN, |(_, date)| date),
        first_number: heading.and_then(Result::ok).map_or(1, |heading| heading.number),
        first: first.map(|(_, date)| date),
        last: days().map(|(_, date)| date).max(),
        solutions_through: solutions.filter_map(Address::day).map(|(_, date)| date).max(),
        preview: false,
    })
}

/// The checks that a bundle's files do not allow.
fn beyond_the_files(index: &Index, days: &[Date], scope: Scope) -> Vec<Finding> {
    let mut limits = vec![
        (
            Pipstep,
            "tier",
            "a bundle has no schedule, so tiers and gates are not checked".to_owned(),
        ),
        (
            Pipfold,
            "seed",
            "a bundle has no seed, so the trays are not checked against it".to_owned(),
        ),
    ];
    if let Some(from) = days.iter().find(|&&date| !index.has_solutions(date)) {
        let unsolved =
            |what| format!("solutions from {from} on are not out yet, so {what} not checked");
        limits.push((Pipstep, "solution", unsolved("those days' routes are")));
        limits.push((
            Pipfold,
            "solution",
            unsolved("the scores of the house players other than Otis are"),
        ));
    }
    let limits = limits.into_iter().filter(|&(game, ..)| scope.has_game(game));
    limits.map(|(game, kind, message)| Finding::unchecked(kind, message).about(game)).collect()
}
