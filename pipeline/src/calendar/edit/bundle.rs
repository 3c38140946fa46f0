//! Reading the bundle that is to be adopted.

use pipmill_data::Correction;
use pipmill_publisher::documents::{Corrections, Document, Index};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::{DailyGame, Date};

use super::Refusal;
use super::rows::DayFiles;
use crate::calendar::{RELEASE_AHEAD, SOLUTIONS_BEHIND};
use crate::{Error, Result};

pub(super) fn cannot(why: impl ToString) -> Error {
    Refusal::CannotAdopt(why.to_string()).into()
}

/// A bundle that has passed its audit.
pub(crate) struct Bundle {
    folder: Folder,
    pub(super) index: Index,
    pub(super) corrections: Vec<Correction>,
}

impl Bundle {
    pub(crate) fn open(folder: Folder) -> Result<Self> {
        let index: Index = document(&folder, Address::Index)?;
        if index.preview {
            return Err(cannot("it is a preview, whose days were never released"));
        }
        let listed =
            document::<Corrections>(&folder, Address::Corrections)?.corrections.into_iter();
        let corrections = listed.map(|made| Correction {
            date: made.date,
            game: made.game,
            revision: made.revision,
            reason: made.reason,
        });
        Ok(Self { folder, index, corrections: corrections.collect() })
    }

    pub(super) fn files(&self, date: Date, game: DailyGame) -> Result<DayFiles> {
        let solution = self
            .index
            .has_solutions(date)
            .then(|| text(&self.folder, Address::Solution(game, date)));
        DayFiles::new(
            date,
            game,
            text(&self.folder, Address::Day(game, date))?,
            solution.transpose()?,
        )
    }

    /// When it was last exported, by its own dates.
    pub(super) fn exported_on(&self) -> Option<Date> {
        self.index.solutions_through.map(|over| over + SOLUTIONS_BEHIND)
    }

    /// When players first had a file, as near as the bundle tells.
    pub(super) fn released_on(&self, files: &DayFiles) -> Date {
        let by = self.exported_on().unwrap_or(self.index.launch + (SOLUTIONS_BEHIND - 1));
        if files.heading.revision == 1 { by.min(files.heading.date - RELEASE_AHEAD) } else { by }
    }
}

fn changed(address: Address) -> Error {
    cannot(format!("{address} changed while it was being read"))
}

fn text(folder: &Folder, address: Address) -> Result<String> {
    let bytes = folder.read(&address.to_string())?;
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(|| changed(address))
}

fn document<T: Document>(folder: &Folder, address: Address) -> Result<T> {
    T::from_json(text(folder, address)?).map_err(|_| changed(address))
}
