//! Searching for a batch of days, proving them, and accepting them.

use pipmill_data::{BoardRecord, Origin, Source, TrayRecord};
use pipmill_generator::pipstep::{Miss, candidate, opening_die};
use pipmill_generator::{Seed, pipfold};
use pipmill_rules::pipfold::JokerRule;
use pipmill_rules::pipstep::Tier;
use pipmill_rules::{Date, Schedule};
use rayon::prelude::*;

use super::neighbours::Neighbours;
use super::obstacle::{ASKED_ATTEMPTS, ATTEMPTS, Obstacle};
use super::proofs::{Depth, Prover, require};
use super::{Calendar, Unmet, Wanted};
use crate::{Mill, Result};

/// The attempts at a board that are made in parallel with other days'. Few days need more.
const EARLY_ATTEMPTS: u32 = 32;
/// How many of an editor's attempts are made in parallel before seeing whether there are enough.
const ASKED_AT_ONCE: u32 = 8;
/// The near-twins that are passed over before a tier is taken to have nothing else.
const NEAR_TWINS: usize = 32;

pub(crate) const DISAGREEMENT: &str =
    "the validator disagrees with the solver, which is a bug in pipmill";

/// Makes days from the seed and the schedule in force.
pub(crate) struct Maker<'a> {
    mill: &'a Mill,
    seed: Seed,
    source: Source,
    schedule: Schedule,
    version: u32,
    prover: Prover,
}

/// The attempts at one board, as far as the first that found one. That one is proved.
type Attempts = Vec<Result<BoardRecord, Miss>>;

/// A batch of days that are searched and proved, but not yet accepted.
pub(super) type Batch = Vec<(Date, Option<Attempts>, Option<TrayRecord>)>;

impl<'a> Maker<'a> {
    pub(crate) fn new(calendar: &'a Calendar) -> Result<Self> {
        let (version, schedule) = calendar.schedule()?;
        Ok(Self {
            mill: &calendar.mill,
            seed: calendar.seed()?,
            source: calendar.source()?,
            schedule,
            version,
            prover: Prover::new(calendar)?,
        })
    }

    /// One attempt at a board for `date`, not yet proved.
    pub(crate) fn attempt(&self, date: Date, attempt: u32) -> Result<BoardRecord, Miss> {
        self.attempt_at(self.schedule.tier(date), date, attempt)
    }

    /// The attempts at a board of any `tier` for an editor, in order, made as they are needed.
    pub(crate) fn attempts(
        &self,
        tier: &Tier,
        date: Date,
    ) -> impl Iterator<Item = Result<BoardRecord, Miss>> {
        (0..ASKED_ATTEMPTS).step_by(ASKED_AT_ONCE as usize).flat_map(move |first| {
            let batch = (first..first + ASKED_AT_ONCE).into_par_iter().with_max_len(1);
            batch.map(|attempt| self.attempt_at(tier, date, attempt)).collect::<Vec<_>>()
        })
    }

    fn attempt_at(&self, tier: &Tier, date: Date, attempt: u32) -> Result<BoardRecord, Miss> {
        let puzzle = candidate(self.mill.engine.cpu(), &self.seed, date, tier, attempt)?;
        let (source, attempt, schedule) = (Some(self.source), Some(attempt), Some(self.version));
        Ok(BoardRecord { source, attempt, schedule, ..BoardRecord::new(puzzle, Origin::Generated) })
    }

    /// `record` as the calendar would take it on `date`, with its faces renamed if need be.
    pub(crate) fn fit(
        &self,
        calendar: &Calendar,
        date: Date,
        mut record: BoardRecord,
    ) -> Result<Result<BoardRecord, Obstacle>> {
        let neighbours = Neighbours::stored(calendar);
        // Avoiding tomorrow's top as well keeps one renaming from forcing another.
        let tomorrow = opening_die(&self.seed, date + 1).top();
        record.puzzle.board =
            neighbours.with_own_top_face(date, &record.puzzle.board, Some(tomorrow))?;
        let key = record.puzzle.board.twin_key();
        Ok(match neighbours.conflicts(date, &record.puzzle.board)?.first() {
            Some(&conflict) => Err(Obstacle::Conflict(conflict)),
            None if calendar.store.banked_twin(key)?.is_some() => Err(Obstacle::Banked),
            None if calendar.store.is_rejected(key)? => Err(Obstacle::Rejected),
            None if !calendar.past_findings(date, &record.puzzle.board)?.is_empty() => {
                Err(Obstacle::Past)
            }
            None => Ok(record),
        })
    }

    fn early_attempts(&self, date: Date) -> Result<Attempts> {
        let mut attempts = Attempts::new();
        for number in 0..EARLY_ATTEMPTS {
            attempts.push(self.attempt(date, number));
            if let Some(Ok(record)) = attempts.last() {
                require(DISAGREEMENT, self.prover.board(date, record))?;
                break;
            }
        }
        Ok(attempts)
    }

    fn tray(&self, date: Date) -> Result<TrayRecord> {
        let solved =
            self.mill.engine.strategy(JokerRule::Standard).solve(&pipfold::tray(&self.seed, date));
        let record = TrayRecord { solved, revision: 1, source: Some(self.source) };
        require(DISAGREEMENT, self.prover.tray(date, &record, Depth::Storing))?;
        Ok(record)
    }

    pub(super) fn search(&self, dates: &[Date], wanted: &Wanted) -> Result<Batch> {
        let day = |&date: &Date| {
            let board =
                wanted.boards.contains(&date).then(|| self.early_attempts(date)).transpose()?;
            let tray = wanted.trays.contains(&date).then(|| self.tray(date)).transpose()?;
            self.mill.observer.step();
            Ok((date, board, tray))
        };
        dates.par_iter().with_max_len(1).map(day).collect()
    }

    /// The first attempt that the calendar can take, and that is no near-twin if it can be helped.
    pub(super) fn choose(
        &self,
        calendar: &Calendar,
        date: Date,
        early: Attempts,
    ) -> Result<Result<BoardRecord, Unmet>> {
        let proved = early.iter().flatten().next().cloned();
        let later = (early.len() as u32..ATTEMPTS).map(|number| self.attempt(date, number));
        let (mut obstacles, mut near_twins, mut chosen) = (Vec::new(), Vec::new(), None);
        for attempt in early.into_iter().chain(later) {
            let Ok(record) = attempt else { continue };
            match self.fit(calendar, date, record)? {
                Err(obstacle) => obstacles.push(obstacle),
                Ok(record)
                    if Neighbours::stored(calendar)
                        .has_near_twin(date, &record.puzzle.board)? =>
                {
                    near_twins.push(record);
                }
                Ok(record) => chosen = Some(record),
            }
            if chosen.is_some() || near_twins.len() == NEAR_TWINS {
                break;
            }
        }
        let Some(record) = chosen.or(near_twins.into_iter().next()) else {
            let (cpu, tier) = (self.mill.engine.cpu(), self.schedule.tier(date));
            return Ok(Err(Unmet::new(cpu, date, tier, &obstacles)));
        };
        if Some(&record) != proved.as_ref() {
            require(DISAGREEMENT, self.prover.board(date, &record))?;
        }
        Ok(Ok(record))
    }
}
