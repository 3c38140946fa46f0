//! Reading the history, and undoing its last change.

use pipmill_data::{Entry, EntryState, Snapshot};
use pipmill_rules::{DailyGame, Date};
use serde::Serialize;

use super::change::describe;
use super::judge::Placing;
use super::{Change, DayChange, Edit, Grounds, Refusal};
use crate::{Mill, Result};

/// One change to the calendar.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HistoryEntry {
    /// Its place in the history, from 1.
    pub id: u32,
    /// When it was made, in UTC.
    pub at: String,
    /// Who made it.
    pub who: String,
    /// What it was.
    pub action: String,
    /// Why.
    pub reason: Option<String>,
    /// Whether a later entry reverted it.
    pub undone: bool,
    /// Each thing that it changed, before and after.
    pub changes: Vec<DayChange>,
}

impl Mill {
    /// The latest `count` changes, newest first; only those to `date`, if it is given.
    pub fn history(&self, count: u32, date: Option<Date>) -> Result<Vec<HistoryEntry>> {
        let entry = |Entry { id, at, who, action, reason, state, before, after }| {
            let mut changes = describe(&before, &after);
            changes.retain(|change| date.is_none() || change.date == date);
            HistoryEntry {
                id,
                at,
                who,
                action,
                reason,
                undone: state == EntryState::Undone,
                changes,
            }
        };
        Ok(self.open()?.history(count, date)?.into_iter().map(entry).collect())
    }

    /// Reverts the last change that is still in force, unless players may already have it.
    pub fn undo(&self, grounds: &Grounds) -> Result<Change> {
        self.edit("undo".to_owned(), grounds, |edit| {
            let entry = edit.store.last_in_force()?.ok_or(Refusal::NothingToUndo)?;
            if let Some(why) = edit.withdraw(&entry)? {
                return Err(Refusal::CannotUndo { action: entry.action, why }.into());
            }
            let Snapshot { boards, launch, .. } = entry.before.clone();
            let boards: Placing =
                boards.into_iter().filter_map(|(date, record)| Some((date, record?))).collect();
            edit.apply(&Snapshot { boards: [].into(), ..entry.before })?;
            // Days made since may clash with the boards that come back.
            edit.judge_and_store(boards, true)?;
            if launch.is_some() {
                edit.close_gaps()?;
            }
            edit.store.mark_undone(entry.id)?;
            (edit.action, edit.state) = (format!("undo {}", entry.action), EntryState::Undo);
            Ok(())
        })
    }
}

impl Edit<'_> {
    /// Takes back any correction that `entry` made, or says why the entry must stand.
    fn withdraw(&self, entry: &Entry) -> Result<Option<String>> {
        let Entry { before, after, state, .. } = entry;
        if *state == EntryState::Final {
            return Ok(Some("it is final".to_owned()));
        }
        if after.launch.is_some() && self.released_through.is_some() {
            return Ok(Some("days have been released since".to_owned()));
        }
        if before.boards.values().any(Option::is_none) || before.trays.values().any(Option::is_none)
        {
            return Ok(Some("what it replaced was damaged".to_owned()));
        }

        let boards = after
            .boards
            .iter()
            .map(|(&date, is)| (date, DailyGame::Pipstep, is.as_ref().map(|is| is.revision)));
        let trays = after
            .trays
            .iter()
            .map(|(&date, is)| (date, DailyGame::Pipfold, is.as_ref().map(|is| is.revision)));
        // A corrected title stands or falls with its day's new revision.
        let marks = after
            .marks
            .keys()
            .filter(|date| !after.boards.contains_key(date))
            .map(|&date| (date, DailyGame::Pipstep, None));
        for (date, game, revision) in
            boards.chain(trays).chain(marks).filter(|&(date, ..)| self.is_released(date))
        {
            if !revision.map_or(Ok(false), |revision| self.store.withdraw(date, game, revision))? {
                return Ok(Some(format!("{date} has been released since")));
            }
        }
        Ok(None)
    }
}
