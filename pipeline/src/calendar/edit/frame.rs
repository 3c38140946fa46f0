//! The frame of every edit: one transaction, and one entry in the history.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use pipmill_data::{Entry, EntryState, Marks, Snapshot};
use pipmill_rules::Date;
use pipmill_rules::pipstep::TwinKey;

use super::{Change, Refusal, Writer, describe};
use crate::calendar::{Calendar, Wanted};
use crate::files::words::{Words, tidy};
use crate::{Mill, Result, Unmet};

/// Why an edit is made, and what it may do.
#[derive(Clone, Debug, Default)]
pub struct Grounds {
    /// Kept in the history, and with any waiver.
    pub reason: Option<String>,
    /// Whether a board may breach its tier or a gate. It then needs a reason.
    pub force: bool,
    /// The latest history entry that the editor has seen. If given, the edit is refused where a
    /// later entry has changed the same days.
    pub seen: Option<u32>,
}

/// An edit in progress. Its changes go straight to the store, and a refusal rolls them back.
pub(crate) struct Edit<'a> {
    pub(super) writer: &'a Writer,
    pub(super) reason: Option<String>,
    pub(super) force: bool,
    /// What goes in the history.
    pub(super) action: String,
    pub(super) state: EntryState,
    pub(crate) notices: Vec<String>,
    /// The boards that the editor has turned down.
    pub(super) rejected: Vec<TwinKey>,
    /// Whether past boards were stored, which no snapshot shows.
    pub(super) has_imported: bool,
    /// Everything touched so far, as it was at first.
    before: Snapshot,
}

impl Deref for Edit<'_> {
    type Target = Calendar;

    fn deref(&self) -> &Calendar {
        self.writer
    }
}

/// Waits for the calendar, and makes one edit.
pub(crate) fn edit(
    mill: &Mill,
    action: String,
    grounds: &Grounds,
    make: impl FnOnce(&mut Edit<'_>) -> Result<()>,
) -> Result<Change> {
    Writer::open(mill)?.edit(action, grounds, make)
}

impl Writer {
    /// Makes an edit, all of it or none.
    pub(crate) fn edit(
        &self,
        action: String,
        grounds: &Grounds,
        make: impl FnOnce(&mut Edit<'_>) -> Result<()>,
    ) -> Result<Change> {
        let reason = tidy(Words::Reason, grounds.reason.as_deref().unwrap_or_default())?;
        if grounds.force && reason.is_none() {
            return Err(Refusal::NoReason("--force").into());
        }
        let mut edit = Edit {
            writer: self,
            reason,
            force: grounds.force,
            action,
            state: EntryState::Done,
            notices: Vec::new(),
            rejected: Vec::new(),
            has_imported: false,
            before: Snapshot::default(),
        };
        self.store.write(|_| {
            make(&mut edit)?;
            grounds.seen.map_or(Ok(()), |seen| edit.check_fresh(seen))?;
            edit.record()
        })
    }
}

impl Edit<'_> {
    /// The marks of a day that is in the calendar and not yet released.
    pub(crate) fn draft(&self, date: Date) -> Result<Marks> {
        self.check_day(date)?;
        if self.is_released(date)? {
            return Err(Refusal::Released(date).into());
        }
        self.marks(date)
    }

    /// The marks of a draft that is open to change.
    pub(crate) fn unlocked(&self, date: Date) -> Result<Marks> {
        let marks = self.draft(date)?;
        if marks.locked { Err(Refusal::Locked(date).into()) } else { Ok(marks) }
    }

    /// Makes the calendar hold `parts`.
    pub(super) fn apply(&mut self, parts: &Snapshot) -> Result<()> {
        fn keep_first<T>(first: &mut BTreeMap<Date, T>, was: BTreeMap<Date, T>) {
            for (date, part) in was {
                first.entry(date).or_insert(part);
            }
        }
        let was = self.store.snapshot(parts)?;
        let before = &mut self.before;
        keep_first(&mut before.boards, was.boards);
        keep_first(&mut before.trays, was.trays);
        keep_first(&mut before.marks, was.marks);
        (before.launch, before.schedule) =
            (before.launch.or(was.launch), before.schedule.or(was.schedule));
        Ok(self.store.apply(parts)?)
    }

    pub(crate) fn mark(&mut self, date: Date, marks: Marks) -> Result<()> {
        if marks == self.marks(date)? {
            return Ok(());
        }
        self.apply(&Snapshot { marks: [(date, marks)].into(), ..Snapshot::default() })
    }

    /// Clears the approval of a day whose board has changed.
    pub(super) fn unapprove(&mut self, date: Date) -> Result<()> {
        self.mark(date, Marks { approved: false, ..self.marks(date)? })
    }

    /// Throws the `wanted` boards and trays away, and has the generator make them afresh.
    pub(super) fn regenerate(&mut self, wanted: &Wanted) -> Result<()> {
        self.try_regenerate(wanted)?.map_or(Ok(()), |unmet| Err(unmet.into()))
    }

    /// The same, but it stops at a day whose tier cannot be met, and gives that.
    pub(super) fn try_regenerate(&mut self, wanted: &Wanted) -> Result<Option<Unmet>> {
        self.apply(&Snapshot {
            boards: wanted.boards.iter().map(|&date| (date, None)).collect(),
            trays: wanted.trays.iter().map(|&date| (date, None)).collect(),
            ..Snapshot::default()
        })?;
        wanted.boards.iter().try_for_each(|&date| self.unapprove(date))?;
        Ok(self.writer.make(wanted)?.1)
    }

    /// Refuses if an entry after `seen` changed what this edit changes.
    fn check_fresh(&self, seen: u32) -> Result<()> {
        let days = |parts: &Snapshot| -> BTreeSet<Date> {
            parts
                .boards
                .keys()
                .chain(parts.trays.keys())
                .chain(parts.marks.keys())
                .copied()
                .collect()
        };
        let stale_calendar = || Refusal::Stale("the calendar".to_owned());
        // The history is shorter than the editor saw it only after a restore.
        let unseen = self.store.latest_entry()?.checked_sub(seen).ok_or_else(stale_calendar)?;
        for later in self.store.history(unseen, None)? {
            if let Some(date) = days(&later.after).intersection(&days(&self.before)).next() {
                return Err(Refusal::Stale(date.to_string()).into());
            }
            // An undo takes whatever came last, so any entry that the editor has not seen matters.
            let whole = |parts: &Snapshot| parts.launch.is_some() || parts.schedule.is_some();
            if self.state == EntryState::Undo || whole(&later.after) || whole(&self.before) {
                return Err(stale_calendar().into());
            }
        }
        Ok(())
    }

    fn record(self) -> Result<Change> {
        let Self { writer, reason, action, state, notices, rejected, has_imported, before, .. } =
            self;
        let Calendar { store, mill, .. } = &**writer;
        let after = store.snapshot(&before)?;
        let changes = describe(&before, &after);
        if before == after && state == EntryState::Done && !has_imported {
            return Ok(Change { action, entry: None, changes, notices });
        }
        let entry = Entry {
            id: 0,
            at: String::new(),
            who: mill.who.clone(),
            action,
            reason,
            state,
            before,
            after,
        };
        let Entry { id, action, .. } = store.add_entry(&entry)?;
        for key in rejected {
            if store.twin(key)?.is_none() {
                store.reject(key, id)?;
            }
        }
        Ok(Change { action, entry: Some(id), changes, notices })
    }
}
