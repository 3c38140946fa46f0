//! Proving days once more, and recording them as released.

use pipmill_data::{BoardRecord, Release, Store, TrayRecord};
use pipmill_rules::{DailyGame, Date};
use rayon::prelude::*;

use super::{SOLUTIONS_BEHIND, board_release, tray_release};
use crate::fill::first_draft;
use crate::neighbours::{Neighbours, conflict_finding};
use crate::proofs::{Depth, Loaded, Prover, load_board, load_tray};
use crate::{Finding, Mill, Result};

/// The days proved at a time, which bounds the memory that catching up takes.
const BATCH: usize = 64;

#[derive(Default)]
pub(super) struct Released {
    pub(super) days: usize,
    pub(super) corrections: usize,
    pub(super) held_back: Vec<Finding>,
}

/// A day as it is stored, and all that stands in the way of releasing it.
struct Proved {
    date: Date,
    board: Loaded<BoardRecord>,
    tray: Loaded<TrayRecord>,
    errors: Vec<Finding>,
}

impl Mill {
    /// Releases the waiting corrections, and the drafts through `due` as far as the first that
    /// fails its proofs.
    pub(super) fn release(&self, store: &Store, due: Date) -> Result<Released> {
        let mut released = Released::default();
        for (date, game) in store.waiting()? {
            let errors = self.prove(store, &[date])?.into_iter().flat_map(|day| day.errors);
            let errors: Vec<Finding> = errors.filter(|error| error.game == Some(game)).collect();
            if errors.is_empty() {
                store.release_waiting(date, game, self.today)?;
                released.corrections += 1;
            }
            released.held_back.extend(errors);
        }

        let last = store.last_day()?.map_or(Date::MIN, |last| last.min(due));
        let drafts: Vec<Date> = first_draft(store)?.through(last).collect();
        self.observer.begin("Proving days for release", drafts.len());
        'drafts: for batch in drafts.chunks(BATCH) {
            for Proved { date, board, tray, errors } in self.prove(store, batch)? {
                let (Ok(board), Ok(tray), []) = (board, tray, &errors[..]) else {
                    released.held_back.extend(errors);
                    break 'drafts;
                };
                for release in
                    [board_release(store, date, &board)?, tray_release(store, date, &tray)?]
                {
                    store.add_release(&Release { released_on: Some(self.today), ..release })?;
                }
                released.days += 1;
            }
        }

        let mut header = store.header()?;
        header.exported_on = header.exported_on.max(Some(self.today));
        let over = store.released_through()?.min(Some(self.today - SOLUTIONS_BEHIND));
        header.solutions_through =
            header.solutions_through.max(over.filter(|&over| over >= header.launch));
        store.put_header(&header)?;
        Ok(released)
    }

    fn prove(&self, store: &Store, dates: &[Date]) -> Result<Vec<Proved>> {
        let prover = Prover::new(store)?;
        let mut days = Vec::new();
        for &date in dates {
            let (board, tray) = (load_board(store, date)?, load_tray(store, date)?);
            let mut errors = Vec::new();
            if let Ok(record) = &board {
                // A clash with a later day is that day's trouble, and must not hold this one back.
                let conflicts = Neighbours::stored(store).conflicts(date, &record.puzzle.board)?;
                for conflict in conflicts.into_iter().filter(|conflict| conflict.with() < date) {
                    errors.push(conflict_finding(store, date, conflict)?);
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
            self.observer.step();
        });
        Ok(days)
    }
}

/// What would stop a draft's release. Only drafts that are missing, or have changed since they were
/// proved, are proved again, so this is cheap enough for every night.
pub(crate) fn draft_findings(mill: &Mill, store: &Store) -> Result<Vec<Finding>> {
    // Gaps matter only as far as the horizon, and one rotted date can open a gap of centuries.
    let last = store.last_day()?.unwrap_or(Date::MIN).min(mill.horizon(store)?);
    let from = first_draft(store)?;
    let mut suspects = Vec::new();
    for game in DailyGame::ALL {
        suspects.extend(store.tampered(game, from)?);
        let held = store.dates(game, from, last)?;
        suspects.extend(from.through(last).filter(|date| held.binary_search(date).is_err()));
    }
    suspects.sort();
    suspects.dedup();
    Ok(mill.prove(store, &suspects)?.into_iter().flat_map(|day| day.errors).collect())
}
