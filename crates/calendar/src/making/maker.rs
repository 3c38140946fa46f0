//! Searching for a batch of days, proving them, and accepting them.

use pipmill_data::{BoardRecord, Origin, Source, TrayRecord};
use pipmill_generator::NoBoard;
use pipmill_generator::pipstep::{candidate, opening_die};
use pipmill_generator::{Seed, pipfold};
use pipmill_rules::pipfold::JokerRule;
use pipmill_rules::pipstep::Tier;
use pipmill_rules::{Date, Quoted, Schedule};

use super::unmet_tier::{ATTEMPTS, UnmetTier};
use crate::days::neighbours::Neighbours;
use crate::days::state::Wanted;
use crate::{Calendar, Depth, Mill, Prover, Refusal, Result, in_parallel, require};

/// The attempts at a board that are made in parallel with other days'. Few days need more.
const EARLY_ATTEMPTS: u32 = 32;
/// The most attempts that one request of an editor's looks through: a few seconds' worth on a Sunday.
const ASKED_ATTEMPTS: u32 = 1024;

/// How many of an editor's attempts are made in parallel before seeing whether there are enough.
const ASKED_AT_ONCE: u32 = 8;
/// The near-twins that are passed over before a tier is taken to have nothing else.
const NEAR_TWINS: usize = 32;

/// What is said when the two proofs of a claim differ.
pub const DISAGREEMENT: &str = "the validator disagrees with the solver, which is a bug in pipmill";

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
type Attempts = Vec<Result<BoardRecord, NoBoard>>;

/// A batch of days that are searched and proved, but not yet accepted.
pub(crate) type Batch = Vec<(Date, Option<Attempts>, Option<TrayRecord>)>;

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
    pub(crate) fn attempt(&self, date: Date, attempt: u32) -> Result<BoardRecord, NoBoard> {
        self.attempt_at(self.schedule.tier(date), date, attempt)
    }

    /// The attempts at a board of any `tier` for an editor, in order, made as they are needed.
    pub(crate) fn attempts(
        &self,
        tier: &Tier,
        date: Date,
    ) -> impl Iterator<Item = Result<BoardRecord, NoBoard>> {
        (0..ASKED_ATTEMPTS).step_by(ASKED_AT_ONCE as usize).flat_map(move |first| {
            in_parallel(first..first + ASKED_AT_ONCE, move |attempt| {
                self.attempt_at(tier, date, attempt)
            })
        })
    }

    fn attempt_at(&self, tier: &Tier, date: Date, attempt: u32) -> Result<BoardRecord, NoBoard> {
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
    ) -> Result<Result<BoardRecord, NoBoard>> {
        let neighbours = Neighbours::stored(calendar);
        // Avoiding tomorrow's top as well keeps one renaming from forcing another.
        let tomorrow = opening_die(&self.seed, date + 1).top();
        record.puzzle.board =
            neighbours.with_own_top_face(date, &record.puzzle.board, Some(tomorrow))?;
        let key = record.puzzle.board.twin_key();
        Ok(match neighbours.conflicts(date, &record.puzzle.board)?.first() {
            Some(&conflict) => Err(NoBoard::Conflict(conflict)),
            None if calendar.store.banked_twin(key)?.is_some() => {
                Err(NoBoard::Taken("are in the bank"))
            }
            None if !calendar.store.collections_with(key)?.is_empty() => {
                Err(NoBoard::Taken("are in collections"))
            }
            None if calendar.store.is_rejected(key)? => {
                Err(NoBoard::Taken("had been rejected by a curator"))
            }
            None if !calendar.past_findings(date, &record.puzzle.board)?.is_empty() => {
                Err(NoBoard::Taken("were too like those of the imported history"))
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

    pub(crate) fn search(&self, dates: &[Date], wanted: &Wanted) -> Result<Batch> {
        let day = |&date: &Date| {
            let board =
                wanted.boards.contains(&date).then(|| self.early_attempts(date)).transpose()?;
            let tray = wanted.trays.contains(&date).then(|| self.tray(date)).transpose()?;
            self.mill.observer.step();
            Ok((date, board, tray))
        };
        in_parallel(dates, day).collect()
    }

    /// The first attempt that the calendar can take, and that is no near-twin if it can be helped.
    pub(crate) fn choose(
        &self,
        calendar: &Calendar,
        date: Date,
        early: Attempts,
    ) -> Result<Result<BoardRecord, UnmetTier>> {
        let proved = early.iter().flatten().next().cloned();
        let later = (early.len() as u32..ATTEMPTS).map(|number| self.attempt(date, number));
        let (mut unusable, mut near_twins, mut chosen) = (Vec::new(), Vec::new(), None);
        for attempt in early.into_iter().chain(later) {
            let Ok(record) = attempt else { continue };
            match self.fit(calendar, date, record)? {
                Err(why) => unusable.push(why),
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
            return Ok(Err(UnmetTier::new(cpu, date, tier, &unusable)));
        };
        if Some(&record) != proved.as_ref() {
            require(DISAGREEMENT, self.prover.board(date, &record))?;
        }
        Ok(Ok(record))
    }
}

/// Why a board that is on a day, in the bank or rejected is not offered.
pub(crate) const NOT_FRESH: NoBoard =
    NoBoard::Unwanted("the boards found are in use, or had been rejected");

/// The refusal for an editor whose attempts at `tier` all ended in these `misses`.
pub(crate) fn not_found(tier: &Tier, misses: &[NoBoard]) -> Refusal {
    let why = NoBoard::commonest(misses).unwrap_or(&NoBoard::Unsolvable).to_string();
    Refusal::NotFound { tier: Quoted::new(&tier.name), attempts: ASKED_ATTEMPTS, why }
}
