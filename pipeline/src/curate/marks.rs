//! Locks, approvals, titles and notes.

use pipmill_data::Marks;
use pipmill_rules::Date;
use unicode_normalization::UnicodeNormalization;

use super::view::check_day;
use super::{Change, Grounds, Refusal};
use crate::{Mill, Result};

/// The kinds of text that an editor writes.
#[derive(Clone, Copy)]
pub(crate) enum Words {
    Title,
    Note,
    Reason,
}

/// `text` as it is stored: trimmed, composed, with plain line ends, and `None` if nothing is left.
pub(crate) fn tidy(words: Words, text: &str) -> Result<Option<String>, Refusal> {
    let (what, most) = match words {
        Words::Title => ("title", 200),
        Words::Note => ("note", 10_000),
        Words::Reason => ("reason", 2_000),
    };
    // Some editors save an accent apart from its letter, which must not count as a change.
    let text: String = text.nfc().filter(|&symbol| symbol != '\0').collect();
    let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
    match text.chars().count() {
        0 => Ok(None),
        length if length > most => Err(Refusal::TooLong { what, most, length }),
        _ => Ok(Some(text)),
    }
}

impl Mill {
    /// Locks a draft against every change, or unlocks it.
    pub fn lock(&self, date: Date, locked: bool, grounds: &Grounds) -> Result<Change> {
        let verb = if locked { "lock" } else { "unlock" };
        self.edit(format!("{verb} {date}"), grounds, |edit| {
            edit.mark(date, Marks { locked, ..edit.draft(date)? })
        })
    }

    /// Signs off the drafts from `from` to `through`, locked ones too, or takes that back.
    pub fn approve(
        &self,
        from: Date,
        through: Date,
        approved: bool,
        grounds: &Grounds,
    ) -> Result<Change> {
        let (from, through) = (from.min(through), from.max(through));
        let verb = if approved { "approve" } else { "unapprove" };
        let days = if from == through { from.to_string() } else { format!("{from} to {through}") };
        self.edit(format!("{verb} {days}"), grounds, |edit| {
            check_day(edit.store, from)?;
            edit.draft(through)?;
            if edit.is_released(from) {
                edit.notices.push("the released days in that range were passed over".to_owned());
            }
            let drafts: Vec<Date> =
                from.through(through).filter(|&date| !edit.is_released(date)).collect();
            drafts
                .into_iter()
                .try_for_each(|date| edit.mark(date, Marks { approved, ..edit.draft(date)? }))
        })
    }

    /// Gives a draft a title, which players will see. An empty one takes it away.
    pub fn title(&self, date: Date, text: &str, grounds: &Grounds) -> Result<Change> {
        let title = tidy(Words::Title, text)?;
        self.edit(format!("title {date}"), grounds, |edit| {
            edit.mark(date, Marks { title, ..edit.unlocked(date)? })
        })
    }

    /// Gives a draft a note, which is never exported. An empty one takes it away.
    pub fn note(&self, date: Date, text: &str, grounds: &Grounds) -> Result<Change> {
        let note = tidy(Words::Note, text)?;
        self.edit(format!("note {date}"), grounds, |edit| {
            edit.mark(date, Marks { note, ..edit.unlocked(date)? })
        })
    }
}
