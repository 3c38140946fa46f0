//! The imported history: boards that players had before the launch, and what they rule out.

use std::collections::BTreeMap;
use std::fmt;

use pipmill_data::PastBoard;
use pipmill_rules::DailyGame::Pipstep;
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Conflict, WALL_PATTERN_DAYS, conflicts};
use pipmill_validator::pipstep::par;

use crate::{Calendar, Finding, Result, Severity, in_parallel};

/// A day as people name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DayName {
    /// By its date.
    Date(Date),
    /// By the number in a share line.
    Number(u32),
}

impl fmt::Display for DayName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Date(date) => date.fmt(f),
            Self::Number(number) => write!(f, "number {number}"),
        }
    }
}

/// What messages call a past board.
pub(crate) fn past_name(past: &PastBoard) -> String {
    match (past.date, past.number) {
        (Some(date), Some(number)) => format!("the past board of {date} (number {number})"),
        (Some(date), None) => format!("the past board of {date}"),
        (None, Some(number)) => format!("the past board number {number}"),
        (None, None) => format!("the past board {}", past.board),
    }
}

impl Calendar {
    /// The past board of this name. One that has no number goes by the calendar's count of days.
    pub fn past_board(&self, name: DayName) -> Result<Option<PastBoard>> {
        let on = |date| self.store.past_on(date..=date).map(|mut found| found.pop());
        Ok(match name {
            DayName::Date(date) => on(date)?,
            DayName::Number(number) => {
                let unnumbered =
                    on(self.counted_date(number)?)?.filter(|past| past.number.is_none());
                self.store.past_numbered(number.into()..=number.into())?.pop().or(unnumbered)
            }
        })
    }

    /// The first date of the imported history, if that has dates.
    pub fn first_past_date(&self) -> Result<Option<Date>> {
        Ok(self.store.first_past_date()?)
    }

    /// The date that `number` falls on, at one a day from the launch.
    pub fn counted_date(&self, number: u32) -> Result<Date> {
        let header = self.header()?;
        Ok(header.launch + (i64::from(number) - i64::from(header.first_number)))
    }

    /// The date of a day that is not imported history.
    pub fn own_date(&self, name: DayName) -> Result<Date> {
        match name {
            DayName::Date(date) => Ok(date),
            DayName::Number(number) => self.counted_date(number),
        }
    }

    /// The past boards within `days` of `date`. Those with no date are counted back from the launch.
    pub(crate) fn past_within(&self, days: i64, date: Date) -> Result<BTreeMap<Date, Board>> {
        let header = self.header()?;
        let number = i64::from(header.first_number) + (date - header.launch);
        let mut boards = BTreeMap::new();
        for past in self.store.past_numbered(number - days..=number + days)? {
            if let (None, Some(number)) = (past.date, past.number) {
                boards.insert(self.counted_date(number)?, past.board);
            }
        }
        let dated = self.store.past_on(date - days..=date + days)?.into_iter();
        boards.extend(dated.filter_map(|past| Some((past.date?, past.board))));
        Ok(boards)
    }

    /// What the history and the collections have against `board` on `date`. If players have already had
    /// it there, that cannot be helped, and these are warnings.
    pub(crate) fn past_findings(&self, date: Date, board: &Board) -> Result<Vec<Finding>> {
        // Nobody plays a draft that a later launch has left behind.
        if date < self.header()?.launch {
            return Ok(Vec::new());
        }
        let (key, collection) = (board.twin_key(), |name| format!("one in the collection {name}"));
        let past = self.store.past_twins(key)?.first().map(past_name);
        let twin = past.or(self.store.collections_with(key)?.pop().map(collection)).map(|twin| {
            let same = "the same puzzle turned, mirrored or renamed";
            Finding::error("twin", format!("the board is a twin of {twin}: {same}"))
        });
        let near = conflicts(date, board, self.past_within(WALL_PATTERN_DAYS, date)?).into_iter();
        let near =
            near.filter(|conflict| !matches!(conflict, Conflict::Twin(_))).map(Finding::from);
        let mut findings: Vec<_> =
            twin.into_iter().chain(near).map(|found| found.on(date, Pipstep)).collect();
        if !findings.is_empty()
            && self.is_released(date)?
            && self.board(date)?.is_some_and(|record| record.puzzle.board == *board)
        {
            findings.iter_mut().for_each(|finding| finding.severity = Severity::Warning);
        }
        Ok(findings)
    }

    /// What the history has against the board that is stored on `date`, under its waiver.
    pub fn stored_past_findings(&self, date: Date) -> Result<Vec<Finding>> {
        let Some(record) = self.board(date)? else { return Ok(Vec::new()) };
        let findings = self.past_findings(date, &record.puzzle.board)?.into_iter();
        Ok(findings.map(|finding| finding.under(record.waiver.as_ref())).collect())
    }

    /// Every day whose board the history could have anything against, in order.
    pub fn days_near_past(&self) -> Result<Vec<Date>> {
        let first = self.first_day()?;
        let mut days = self.dates(Pipstep, first, first + WALL_PATTERN_DAYS)?;
        days.extend(self.store.repeats_of_past(first + WALL_PATTERN_DAYS + 1)?);
        Ok(days)
    }

    /// Proves the past boards of the days that are `wanted` again. Gives how many they are, and
    /// what has rotted.
    pub fn prove_past(
        &self,
        wanted: impl Fn(Option<Date>) -> bool,
    ) -> Result<(usize, Vec<Finding>)> {
        let remedy = "`pipmill import` of its file mends it";
        let mut boards = self.store.past_boards()?;
        boards.retain(|past| wanted(past.date));
        let wrong =
            in_parallel(&boards, |past| (par(&past.board) != Some(past.par)).then_some(past))
                .flatten()
                .map(|past| {
                    let message = format!(
                        "{} is stored with par {}, which is not its par",
                        past_name(past),
                        past.par
                    );
                    Finding {
                        date: past.date,
                        ..Finding::error("wrong_fields", format!("{message}: {remedy}"))
                    }
                });
        let mut findings: Vec<Finding> = wrong.collect();
        findings.extend(self.store.rotted_past()?.iter().map(|id| {
            Finding::error("malformed", format!("row {id} of past_boards cannot be read: {remedy}"))
        }));
        Ok((boards.len(), findings.into_iter().map(|finding| finding.about(Pipstep)).collect()))
    }
}
