//! Undoing a change, and bringing it back.

use pipmill_data::{Entry, EntryState, Marks, Snapshot};

use super::transaction::Transaction;
use super::undoable::{but_the_notes, cite, differing};
use crate::days::judge::Placing;
use crate::releases::rows::revisions_in;
use crate::{Depth, Error, Finding, Prover, Refusal, Result, in_parallel};

const DAMAGED: &str = "what it replaced was damaged";
const TRY_EARLIER: &str = ". An earlier one may be, by its number in `pipmill calendar history`";

fn cannot_take_back(entry: &Entry, why: &str) -> Refusal {
    Refusal::CannotUndo(format!("{} cannot be taken back: {why}", cite(entry)))
}

impl Transaction<'_> {
    /// Reverts the `chosen` entry, or else the last that is in force.
    pub fn undo(&mut self, chosen: Option<u32>) -> Result<()> {
        let entry = match chosen {
            Some(id) => self.store.entry(id)?.ok_or(Refusal::NoSuchEntry(id))?,
            None => self.store.last_in_force()?.ok_or(Refusal::NothingToUndo)?,
        };
        let last = format!("the last change ({}, by {}) cannot be undone", entry.action, entry.who);
        let refusal = |why: String| match (chosen, entry.state) {
            (Some(_), _) => cannot_take_back(&entry, &why),
            (None, EntryState::Final) => Refusal::CannotUndo(format!("{last}: {why}")),
            (None, _) => Refusal::CannotUndo(format!("{last}: {why}{TRY_EARLIER}")),
        };
        let obstacle = match entry.state {
            EntryState::Undone => Some("it is undone already".to_owned()),
            EntryState::Undo => Some("an undo is taken back by `pipmill calendar redo`".to_owned()),
            _ => self.obstacles_after(entry.id.saturating_sub(1))?.remove(&entry.id).flatten(),
        };
        obstacle.map_or(Ok(()), |why| Err(refusal(why)))?;

        let imported = self.store.remove_past(entry.id)?;
        self.notices.push(format!("this reverts {}", cite(&entry)));
        self.notices.extend(
            (imported > 0).then(|| format!("past boards taken out of the history: {imported}")),
        );
        let mut is_withdrawn = false;
        for (date, game, revision) in revisions_in(&differing(&entry.after, &entry.before)) {
            is_withdrawn |= self.store.withdraw(date, game, revision)?;
        }
        self.revert(&entry, refusal)?;
        // What was deleted just now is in no snapshot, and so cannot come back.
        self.reverts = (imported == 0 && !is_withdrawn).then_some(entry.id);
        (self.action, self.takes_the_last) = (format!("undo {}", entry.action), chosen.is_none());
        Ok(())
    }

    /// Takes back the last undo, unless another change has been made since.
    pub fn redo(&mut self) -> Result<()> {
        let undo = self.store.last_undo()?.ok_or(Refusal::NothingToRedo)?;
        let refusal = |why: String| cannot_take_back(&undo, &why);
        let entry = undo.reverts.map(|id| self.store.entry(id)).transpose()?.flatten();
        let entry = entry.ok_or_else(|| refusal("that change must be made afresh".to_owned()))?;
        self.released_since(&undo)?.map_or(Ok(()), |why| Err(refusal(why)))?;
        self.revert(&undo, refusal)?;
        self.store.mark_redone(entry.id)?;
        self.notices.push(format!("this brings back {}", cite(&entry)));
        (self.action, self.takes_the_last) = (format!("redo {}", entry.action), true);
        Ok(())
    }

    /// Puts back what `entry` changed, and nothing else.
    fn revert(&mut self, entry: &Entry, refusal: impl Fn(String) -> Refusal) -> Result<()> {
        let mut parts = differing(&entry.before, &entry.after);
        if !self.is_sound(&parts)? {
            return Err(refusal(DAMAGED.to_owned()).into());
        }
        for (date, was) in &mut parts.marks {
            let (left, now) = (entry.after.marks.get(date).unwrap_or(was), self.marks(*date)?);
            let note = if was.note == left.note { &now.note } else { &was.note }.clone();
            let is_untouched = was.tester_notes == left.tester_notes;
            let tester_notes = if is_untouched { &now } else { &*was }.tester_notes.clone();
            let rest = if but_the_notes(was) == but_the_notes(left) { now } else { was.clone() };
            *was = Marks { note, tester_notes, ..rest };
        }
        let boards = std::mem::take(&mut parts.boards).into_iter();
        let boards: Placing = boards.filter_map(|(date, record)| Some((date, record?))).collect();
        self.apply(&parts)?;
        for (was, is) in &entry.bank {
            was.iter().chain(is).take(1).try_for_each(|it| self.put_banked(it.id, was.as_ref()))?;
        }
        for (&name, rows) in &parts.collections {
            self.check_still_free(name, rows).map_err(|error| match error {
                Error::Refused(why) => refusal(why.to_string()).into(),
                other => other,
            })?;
        }
        // Days made since may clash with the boards that come back.
        self.judge_and_store(boards, true).map_err(|error| match error {
            Error::Disproved { .. } => refusal(DAMAGED.to_owned()).into(),
            other => other,
        })?;
        if parts.launch.is_some() {
            self.check_past_is_past()?;
            self.close_gaps()?;
        }
        self.state = EntryState::Undo;
        Ok(self.store.mark_undone(entry.id)?)
    }

    /// Whether every row in `parts` is there and true. A row that came back would get a fresh seal,
    /// and nothing would doubt it until it was due.
    fn is_sound(&self, parts: &Snapshot) -> Result<bool> {
        let prover = Prover::new(self)?;
        for (date, game, revision) in revisions_in(parts) {
            if self.revision_finding(date, game, revision)?.is_some() {
                return Ok(false);
            }
        }
        let holds = |findings: Vec<Finding>| !findings.iter().any(Finding::is_error);
        // Boards are proved when they are judged.
        let boards = parts.boards.values().all(Option::is_some);
        let trays = in_parallel(&parts.trays, |(&date, row)| {
            row.as_ref().is_some_and(|row| holds(prover.tray(date, row, Depth::Releasing)))
        })
        .all(|holds| holds);
        Ok(boards && trays)
    }
}
