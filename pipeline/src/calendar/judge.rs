//! Judging boards for days, on the calendar as it would end up.

use std::collections::BTreeMap;

use pipmill_data::{BoardRecord, Origin};
use pipmill_rules::DailyGame::Pipstep;
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Gate};
use pipmill_solver::pipstep::solve;
use rayon::prelude::*;

use super::Calendar;
use super::neighbours::Neighbours;
use super::proofs::{Prover, require};
use crate::{Finding, Refusal, Result};

/// Boards and the days that they are to go on.
pub(crate) type Placing = BTreeMap<Date, BoardRecord>;

impl Calendar {
    /// A board made by hand, solved and scored, to be judged by the schedule in force.
    pub(crate) fn handmade(&self, board: &Board) -> Result<BoardRecord> {
        Ok(BoardRecord {
            puzzle: solve(self.mill.engine.cpu(), board).ok_or(Refusal::Unsolvable(*board))?,
            revision: 1,
            origin: Origin::Handmade,
            source: None,
            attempt: None,
            schedule: Some(self.header()?.schedule),
            waiver: None,
        })
    }

    /// Proves the boards, and gives every rule that they would break and that is not waived. With
    /// `restoring`, a waiver on the other day of a conflict counts too, as it did before.
    pub(crate) fn objections(&self, placing: &Placing, restoring: bool) -> Result<Vec<Finding>> {
        let (prover, pending) = (Prover::new(self)?, boards_of(placing));
        let proved: Vec<Finding> =
            placing.par_iter().flat_map(|(&date, record)| prover.board(date, record)).collect();
        let (mut objections, faults): (Vec<_>, _) =
            proved.into_iter().partition(Finding::is_waivable);
        require("the board's figures fail their proof", faults)?;

        let neighbours = Neighbours::with(self, &pending);
        for (&date, record) in placing {
            let board = &record.puzzle.board;
            let mut findings = self.past_findings(date, board)?;
            for conflict in neighbours.conflicts(date, board)? {
                findings.push(match placing.get(&conflict.with()) {
                    Some(other) => Finding::from(conflict).under(other.waiver.as_ref()),
                    None if restoring => self.conflict_finding(date, conflict)?,
                    None => Finding::from(conflict),
                });
            }
            for mut finding in findings {
                if finding.gate == Some(Gate::TopFace) {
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
}

pub(super) fn boards_of(placing: &Placing) -> BTreeMap<Date, Board> {
    placing.iter().map(|(&date, record)| (date, record.puzzle.board)).collect()
}
