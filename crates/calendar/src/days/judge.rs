//! Judging boards for days, on the calendar as it would end up.

use std::collections::BTreeMap;

use pipmill_data::{BoardRecord, Origin, Source};
use pipmill_rules::DailyGame::Pipstep;
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Breach, Gate, Puzzle, Tier};
use pipmill_solver::pipstep::{grade, measures, solve};

use super::neighbours::Neighbours;
use super::proofs::{Prover, require};
use crate::{Calendar, Finding, Refusal, Result, in_parallel};

/// Boards and the days that they are to go on.
pub(crate) type Placing = BTreeMap<Date, BoardRecord>;

impl Calendar {
    /// A board made by hand, solved and scored, to be judged by the schedule in force.
    pub fn handmade(&self, board: &Board) -> Result<BoardRecord> {
        self.solved(board, None)
    }

    /// `board` solved and scored, for the schedule in force. It was picked if it has a `source`.
    pub(crate) fn solved(&self, board: &Board, source: Option<Source>) -> Result<BoardRecord> {
        let puzzle = solve(self.mill.engine.cpu(), board).ok_or(Refusal::Unsolvable(*board))?;
        let origin = if source.is_some() { Origin::Picked } else { Origin::Handmade };
        let schedule = Some(self.header()?.schedule);
        Ok(BoardRecord { source, schedule, ..self.new_record(puzzle, origin)? })
    }

    /// A record of `puzzle`. One that is on a day or in the bank, or was rejected from either, keeps
    /// its sketch and its credit.
    pub(crate) fn new_record(&self, puzzle: Puzzle, origin: Origin) -> Result<BoardRecord> {
        let key = puzzle.board.twin_key();
        let (mut days, mut bank) = (Vec::new(), Vec::new());
        if let Some(date) = self.twin(key)? {
            days.extend(self.board(date)?);
        } else if let Some(id) = self.store.banked_twin(key)? {
            bank.extend(self.store.banked(id)?);
        } else if let Some(entry) = self.store.rejecting_entry(key)? {
            days.extend(entry.before.boards.into_values().flatten());
            bank.extend(entry.bank.into_iter().filter_map(|(was, _)| was));
        }
        let days = days.into_iter().map(|it| (it.puzzle.board, it.sketched, it.credit));
        let bank = bank.iter().map(|it| (it.board, it.sketched, Some(it.credit())));
        let same = days.chain(bank).find(|(board, ..)| board.twin_key() == key);
        let (sketched, credit) = same.map(|(_, is, credit)| (is, credit)).unwrap_or_default();
        Ok(BoardRecord { sketched, credit, ..BoardRecord::new(puzzle, origin) })
    }

    fn brief_breaches(&self, record: &BoardRecord, tier: &Tier) -> Vec<Breach> {
        let grade = grade(self.mill.engine.cpu(), &record.puzzle.board);
        let tier = tier.applied_to(&record.puzzle.board, record.sketched);
        grade.map(|grade| tier.brief_breaches(&record.puzzle, &grade)).unwrap_or_default()
    }

    /// The names of the rules that the board on `date` is excused from: the gates in its waiver,
    /// and whatever it breached of the brief that it was judged by.
    pub fn waived(&self, date: Date, record: &BoardRecord) -> Vec<&'static str> {
        let Some(waiver) = &record.waiver else { return Vec::new() };
        let judged_by = record.schedule.and_then(|version| self.store.schedule(version).ok());
        let brief = judged_by.iter().flat_map(|it| self.brief_breaches(record, it.tier(date)));
        waiver.gates.iter().map(|&gate| gate.into()).chain(brief.map(|it| it.kind())).collect()
    }

    /// Whether the board on `date` meets `tier`, but for what is waived. This is no proof.
    pub(crate) fn fits(&self, date: Date, record: &BoardRecord, tier: &Tier) -> bool {
        let (puzzle, waived) = (&record.puzzle, self.waived(date, record));
        let measures = measures(self.mill.engine.cpu(), puzzle);
        let applied = tier.applied_to(&puzzle.board, record.sketched);
        let gates = applied.breaches(&puzzle.board, &measures).into_iter();
        gates.chain(self.brief_breaches(record, tier)).all(|breach| waived.contains(&breach.kind()))
    }

    /// The drafts that breach the tier that they now have. Only those that were judged by another are
    /// looked at, so this is quick until the schedule changes.
    pub fn misfits(&self) -> Result<Vec<Date>> {
        let (in_force, schedule) = self.schedule()?;
        let (mut earlier, mut misfits) = (BTreeMap::new(), Vec::new());
        let Some(first) = self.drafts(Date::MAX)?.next() else { return Ok(misfits) };
        for (date, version) in self.store.judged_otherwise(first, in_force)? {
            let judged_by =
                earlier.entry(version).or_insert_with(|| self.store.schedule(version?).ok());
            let tier = schedule.tier(date);
            let is_the_same = |old: &Tier| {
                old.asks_the_same(tier) && (tier.par_rate.is_none() || old.model() == tier.model())
            };
            if !judged_by.as_ref().is_some_and(|old| is_the_same(old.tier(date)))
                && self.board(date)?.is_some_and(|record| !self.fits(date, &record, tier))
            {
                misfits.push(date);
            }
        }
        Ok(misfits)
    }

    /// Proves the boards, and gives every rule that they would break and that is not waived. With
    /// `restoring`, a waiver on the other day of a conflict counts too, as it did before.
    pub fn objections(&self, placing: &Placing, restoring: bool) -> Result<Vec<Finding>> {
        let (prover, pending) = (Prover::new(self)?, boards_of(placing));
        let proved: Vec<Finding> =
            in_parallel(placing.iter(), |(&date, record)| prover.board(date, record))
                .flatten()
                .collect();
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

pub(crate) fn boards_of(placing: &Placing) -> BTreeMap<Date, Board> {
    placing.iter().map(|(&date, record)| (date, record.puzzle.board)).collect()
}
