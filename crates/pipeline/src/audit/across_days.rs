//! The checks that span days, which are the same for a database and a bundle.

use std::collections::BTreeMap;

use pipmill_calendar::{Depth, Finding, Mill};
use pipmill_rules::pipstep::{Board, Conflict, TwinKey, WALL_PATTERN_DAYS, conflicts};
use pipmill_rules::{DailyGame, Date};
use pipmill_validator::pipfold::DiceTally;

use super::scope::Scope;

/// The days read and proved at a time, which keeps memory the same for any length of calendar.
pub(crate) const BATCH: usize = 128;

/// The deepest proofs, with the plain strategy solved only if there are trays to prove.
pub(crate) fn audit_depth<'a>(mill: &'a Mill, scope: Scope, days: &[Date]) -> Depth<'a> {
    if days.is_empty() || !scope.has_game(DailyGame::Pipfold) {
        return Depth::Releasing;
    }
    mill.observer.begin("Solving Pipfold the plain way", 0);
    Depth::Auditing(mill.engine.plain_strategy())
}

/// The conflicts of the boards in `scope` with any of `boards`. A pair that is wholly in scope is
/// reported once, on its later day.
pub(crate) fn calendar_conflicts(
    boards: &BTreeMap<Date, Board>,
    scope: Scope,
) -> Vec<(Date, Conflict)> {
    let mut twins: BTreeMap<TwinKey, Vec<Date>> = BTreeMap::new();
    for (&date, board) in boards {
        twins.entry(board.twin_key()).or_default().push(date);
    }
    let mut found = Vec::new();
    for (&date, board) in boards.iter().filter(|&(&date, _)| scope.has(DailyGame::Pipstep, date)) {
        let near =
            boards.range(date - WALL_PATTERN_DAYS..=date + WALL_PATTERN_DAYS).map(|(&day, _)| day);
        let days = near.chain(twins[&board.twin_key()].iter().copied());
        let others: BTreeMap<Date, Board> = days.map(|day| (day, boards[&day])).collect();
        let unreported =
            |conflict: &Conflict| conflict.with() < date || !scope.has_date(conflict.with());
        found.extend(
            conflicts(date, board, others)
                .into_iter()
                .filter(unreported)
                .map(|conflict| (date, conflict)),
        );
    }
    found
}

pub(crate) fn fairness_findings(tally: &DiceTally, scope: Scope) -> Vec<Finding> {
    let findings = match tally.check() {
        _ if !scope.has_game(DailyGame::Pipfold) => Vec::new(),
        Some(faults) => faults.into_iter().map(Finding::from).collect(),
        None => {
            let message = format!(
                "the dice's fairness can be tested only over {} trays or more",
                DiceTally::ENOUGH
            );
            vec![Finding::unchecked("fairness", message)]
        }
    };
    findings.into_iter().map(|finding| finding.about(DailyGame::Pipfold)).collect()
}
