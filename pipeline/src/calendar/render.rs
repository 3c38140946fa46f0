//! The stored calendar as the documents that players get.

use pipmill_data::{BoardRecord, Hashed, Release, TrayRecord};
use pipmill_publisher::documents::{Document, Heading, Index, PipfoldDay, PipstepDay};
use pipmill_rules::{DailyGame, Date};
use serde_json::Value;

use super::Calendar;
use crate::{Error, Result};

impl Calendar {
    /// The index of the released days, from `earliest` on.
    pub(crate) fn released_index(&self, earliest: Date) -> Result<Index> {
        let (header, last) = (self.header()?, self.released_through()?);
        Ok(Index {
            first: last.map(|last| earliest.min(last).max(header.first_day())),
            calendar: header.id,
            launch: header.launch,
            first_number: header.first_number,
            last,
            solutions_through: header.solutions_through,
            preview: false,
        })
    }

    /// The index of every day, drafts too.
    pub(crate) fn preview_index(&self) -> Result<Index> {
        let first = self.first_day()?;
        let last = self.last_day()?.filter(|&last| last >= first);
        let released = self.released_index(Date::MIN)?;
        Ok(Index {
            first: last.and(Some(first)),
            last,
            solutions_through: last,
            preview: true,
            ..released
        })
    }

    pub(crate) fn heading(&self, date: Date, revision: u32) -> Result<Heading> {
        let unnumbered = || Error::NoSuchDay {
            what: "number",
            date,
            why: ": it is before the launch".to_owned(),
        };
        let number = self.header()?.number(date).ok_or_else(unnumbered)?;
        Ok(Heading { date, number, revision, title: self.marks(date)?.title })
    }

    pub(crate) fn board_release(&self, date: Date, record: &BoardRecord) -> Result<Release> {
        let files = PipstepDay::with_solution(self.heading(date, record.revision)?, &record.puzzle);
        Ok(release(date, DailyGame::Pipstep, record.revision, &files))
    }

    pub(crate) fn tray_release(&self, date: Date, record: &TrayRecord) -> Result<Release> {
        let files = PipfoldDay::with_solution(self.heading(date, record.revision)?, &record.solved);
        Ok(release(date, DailyGame::Pipfold, record.revision, &files))
    }
}

fn release(
    date: Date,
    game: DailyGame,
    revision: u32,
    files: &(impl Document, impl Document),
) -> Release {
    let (day, solution) = (Hashed::new(files.0.to_json()), Hashed::new(files.1.to_json()));
    Release { date, game, revision, released_on: None, day, solution }
}

/// The fields of `one` that `other` lacks or has another value for. A field that only `other` has
/// is no difference, since later versions may add fields.
pub(crate) fn differences<'a>(one: &'a Value, other: &Value) -> Vec<&'a str> {
    let fields = one.as_object().into_iter().flatten();
    fields
        .filter(|&(name, value)| other.get(name) != Some(value))
        .map(|(name, _)| name.as_str())
        .collect()
}
