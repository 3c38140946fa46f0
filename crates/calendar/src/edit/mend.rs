//! Mending drafts that are damaged or lost. A curator's board is never replaced in silence.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use pipmill_data::{BoardRecord, EntryState, Snapshot};
use pipmill_rules::{DailyGame, Date};

use super::transaction::Transaction;
use crate::days::state::Wanted;
use crate::{Calendar, Error, Result};

impl Calendar {
    /// The board that the history last put on `date`.
    fn last_placed(&self, date: Date) -> Result<Option<BoardRecord>> {
        let entries = self.entries_on(date);
        Ok(entries.into_iter().find_map(|mut entry| entry.after.boards.remove(&date)).flatten())
    }

    /// Whether someone chose, locked or approved the board that belongs on `date`.
    pub(crate) fn was_curated(&self, date: Date) -> Result<bool> {
        if self.is_curated(date)? || self.marks(date)?.approved {
            return Ok(true);
        }
        // Days past the last are being made for the first time, and have no history to read.
        let placed = if Some(date) <= self.last_day()? { self.last_placed(date)? } else { None };
        Ok(placed.is_some_and(|record| record.origin.is_edited()))
    }

    /// The days among `wanted` whose board is a curator's loss.
    pub(crate) fn lost_boards(&self, wanted: &Wanted) -> Result<BTreeSet<Date>> {
        let mut lost = BTreeSet::new();
        for &date in &wanted.boards {
            lost.extend(self.was_curated(date)?.then_some(date));
        }
        Ok(lost)
    }
}

impl Transaction<'_> {
    /// The damaged drafts among `days`, once the rows that belong to no day are cleared away.
    pub(crate) fn find_damage(&mut self, days: &RangeInclusive<Date>) -> Result<Wanted> {
        for (table, date) in self.store.strays(false)? {
            self.notices
                .push(format!("a row of {table} dated {date:?} was cleared away: check its day"));
            self.state = EntryState::Final;
        }
        self.store.remove_strays(false)?;

        let (mut damaged, mut astray) = (Wanted::default(), Snapshot::default());
        for finding in self.damaged_drafts()? {
            let Some((date, game)) =
                finding.date.zip(finding.game).filter(|(date, _)| days.contains(date))
            else {
                continue;
            };
            let halves = DailyGame::ALL
                .map(|game| self.dates(game, date, date).is_ok_and(|held| !held.is_empty()));
            // Half a day beyond the horizon, with none before it, is a row whose date has rotted.
            if date > self.horizon()?
                && halves != [true; 2]
                && self.dates(game, date - 1, date - 1)?.is_empty()
            {
                astray.boards.insert(date, None);
                astray.trays.insert(date, None);
            } else if game == DailyGame::Pipstep {
                damaged.boards.insert(date);
            } else {
                damaged.trays.insert(date);
            }
        }
        self.apply(&astray)?;
        Ok(damaged)
    }

    /// Brings back the curators' boards among `damaged` where it can, and takes those off the list.
    /// Either way the day wants approving again.
    pub(crate) fn recover_boards(&mut self, damaged: &mut BTreeSet<Date>) -> Result<()> {
        for date in damaged.clone() {
            if !self.was_curated(date)? {
                continue;
            }
            let outcome = if self.recover_board(date)? {
                damaged.remove(&date);
                "has been brought back"
            } else {
                "the generator has made one in its place"
            };
            self.unapprove(date)?;
            self.notices.push(format!(
                "{date}: the board that was chosen, locked or approved was lost, damaged or a \
                 twin, and {outcome}. Look at it, and approve it again"
            ));
        }
        Ok(())
    }

    fn recover_board(&mut self, date: Date) -> Result<bool> {
        // The twin key is a second copy of the board, so a code that agrees with it is sound.
        let mut reworked = None;
        if let Some(old) = self.board(date)?
            && self.twin(old.puzzle.board.twin_key())? == Some(date)
            && let Ok(fresh) = self.handmade(&old.puzzle.board)
        {
            reworked = Some(BoardRecord { puzzle: fresh.puzzle, revision: 1, ..old });
        }
        for record in reworked.into_iter().chain(self.last_placed(date)?) {
            match self.judge_and_store([(date, record)].into(), true) {
                Err(Error::Refused(_) | Error::Disproved { .. }) => {}
                stored => return stored.map(|()| true),
            }
        }
        Ok(false)
    }

    /// Mends the damaged drafts among `days` and nothing else, with the boards that they had
    /// wherever it can. This needs no tier to be met.
    pub fn mend(&mut self, days: &RangeInclusive<Date>) -> Result<()> {
        let mut damaged = self.find_damage(days)?;
        self.recover_boards(&mut damaged.boards)?;
        for date in damaged.boards.clone() {
            if self.recover_board(date)? {
                damaged.boards.remove(&date);
            }
        }
        self.regenerate(&damaged)
    }

    /// Gives each of the `lost` days a board again. One whose tier cannot be met stays empty.
    pub(crate) fn replace_lost(&mut self, mut lost: BTreeSet<Date>) -> Result<()> {
        self.recover_boards(&mut lost)?;
        self.try_regenerate(&Wanted { boards: lost, ..Wanted::default() }).map(drop)
    }
}
