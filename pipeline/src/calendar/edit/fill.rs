//! Making the days that the calendar lacks.
//!
//! Days are searched in parallel and accepted in date order, each against the days stored before
//! it. So the calendar is the same with any number of threads, in one run or in many.

use pipmill_rules::Date;
use pipmill_rules::pipfold::JokerRule;
use serde::Serialize;

use super::Writer;
use crate::calendar::maker::Batch;
use crate::calendar::{Maker, Wanted};
use crate::{Founded, Result, Unmet};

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

impl Writer {
    /// Like [`Self::fill`], but a tier that cannot be met is an error.
    pub(crate) fn fill_all(&self, wanted: &Wanted) -> Result<Filled> {
        match self.fill(wanted)? {
            (filled, None) => Ok(filled),
            (_, Some(unmet)) => Err(Box::new(unmet).into()),
        }
    }

    /// Makes the `wanted` days, and stops early at one whose tier cannot be met.
    pub(crate) fn fill(&self, wanted: &Wanted) -> Result<(Filled, Option<Unmet>)> {
        let maker = Maker::new(self)?;
        let dates: Vec<Date> = wanted.boards.union(&wanted.trays).copied().collect();
        self.mill.observer.begin("Making days", dates.len());
        if !wanted.trays.is_empty() {
            self.mill.engine.strategy(JokerRule::Standard);
        }

        let (mut filled, mut unmet) = (Filled::default(), None);
        let mut batches = dates.chunks(BATCH);
        let mut searched = batches.next().map(|dates| maker.search(dates, wanted));
        while let Some(batch) = searched.take().filter(|_| unmet.is_none()) {
            // The other threads search the next batch while this one is accepted.
            unmet = rayon::in_place_scope(|scope| {
                scope.spawn(|_| searched = batches.next().map(|dates| maker.search(dates, wanted)));
                self.store.write(|_| self.accept(&maker, batch?, &mut filled))
            })?;
        }
        Ok((Filled { through: self.last_day()?, ..filled }, unmet))
    }

    /// Stores a batch, as far as any day whose tier cannot be met.
    fn accept(
        &self,
        maker: &Maker<'_>,
        batch: Batch,
        filled: &mut Filled,
    ) -> Result<Option<Unmet>> {
        for (date, attempts, tray) in batch {
            if let Some(attempts) = attempts {
                match maker.choose(self, date, attempts)? {
                    Ok(record) => self.store.add_board(date, &record)?,
                    Err(unmet) => return Ok(Some(unmet)),
                }
                filled.boards += 1;
            }
            if let Some(tray) = tray {
                self.store.add_tray(date, &tray)?;
                filled.trays += 1;
            }
        }
        Ok(None)
    }
}
