//! Whether days are fit for release.

use pipmill_data::{BoardRecord, TrayRecord};
use pipmill_rules::{DailyGame, Date};
use rayon::prelude::*;

use super::Calendar;
use super::neighbours::Neighbours;
use super::proofs::{Depth, Loaded, Prover};
use crate::{Finding, Result};

/// A day as it is stored, and all that stands in the way of releasing it.
pub(super) struct Proved {
    pub(super) date: Date,
    pub(super) board: Loaded<BoardRecord>,
    pub(super) tray: Loaded<TrayRecord>,
    pub(super) errors: Vec<Finding>,
}

impl Calendar {
    pub(super) fn prove(&self, dates: &[Date]) -> Result<Vec<Proved>> {
        let (prover, observer) = (Prover::new(self)?, &self.mill.observer);
        let mut days = Vec::new();
        for &date in dates {
            let (board, tray) = (self.load_board(date)?, self.load_tray(date)?);
            let mut errors = Vec::new();
            if let Ok(record) = &board {
                // A clash with a later day is that day's trouble, and must not hold this one back.
                let conflicts = Neighbours::stored(self).conflicts(date, &record.puzzle.board)?;
                for conflict in conflicts.into_iter().filter(|conflict| conflict.with() < date) {
                    errors.push(self.conflict_finding(date, conflict)?);
                }
            }
            days.push(Proved { date, board, tray, errors });
        }
        days.par_iter_mut().with_max_len(1).for_each(|Proved { date, board, tray, errors }| {
            let (of_board, of_tray) = rayon::join(
                || board.as_ref().map(|record| prover.board(*date, record)),
                || tray.as_ref().map(|record| prover.tray(*date, record, Depth::Releasing)),
            );
            for findings in [of_board, of_tray] {
                errors.extend(findings.unwrap_or_else(|unloaded| vec![Finding::clone(unloaded)]));
            }
            errors.retain(Finding::is_error);
            observer.step();
        });
        Ok(days)
    }

    /// What would stop a draft's release. Only drafts that are missing, or have changed since they
    /// were proved, are proved again, so this is cheap enough for every night.
    pub(crate) fn draft_findings(&self) -> Result<Vec<Finding>> {
        // Gaps matter only as far as the horizon, and one rotted date can open a gap of centuries.
        let lacking = self.lacking(self.last_day()?.unwrap_or(Date::MIN).min(self.horizon()?))?;
        let mut suspects = &lacking.boards | &lacking.trays;
        for game in DailyGame::ALL {
            suspects.extend(self.store.tampered(game, self.first_draft()?)?);
        }
        Ok(self.prove(&Vec::from_iter(suspects))?.into_iter().flat_map(|day| day.errors).collect())
    }
}
