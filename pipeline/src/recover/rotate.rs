use pipmill_data::{DataError, EntryState, Header, Origin};
use pipmill_generator::Seed;
use pipmill_rules::{DailyGame, Date};
use serde::Serialize;

use crate::fill::Wanted;
use crate::founding::seed_or_random;
use crate::{Error, Grounds, Mill, Result};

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

impl Mill {
    /// The secret seed in force.
    pub fn seed(&self) -> Result<Seed> {
        self.open()?.read(|store| Ok(Seed::new(store.seed(store.header()?.seed)?)))
    }

    /// Takes a new secret, random unless given, and remakes every unreleased tray and every
    /// unedited draft; with `picked`, the unlocked boards that curators picked too.
    pub fn rotate_seed(
        &self,
        seed: Option<&Seed>,
        picked: bool,
        grounds: &Grounds,
    ) -> Result<Rotated> {
        let (seed, mut rotated) = (seed_or_random(seed)?, Rotated::default());
        self.edit("seed rotate".to_owned(), grounds, |edit| {
            let store = edit.store;
            if store.seeds()?.iter().any(|(_, old)| old == seed.reveal()) {
                return Err(Error::Input(
                    "this calendar has already had that seed: give a new one".to_owned(),
                ));
            }
            store
                .put_header(&Header { seed: store.add_seed(seed.reveal())?, ..store.header()? })?;
            // Undoing would bring back boards that whoever has the old seed can work out.
            edit.state = EntryState::Final;

            // Days set aside before the launch are remade too, since they can come back.
            let from = edit.released_through.map_or(Date::MIN, |last| last + 1);
            let mut wanted = Wanted::default();
            wanted.trays.extend(store.dates(DailyGame::Pipfold, from, Date::MAX)?);
            for date in store.dates(DailyGame::Pipstep, from, Date::MAX)? {
                let origin = DataError::sound(store.board(date))?
                    .map_or(Origin::Generated, |record| record.origin);
                match (origin, store.marks(date)?.locked) {
                    (Origin::Generated, false) => drop(wanted.boards.insert(date)),
                    (Origin::Picked, false) if picked => drop(wanted.boards.insert(date)),
                    (Origin::Generated | Origin::Picked, _) => {
                        rotated.drafts_from_old_seed.push(date)
                    }
                    (Origin::Handmade | Origin::Adopted, _) => {}
                }
            }
            (rotated.boards, rotated.trays) = (wanted.boards.len(), wanted.trays.len());
            rotated
                .released_from_old_seed
                .extend(self.today.max(edit.header.first_day()).through(from - 1));
            edit.regenerate(&wanted)
        })?;
        Ok(rotated)
    }
}
