//! A board among the other days of its calendar.

use std::collections::BTreeMap;

use pipmill_rules::DailyGame::Pipstep;
use pipmill_rules::pipstep::{Board, Conflict, Die, WALL_PATTERN_DAYS, conflicts};
use pipmill_rules::{Date, Face};

use crate::{Calendar, Finding, Result};

/// How many days either way a new board is kept from its near-twins.
const NEAR_TWIN_DAYS: i64 = 90;

/// The calendar as it would be with some boards put in place.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours<'a> {
    calendar: &'a Calendar,
    pending: &'a BTreeMap<Date, Board>,
}

impl<'a> Neighbours<'a> {
    /// The calendar as it is.
    pub(crate) fn stored(calendar: &'a Calendar) -> Self {
        static NONE: BTreeMap<Date, Board> = BTreeMap::new();
        Self::with(calendar, &NONE)
    }

    pub(crate) const fn with(calendar: &'a Calendar, pending: &'a BTreeMap<Date, Board>) -> Self {
        Self { calendar, pending }
    }

    fn within(self, days: i64, date: Date) -> Result<BTreeMap<Date, Board>> {
        let mut boards =
            BTreeMap::from_iter(self.calendar.store.boards_between(date - days, date + days)?);
        boards.extend(self.pending.range(date - days..=date + days));
        Ok(boards)
    }

    /// Every clash that `board` would have on `date`, other than with the imported history.
    pub(crate) fn conflicts(self, date: Date, board: &Board) -> Result<Vec<Conflict>> {
        let mut others = self.within(WALL_PATTERN_DAYS, date)?;
        others.extend(self.calendar.twin(board.twin_key())?.map(|twin| (twin, *board)));
        others.extend(self.pending);
        Ok(conflicts(date, board, others))
    }

    /// Whether players would meet a near-twin of `board` within a few months of `date`.
    pub(crate) fn has_near_twin(self, date: Date, board: &Board) -> Result<bool> {
        let mut others = self.within(NEAR_TWIN_DAYS, date)?;
        others.extend(self.calendar.past_within(NEAR_TWIN_DAYS, date)?);
        others.remove(&date);
        Ok(board.has_near_twin(others.into_values()))
    }

    /// `board`, with its faces renamed if it would start like the day before or the day after.
    /// The new top is not `unwanted` either.
    pub(crate) fn with_own_top_face(
        self,
        date: Date,
        board: &Board,
        unwanted: Option<Face>,
    ) -> Result<Board> {
        let mut beside = self.within(1, date)?;
        beside.extend(self.calendar.past_within(1, date)?);
        beside.remove(&date);
        let is_free = |it: &Board| beside.values().all(|other| other.die().top() != it.die().top());
        if is_free(board) {
            return Ok(*board);
        }
        // Numbers that the day's tier asks for must outlast the renaming.
        let schedule = self.calendar.schedule().ok();
        let tier = schedule.as_ref().map(|(_, it)| it.tier(date)).filter(|it| it.is_kept_by(board));
        let mut renamed = renamings(board).filter(|it| tier.is_none_or(|tier| tier.is_kept_by(it)));
        Ok(renamed.find(|it| is_free(it) && Some(it.die().top()) != unwanted).unwrap_or(*board))
    }
}

/// The same puzzle with each of the 24 dice, starting with its own.
pub(crate) fn renamings(board: &Board) -> impl Iterator<Item = Board> {
    Die::ALL.into_iter().cycle().skip(board.die().index()).take(24).map(|die| board.renamed(die))
}

impl From<Conflict> for Finding {
    fn from(conflict: Conflict) -> Self {
        let gate = conflict.gate();
        Self { gate, ..Self::error(gate.map_or("twin", Into::into), conflict) }
    }
}

impl Calendar {
    /// The finding for a conflict of the board on `date`. A waiver on either day excuses it.
    pub fn conflict_finding(&self, date: Date, conflict: Conflict) -> Result<Finding> {
        let mut finding = Finding::from(conflict).on(date, Pipstep);
        for day in [date, conflict.with()] {
            finding = finding.under(self.board(day)?.and_then(|record| record.waiver).as_ref());
        }
        Ok(finding)
    }
}
