//! Locks, approvals, titles and notes.

use pipmill_data::Marks;
use pipmill_rules::Date;

use crate::calendar::edit::edit;
use crate::files::words::{Words, tidy};
use crate::{Change, Grounds, Mill, Result};

pub(crate) fn lock(mill: &Mill, date: Date, locked: bool, grounds: &Grounds) -> Result<Change> {
    let verb = if locked { "lock" } else { "unlock" };
    edit(mill, format!("{verb} {date}"), grounds, |edit| {
        edit.mark(date, Marks { locked, ..edit.draft(date)? })
    })
}

pub(crate) fn approve(
    mill: &Mill,
    from: Date,
    through: Date,
    approved: bool,
    grounds: &Grounds,
) -> Result<Change> {
    let (from, through) = (from.min(through), from.max(through));
    let verb = if approved { "approve" } else { "unapprove" };
    let days = if from == through { from.to_string() } else { format!("{from} to {through}") };
    edit(mill, format!("{verb} {days}"), grounds, |edit| {
        edit.check_day(from)?;
        edit.draft(through)?;
        if edit.is_released(from)? {
            edit.notices.push("the released days in that range were passed over".to_owned());
        }
        edit.drafts(through)?
            .filter(|&date| date >= from)
            .try_for_each(|date| edit.mark(date, Marks { approved, ..edit.draft(date)? }))
    })
}

pub(crate) fn title(mill: &Mill, date: Date, text: &str, grounds: &Grounds) -> Result<Change> {
    let title = tidy(Words::Title, text)?;
    edit(mill, format!("title {date}"), grounds, |edit| {
        edit.mark(date, Marks { title, ..edit.unlocked(date)? })
    })
}

pub(crate) fn note(mill: &Mill, date: Date, text: &str, grounds: &Grounds) -> Result<Change> {
    let note = tidy(Words::Note, text)?;
    edit(mill, format!("note {date}"), grounds, |edit| {
        edit.mark(date, Marks { note, ..edit.unlocked(date)? })
    })
}
