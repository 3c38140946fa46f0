//! Proving days once more, and recording them as released.

use pipmill_data::Release;
use pipmill_rules::Date;

use super::Writer;
use crate::calendar::SOLUTIONS_BEHIND;
use crate::calendar::drafts::Proved;
use crate::{Finding, Result};

/// The days proved at a time, which bounds the memory that catching up takes.
const BATCH: usize = 64;

#[derive(Default)]
pub(crate) struct Released {
    pub(crate) days: usize,
    pub(crate) corrections: usize,
    pub(crate) held_back: Vec<Finding>,
}

impl Writer {
    /// Releases the waiting corrections, and the drafts through `due` as far as the first that
    /// fails its proofs.
    pub(crate) fn release(&self, due: Date) -> Result<Released> {
        self.store.write(|_| self.release_due(due))
    }

    fn release_due(&self, due: Date) -> Result<Released> {
        let store = &self.store;
        let mut released = Released::default();
        for (date, game) in store.waiting()? {
            let errors = self.prove(&[date])?.into_iter().flat_map(|day| day.errors);
            let errors: Vec<Finding> = errors.filter(|error| error.game == Some(game)).collect();
            if errors.is_empty() {
                store.release_waiting(date, game, self.mill.today)?;
                released.corrections += 1;
            }
            released.held_back.extend(errors);
        }

        let last = store.last_day()?.map_or(Date::MIN, |last| last.min(due));
        let drafts: Vec<Date> = self.first_draft()?.through(last).collect();
        self.mill.observer.begin("Proving days for release", drafts.len());
        'drafts: for batch in drafts.chunks(BATCH) {
            for Proved { date, board, tray, errors } in self.prove(batch)? {
                let (Ok(board), Ok(tray), []) = (board, tray, &errors[..]) else {
                    released.held_back.extend(errors);
                    break 'drafts;
                };
                for release in [self.board_release(date, &board)?, self.tray_release(date, &tray)?]
                {
                    store
                        .add_release(&Release { released_on: Some(self.mill.today), ..release })?;
                }
                released.days += 1;
            }
        }

        let mut header = store.header()?;
        header.exported_on = header.exported_on.max(Some(self.mill.today));
        let over = store.released_through()?.min(Some(self.mill.today - SOLUTIONS_BEHIND));
        header.solutions_through =
            header.solutions_through.max(over.filter(|&over| over >= header.launch));
        store.put_header(&header)?;
        Ok(released)
    }
}
