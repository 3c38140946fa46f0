//! Which days the calendar has, and which of them are released.

use std::collections::BTreeSet;

use pipmill_rules::{DailyGame, Date};
use schemars::JsonSchema;
use serde::Serialize;

use super::past::DayName;
use crate::{Calendar, Error, Result};

/// How far ahead the calendar is kept.
const DAYS_AHEAD: i64 = 365;
/// Days are released this far ahead: one day for zones ahead of UTC, one for a job that runs late
/// in the day, and one for a missed night.
pub const RELEASE_AHEAD: i64 = 3;
/// A day this long ago is over in every time zone, and its solutions can go out.
pub const SOLUTIONS_BEHIND: i64 = 2;

/// Whether players can have a day yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DayState {
    /// It may still be edited.
    Draft,
    /// An export has written it.
    Released,
}

/// The days that need a board, and those that need a tray.
#[derive(Clone, Default)]
pub(crate) struct Wanted {
    pub(crate) boards: BTreeSet<Date>,
    pub(crate) trays: BTreeSet<Date>,
}

impl Wanted {
    pub(crate) const fn of(&mut self, game: DailyGame) -> &mut BTreeSet<Date> {
        match game {
            DailyGame::Pipstep => &mut self.boards,
            DailyGame::Pipfold => &mut self.trays,
        }
    }

    pub(crate) fn has(&self, game: DailyGame, date: Date) -> bool {
        if game == DailyGame::Pipstep { &self.boards } else { &self.trays }.contains(&date)
    }

    /// The days that need either, in order.
    pub(crate) fn days(&self) -> impl Iterator<Item = Date> {
        self.boards.union(&self.trays).copied()
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(Date) -> bool) {
        self.boards.retain(|&date| keep(date));
        self.trays.retain(|&date| keep(date));
    }
}

/// Whether `date` is over in every time zone.
pub fn is_over(date: Date, today: Date) -> bool {
    today - date >= SOLUTIONS_BEHIND
}

impl Calendar {
    /// The first day held: the launch, unless earlier days were lost before an adoption.
    pub fn first_day(&self) -> Result<Date> {
        self.first_held(self.header()?.held_from)
    }

    /// Where the unbroken run of released days that reaches `known` begins. The releases decide
    /// this, and the header only says where to start looking.
    pub(crate) fn first_held(&self, known: Option<Date>) -> Result<Date> {
        let launch = self.header()?.launch;
        let Some(known) = known else { return Ok(launch) };
        let Some(last) = self.released_through()? else { return Ok(launch) };
        let corrected = self.store.corrections()?.into_iter();
        let corrected = corrected.map(|made| (made.date, made.game, made.revision)).collect();
        let mut first = known.min(last).max(launch);
        while first > launch && self.is_held(first - 1, &corrected)? {
            first = first - 1;
        }
        Ok(first)
    }

    /// The last day that has a board or a tray.
    pub fn last_day(&self) -> Result<Option<Date>> {
        Ok(self.store.last_day()?)
    }

    /// The last day released. Days are released in order, so all before it are released too.
    pub fn released_through(&self) -> Result<Option<Date>> {
        Ok(self.store.released_through()?)
    }

    /// The days up to `through` that are not yet released, whether they are made or not.
    pub fn drafts(&self, through: Date) -> Result<impl Iterator<Item = Date> + use<>> {
        // The last released day is skipped rather than added to, since 9999-12-31 has no next.
        let released = self.released_through()?;
        let from = released.map_or_else(|| self.first_day(), Ok)?;
        Ok(from.through(through).skip(released.is_some().into()))
    }

    /// The drafts on which `game` has a row.
    pub fn stored_drafts(&self, game: DailyGame) -> Result<Vec<Date>> {
        self.drafts(Date::MAX)?
            .next()
            .map_or(Ok(Vec::new()), |first| self.dates(game, first, Date::MAX))
    }

    /// The drafts that are due for release within so many `days`, and are not approved.
    pub fn unapproved(&self, days: u32) -> Result<Vec<Date>> {
        let (soon, mut unapproved) =
            (self.mill.today + RELEASE_AHEAD + i64::from(days), Vec::new());
        for date in self.stored_drafts(DailyGame::Pipstep)?.into_iter().take_while(|&it| it <= soon)
        {
            unapproved.extend((!self.marks(date)?.approved).then_some(date));
        }
        Ok(unapproved)
    }

    /// The last day whose solutions may be written: released, and over everywhere by today's date.
    /// Nothing stored has a say in this.
    pub(crate) fn solutions_due(&self) -> Result<Option<Date>> {
        let (launch, over) = (self.header()?.launch, self.mill.today - SOLUTIONS_BEHIND);
        Ok(self.released_through()?.min(Some(over)).filter(|&last| last >= launch))
    }

    /// The last day that the calendar should hold today.
    pub fn horizon(&self) -> Result<Date> {
        Ok(self.mill.today.max(self.header()?.launch) + DAYS_AHEAD)
    }

    /// Whether `date` is a draft or released.
    pub fn state(&self, date: Date) -> Result<DayState> {
        Ok(if Some(date) <= self.released_through()? {
            DayState::Released
        } else {
            DayState::Draft
        })
    }

    /// Whether players can have `date`.
    pub fn is_released(&self, date: Date) -> Result<bool> {
        Ok(self.state(date)? == DayState::Released)
    }

    /// Whether an editor has locked the day or chosen its board.
    pub(crate) fn is_curated(&self, date: Date) -> Result<bool> {
        let edited = self.board(date)?.is_some_and(|record| record.origin.is_edited());
        Ok(edited || self.marks(date)?.locked)
    }

    /// Refuses a date outside the calendar.
    pub fn check_day(&self, date: Date) -> Result<()> {
        let first = self.first_day()?;
        match self.last_day()?.filter(|&last| last >= first) {
            Some(last) if (first..=last).contains(&date) => Ok(()),
            _ if self.past_board(DayName::Date(date))?.is_some() => Err(Error::NoSuchDay {
                what: "day of its own",
                date,
                why: ": that is imported history, which has no tray and cannot be changed"
                    .to_owned(),
            }),
            Some(last) => {
                let is_amid_past =
                    date < first && !self.store.past_on(Date::MIN..=date)?.is_empty();
                let past =
                    if is_amid_past { ", and its imported history has a gap there" } else { "" };
                Err(Error::NoSuchDay {
                    what: "day",
                    date,
                    why: format!(": it runs from {first} to {last}{past}"),
                })
            }
            None => Err(Error::missing("day", date)),
        }
    }

    /// The drafts that are missing before the last day. They matter only as far as the horizon,
    /// and one rotted date can open a gap of centuries.
    pub(crate) fn gaps(&self) -> Result<Wanted> {
        self.lacking(self.last_day()?.unwrap_or(Date::MIN).min(self.horizon()?))
    }

    /// The drafts up to `through` that the calendar lacks.
    pub(crate) fn lacking(&self, through: Date) -> Result<Wanted> {
        let missing = |game| -> Result<BTreeSet<Date>> {
            let held = self.stored_drafts(game)?;
            Ok(self.drafts(through)?.filter(|date| held.binary_search(date).is_err()).collect())
        };
        Ok(Wanted { boards: missing(DailyGame::Pipstep)?, trays: missing(DailyGame::Pipfold)? })
    }
}
