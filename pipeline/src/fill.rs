//! Making the days that the calendar lacks.
//!
//! Days are searched in parallel and accepted in date order, each against the days stored before
//! it. So the calendar is the same with any number of threads, in one run or in many.

use std::collections::BTreeSet;

use pipmill_data::{BoardRecord, Origin, Source, Store, TrayRecord};
use pipmill_generator::pipstep::{Miss, candidate, opening_die};
use pipmill_generator::{Seed, pipfold};
use pipmill_rules::pipfold::JokerRule;
use pipmill_rules::pipstep::Conflict;
use pipmill_rules::{DailyGame, Date, Schedule};
use rayon::prelude::*;
use serde::Serialize;

use crate::neighbours::Neighbours;
use crate::proofs::{Depth, Prover, require};
use crate::{Founded, Mill, Plan, Result};

/// How far ahead the calendar is kept.
const DAYS_AHEAD: i64 = 365;
/// The days in one transaction, and so the most that an interruption can lose.
const BATCH: usize = 42;
/// The attempts at a board that are made in parallel with other days'. Few days need more.
const EARLY_ATTEMPTS: u32 = 8;
/// The attempts at a board before its tier is given up on.
const ATTEMPTS: u32 = 400;

const DISAGREEMENT: &str = "the validator disagrees with the solver, which is a bug in pipmill";

/// What filling the calendar made.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Filled {
    /// The calendar, if this run created it.
    pub created: Option<Founded>,
    /// How many boards were made.
    pub boards: usize,
    /// How many trays were made.
    pub trays: usize,
    /// The calendar's last day.
    pub through: Option<Date>,
}

/// A day whose tier no board could be found for.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the schedule cannot be met: {ATTEMPTS} attempts found no board for {date}, in the tier \
    {tier:?}; {obstacle}. Widen that tier with `pipmill schedule set`"
)]
#[non_exhaustive]
pub struct Unmet {
    /// The day.
    pub date: Date,
    /// Its tier's name.
    pub tier: String,
    obstacle: Obstacle,
}

/// Why one attempt gave no board that the calendar could take.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error(transparent)]
    Miss(Miss),
    #[error("the boards found were too like other days': {0}")]
    Conflict(Conflict),
    #[error("the boards found had been rejected by a curator")]
    Rejected,
}

impl Obstacle {
    /// The obstacle that best explains a failure: the first of the kind that came up most.
    fn commonest(obstacles: &[Self]) -> Self {
        let kind = |obstacle: &Self| match obstacle {
            Self::Miss(Miss::Unsolvable) => (0, None),
            Self::Miss(Miss::Breach(breach)) => (1, Some(breach.gate())),
            Self::Conflict(conflict) => (2, conflict.gate()),
            Self::Rejected => (3, None),
        };
        let weight = |obstacle: &&Self| {
            let times = obstacles.iter().filter(|other| kind(other) == kind(obstacle)).count();
            // If any board met the tier, then the tier's gates are not what is in the way.
            (!matches!(obstacle, Self::Miss(_)), times)
        };
        obstacles.iter().rev().max_by_key(weight).copied().unwrap_or(Self::Rejected)
    }
}

/// Makes days from the seed and the schedule in force.
pub(crate) struct Maker<'a> {
    mill: &'a Mill,
    seed: Seed,
    source: Source,
    pub(crate) schedule: Schedule,
    version: u32,
    prover: Prover,
}

/// The attempts at one board, as far as the first that found one. That one is proved.
type Attempts = Vec<Result<BoardRecord, Miss>>;

/// A batch of days that are searched and proved, but not yet accepted.
type Batch = Vec<(Date, Option<Attempts>, Option<TrayRecord>)>;

impl<'a> Maker<'a> {
    pub(crate) fn new(mill: &'a Mill, store: &Store) -> Result<Self> {
        let header = store.header()?;
        Ok(Self {
            mill,
            seed: Seed::new(store.seed(header.seed)?),
            source: Source { generator: pipmill_generator::VERSION, seed: header.seed },
            schedule: store.schedule(header.schedule)?,
            version: header.schedule,
            prover: Prover::new(store)?,
        })
    }

    /// One attempt at a board for `date`, not yet proved.
    pub(crate) fn attempt(&self, date: Date, attempt: u32) -> Result<BoardRecord, Miss> {
        let tier = self.schedule.tier(date);
        Ok(BoardRecord {
            puzzle: candidate(self.mill.engine.cpu(), &self.seed, date, tier, attempt)?,
            revision: 1,
            origin: Origin::Generated,
            source: Some(self.source),
            attempt: Some(attempt),
            schedule: Some(self.version),
            waiver: None,
        })
    }

    /// `record` as the calendar would take it on `date`, with its faces renamed if need be.
    pub(crate) fn fit(
        &self,
        store: &Store,
        date: Date,
        mut record: BoardRecord,
    ) -> Result<Result<BoardRecord, Obstacle>> {
        let neighbours = Neighbours::stored(store);
        // Avoiding tomorrow's top as well keeps one renaming from forcing another.
        let tomorrow = opening_die(&self.seed, date + 1).top();
        record.puzzle.board = neighbours.set_apart(date, &record.puzzle.board, Some(tomorrow))?;
        Ok(match neighbours.conflicts(date, &record.puzzle.board)?.first() {
            Some(&conflict) => Err(Obstacle::Conflict(conflict)),
            None if store.is_rejected(record.puzzle.board.twin_key())? => Err(Obstacle::Rejected),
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

    fn search(&self, dates: &[Date], wanted: &Wanted) -> Result<Batch> {
        let day = |&date: &Date| {
            let board =
                wanted.boards.contains(&date).then(|| self.early_attempts(date)).transpose()?;
            let tray = wanted.trays.contains(&date).then(|| self.tray(date)).transpose()?;
            self.mill.observer.step();
            Ok((date, board, tray))
        };
        dates.par_iter().with_max_len(1).map(day).collect()
    }

    /// The first attempt that the calendar can take.
    fn choose(
        &self,
        store: &Store,
        date: Date,
        early: Attempts,
    ) -> Result<Result<BoardRecord, Unmet>> {
        let proved = early.iter().flatten().next().cloned();
        let later = (early.len() as u32..ATTEMPTS).map(|number| self.attempt(date, number));
        let mut obstacles = Vec::new();
        for attempt in early.into_iter().chain(later) {
            let fitted = match attempt {
                Ok(record) => self.fit(store, date, record)?,
                Err(miss) => Err(Obstacle::Miss(miss)),
            };
            match fitted {
                Ok(record) => {
                    if Some(&record) != proved.as_ref() {
                        require(DISAGREEMENT, self.prover.board(date, &record))?;
                    }
                    return Ok(Ok(record));
                }
                Err(obstacle) => obstacles.push(obstacle),
            }
        }
        let tier = self.schedule.tier(date).name.clone();
        Ok(Err(Unmet { date, tier, obstacle: Obstacle::commonest(&obstacles) }))
    }

    /// Stores a batch, as far as any day whose tier cannot be met.
    fn accept(&self, store: &Store, batch: Batch, filled: &mut Filled) -> Result<Option<Unmet>> {
        for (date, attempts, tray) in batch {
            if let Some(attempts) = attempts {
                match self.choose(store, date, attempts)? {
                    Ok(record) => store.add_board(date, &record)?,
                    Err(unmet) => return Ok(Some(unmet)),
                }
                filled.boards += 1;
            }
            if let Some(tray) = tray {
                store.add_tray(date, &tray)?;
                filled.trays += 1;
            }
        }
        Ok(None)
    }
}

/// The days that need a board, and those that need a tray.
#[derive(Default)]
pub(crate) struct Wanted {
    pub(crate) boards: BTreeSet<Date>,
    pub(crate) trays: BTreeSet<Date>,
}

impl Wanted {
    /// The drafts up to `through` that the calendar lacks.
    pub(crate) fn through(store: &Store, through: Date) -> Result<Self> {
        let from = first_draft(store)?;
        let missing = |game| -> Result<BTreeSet<Date>> {
            let held = store.dates(game, from, through)?;
            Ok(from.through(through).filter(|date| held.binary_search(date).is_err()).collect())
        };
        Ok(Self { boards: missing(DailyGame::Pipstep)?, trays: missing(DailyGame::Pipfold)? })
    }
}

/// The first day that is not yet released.
pub(crate) fn first_draft(store: &Store) -> Result<Date> {
    Ok(store.released_through()?.map_or(store.header()?.first_day(), |last| last + 1))
}

impl Mill {
    /// Fills the calendar's missing days through `through`, or else for a year ahead. If there is
    /// no calendar, one is first created by `first_use`.
    pub fn generate(&self, first_use: Option<&Plan>, through: Option<Date>) -> Result<Filled> {
        let (store, created) = self.hold_or_found(first_use)?;
        let through = through.map_or_else(|| self.horizon(&store), Ok)?;
        Ok(Filled { created, ..self.fill_all(&store, &Wanted::through(&store, through)?)? })
    }

    /// The last day that the calendar should hold today.
    pub(crate) fn horizon(&self, store: &Store) -> Result<Date> {
        Ok(self.today.max(store.header()?.launch) + DAYS_AHEAD)
    }

    /// Like [`Self::fill`], but a tier that cannot be met is an error.
    pub(crate) fn fill_all(&self, store: &Store, wanted: &Wanted) -> Result<Filled> {
        match self.fill(store, wanted)? {
            (filled, None) => Ok(filled),
            (_, Some(unmet)) => Err(Box::new(unmet).into()),
        }
    }

    /// Makes the `wanted` days, and stops early at one whose tier cannot be met.
    pub(crate) fn fill(&self, store: &Store, wanted: &Wanted) -> Result<(Filled, Option<Unmet>)> {
        let maker = Maker::new(self, store)?;
        let dates: Vec<Date> = wanted.boards.union(&wanted.trays).copied().collect();
        self.observer.begin("Making days", dates.len());
        if !wanted.trays.is_empty() {
            self.engine.strategy(JokerRule::Standard);
        }

        let (mut filled, mut unmet) = (Filled::default(), None);
        let mut batches = dates.chunks(BATCH);
        let mut searched = batches.next().map(|dates| maker.search(dates, wanted));
        while let Some(batch) = searched.take().filter(|_| unmet.is_none()) {
            // The other threads search the next batch while this one is accepted.
            unmet = rayon::in_place_scope(|scope| {
                scope.spawn(|_| searched = batches.next().map(|dates| maker.search(dates, wanted)));
                store.write(|store| maker.accept(store, batch?, &mut filled))
            })?;
        }
        Ok((Filled { through: store.last_day()?, ..filled }, unmet))
    }
}
