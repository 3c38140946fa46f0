//! Which days the calendar has, and which of them are released.

use std::collections::BTreeSet;

use pipmill_rules::{DailyGame, Date};
use serde::Serialize;

use super::Calendar;
use crate::{Error, Result};

/// How far ahead the calendar is kept.
const DAYS_AHEAD: i64 = 365;
/// Days are released this far ahead: one day for zones ahead of UTC, one for a job that runs late
/// in the day, and one for a missed night.
pub(crate) const RELEASE_AHEAD: i64 = 3;
/// A day this long ago is over in every time zone, and its solutions can go out.
pub(crate) const SOLUTIONS_BEHIND: i64 = 2;

/// Whether players can have a day yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DayState {
    /// It may still be edited.
    Draft,
    /// An export has written it.
    Released,
}

/// The days that need a board, and those that need a tray.
#[derive(Default)]
pub(crate) struct Wanted {
    pub(crate) boards: BTreeSet<Date>,
    pub(crate) trays: BTreeSet<Date>,
}

pub(crate) fn missing(what: &'static str, date: Date) -> Error {
    Error::NoSuchDay { what, date, why: ": run `pipmill generate`".to_owned() }
}

impl Calendar {
    /// The first day held: the launch, unless earlier days were lost before an adoption.
    pub(crate) fn first_day(&self) -> Result<Date> {
        Ok(self.header()?.first_day())
    }

    /// The last day that has a board or a tray.
    pub(crate) fn last_day(&self) -> Result<Option<Date>> {
        Ok(self.store.last_day()?)
    }

    /// The last day released. Days are released in order, so all before it are released too.
    pub(crate) fn released_through(&self) -> Result<Option<Date>> {
        Ok(self.store.released_through()?)
    }

    /// The first day that is not yet released.
    pub(crate) fn first_draft(&self) -> Result<Date> {
        self.released_through()?.map_or_else(|| self.first_day(), |last| Ok(last + 1))
    }

    /// The last day that the calendar should hold today.
    pub(crate) fn horizon(&self) -> Result<Date> {
        Ok(self.mill.today.max(self.header()?.launch) + DAYS_AHEAD)
    }

    pub(crate) fn state(&self, date: Date) -> Result<DayState> {
        Ok(if Some(date) <= self.released_through()? {
            DayState::Released
        } else {
            DayState::Draft
        })
    }

    pub(crate) fn is_released(&self, date: Date) -> Result<bool> {
        Ok(self.state(date)? == DayState::Released)
    }

    /// Whether an editor has locked the day or chosen its board.
    pub(crate) fn is_curated(&self, date: Date) -> Result<bool> {
        let edited = self.board(date)?.is_some_and(|record| record.origin.is_edited());
        Ok(edited || self.marks(date)?.locked)
    }

    /// Refuses a date outside the calendar.
    pub(crate) fn check_day(&self, date: Date) -> Result<()> {
        let first = self.first_day()?;
        match self.last_day()?.filter(|&last| last >= first) {
            Some(last) if (first..=last).contains(&date) => Ok(()),
            Some(last) => Err(Error::NoSuchDay {
                what: "day",
                date,
                why: format!(": it runs from {first} to {last}"),
            }),
            None => Err(missing("day", date)),
        }
    }

    /// The drafts up to `through` that the calendar lacks.
    pub(crate) fn lacking(&self, through: Date) -> Result<Wanted> {
        let from = self.first_draft()?;
        let missing = |game| -> Result<BTreeSet<Date>> {
            let held = self.dates(game, from, through)?;
            Ok(from.through(through).filter(|date| held.binary_search(date).is_err()).collect())
        };
        Ok(Wanted { boards: missing(DailyGame::Pipstep)?, trays: missing(DailyGame::Pipfold)? })
    }
}
