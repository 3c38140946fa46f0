//! Locks, approvals, titles and notes.

use std::ops::RangeInclusive;

use pipmill_data::Marks;
use pipmill_rules::Date;

use super::edit_days;
use crate::calendar::edit::edit;
use crate::files::words::{Words, tidy};
use crate::{Change, Grounds, Mill, Result};

type Days = RangeInclusive<Date>;

pub(crate) fn lock(mill: &Mill, days: Days, locked: bool, grounds: &Grounds) -> Result<Change> {
    edit_days(mill, if locked { "lock" } else { "unlock" }, days, false, grounds, |edit, date| {
        edit.mark(date, Marks { locked, ..edit.marks(date)? })
    })
}

pub(crate) fn approve(
    mill: &Mill,
    days: Days,
    approved: bool,
    grounds: &Grounds,
) -> Result<Change> {
    let verb = if approved { "approve" } else { "unapprove" };
    edit_days(mill, verb, days, false, grounds, |edit, date| {
        let earlier = edit.marks(date)?.approved_by;
        if let Some(who) = earlier.filter(|who| approved && *who != mill.who) {
            edit.notices.push(format!("{date} is approved already, by {who}"));
        }
        edit.mark(date, Marks { approved, ..edit.marks(date)? })
    })
}

pub(crate) fn title(mill: &Mill, days: Days, text: &str, grounds: &Grounds) -> Result<Change> {
    let title = tidy(Words::Title, text)?;
    edit_days(mill, "title", days, true, grounds, |edit, date| {
        edit.mark(date, Marks { title: title.clone(), ..edit.marks(date)? })
    })
}

pub(crate) fn note(mill: &Mill, date: Date, text: &str, grounds: &Grounds) -> Result<Change> {
    let note = tidy(Words::Note, text)?;
    edit(mill, format!("note {date}"), grounds, |edit| {
        edit.mark(date, Marks { note, ..edit.open_to_notes(date)? })
    })
}
