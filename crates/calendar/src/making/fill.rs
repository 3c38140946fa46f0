//! Making the days that the calendar lacks.
//!
//! Days are searched in parallel and accepted in date order, each against the days stored before
//! it. So the calendar is the same with any number of threads, in one run or in many.

use pipmill_data::Marks;
use pipmill_rules::Date;
use pipmill_rules::pipfold::JokerRule;
use serde::Serialize;

use super::create::Created;
use super::maker::{Batch, Maker};
use super::unmet_tier::UnmetTier;
use crate::days::state::Wanted;
use crate::words::{listed, scheduled_title};
use crate::{EditOptions, Result, Writer};

/// The days in one transaction, and so the most that an interruption can lose.
const BATCH: usize = 42;

/// What filling the calendar made.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Filled {
    /// The calendar, if this run created it.
    pub created: Option<Created>,
    /// How many boards were made.
    pub boards: usize,
    /// How many trays were made.
    pub trays: usize,
    /// The calendar's last day.
    pub through: Option<Date>,
    /// What became of any curated board that was lost, and which days drew on the bank.
    pub notices: Vec<String>,
}

impl Filled {
    /// Counts in what was made next.
    pub fn add(&mut self, next: Self) {
        (self.boards, self.trays) = (self.boards + next.boards, self.trays + next.trays);
        self.through = next.through;
        self.notices.extend(next.notices);
    }
}

impl Writer {
    /// Makes the drafts that are missing up to `through`, and stops early at one whose tier cannot
    /// be met.
    pub fn fill(&self, through: Date) -> Result<(Filled, Option<UnmetTier>)> {
        self.fill_wanted(self.lacking(through)?)
    }

    /// Makes the drafts that are due by `through`. A day whose tier cannot be met falls back on the
    /// bank.
    pub fn fill_due(&self, through: Date) -> Result<(Filled, Option<UnmetTier>)> {
        let (mut filled, mut unmet) = self.fill(through)?;
        while let Some(date) = unmet.as_ref().map(|unmet| unmet.date)
            && let Some(notice) = self.rescue(date)?
        {
            filled.notices.push(notice);
            let more;
            (more, unmet) = self.fill(through)?;
            filled.add(more);
        }
        Ok((filled, unmet))
    }

    /// Fills the calendar to its horizon, and says why if it cannot. No night waits on a search
    /// that has already failed.
    pub fn fill_ahead(&self) -> Result<(Filled, Option<String>)> {
        let mut wanted = self.lacking(self.horizon()?)?;
        // A gap may be a row that has lost its date. That is for a remake, which someone watches.
        if !self.stray_drafts()?.is_empty() {
            let last = self.last_day()?;
            wanted.retain(|date| Some(date) > last);
        }
        let (source, schedule) = (self.source()?, self.header()?.schedule);
        let failed =
            self.store.unmet(source, schedule)?.filter(|(date, _)| wanted.boards.contains(date));
        wanted.retain(|date| failed.as_ref().is_none_or(|&(unmet, _)| date < unmet));

        let (filled, unmet) = self.fill_wanted(wanted)?;
        let Some(unmet) = unmet else { return Ok((filled, failed.map(|(_, why)| why))) };
        self.store.put_unmet(source, schedule, unmet.date, &unmet.to_string())?;
        Ok((filled, Some(unmet.to_string())))
    }

    fn fill_wanted(&self, mut wanted: Wanted) -> Result<(Filled, Option<UnmetTier>)> {
        let lost = self.lost_boards(&wanted)?;
        let (mut notices, mut replaced) = (Vec::new(), 0);
        if !lost.is_empty() {
            let action = format!("mend {}", listed(&lost));
            notices = self
                .edit(action, &EditOptions::default(), |edit| edit.replace_lost(lost.clone()))?
                .notices;
            for date in lost {
                replaced += usize::from(self.board(date)?.is_some() && wanted.boards.remove(&date));
            }
        }
        let (filled, unmet) = self.make(&wanted)?;
        Ok((Filled { boards: filled.boards + replaced, notices, ..filled }, unmet))
    }

    /// Has the generator make the `wanted` days, as far as any whose tier cannot be met.
    pub(crate) fn make(&self, wanted: &Wanted) -> Result<(Filled, Option<UnmetTier>)> {
        if wanted.boards.is_empty() && wanted.trays.is_empty() {
            return Ok((Filled { through: self.last_day()?, ..Filled::default() }, None));
        }
        let maker = Maker::new(self)?;
        let dates: Vec<Date> = wanted.days().collect();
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
    ) -> Result<Option<UnmetTier>> {
        for (date, attempts, tray) in batch {
            let is_new = attempts.is_some() && tray.is_some();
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
            if let Some(title) = scheduled_title(&maker.schedule, date).filter(|_| is_new) {
                self.give_first_title(date, title)?;
            }
        }
        Ok(None)
    }

    /// Titles a day that has just been made, unless it was there before and editors had their say.
    fn give_first_title(&self, date: Date, title: String) -> Result<()> {
        let is_curated = self.marks(date)? != Marks::default()
            || self.entries_on(date).iter().any(|entry| entry.after.marks.contains_key(&date));
        if !is_curated {
            self.store.put_marks(date, &Marks { title: Some(title), ..Marks::default() })?;
        }
        Ok(())
    }
}
