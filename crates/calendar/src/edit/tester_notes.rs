//! What testers say of days. They can only add to it, so no tester changes anyone's words.

use pipmill_data::{Marks, TesterNote};
use pipmill_rules::Date;

use super::transaction::Transaction;
use crate::{Calendar, Error, Refusal, Result, Words, tidy};

/// The most that one day takes.
const MOST_NOTES: usize = 50;

impl Calendar {
    /// The testers' notes that no editor has marked as read, by day.
    pub fn unread_tester_notes(&self) -> Result<Vec<(Date, TesterNote)>> {
        let mut unread = Vec::new();
        for date in self.store.days_with_tester_notes()? {
            let notes = self.marks(date)?.tester_notes.into_iter();
            unread.extend(notes.filter(|note| !note.read).map(|note| (date, note)));
        }
        Ok(unread)
    }
}

impl Transaction<'_> {
    /// Adds a note to any day, locked or not. Of the entries after `seen`, only one that changed the
    /// day's board stands in its way, since the tester then played another.
    pub fn leave_tester_note(&mut self, date: Date, text: &str, seen: Option<u32>) -> Result<()> {
        self.check_day(date)?;
        let text = tidy(Words::TesterNote, text)?;
        let text = text.ok_or_else(|| Error::Input("the note is empty".to_owned()))?;
        if self.unseen_entries(seen)?.iter().any(|later| later.after.boards.contains_key(&date)) {
            return Err(Refusal::Stale(format!("the board of {date}")).into());
        }
        let (mut marks, board) = (self.marks(date)?, self.board_on(date)?.puzzle.board);
        if marks.tester_notes.len() >= MOST_NOTES {
            let why = format!("{date} has {MOST_NOTES} notes from testers, which is all it takes");
            return Err(Error::Input(why));
        }
        let (by, at) = (self.mill.who.clone(), self.at.clone());
        marks.tester_notes.push(TesterNote { by, at, board, text, read: false });
        self.mark(date, marks)
    }

    /// Marks all of a day's testers' notes as read.
    pub fn read_tester_notes(&mut self, date: Date) -> Result<()> {
        let marks = self.marks(date)?;
        let read = marks.tester_notes.iter().map(|note| TesterNote { read: true, ..note.clone() });
        self.mark(date, Marks { tester_notes: read.collect(), ..marks })
    }
}
