//! Making the days that the calendar lacks.
//!
//! Days are searched in parallel and accepted in date order, each against the days stored before
//! it. So the calendar is the same with any number of threads, in one run or in many.

mod maker;
mod obstacle;

use std::collections::BTreeSet;

use pipmill_data::Store;
use pipmill_rules::pipfold::JokerRule;
use pipmill_rules::{DailyGame, Date};
use serde::Serialize;

use crate::{Founded, Mill, Plan, Result};
pub(crate) use maker::Maker;
pub use obstacle::Unmet;

/// How far ahead the calendar is kept.
const DAYS_AHEAD: i64 = 365;
/// The days in one transaction, and so the most that an interruption can lose.
const BATCH: usize = 42;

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
