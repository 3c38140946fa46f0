//! The revisions of released days.

use pipmill_data::{Correction, DataError, Release, ReleaseHashes};
use pipmill_publisher::documents::{Document, PipfoldDay, PipstepDay};
use pipmill_rules::pipfold::Tray;
use pipmill_rules::pipstep::Board;
use pipmill_rules::{DailyGame, Date};

use super::Calendar;
use crate::{Error, Result};

impl Calendar {
    /// Every revision from `from` to `through`, waiting ones too, by date, game and revision.
    pub(crate) fn releases(&self, from: Date, through: Date) -> Result<Vec<Release>> {
        Ok(self.store.releases(from, through)?)
    }

    pub(crate) fn release_hashes(&self, from: Date, through: Date) -> Result<Vec<ReleaseHashes>> {
        Ok(self.store.release_hashes(from, through)?)
    }

    /// The days and games with a correction that no export has carried yet.
    pub(crate) fn waiting(&self) -> Result<Vec<(Date, DailyGame)>> {
        Ok(self.store.waiting()?)
    }

    /// The corrections that players have.
    pub(crate) fn corrections(&self) -> Result<Vec<Correction>> {
        Ok(self.store.corrections()?)
    }
}

fn damaged(release: &Release, cause: impl ToString) -> Error {
    DataError::Damaged { date: release.date, game: release.game, cause: cause.to_string() }.into()
}

/// The board in a release, and its par.
pub(crate) fn released_board(release: &Release) -> Result<(Board, u32)> {
    let day = PipstepDay::from_json(&release.day.text).map_err(|cause| damaged(release, cause))?;
    Ok((day.code.parse().map_err(|cause| damaged(release, cause))?, day.par))
}

pub(crate) fn released_tray(release: &Release) -> Result<Tray> {
    Ok(PipfoldDay::from_json(&release.day.text).map_err(|cause| damaged(release, cause))?.tray())
}
