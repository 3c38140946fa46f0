//! Putting boards on days.

use std::collections::BTreeMap;

use pipmill_data::{BoardRecord, Origin, Snapshot};
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Waiver};

use super::transaction::Transaction;
use crate::days::judge::{Placing, boards_of};
use crate::days::neighbours::Neighbours;
use crate::{Finding, Refusal, Result};

impl Transaction<'_> {
    /// Puts new boards on their days, and rejects the boards replaced.
    pub fn place(&mut self, mut placing: Placing) -> Result<()> {
        let mut pending = boards_of(&placing);
        for (&date, record) in &mut placing {
            if matches!(record.origin, Origin::Generated | Origin::Picked) {
                self.vary_top_face(date, &mut record.puzzle.board, &pending)?;
                pending.insert(date, record.puzzle.board);
            }
            let replaced = self.board(date)?;
            self.rejected.extend(replaced.map(|record| record.puzzle.board.twin_key()));
        }
        self.judge_and_store(placing, false)
    }

    /// Renames the faces of `board` if it would start as a neighbour of `date` does, and says so.
    pub(crate) fn vary_top_face(
        &mut self,
        date: Date,
        board: &mut Board,
        pending: &BTreeMap<Date, Board>,
    ) -> Result<()> {
        let renamed = Neighbours::with(self, pending).with_own_top_face(date, board, None)?;
        if renamed != *board {
            self.notices.push(format!(
                "{date}: a neighbouring day also starts with {} on top, so the faces were renamed; \
                 the puzzle is the same",
                board.die().top()
            ));
            *board = renamed;
        }
        Ok(())
    }

    /// Stores the boards if they break no rule, or if the editor has waived those that they break.
    pub(crate) fn judge_and_store(&mut self, mut placing: Placing, restoring: bool) -> Result<()> {
        let objections = self.objections(&placing, restoring)?;
        if !objections.iter().all(|objection| self.force && objection.is_waivable()) {
            return Err(Refusal::Breaches(objections, self.waiver_flags).into());
        }
        for objection in &objections {
            let record = objection.date.and_then(|date| placing.get_mut(&date));
            if let (Some(record), Some(reason)) =
                (record, self.waiver.as_ref().or(self.reason.as_ref()))
            {
                let gates = record.waiver.take().map_or(Vec::new(), |waiver| waiver.gates);
                let mut waiver = Waiver { gates, reason: reason.clone() };
                waiver.gates.extend(objection.gate.filter(|&gate| !waiver.covers(gate)));
                record.waiver = Some(waiver);
            }
        }
        self.notices.extend(Finding::grouped(&objections).iter().map(|it| format!("waived: {it}")));
        let boards = placing.into_iter().map(|(date, record)| (date, Some(record))).collect();
        self.apply(&Snapshot { boards, ..Snapshot::default() })
    }

    /// Excuses the board on `date` from the gates that `findings` name.
    pub(crate) fn waive(&mut self, date: Date, findings: &[Finding], reason: &str) -> Result<()> {
        let mut gates: Vec<_> = findings.iter().filter_map(|finding| finding.gate).collect();
        let Some(mut record) = self.board(date)?.filter(|_| !gates.is_empty()) else {
            return Ok(());
        };
        let earlier = record.waiver.take();
        gates.extend(earlier.iter().flat_map(|waiver| &waiver.gates));
        let reason =
            earlier.map_or(reason.to_owned(), |waiver| format!("{}; {reason}", waiver.reason));
        record.waiver = Some(Waiver { gates, reason });
        self.apply(&Snapshot { boards: [(date, Some(record))].into(), ..Snapshot::default() })
    }

    /// `board` as a record for a new day. One that is already in the calendar or the bank keeps its past.
    pub fn record_for(&self, board: &Board) -> Result<BoardRecord> {
        let key = board.twin_key();
        let held = self.store.twin(key)?.map(|date| self.board(date)).transpose()?.flatten();
        let banked = self.store.banked_twin(key)?.map(|id| self.store.banked(id)).transpose()?;
        let held = held.map(|held| (held.puzzle.board, held.source));
        let past = held.or(banked.flatten().map(|banked| (banked.board, banked.source)));
        self.solved(board, past.filter(|(same, _)| same == board).and_then(|(_, source)| source))
    }
}
