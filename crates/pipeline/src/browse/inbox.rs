//! What needs an editor now.

use pipmill_calendar::{Calendar, Mill, RELEASE_AHEAD, Result};
use pipmill_data::TesterNote;
use pipmill_rules::Date;
use schemars::JsonSchema;
use serde::Serialize;

use crate::delivery::{Delivery, fresh_corrections};
use crate::status::last_night::LastNight;
use crate::status::run::APPROVAL_NOTICE;

/// What needs an editor now. It comes from this machine alone, and proves nothing, so it is quick.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Inbox {
    /// The latest history entry that it reflects.
    pub seen: u32,
    /// The drafts that are due for release within a week, and that nobody has approved.
    pub unapproved: Vec<Date>,
    /// The night that would release the first of them.
    pub due_on: Option<Date>,
    /// Whether a night stops at a day that is not approved.
    pub requires_approval: bool,
    /// The testers' notes that nobody has marked as read.
    pub notes: Vec<DatedNote>,
    /// The corrections that wait, or that were published lately.
    pub corrections: Vec<Delivery>,
    /// What went wrong last night.
    pub trouble: Vec<String>,
}

/// A tester's note, and its day.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DatedNote {
    /// The day.
    pub date: Date,
    /// The note.
    #[serde(flatten)]
    pub note: TesterNote,
}

/// What needs an editor now.
pub fn inbox(mill: &Mill) -> Result<Inbox> {
    Calendar::open(mill)?.read(|calendar| {
        let unapproved = calendar.unapproved(APPROVAL_NOTICE)?;
        let notes = calendar.unread_tester_notes()?.into_iter();
        Ok(Inbox {
            seen: calendar.latest_entry()?,
            due_on: unapproved.first().map(|&first| (first - RELEASE_AHEAD).max(mill.today)),
            unapproved,
            requires_approval: calendar.requires_approval()?,
            notes: notes.map(|(date, note)| DatedNote { date, note }).collect(),
            corrections: fresh_corrections(calendar)?,
            trouble: LastNight::read(calendar)?.problems,
        })
    })
}
