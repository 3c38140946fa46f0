//! Putting a stored day's claims to the validator.

use std::collections::BTreeMap;

use pipmill_data::{BoardRecord, DataError, TrayRecord};
use pipmill_generator::{Seed, pipfold::tray};
use pipmill_rules::DailyGame::{self, Pipfold, Pipstep};
use pipmill_rules::{Date, Schedule};
use pipmill_validator::pipfold::{PlainStrategy, ceiling_fault, score_faults};
use pipmill_validator::pipstep::Claims;

use super::Calendar;
use crate::{Error, Finding, Result};

/// How much of a tray's claims to prove. A board's are always proved in full.
#[derive(Clone, Copy)]
pub(crate) enum Depth<'a> {
    /// That each game replays to its score.
    Storing,
    /// That too, and the ceiling.
    Releasing,
    /// Those too, and every choice of Otis's.
    Auditing(&'a PlainStrategy),
}

/// A day's row, or the finding that it is missing or damaged.
pub(crate) type Loaded<T> = Result<T, Box<Finding>>;

impl Calendar {
    pub(crate) fn load_board(&self, date: Date) -> Result<Loaded<BoardRecord>> {
        load(self.store.board(date), date, Pipstep)
    }

    pub(crate) fn load_tray(&self, date: Date) -> Result<Loaded<TrayRecord>> {
        load(self.store.tray(date), date, Pipfold)
    }
}

fn load<T>(row: Result<Option<T>, DataError>, date: Date, game: DailyGame) -> Result<Loaded<T>> {
    let finding = match row {
        Ok(Some(record)) => return Ok(Ok(record)),
        Ok(None) => Finding::error("missing_day", "the calendar has a gap here"),
        Err(DataError::Damaged { cause, .. }) => {
            Finding::error("malformed", format!("what is stored cannot be read: {cause}"))
        }
        Err(other) => return Err(other.into()),
    };
    Ok(Err(Box::new(finding.on(date, game))))
}

/// Fails with the errors among `findings`, if there are any.
pub(crate) fn require(what: &'static str, mut findings: Vec<Finding>) -> Result<()> {
    findings.retain(Finding::is_error);
    if findings.is_empty() { Ok(()) } else { Err(Error::Disproved { what, findings }) }
}

/// The schedules and seeds that a calendar's days answer to.
pub(crate) struct Prover {
    schedules: BTreeMap<u32, Schedule>,
    seeds: BTreeMap<u32, Seed>,
}

impl Prover {
    pub(crate) fn new(calendar: &Calendar) -> Result<Self> {
        let store = &calendar.store;
        let seeds = store.seeds()?.into_iter().map(|(number, secret)| (number, Seed::new(secret)));
        // A damaged schedule leaves its boards' gates unchecked, and must not stop their release.
        let versions = store.schedule_versions()?.into_iter();
        let schedules =
            versions.filter_map(|version| Some((version, store.schedule(version).ok()?)));
        Ok(Self { schedules: schedules.collect(), seeds: seeds.collect() })
    }

    pub(crate) fn board(&self, date: Date, record: &BoardRecord) -> Vec<Finding> {
        let schedule = record.schedule.and_then(|version| self.schedules.get(&version));
        let claims = Claims::of(&record.puzzle, schedule.map(|schedule| schedule.tier(date)));
        let faults = claims.faults().into_iter().map(Finding::from);
        let unjudged = schedule.is_none().then(|| {
            Finding::unchecked(
                "tier",
                "no tier is recorded for this board, so its gates are not checked",
            )
        });
        let findings = faults.chain(unjudged);
        findings.map(|finding| finding.under(record.waiver.as_ref()).on(date, Pipstep)).collect()
    }

    pub(crate) fn tray(&self, date: Date, record: &TrayRecord, depth: Depth<'_>) -> Vec<Finding> {
        let solved = &record.solved;
        let mut faults = score_faults(&solved.tray, &solved.games, &solved.house, solved.ceiling);
        if !matches!(depth, Depth::Storing) {
            faults.extend(ceiling_fault(&solved.tray, solved.ceiling));
        }
        if let Depth::Auditing(strategy) = depth {
            faults.extend(strategy.otis_faults(&solved.tray, &solved.games.house.otis));
        }
        let findings = faults.into_iter().map(Finding::from).chain(self.provenance(date, record));
        findings.map(|finding| finding.on(date, Pipfold)).collect()
    }

    /// Whether the dice are the ones that their seed gives.
    fn provenance(&self, date: Date, record: &TrayRecord) -> Option<Finding> {
        let Some(seed) = record.source.and_then(|source| self.seeds.get(&source.seed)) else {
            return Some(Finding::unchecked(
                "seed",
                "no seed is recorded for this tray, so its dice are not checked",
            ));
        };
        let drawn = tray(seed, date);
        let mut dice = (1..).zip(record.solved.tray.dice().iter().zip(drawn.dice()));
        let (place, (stored, drawn)) = dice.find(|(_, (stored, drawn))| stored != drawn)?;
        Some(Finding::error(
            "wrong_tray",
            format!("die {place} is stored as {stored}, but its seed gives {drawn}"),
        ))
    }
}
