//! What every edit runs in: one transaction, and one entry in the history.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use pipmill_data::{Banked, CollectionRows, EntryState, Marks, Snapshot};
use pipmill_rules::Date;
use pipmill_rules::pipstep::TwinKey;

use super::change::Change;
use crate::days::state::Wanted;
use crate::words::listed;
use crate::{Calendar, Refusal, Result, UnmetTier, Words, Writer, tidy};

/// Why an edit is made, and what it may do.
#[derive(Clone, Debug, Default)]
pub struct EditOptions {
    /// Kept in the history, and with any waiver.
    pub reason: Option<String>,
    /// Whether a board may breach its tier or a gate. It then needs a reason.
    pub force: bool,
    /// The latest history entry that the editor has seen. If given, the edit is refused where a
    /// later entry has changed the same days.
    pub seen: Option<u32>,
}

/// An edit in progress. Its changes go straight to the store, and a refusal rolls them back.
pub struct Transaction<'a> {
    pub(crate) writer: &'a Writer,
    /// When it began, in UTC.
    pub(crate) at: String,
    pub(crate) reason: Option<String>,
    pub(crate) force: bool,
    /// The reason for any waiver, where the edit's own is for players to read.
    pub(crate) waiver: Option<String>,
    /// The flags that would waive a breach, for a refusal to name.
    pub(crate) waiver_flags: &'static str,
    /// What goes in the history.
    pub(crate) action: String,
    pub(crate) state: EntryState,
    /// What the editor should know.
    pub notices: Vec<String>,
    /// The boards that the editor has turned down.
    pub(crate) rejected: Vec<TwinKey>,
    /// Whether it changed what no snapshot shows, such as the past boards.
    pub(crate) is_unshown: bool,
    /// Whether it takes whatever change came last, so that any which the editor has not seen matters.
    pub(crate) takes_the_last: bool,
    /// The entry that it reverts, if a redo could bring that back.
    pub(crate) reverts: Option<u32>,
    /// Everything touched so far, as it was at first.
    pub(crate) before: Snapshot,
    /// Each board of the bank that has been touched, as it was at first, by id.
    pub(crate) bank_before: BTreeMap<u32, Option<Banked>>,
}

impl Deref for Transaction<'_> {
    type Target = Calendar;

    fn deref(&self) -> &Calendar {
        self.writer
    }
}

impl Writer {
    /// Makes an edit, all of it or none.
    pub fn edit(
        &self,
        action: impl Into<String>,
        options: &EditOptions,
        make: impl FnOnce(&mut Transaction<'_>) -> Result<()>,
    ) -> Result<Change> {
        let reason = tidy(Words::Reason, options.reason.as_deref().unwrap_or_default())?;
        if options.force && reason.is_none() {
            return Err(Refusal::NoReason("--force").into());
        }
        let mut edit = Transaction {
            writer: self,
            at: self.store.now()?,
            reason,
            force: options.force,
            waiver: None,
            waiver_flags: "--force and --reason",
            action: action.into(),
            state: EntryState::Done,
            notices: Vec::new(),
            rejected: Vec::new(),
            is_unshown: false,
            takes_the_last: false,
            reverts: None,
            before: Snapshot::default(),
            bank_before: BTreeMap::new(),
        };
        self.store.write(|_| {
            let header = self.header()?;
            make(&mut edit)?;
            edit.clear_approvals(&header)?;
            edit.clear_bank_of_repeats()?;
            edit.check_fresh(options.seen)?;
            edit.record()
        })
    }
}

impl Transaction<'_> {
    /// The marks of a day that is in the calendar and not yet released.
    pub fn draft(&self, date: Date) -> Result<Marks> {
        self.check_day(date)?;
        if self.is_released(date)? {
            return Err(Refusal::Released(date).into());
        }
        self.marks(date)
    }

    /// The marks of a draft that is open to change.
    pub fn unlocked(&self, date: Date) -> Result<Marks> {
        let marks = self.draft(date)?;
        if marks.locked { Err(Refusal::Locked(date).into()) } else { Ok(marks) }
    }

    /// The marks of a day that may be given a note. Players never see one, so a released day may.
    pub fn open_to_notes(&self, date: Date) -> Result<Marks> {
        self.check_day(date)?;
        if self.is_released(date)? { self.marks(date) } else { self.unlocked(date) }
    }

    /// The drafts from `from` to `through`. Released days among them are passed over, and with
    /// `unlocked`, locked ones too. It is refused if that leaves none.
    pub fn drafts_among(&mut self, from: Date, through: Date, unlocked: bool) -> Result<Vec<Date>> {
        self.check_day(from)?;
        self.draft(through)?;
        if self.is_released(from)? {
            self.notices.push("the released days in that range were passed over".to_owned());
        }
        let (mut open, mut locked) = (Vec::new(), BTreeSet::new());
        for date in self.drafts(through)?.filter(|&date| date >= from) {
            if unlocked && self.marks(date)?.locked {
                locked.insert(date);
            } else {
                open.push(date);
            }
        }
        if open.is_empty() {
            return Err(Refusal::Locked(through).into());
        } else if !locked.is_empty() {
            self.notices
                .push(format!("these are locked, and were passed over: {}", listed(&locked)));
        }
        Ok(open)
    }

    /// Makes the calendar hold `parts`.
    pub(crate) fn apply(&mut self, parts: &Snapshot) -> Result<()> {
        fn keep_first<K: Ord, T>(first: &mut BTreeMap<K, T>, was: BTreeMap<K, T>) {
            for (key, part) in was {
                first.entry(key).or_insert(part);
            }
        }
        let was = self.store.snapshot(parts)?;
        let before = &mut self.before;
        keep_first(&mut before.boards, was.boards);
        keep_first(&mut before.trays, was.trays);
        keep_first(&mut before.marks, was.marks);
        for (name, CollectionRows { record, boards }) in was.collections {
            let first = before.collections.entry(name);
            keep_first(
                &mut first.or_insert(CollectionRows { record, ..Default::default() }).boards,
                boards,
            );
        }
        (before.launch, before.schedule) =
            (before.launch.or(was.launch), before.schedule.or(was.schedule));
        Ok(self.store.apply(parts)?)
    }

    /// Gives a day these marks. A new approval bears the editor's name.
    pub fn mark(&mut self, date: Date, marks: Marks) -> Result<()> {
        self.mark_for(None, date, marks)
    }

    /// Gives a day these marks. A new approval is claimed for the `approver`, if there is one.
    pub fn mark_for(&mut self, approver: Option<&str>, date: Date, mut marks: Marks) -> Result<()> {
        let was = self.marks(date)?;
        if marks.approved != was.approved {
            let is_claimed = approver.is_some() || !self.mill.is_signed_in;
            marks.approved_by =
                marks.approved.then(|| approver.unwrap_or(&self.mill.who).to_owned());
            marks.approval_claimed = marks.approved.then_some(is_claimed);
            marks.approved_at = marks.approved.then(|| self.at.clone());
        }
        if marks == was {
            return Ok(());
        }
        self.apply(&Snapshot { marks: [(date, marks)].into(), ..Snapshot::default() })
    }

    pub(crate) fn unapprove(&mut self, date: Date) -> Result<()> {
        self.mark(date, Marks { approved: false, ..self.marks(date)? })
    }

    /// Throws the `wanted` boards and trays away, and has the generator make them afresh.
    pub(crate) fn regenerate(&mut self, wanted: &Wanted) -> Result<()> {
        self.try_regenerate(wanted)?.map_or(Ok(()), |unmet| Err(unmet.into()))
    }

    /// Has the `wanted` days made afresh as far as any whose tier cannot be met, and gives that day.
    pub(crate) fn try_regenerate(&mut self, wanted: &Wanted) -> Result<Option<UnmetTier>> {
        self.apply(&Snapshot {
            boards: wanted.boards.iter().map(|&date| (date, None)).collect(),
            trays: wanted.trays.iter().map(|&date| (date, None)).collect(),
            ..Snapshot::default()
        })?;
        Ok(self.writer.make(wanted)?.1)
    }
}
