//! How every edit ends: what follows from it, whether it is stale, and its entry in the history.

use std::collections::BTreeSet;

use pipmill_data::{BankChange, Entry, EntryState, Header, Snapshot};
use pipmill_rules::{DailyGame, Date};

use super::change::{Change, describe};
use super::transaction::Transaction;
use crate::words::listed;
use crate::{Refusal, Result};

/// The days on which players would see a difference between two snapshots of the same parts.
fn seen_by_players(before: &Snapshot, after: &Snapshot) -> BTreeSet<Date> {
    let boards = after.boards.iter().filter(|&(date, is)| {
        before.boards[date].as_ref().map(|was| &was.puzzle) != is.as_ref().map(|is| &is.puzzle)
    });
    // A tray that was lost comes back with the same dice.
    let trays = after.trays.iter().filter(|&(date, is)| {
        before.trays[date]
            .as_ref()
            .zip(is.as_ref())
            .is_some_and(|(was, is)| was.solved != is.solved)
    });
    let titles = after.marks.iter().filter(|&(date, is)| before.marks[date].title != is.title);
    let days = boards.map(|(date, _)| date).chain(trays.map(|(date, _)| date));
    days.chain(titles.map(|(date, _)| date)).copied().collect()
}

fn days_in(parts: &Snapshot) -> BTreeSet<Date> {
    parts.boards.keys().chain(parts.trays.keys()).chain(parts.marks.keys()).copied().collect()
}

impl Transaction<'_> {
    /// Clears the approval of each draft that players would now see otherwise, unless this very edit
    /// gave it. The calendar had the header `was` before.
    pub(crate) fn clear_approvals(&mut self, was: &Header) -> Result<()> {
        let (is, mut cleared) = (self.header()?, BTreeSet::new());
        let mut changed = seen_by_players(&self.before, &self.store.snapshot(&self.before)?);
        if (was.launch, was.first_number) != (is.launch, is.first_number) {
            let drafts = self.stored_drafts(DailyGame::Pipstep)?.into_iter();
            changed.extend(drafts.filter(|&date| was.number(date) != is.number(date)));
        }
        for date in changed {
            let is_old = self.before.marks.get(&date).is_none_or(|marks| marks.approved);
            if is_old && self.marks(date)?.approved && !self.is_released(date)? {
                self.unapprove(date)?;
                cleared.insert(date);
            }
        }
        if !cleared.is_empty() {
            let days = listed(&cleared);
            self.notices
                .push(format!("players would see this, so it clears the approval of {days}"));
        }
        Ok(())
    }

    /// Refuses if an entry after `seen` changed what this edit changes.
    pub(crate) fn check_fresh(&self, seen: Option<u32>) -> Result<()> {
        for later in self.unseen_entries(seen)? {
            if let Some(date) = days_in(&later.after).intersection(&days_in(&self.before)).next() {
                return Err(Refusal::Stale(date.to_string()).into());
            }
            let mut ids = later.bank.into_iter().filter_map(|(was, is)| Some(was.or(is)?.id));
            if let Some(id) = ids.find(|id| self.bank_before.contains_key(id)) {
                return Err(Refusal::Stale(format!("board {id} in the bank")).into());
            }
            let mut names = later.after.collections.keys();
            if let Some(name) = names.find(|name| self.before.collections.contains_key(name)) {
                return Err(Refusal::Stale(format!("the collection {name}")).into());
            }
            let whole = |parts: &Snapshot| parts.launch.is_some() || parts.schedule.is_some();
            if self.takes_the_last || whole(&later.after) || whole(&self.before) {
                return Err(Refusal::Stale("the calendar".to_owned()).into());
            }
        }
        Ok(())
    }

    pub(crate) fn record(self) -> Result<Change> {
        let Self { writer, at, reason, action, state, notices, before, reverts, .. } = self;
        let store = &writer.store;
        let (after, mut bank) = (store.snapshot(&before)?, Vec::<BankChange>::new());
        for (id, was) in self.bank_before {
            bank.extend(Some((was, store.banked(id)?)).filter(|(was, is)| was != is));
        }
        let changes = describe(&before, &after, &bank);
        if before == after && bank.is_empty() && state == EntryState::Done && !self.is_unshown {
            return Ok(Change { action, entry: None, changes, notices });
        }
        let (id, who) = (store.latest_entry()? + 1, writer.mill.who.clone());
        let claimed = !writer.mill.is_signed_in;
        let entry =
            Entry { id, at, who, claimed, action, reason, state, before, after, bank, reverts };
        store.add_entry(&entry)?;
        for key in self.rejected {
            if store.twin(key)?.is_none() && store.banked_twin(key)?.is_none() {
                store.reject(key, id)?;
            }
        }
        Ok(Change { action: entry.action, entry: Some(id), changes, notices })
    }
}
