//! Putting boards on days.

use pipmill_data::{BoardRecord, Origin, Snapshot};
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Waiver};

use super::{Edit, Refusal};
use crate::calendar::judge::{Placing, boards_of};
use crate::calendar::neighbours::Neighbours;
use crate::{Finding, Result};

impl Edit<'_> {
    /// Puts new boards on their days, clears those days' approval and rejects the boards replaced.
    pub(crate) fn place(&mut self, mut placing: Placing) -> Result<()> {
        let generated =
            |record: &BoardRecord| matches!(record.origin, Origin::Generated | Origin::Picked);
        let mut pending = boards_of(&placing);
        for (&date, record) in placing.iter_mut().filter(|(_, record)| generated(record)) {
            let (was, neighbours) = (record.puzzle.board, Neighbours::with(self, &pending));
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
            let replaced = self.board(date)?;
            self.rejected.extend(replaced.map(|record| record.puzzle.board.twin_key()));
            if !self.is_released(date)? {
                self.unapprove(date)?;
            }
        }
        self.judge_and_store(placing, false)
    }

    /// Stores the boards if they break no rule, or if the editor has waived those that they break.
    pub(super) fn judge_and_store(&mut self, mut placing: Placing, restoring: bool) -> Result<()> {
        let objections = self.objections(&placing, restoring)?;
        if !objections.iter().all(|objection| self.force && objection.is_waivable()) {
            return Err(Refusal::Breaches(objections).into());
        }
        for objection in objections {
            let record = objection.date.and_then(|date| placing.get_mut(&date));
            if let (Some(record), Some(reason)) = (record, &self.reason) {
                let mut gates = record.waiver.take().map_or(Vec::new(), |waiver| waiver.gates);
                gates.extend(objection.gate.filter(|gate| !gates.contains(gate)));
                record.waiver = Some(Waiver { gates, reason: reason.clone() });
                self.notices.push(format!("waived: {objection}"));
            }
        }
        let boards = placing.into_iter().map(|(date, record)| (date, Some(record))).collect();
        self.apply(&Snapshot { boards, ..Snapshot::default() })
    }

    /// Excuses the board on `date` from the gates that `findings` name.
    pub(super) fn waive(&mut self, date: Date, findings: &[Finding], reason: &str) -> Result<()> {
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

    /// `board` as a record for a new day. One that is already in the calendar keeps its past.
    pub(crate) fn record_for(&self, board: &Board) -> Result<BoardRecord> {
        let holder = self.store.twin(board.twin_key())?;
        let held = holder.map(|date| self.board(date)).transpose()?.flatten();
        let fresh = self.handmade(board)?;
        Ok(match held.filter(|held| held.puzzle.board == *board && held.source.is_some()) {
            Some(held) => BoardRecord { origin: Origin::Picked, source: held.source, ..fresh },
            None => fresh,
        })
    }
}
