//! Putting boards on days, judged on the calendar as it would end up.

use std::collections::BTreeMap;

use pipmill_data::{BoardRecord, DataError, Origin, Snapshot, Store};
use pipmill_rules::DailyGame::Pipstep;
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Conflict, Waiver};
use pipmill_solver::pipstep::solve;
use rayon::prelude::*;

use super::{Edit, Refusal};
use crate::neighbours::{Neighbours, conflict_finding};
use crate::proofs::{Prover, require};
use crate::{Finding, Mill, Result};

/// Boards and the days that they are to go on.
pub(crate) type Placing = BTreeMap<Date, BoardRecord>;

impl Mill {
    /// A board made by hand, solved and scored, to be judged by this version of the schedule.
    pub(super) fn handmade(&self, board: &Board, schedule: u32) -> Result<BoardRecord> {
        Ok(BoardRecord {
            puzzle: solve(self.engine.cpu(), board).ok_or(Refusal::Unsolvable(*board))?,
            revision: 1,
            origin: Origin::Handmade,
            source: None,
            attempt: None,
            schedule: Some(schedule),
            waiver: None,
        })
    }
}

fn boards_of(placing: &Placing) -> BTreeMap<Date, Board> {
    placing.iter().map(|(&date, record)| (date, record.puzzle.board)).collect()
}

/// Proves the boards, and gives every rule that they would break and that is not waived. With
/// `restoring`, a waiver on the other day of a conflict counts too, as it did before.
pub(super) fn objections(
    store: &Store,
    placing: &Placing,
    restoring: bool,
) -> Result<Vec<Finding>> {
    let (prover, pending) = (Prover::new(store)?, boards_of(placing));
    let proved: Vec<Finding> =
        placing.par_iter().flat_map(|(&date, record)| prover.board(date, record)).collect();
    let (mut objections, faults): (Vec<_>, _) = proved.into_iter().partition(Finding::is_waivable);
    require("the board's figures fail their proof", faults)?;

    let neighbours = Neighbours::with(store, &pending);
    for (&date, record) in placing {
        let board = &record.puzzle.board;
        for conflict in neighbours.conflicts(date, board)? {
            let mut finding = match placing.get(&conflict.with()) {
                Some(other) => Finding::from(conflict).under(other.waiver.as_ref()),
                None if restoring => conflict_finding(store, date, conflict)?,
                None => Finding::from(conflict),
            };
            if let Conflict::TopFace(..) = conflict {
                let renamed = neighbours.set_apart(date, board, None)?;
                finding.message +=
                    &format!("; with its faces renamed, the same puzzle is {renamed}");
            }
            objections.push(finding.under(record.waiver.as_ref()).on(date, Pipstep));
        }
    }
    objections.retain(Finding::is_error);
    objections.sort_by_key(|finding| finding.date);
    Ok(objections)
}

impl Edit<'_> {
    /// Puts new boards on their days, clears those days' approval and rejects the boards replaced.
    pub(crate) fn place(&mut self, mut placing: Placing) -> Result<()> {
        let generated =
            |record: &BoardRecord| matches!(record.origin, Origin::Generated | Origin::Picked);
        let mut pending = boards_of(&placing);
        for (&date, record) in placing.iter_mut().filter(|(_, record)| generated(record)) {
            let (was, neighbours) = (record.puzzle.board, Neighbours::with(self.store, &pending));
            record.puzzle.board = neighbours.set_apart(date, &was, None)?;
            if record.puzzle.board != was {
                pending.insert(date, record.puzzle.board);
                self.notices.push(format!(
                    "{date}: a neighbouring day also starts with {} on top, so the faces were renamed; \
                     the puzzle is the same",
                    was.die().top()
                ));
            }
        }
        for &date in placing.keys() {
            let replaced = DataError::sound(self.store.board(date))?;
            self.rejected.extend(replaced.map(|record| record.puzzle.board.twin_key()));
            if !self.is_released(date) {
                self.unapprove(date)?;
            }
        }
        self.judge_and_store(placing, false)
    }

    /// Stores the boards if they break no rule, or if the editor has waived those that they break.
    pub(super) fn judge_and_store(&mut self, mut placing: Placing, restoring: bool) -> Result<()> {
        let objections = objections(self.store, &placing, restoring)?;
        if !objections.iter().all(|objection| self.force && objection.is_waivable()) {
            return Err(Refusal::Breaches(objections).into());
        }
        for objection in objections {
            let record = objection.date.and_then(|date| placing.get_mut(&date));
            if let (Some(record), Some(gate), Some(reason)) = (record, objection.gate, &self.reason)
            {
                let mut gates = record.waiver.take().map_or(Vec::new(), |waiver| waiver.gates);
                gates.extend((!gates.contains(&gate)).then_some(gate));
                record.waiver = Some(Waiver { gates, reason: reason.clone() });
                self.notices.push(format!("waived: {objection}"));
            }
        }
        let boards = placing.into_iter().map(|(date, record)| (date, Some(record))).collect();
        self.apply(&Snapshot { boards, ..Snapshot::default() })
    }

    /// `board` as a record for a new day. One that is already in the calendar keeps its past.
    pub(crate) fn record_for(&self, board: &Board) -> Result<BoardRecord> {
        let holder = self.store.twin(board.twin_key())?;
        let held =
            holder.map(|date| DataError::sound(self.store.board(date))).transpose()?.flatten();
        let fresh = self.mill.handmade(board, self.header.schedule)?;
        Ok(match held.filter(|held| held.puzzle.board == *board && held.source.is_some()) {
            Some(held) => BoardRecord { origin: Origin::Picked, source: held.source, ..fresh },
            None => fresh,
        })
    }
}
