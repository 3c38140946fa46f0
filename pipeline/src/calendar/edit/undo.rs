//! Undoing the last change.

use pipmill_data::{Entry, EntryState, Snapshot};
use rayon::prelude::*;

use super::rows::revisions_in;
use super::{Edit, Refusal};
use crate::calendar::judge::Placing;
use crate::calendar::proofs::{Depth, Prover};
use crate::{Error, Finding, Result};

const DAMAGED: &str = "what it replaced was damaged";

impl Edit<'_> {
    pub(crate) fn undo(&mut self) -> Result<()> {
        let entry = self.store.last_in_force()?.ok_or(Refusal::NothingToUndo)?;
        if let Some(why) = self.withdraw(&entry)? {
            return Err(Refusal::CannotUndo { action: entry.action, why }.into());
        }
        let imported = self.store.remove_past(entry.id)?;
        self.notices.extend(
            (imported > 0).then(|| format!("past boards taken out of the history: {imported}")),
        );
        let Snapshot { boards, launch, .. } = entry.before.clone();
        let boards: Placing =
            boards.into_iter().filter_map(|(date, record)| Some((date, record?))).collect();
        self.apply(&Snapshot { boards: [].into(), ..entry.before })?;
        // Days made since may clash with the boards that come back.
        self.judge_and_store(boards, true).map_err(|error| match error {
            Error::Disproved { .. } => {
                Refusal::CannotUndo { action: entry.action.clone(), why: DAMAGED.to_owned() }.into()
            }
            other => other,
        })?;
        if launch.is_some() {
            self.close_gaps()?;
        }
        self.store.mark_undone(entry.id)?;
        (self.action, self.state) = (format!("undo {}", entry.action), EntryState::Undo);
        Ok(())
    }

    /// Takes back any correction that `entry` made, or says why the entry must stand.
    fn withdraw(&self, entry: &Entry) -> Result<Option<String>> {
        let Entry { before, after, state, .. } = entry;
        if *state == EntryState::Final {
            return Ok(Some("it is final".to_owned()));
        }
        if after.launch.is_some() && self.released_through()?.is_some() {
            return Ok(Some("days have been released since".to_owned()));
        }
        if !self.is_sound(before)? {
            return Ok(Some(DAMAGED.to_owned()));
        }

        // A corrected title stands or falls with its day's new revision.
        let marked = after
            .marks
            .keys()
            .filter(|date| !after.boards.contains_key(date) && !after.trays.contains_key(date));
        let changed =
            revisions_in(after).map(|(date, game, revision)| (date, Some((game, revision))));
        for (date, made) in changed.chain(marked.map(|&date| (date, None))) {
            if self.is_released(date)?
                && !made.map_or(Ok(false), |(game, revision)| {
                    self.store.withdraw(date, game, revision)
                })?
            {
                return Ok(Some(format!("{date} has been released since")));
            }
        }
        Ok(None)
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
        let trays = parts.trays.par_iter().all(|(&date, row)| {
            row.as_ref().is_some_and(|row| holds(prover.tray(date, row, Depth::Releasing)))
        });
        Ok(boards && trays)
    }
}
