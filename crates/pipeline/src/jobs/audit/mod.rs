//! Proving every claim again, from the database or from a bundle alone.

mod adoption;
mod bundle;
mod bundle_days;
mod comparison;
mod database;
mod listings;
mod packs;
mod schemas;

use std::collections::BTreeMap;

use pipmill_publisher::Address;
use pipmill_rules::pipstep::{Board, Conflict, TwinKey, WALL_PATTERN_DAYS, conflicts};
use pipmill_rules::{DailyGame, Date};
use pipmill_validator::pipfold::DiceTally;
use serde::Serialize;

use crate::calendar::proofs::Depth;
use crate::{Finding, Mill, Severity};
pub(crate) use adoption::prove_for_adoption;
pub(crate) use bundle::audit_bundle;
pub(crate) use database::audit;

/// The days read and proved at a time, which keeps memory the same for any length of calendar.
const BATCH: usize = 128;

/// Which part of a calendar to audit. The default is all of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    /// The first day.
    pub from: Option<Date>,
    /// The last day.
    pub through: Option<Date>,
    /// One game alone.
    pub game: Option<DailyGame>,
}

impl Scope {
    fn has_game(&self, game: DailyGame) -> bool {
        self.game.is_none_or(|only| only == game)
    }

    fn has_date(&self, date: Date) -> bool {
        (self.from.unwrap_or(Date::MIN)..=self.through.unwrap_or(Date::MAX)).contains(&date)
    }

    /// Whether a finding concerns this part, or else the calendar as a whole.
    fn covers(&self, finding: &Finding) -> bool {
        finding.date.is_none_or(|date| self.has_date(date))
            && finding.game.is_none_or(|game| self.has_game(game))
    }

    /// Whether the file at `path` is for a day and game in this part, or else for no day.
    fn has_path(&self, path: &str) -> bool {
        Address::of(path).and_then(Address::day).is_none_or(|(game, date)| self.has(game, date))
    }

    fn has(&self, game: DailyGame, date: Date) -> bool {
        self.has_game(game) && self.has_date(date)
    }
}

/// What an audit found.
#[derive(Clone, Debug, Serialize)]
pub struct Audit {
    /// How many days it checked.
    pub checked: usize,
    /// Everything that it has to say, by date.
    pub findings: Vec<Finding>,
    /// How many boards of the imported history it proved as well, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past_boards: Option<usize>,
}

impl Audit {
    fn new(checked: usize, mut findings: Vec<Finding>) -> Self {
        if checked == 0 {
            findings
                .push(Finding::unchecked("no_days", "there are no days to check in that range"));
        }
        findings.sort_by_key(|finding| (finding.date, finding.game));
        Self::in_order(checked, findings)
    }

    pub(crate) const fn in_order(checked: usize, findings: Vec<Finding>) -> Self {
        Self { checked, findings, past_boards: None }
    }

    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}

/// The deepest proofs, with the plain strategy solved only if there are trays to prove.
fn audit_depth<'a>(mill: &'a Mill, scope: Scope, days: &[Date]) -> Depth<'a> {
    if days.is_empty() || !scope.has_game(DailyGame::Pipfold) {
        return Depth::Releasing;
    }
    mill.observer.begin("Solving Pipfold the plain way", 0);
    Depth::Auditing(mill.engine.plain_strategy())
}

/// The conflicts of the boards in `scope` with any of `boards`. A pair that is wholly in scope is
/// reported once, on its later day.
fn calendar_conflicts(boards: &BTreeMap<Date, Board>, scope: Scope) -> Vec<(Date, Conflict)> {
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

fn fairness_findings(tally: &DiceTally, scope: Scope) -> Vec<Finding> {
    let findings = match tally.faults() {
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
