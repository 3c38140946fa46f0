//! Putting a stored day's claims to the validator.

use std::collections::BTreeMap;

use pipmill_data::{BoardRecord, DataError, TrayRecord};
use pipmill_generator::Seed;
use pipmill_generator::pipfold::tray;
use pipmill_rules::DailyGame::{self, Pipfold, Pipstep};
use pipmill_rules::pipstep::{Leg, Puzzle, Tier};
use pipmill_rules::{Date, Schedule};
use pipmill_solver::{Cpu, pipstep as solver};
use pipmill_validator::pipfold::{PlainStrategy, check_ceiling, check_scores};
use pipmill_validator::pipstep::{Claims, grade, themes};

use crate::{Calendar, Error, Finding, Result};

/// How much of a tray's claims to prove. A board's are always proved in full.
#[derive(Clone, Copy)]
pub enum Depth<'a> {
    /// That each game replays to its score.
    Storing,
    /// The games' scores, and the ceiling.
    Releasing,
    /// The games' scores, the ceiling, and every choice of Otis's.
    Auditing(&'a PlainStrategy),
}

/// A day's row, or the finding that it is missing or damaged.
pub(crate) type Loaded<T> = Result<T, Box<Finding>>;

impl Calendar {
    /// The board on `date`, or a finding.
    pub fn load_board(&self, date: Date) -> Result<Loaded<BoardRecord>> {
        load(self.store.board(date), date, Pipstep)
    }

    /// The tray on `date`, or a finding.
    pub fn load_tray(&self, date: Date) -> Result<Loaded<TrayRecord>> {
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
pub fn require(what: &'static str, mut findings: Vec<Finding>) -> Result<()> {
    findings.retain(Finding::is_error);
    if findings.is_empty() { Ok(()) } else { Err(Error::Disproved { what, findings }) }
}

/// The first leg that is not as the validator finds it.
pub fn wrong_legs(claimed: &[Leg], proved: &[Leg]) -> Option<Finding> {
    let at = (0..claimed.len().max(proved.len())).find(|&at| claimed.get(at) != proved.get(at))?;
    let [claimed, proved] = [claimed, proved].map(|legs| match legs.get(at) {
        Some(Leg { face, route, slack, idea, .. }) => {
            format!("{route} to the {face}, with slack {slack} and the idea {idea}")
        }
        None => "nothing".to_owned(),
    });
    Some(Finding::error(
        "wrong_legs",
        format!("leg {} is given as {claimed}, but is {proved}", at + 1),
    ))
}

/// The schedules and seeds that a calendar's days answer to.
pub struct Prover {
    cpu: Cpu,
    schedules: BTreeMap<u32, Schedule>,
    seeds: BTreeMap<u32, Seed>,
}

impl Prover {
    /// A prover for the days of `calendar`.
    pub fn new(calendar: &Calendar) -> Result<Self> {
        let store = &calendar.store;
        let seeds = store.seeds()?.into_iter().map(|(number, secret)| (number, Seed::new(secret)));
        // A damaged schedule leaves its boards' gates unchecked, and must not stop their release.
        let versions = store.schedule_versions()?.into_iter();
        let schedules =
            versions.filter_map(|version| Some((version, store.schedule(version).ok()?)));
        let cpu = calendar.mill.engine.cpu();
        Ok(Self { cpu, schedules: schedules.collect(), seeds: seeds.collect() })
    }

    /// Proves a board's claims, and holds it to the tier that it was judged by.
    pub fn board(&self, date: Date, record: &BoardRecord) -> Vec<Finding> {
        let schedule = record.schedule.and_then(|version| self.schedules.get(&version));
        let tier =
            schedule.map(|it| it.tier(date).applied_to(&record.puzzle.board, record.sketched));
        let faults = Self::puzzle(self.cpu, &record.puzzle, tier.as_deref());
        let unjudged = schedule.is_none().then(|| {
            Finding::unchecked(
                "tier",
                "no tier is recorded for this board, so its gates are not checked",
            )
        });
        let findings = faults.into_iter().chain(unjudged);
        findings.map(|finding| finding.under(record.waiver.as_ref()).on(date, Pipstep)).collect()
    }

    /// Proves all that `puzzle` claims, and holds it to any `tier`.
    pub(crate) fn puzzle(cpu: Cpu, puzzle: &Puzzle, tier: Option<&Tier>) -> Vec<Finding> {
        let mut faults =
            Vec::from_iter(Claims::of(puzzle, tier).check().into_iter().map(Finding::from));
        // The legs of a route that is wrong would only repeat that it is.
        if faults.iter().all(Finding::is_waivable) {
            faults.extend(Self::legs(cpu, puzzle, tier));
        }
        faults
    }

    /// Proves the legs that the solver publishes, and holds them to the tier's brief.
    fn legs(cpu: Cpu, puzzle: &Puzzle, tier: Option<&Tier>) -> Vec<Finding> {
        let Puzzle { board, route, .. } = puzzle;
        let Some((claimed, proved)) = solver::grade(cpu, board).zip(grade(board, route)) else {
            return Vec::new();
        };
        let mut findings = Vec::from_iter(wrong_legs(&claimed.legs, &proved.legs));
        let (claimed, rolls) = (claimed.chip_by_chip, proved.chip_by_chip);
        findings.extend((claimed != rolls).then(|| {
            Finding::error(
                "wrong_legs",
                format!("chip-by-chip play takes {rolls} rolls, not {claimed}"),
            )
        }));
        let puzzle = Puzzle { themes: themes(board, route), ..puzzle.clone() };
        let breaches = tier.into_iter().flat_map(|tier| tier.brief_breaches(&puzzle, &proved));
        findings.extend(breaches.map(Finding::from));
        findings
    }

    /// Proves a tray's claims, and that its dice are its seed's.
    pub fn tray(&self, date: Date, record: &TrayRecord, depth: Depth<'_>) -> Vec<Finding> {
        let solved = &record.solved;
        let mut faults = check_scores(&solved.tray, &solved.games, &solved.house, solved.ceiling);
        if !matches!(depth, Depth::Storing) {
            faults.extend(check_ceiling(&solved.tray, solved.ceiling));
        }
        if let Depth::Auditing(strategy) = depth {
            faults.extend(strategy.check_otis(&solved.tray, &solved.games.house.otis));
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
