//! Whether days are fit for release.

use std::collections::BTreeSet;

use pipmill_data::{BoardRecord, TrayRecord};
use pipmill_rules::DailyGame::{self, Pipfold, Pipstep};
use pipmill_rules::Date;
use rayon::prelude::*;

use super::neighbours::Neighbours;
use super::proofs::{Depth, Loaded, Prover};
use super::state::RELEASE_AHEAD;
use crate::{Calendar, Finding, Result};

/// A day as it is stored, and all that stands in the way of releasing it.
pub(crate) struct Proved {
    pub(crate) date: Date,
    pub(crate) board: Loaded<BoardRecord>,
    pub(crate) tray: Loaded<TrayRecord>,
    pub(crate) errors: Vec<Finding>,
}

impl Calendar {
    pub(crate) fn prove(&self, dates: &[Date]) -> Result<Vec<Proved>> {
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
                errors.extend(self.stored_past_findings(date)?);
                errors.extend(self.revision_finding(date, Pipstep, record.revision)?);
            }
            if let Ok(record) = &tray {
                errors.extend(self.revision_finding(date, Pipfold, record.revision)?);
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

    /// Only a correction raises a revision, and only a released day can have one.
    pub fn revision_finding(
        &self,
        date: Date,
        game: DailyGame,
        revision: u32,
    ) -> Result<Option<Finding>> {
        let message = format!("it is stored at revision {revision}, and is still a draft");
        let is_wrong = revision != 1 && !self.is_released(date)?;
        Ok(is_wrong.then(|| Finding::error("wrong_revision", message).on(date, game)))
    }

    /// A finding for each board, tray or set of marks whose date is no date.
    pub fn stray_drafts(&self) -> Result<Vec<Finding>> {
        self.stray_findings(false, "`pipmill calendar remake` clears it away")
    }

    /// What would stop a draft's release. Only drafts that are missing, or have changed since they
    /// were proved, are proved again, so this is cheap enough for every night.
    pub fn draft_findings(&self) -> Result<Vec<Finding>> {
        let mut findings = self.stray_drafts()?;
        findings.extend(self.errors_on(self.suspects()?)?);
        Ok(findings)
    }

    /// What would stop a draft's release. No seal is trusted where a proof is quick or a day is due.
    pub(crate) fn damaged_drafts(&self) -> Result<Vec<Finding>> {
        let (mut suspects, prover) = (self.suspects()?, Prover::new(self)?);
        let mut drafts = self.drafts(self.last_day()?.unwrap_or(Date::MIN))?;
        suspects.extend(drafts.next());
        suspects.extend(drafts.take_while(|&date| date <= self.mill.today + RELEASE_AHEAD));
        for date in self.stored_drafts(Pipfold)? {
            let findings =
                self.tray(date)?.map(|record| prover.tray(date, &record, Depth::Storing));
            suspects.extend(findings.iter().flatten().any(Finding::is_error).then_some(date));
        }
        self.errors_on(suspects)
    }

    fn suspects(&self) -> Result<BTreeSet<Date>> {
        let lacking = self.gaps()?;
        let mut suspects = &lacking.boards | &lacking.trays;
        if let Some(first) = self.drafts(Date::MAX)?.next() {
            for game in DailyGame::ALL {
                suspects.extend(self.store.tampered(game, first)?);
            }
            suspects.extend(self.store.repeats_of_past(first)?);
        }
        Ok(suspects)
    }

    fn errors_on(&self, dates: BTreeSet<Date>) -> Result<Vec<Finding>> {
        Ok(self.prove(&Vec::from_iter(dates))?.into_iter().flat_map(|day| day.errors).collect())
    }
}
