//! Undoing the last change.

use pipmill_data::{Entry, EntryState, Snapshot};
use pipmill_rules::DailyGame;

use super::{Edit, Refusal};
use crate::Result;
use crate::calendar::judge::Placing;

impl Edit<'_> {
    pub(crate) fn undo(&mut self) -> Result<()> {
        let entry = self.store.last_in_force()?.ok_or(Refusal::NothingToUndo)?;
        if let Some(why) = self.withdraw(&entry)? {
            return Err(Refusal::CannotUndo { action: entry.action, why }.into());
        }
        let Snapshot { boards, launch, .. } = entry.before.clone();
        let boards: Placing =
            boards.into_iter().filter_map(|(date, record)| Some((date, record?))).collect();
        self.apply(&Snapshot { boards: [].into(), ..entry.before })?;
        // Days made since may clash with the boards that come back.
        self.judge_and_store(boards, true)?;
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
        for (date, game, revision) in boards.chain(trays).chain(marks) {
            if self.is_released(date)?
                && !revision
                    .map_or(Ok(false), |revision| self.store.withdraw(date, game, revision))?
            {
                return Ok(Some(format!("{date} has been released since")));
            }
        }
        Ok(None)
    }
}
