//! Proving what an adoption takes from a bundle: each day's files and each collection's,
//! and none of the listings.

use std::collections::BTreeMap;

use pipmill_calendar::{Bundle, Depth, Finding, Mill, Result, in_steps, prove_collection};
use pipmill_publisher::documents::Index;
use pipmill_rules::DailyGame::Pipstep;
use pipmill_validator::pipfold::DiceTally;

use super::across_days::{calendar_conflicts, fairness_findings};
use super::bundle_days::prove_day;
use super::scope::Scope;

/// Otis's choices are not proved, since they take seconds.
pub(crate) fn prove_for_adoption(mill: &Mill, bundle: &Bundle) -> Result<Vec<Finding>> {
    mill.observer.begin("Proving days", bundle.files.len());
    let proved = in_steps(&*mill.observer, &bundle.files, |(&(date, game), file)| {
        let solutions_through = file.has_solution.then_some(date);
        let index = Index { solutions_through, ..bundle.index.clone() };
        let scope = Scope { game: Some(game), ..Scope::default() };
        Ok((date, prove_day(&bundle.folder, &index, date, scope, Depth::Releasing)?))
    });
    let (mut findings, mut boards, mut tally) =
        (bundle.findings.clone(), BTreeMap::new(), DiceTally::default());
    for (date, day) in proved.collect::<Result<Vec<_>>>()? {
        findings.extend(day.findings);
        boards.extend(day.board.map(|board| (date, board)));
        day.tray.iter().for_each(|tray| tally.add(tray));
    }
    // A bundle does not say what was waived, so only a twin is certainly wrong.
    let twins = calendar_conflicts(&boards, Scope::default()).into_iter();
    let twins = twins.filter(|(_, conflict)| conflict.gate().is_none());
    findings.extend(twins.map(|(date, twin)| Finding::from(twin).on(date, Pipstep)));
    findings.extend(bundle.collections.iter().flat_map(|(file, _)| prove_collection(mill, file).1));
    findings.extend(fairness_findings(&tally, Scope::default()));
    Ok(findings)
}
