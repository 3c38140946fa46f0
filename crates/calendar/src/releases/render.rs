//! The stored calendar as the documents that players get.

use pipmill_data::{BoardRecord, Hashed, Release, TrayRecord};
use pipmill_publisher::documents::{
    Document, Heading, Index, PipfoldDay, PipstepDay, PipstepSolution, SolutionFields,
};
use pipmill_rules::{DailyGame, Date};
use pipmill_solver::pipstep::explain;
use serde_json::{Map, Value};

use crate::{Calendar, Error, Result};

impl Calendar {
    /// The index of the released days, from `earliest` on.
    pub fn released_index(&self, earliest: Date) -> Result<Index> {
        let (header, first, last) = (self.header()?, self.first_day()?, self.released_through()?);
        Ok(Index {
            first: last.map(|last| earliest.min(last).max(first)),
            calendar: header.id,
            launch: header.launch,
            first_number: header.first_number,
            last,
            solutions_through: self.solutions_due()?,
            preview: false,
        })
    }

    /// The index of every day, drafts too.
    pub fn preview_index(&self) -> Result<Index> {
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

    fn heading(&self, date: Date, revision: u32) -> Result<Heading> {
        let unnumbered = || Error::NoSuchDay {
            what: "number",
            date,
            why: ": it is before the launch".to_owned(),
        };
        let number = self.header()?.number(date).ok_or_else(unnumbered)?;
        Ok(Heading { date, number, revision, title: self.marks(date)?.title })
    }

    /// What a day's row gives, unless the row is missing, cannot be read or has no number.
    pub(crate) fn rendered(&self, date: Date, game: DailyGame) -> Result<Option<Release>> {
        if self.header()?.number(date).is_none() {
            return Ok(None);
        }
        match game {
            DailyGame::Pipstep => self.board(date)?.map(|row| self.board_release(date, &row)),
            DailyGame::Pipfold => self.tray(date)?.map(|row| self.tray_release(date, &row)),
        }
        .transpose()
    }

    /// The two files that `record` gives as the board of `date`.
    pub fn board_release(&self, date: Date, record: &BoardRecord) -> Result<Release> {
        let (heading, puzzle) = (self.heading(date, record.revision)?, &record.puzzle);
        let explanation = explain(self.mill.engine.cpu(), &puzzle.board);
        let files = PipstepDay::with_solution(heading, puzzle, explanation);
        Ok(release(date, DailyGame::Pipstep, record.revision, &files))
    }

    /// The two files that `record` gives as the tray of `date`.
    pub fn tray_release(&self, date: Date, record: &TrayRecord) -> Result<Release> {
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

/// A Pipstep solution as version 0.1.0 wrote it, without legs or words.
pub(crate) fn unexplained(solution: &str) -> Option<String> {
    let full = PipstepSolution::from_json(solution).ok()?;
    let solution =
        SolutionFields { idea: None, slack: None, legs: None, walkthrough: None, ..full.solution };
    Some(PipstepSolution { solution, ..full }.to_json())
}

/// The fields in which two versions of a document disagree. A field that only one of them has, at
/// any depth, is no disagreement, since versions add fields; but a title is left out to say that
/// there is none. Nor is the wording of a walk-through, which a later version may better.
pub fn differences(one: &str, other: &str) -> Vec<String> {
    fn agree(one: &Value, other: &Value) -> bool {
        match (one, other) {
            (Value::Object(one), Value::Object(other)) => {
                one.iter().all(|(name, one)| other.get(name).is_none_or(|other| agree(one, other)))
            }
            (Value::Array(one), Value::Array(other)) => {
                one.len() == other.len()
                    && one.iter().zip(other).all(|(one, other)| agree(one, other))
            }
            _ => one == other,
        }
    }
    let [one, other] = [one, other].map(|text| {
        let mut fields: Map<String, Value> = serde_json::from_str(text).unwrap_or_default();
        fields.entry("title").or_insert(Value::Null);
        fields.shift_remove("walkthrough");
        fields
    });
    let differs =
        |(name, one): &(String, Value)| other.get(name).is_some_and(|other| !agree(one, other));
    one.into_iter().filter(differs).map(|(name, _)| name).collect()
}
