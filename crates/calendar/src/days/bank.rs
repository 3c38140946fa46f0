//! The bank's boards: which days each would fit, and whether they are still true.

use std::collections::BTreeMap;

use pipmill_data::Banked;
use pipmill_rules::DailyGame::Pipstep;
use pipmill_rules::pipstep::{Board, Conflict, Puzzle, WALL_PATTERN_DAYS, WallPattern, conflicts};
use pipmill_rules::{Date, Schedule};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::{grade_route, measures};
use pipmill_validator::pipstep::par;

use super::neighbours::renamings;
use crate::{Calendar, Finding, Result, in_parallel};

/// The drafts that could take another board, and all that such a board is judged against.
pub struct Openings {
    cpu: Cpu,
    schedule: Schedule,
    /// By their tier's name.
    days: BTreeMap<String, Vec<Date>>,
    boards: BTreeMap<Date, Board>,
    patterns: BTreeMap<Option<WallPattern>, Vec<Date>>,
}

impl Openings {
    /// The days that would take `puzzle` without force, in order.
    pub fn for_puzzle(&self, puzzle: &Puzzle, is_sketched: bool) -> Vec<Date> {
        let Puzzle { board, route, .. } = puzzle;
        let (measures, grade) = (measures(self.cpu, puzzle), grade_route(self.cpu, board, route));
        let alike = self.patterns.get(&board.wall_pattern()).cloned().unwrap_or_default();
        let mut fitting = Vec::new();
        for days in self.days.values() {
            let tier = self.schedule.tier(days[0]).applied_to(board, is_sketched);
            if !tier.breaches(board, &measures).is_empty()
                || !tier.brief_breaches(puzzle, &grade).is_empty()
            {
                continue;
            }
            let is_clear = |&date: &Date| {
                let clashes = |board: &Board| {
                    let near = alike.iter().copied().chain([date - 1, date + 1]);
                    conflicts(
                        date,
                        board,
                        near.filter_map(|day| Some((day, *self.boards.get(&day)?))),
                    )
                };
                let of_faces = clashes(board).iter().all(|it| matches!(it, Conflict::TopFace(..)));
                of_faces
                    && renamings(board).any(|it| tier.is_kept_by(&it) && clashes(&it).is_empty())
            };
            fitting.extend(days.iter().copied().filter(is_clear));
        }
        fitting.sort();
        fitting
    }
}

impl Calendar {
    /// The boards in the bank, oldest first.
    pub fn bank(&self) -> Result<Vec<Banked>> {
        Ok(self.store.bank()?)
    }

    /// The unlocked drafts, and the boards around them.
    pub fn openings(&self) -> Result<Openings> {
        let ((_, schedule), drafts) = (self.schedule()?, self.stored_drafts(Pipstep)?);
        let first = drafts.first().copied().unwrap_or(Date::MAX);
        let mut boards = self.past_within(WALL_PATTERN_DAYS, first)?;
        boards.extend(self.boards_from(first - WALL_PATTERN_DAYS)?);
        let (mut days, mut patterns) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (&date, board) in &boards {
            patterns.entry(board.wall_pattern()).or_default().push(date);
        }
        for date in drafts {
            if !self.marks(date)?.locked {
                days.entry(schedule.tier(date).name.clone()).or_default().push(date);
            }
        }
        Ok(Openings { cpu: self.mill.engine.cpu(), schedule, days, boards, patterns })
    }

    /// Proves the bank's boards again. No player depends on them, so what has rotted is a warning.
    pub fn prove_bank(&self) -> Result<Vec<Finding>> {
        let bank = self.bank()?;
        let wrong = in_parallel(&bank, |it| (par(&it.board) != Some(it.par)).then_some(it.id));
        let ids = self.store.rotted_bank()?.into_iter().chain(wrong.flatten());
        let finding = |id| {
            let message = format!(
                "board {id} in the bank is damaged: `pipmill bank remove {id}` clears it away"
            );
            Finding::warning("damaged_bank", message).about(Pipstep)
        };
        Ok(ids.map(finding).collect())
    }
}
