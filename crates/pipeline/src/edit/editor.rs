//! Opening the calendar for an edit, and the edits that do work before or after their transaction.

use pipmill_calendar::{
    Calendar, Change, EditOptions, Error, Fix, Mill, Result, Transaction, Writer, unmet_tiers,
};
use pipmill_rules::{CollectionPlan, Date, Schedule};

/// What an edit of a range does with the locked days in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Locked {
    Include,
    PassOver,
}

pub(crate) struct Editor<'a> {
    pub(crate) mill: &'a Mill,
    pub(crate) options: &'a EditOptions,
}

impl Editor<'_> {
    /// Waits for the calendar, and makes one edit, which the history knows as `action`.
    pub(crate) fn edit(
        &self,
        action: impl Into<String>,
        make: impl FnOnce(&mut Transaction<'_>) -> Result<()>,
    ) -> Result<Change> {
        Writer::open(self.mill)?.edit(action, self.options, make)
    }

    /// One edit that does `change` to each draft between two days, which may come in either order.
    pub(crate) fn each_draft(
        &self,
        verb: &str,
        one: Date,
        other: Option<Date>,
        locked: Locked,
        change: impl Fn(&mut Transaction<'_>, Date) -> Result<()>,
    ) -> Result<Change> {
        let other = other.unwrap_or(one);
        let (from, through) = (one.min(other), one.max(other));
        let days = if from == through { from.to_string() } else { format!("{from} to {through}") };
        self.edit(format!("{verb} {days}"), |edit| {
            let drafts = edit.drafts_among(from, through, locked == Locked::PassOver)?;
            drafts.into_iter().try_for_each(|date| change(edit, date))
        })
    }

    pub(crate) fn correct(&self, date: Date, fix: &Fix) -> Result<Change> {
        let mut change = Writer::open(self.mill)?.correct(date, fix, self.options)?;
        let next = "the next night publishes it, and `pipmill calendar publish` does so at once";
        change.notices.extend(change.entry.map(|_| next.to_owned()));
        Ok(change)
    }

    pub(crate) fn set_schedule(&self, schedule: &Schedule) -> Result<Change> {
        Calendar::open(self.mill)?;
        // The tiers are tried before the lock is taken, so that no night waits for that.
        let problems = unmet_tiers(self.mill, schedule);
        let mut change =
            self.edit("schedule set", |edit| edit.set_schedule(schedule, &problems))?;
        change.notices.extend(problems.iter().map(|problem| format!("warning: {problem}")));
        Ok(change)
    }

    /// Makes the collection that `text` describes. Messages call that text `source`.
    pub(crate) fn make_collection(&self, source: &str, text: &str) -> Result<Change> {
        let writer = Writer::open(self.mill)?;
        let invalid = |why| Error::Input(format!("{source} is not a valid collection: {why}"));
        let plan = CollectionPlan::read(text, &writer.schedule()?.1).map_err(invalid)?;
        let action = format!("collection make {}", plan.name);
        writer.edit(action, self.options, |edit| edit.make_collection(&plan))
    }

    pub(crate) fn remake(&self, from: Option<Date>, through: Option<Date>) -> Result<Change> {
        let writer = Writer::open(self.mill)?;
        let days = from.unwrap_or(Date::MIN)..=through.unwrap_or(Date::MAX);
        let unmet = match writer.edit("remake", self.options, |edit| edit.remake(&days)) {
            Err(Error::UnmetTier(unmet)) => unmet,
            other => return other,
        };
        // A tier that cannot be met must not keep a damaged draft from being mended.
        let mut mended = writer.edit("remake", self.options, |edit| edit.mend(&days))?;
        mended.notices.push(format!("only damage was mended, since {unmet}"));
        if mended.entry.is_some() { Ok(mended) } else { Err(unmet.into()) }
    }
}
