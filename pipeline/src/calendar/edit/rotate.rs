//! Taking a new seed.

use pipmill_data::{EntryState, Header, Origin};
use pipmill_generator::Seed;
use pipmill_rules::{DailyGame, Date};
use serde::Serialize;

use super::Edit;
use crate::calendar::Wanted;
use crate::{Error, Result};

/// What a change of seed remade, and what it could not.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Rotated {
    /// How many boards were remade.
    pub boards: usize,
    /// How many trays were remade.
    pub trays: usize,
    /// The released days, from today on, that still come from an old seed.
    pub released_from_old_seed: Vec<Date>,
    /// The drafts whose picked or locked boards still come from an old seed.
    pub drafts_from_old_seed: Vec<Date>,
}

impl Edit<'_> {
    pub(crate) fn rotate_seed(&mut self, seed: &Seed, picked: bool) -> Result<Rotated> {
        let mut rotated = Rotated::default();
        let store = &self.writer.store;
        if store.seeds()?.iter().any(|(_, old)| old == seed.reveal()) {
            return Err(Error::Input(
                "this calendar has already had that seed: give a new one".to_owned(),
            ));
        }
        store.put_header(&Header { seed: store.add_seed(seed.reveal())?, ..store.header()? })?;
        // Undoing would bring back boards that whoever has the old seed can work out.
        self.state = EntryState::Final;

        // Days set aside before the launch are remade too, since they can come back.
        let from = self.released_through()?.map_or(Date::MIN, |last| last + 1);
        let mut wanted = Wanted::default();
        wanted.trays.extend(store.dates(DailyGame::Pipfold, from, Date::MAX)?);
        for date in store.dates(DailyGame::Pipstep, from, Date::MAX)? {
            let origin = self.board(date)?.map_or(Origin::Generated, |record| record.origin);
            match (origin, store.marks(date)?.locked) {
                (Origin::Generated, false) => drop(wanted.boards.insert(date)),
                (Origin::Picked, false) if picked => drop(wanted.boards.insert(date)),
                (Origin::Generated | Origin::Picked, _) => rotated.drafts_from_old_seed.push(date),
                (Origin::Handmade | Origin::Adopted, _) => {}
            }
        }
        (rotated.boards, rotated.trays) = (wanted.boards.len(), wanted.trays.len());
        rotated
            .released_from_old_seed
            .extend(self.mill.today.max(self.first_day()?).through(from - 1));
        self.regenerate(&wanted)?;
        Ok(rotated)
    }
}
