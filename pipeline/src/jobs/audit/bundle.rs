use std::collections::BTreeMap;
use std::path::Path;

use pipmill_publisher::documents::{Heading, Index, PipstepDay};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::DailyGame::{Pipfold, Pipstep};
use pipmill_rules::Date;
use pipmill_validator::pipfold::DiceTally;
use rayon::prelude::*;

use super::bundle_days::prove_day;
use super::listings::{
    archive_findings, correction_findings, file_findings, load, schema_findings,
};
use super::{Audit, BATCH, Scope, audit_depth, calendar_conflicts, fairness_findings};
use crate::calendar::Calendar;
use crate::calendar::proofs::Depth;
use crate::{Error, Finding, Mill, Result, Severity};

pub(crate) fn audit_bundle(mill: &Mill, root: &Path, scope: Scope, compare: bool) -> Result<Audit> {
    prove_bundle(mill, root, scope, compare, |days| audit_depth(mill, scope, days))
}

/// Audits a bundle, proving the trays of its days as deeply as `depth` says.
pub(crate) fn prove_bundle<'a>(
    mill: &Mill,
    root: &Path,
    scope: Scope,
    compare: bool,
    depth: impl FnOnce(&[Date]) -> Depth<'a>,
) -> Result<Audit> {
    let (folder, calendar) =
        (Folder::new(root), compare.then(|| Calendar::open(mill)).transpose()?);
    if !root.join("v1").is_dir() {
        return Err(Error::NoBundle(root.display().to_string()));
    }
    let (paths, mut findings) = (folder.list()?, Vec::new());
    let index =
        match load::<Index>(&folder, Address::Index)?.and_then(|index| sensible(index, &paths)) {
            Ok(index) => index,
            Err(unloaded) => {
                findings.push(*unloaded);
                infer_index(&folder, &paths)?
            }
        };
    if index.preview {
        findings.push(Finding::warning(
            "preview",
            "this is a preview, which holds drafts: never publish it",
        ));
    }
    findings.extend(file_findings(&folder, &paths, &index, scope)?);
    findings.extend(schema_findings(&folder)?);

    let days: Vec<Date> = index.days().filter(|&date| scope.has_date(date)).collect();
    findings.extend(prove_days(mill, &folder, &index, &days, scope, depth(&days))?);
    findings.extend(beyond_the_files(&index, &days, scope));
    if let Some(calendar) = calendar {
        findings.extend(
            calendar.read(|calendar| disagreements(calendar, &folder, &index, &days, scope))?,
        );
    }
    Ok(Audit::new(days.len(), findings))
}

fn prove_days(
    mill: &Mill,
    folder: &Folder,
    index: &Index,
    days: &[Date],
    scope: Scope,
    depth: Depth<'_>,
) -> Result<Vec<Finding>> {
    let mut tally = DiceTally::default();
    let (mut findings, mut boards, mut briefs) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    mill.observer.begin("Proving days", days.len());
    for batch in days.chunks(BATCH) {
        let proved = batch
            .par_iter()
            .with_max_len(1)
            .map(|&date| prove_day(folder, index, date, scope, depth));
        let proved: Vec<_> = proved.inspect(|_| mill.observer.step()).collect::<Result<_>>()?;
        for (&date, day) in batch.iter().zip(proved) {
            findings.extend(day.findings);
            boards.extend(day.board.map(|board| (date, board)));
            briefs.extend(day.brief.map(|brief| (date, brief)));
            day.tray.iter().for_each(|tray| tally.add(tray));
        }
    }
    // A twin may lie outside the range asked for.
    for date in index.days().filter(|&date| !scope.has_date(date) && scope.has_game(Pipstep)) {
        let day = load::<PipstepDay>(folder, Address::Day(Pipstep, date))?;
        boards.extend(day.ok().and_then(|day| Some((date, day.code.parse().ok()?))));
    }
    for (date, conflict) in calendar_conflicts(&boards, scope) {
        // A bundle does not say what was waived, so only a twin is certainly wrong.
        let severity = conflict.gate().map_or(Severity::Error, |_| Severity::Warning);
        findings.push(Finding { severity, ..Finding::from(conflict).on(date, Pipstep) });
    }
    findings.extend(archive_findings(folder, index, days, &briefs)?);
    findings.extend(correction_findings(folder, &briefs, scope)?);
    findings.extend(fairness_findings(&tally, scope));
    Ok(findings)
}

/// Refuses an index whose range is impossible, or so far beyond the files that listing each
/// missing day would help nobody.
fn sensible(index: Index, paths: &[String]) -> Result<Index, Box<Finding>> {
    let ordered = match (index.first, index.last) {
        (Some(first), Some(last)) => {
            index.launch <= first && first <= last && last - first < paths.len() as i64 + 366
        }
        (first, last) => first == last,
    };
    if ordered && index.solutions_through <= index.last {
        return Ok(index);
    }
    Err(Box::new(Finding::error(
        "wrong_index",
        format!("{} gives a range of days that cannot be right", Address::Index),
    )))
}

/// What a lost index must have said, so that the days can be proved all the same.
fn infer_index(folder: &Folder, paths: &[String]) -> Result<Index> {
    let addresses = || paths.iter().filter_map(|path| Address::of(path));
    let days = || {
        addresses().filter(|address| matches!(address, Address::Day(..))).filter_map(Address::day)
    };
    let first = days().min_by_key(|&(_, date)| date);
    let heading =
        first.map(|(game, date)| load::<Heading>(folder, Address::Day(game, date))).transpose()?;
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

/// Where the bundle is not what the database released.
fn disagreements(
    calendar: &Calendar,
    folder: &Folder,
    index: &Index,
    days: &[Date],
    scope: Scope,
) -> Result<Vec<Finding>> {
    let differs = |message: String| Finding::error("database_differs", message);
    let (header, released_through) = (calendar.header()?, calendar.released_through()?);
    let mut findings = Vec::new();
    if index.calendar != header.id {
        findings.push(differs(format!(
            "the bundle's calendar is {:?}, and the database's is {:?}",
            index.calendar, header.id
        )));
    }
    if let Some(last) =
        released_through.filter(|&last| Some(last) > index.last && scope.has_date(last))
    {
        findings.push(differs(format!(
            "the database has released through {last}, and the bundle stops short of that"
        )));
    }
    for &date in days {
        let releases = calendar.releases(date, date)?;
        for game in [Pipstep, Pipfold].into_iter().filter(|&game| scope.has_game(game)) {
            let latest = releases
                .iter()
                .rfind(|ours| ours.game == game && (index.preview || ours.released_on.is_some()));
            let Some(ours) = latest else {
                let message =
                    "the bundle has this day, and the database has not released it".to_owned();
                findings.extend((!index.preview).then(|| differs(message).on(date, game)));
                continue;
            };
            for (address, file) in [
                (Address::Day(game, date), &ours.day),
                (Address::Solution(game, date), &ours.solution),
            ] {
                if folder
                    .read(&address.to_string())?
                    .is_some_and(|bytes| bytes != file.text.as_bytes())
                {
                    let message = format!(
                        "{address} is not what the database released as revision {}",
                        ours.revision
                    );
                    findings.push(differs(message).on(date, game));
                }
            }
        }
    }
    Ok(findings)
}
