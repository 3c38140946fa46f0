//! Judging boards for days, on the calendar as it would end up.

use std::borrow::Cow;
use std::collections::BTreeMap;

use pipmill_data::{BoardRecord, Origin, Source};
use pipmill_rules::DailyGame::Pipstep;
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, BriefBreach, Gate, Puzzle, Tier};
use pipmill_solver::pipstep::{grade, measures, solve};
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
        self.solved(board, None)
    }

    /// The same for one that a curator picked, if it has a `source`.
    pub(crate) fn solved(&self, board: &Board, source: Option<Source>) -> Result<BoardRecord> {
        Ok(BoardRecord {
            puzzle: solve(self.mill.engine.cpu(), board).ok_or(Refusal::Unsolvable(*board))?,
            revision: 1,
            origin: if source.is_some() { Origin::Picked } else { Origin::Handmade },
            source,
            attempt: None,
            schedule: Some(self.header()?.schedule),
            waiver: None,
        })
    }

    fn applied<'a>(&self, tier: &'a Tier, board: &Board) -> Cow<'a, Tier> {
        self.sketched().unwrap_or_default().applied(tier, board)
    }

    fn brief_breaches(&self, puzzle: &Puzzle, tier: &Tier) -> Vec<BriefBreach> {
        let grade = grade(self.mill.engine.cpu(), &puzzle.board);
        let tier = self.applied(tier, &puzzle.board);
        grade.map(|grade| tier.brief_breaches(puzzle, &grade)).unwrap_or_default()
    }

    /// The names of the rules that the board on `date` is excused from: the gates in its waiver,
    /// and whatever it breached of the brief that it was judged by.
    pub(crate) fn waived(&self, date: Date, record: &BoardRecord) -> Vec<&'static str> {
        let Some(waiver) = &record.waiver else { return Vec::new() };
        let judged_by = record.schedule.and_then(|version| self.store.schedule(version).ok());
        let brief =
            judged_by.iter().flat_map(|it| self.brief_breaches(&record.puzzle, it.tier(date)));
        waiver.gates.iter().map(|&gate| gate.into()).chain(brief.map(|it| it.kind())).collect()
    }

    /// Whether the board on `date` meets `tier`, but for what is waived. This is no proof.
    pub(crate) fn fits(&self, date: Date, record: &BoardRecord, tier: &Tier) -> bool {
        let (puzzle, waived) = (&record.puzzle, self.waived(date, record));
        let measures = measures(self.mill.engine.cpu(), puzzle);
        let gates = self.applied(tier, &puzzle.board).breaches(&puzzle.board, &measures);
        let gates = gates.into_iter().map(|breach| breach.gate().into());
        let brief = self.brief_breaches(puzzle, tier).into_iter().map(|breach| breach.kind());
        gates.chain(brief).all(|rule| waived.contains(&rule))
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
                if finding.gate == Some(Gate::TopFace)
                    && let renamed = neighbours.with_own_top_face(date, board, None)?
                    && renamed != *board
                {
                    finding.message +=
                        &format!("; with its faces renamed, the same puzzle is {renamed}");
                }
                objections.push(finding.under(record.waiver.as_ref()).on(date, Pipstep));
            }
        }
        objections.retain(Finding::is_error);
        objections.sort_by_key(|finding| (finding.is_waivable(), finding.date));
        Ok(objections)
    }
}

pub(super) fn boards_of(placing: &Placing) -> BTreeMap<Date, Board> {
    placing.iter().map(|(&date, record)| (date, record.puzzle.board)).collect()
}
