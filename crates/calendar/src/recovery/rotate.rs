//! Taking a new seed.

use pipmill_data::{EntryState, Header, Origin};
use pipmill_generator::Seed;
use pipmill_rules::{DailyGame, Date};
use serde::Serialize;

use crate::days::state::Wanted;
use crate::guard::seeds::fingerprint;
use crate::{EditOptions, Error, Result, Transaction, Writer};

/// What a change of seed remade, and what it could not.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Rotated {
    /// How many boards were remade.
    pub boards: usize,
    /// How many trays were remade.
    pub trays: usize,
    /// The released days, from today on, that still come from an old seed.
    pub released_from_old_seed: Vec<Date>,
    /// The drafts whose picked or locked boards still come from an old seed.
    pub drafts_from_old_seed: Vec<Date>,
    /// The locked days that got new dice. A lock keeps a board, but to keep a tray would be to
    /// choose it, and the old seed tells every die of it.
    pub locked_trays: Vec<Date>,
    /// The ids of the bank's boards that still come from an old seed.
    pub bank_from_old_seed: Vec<u32>,
    /// The ids in the bank that now hold another board of the same tier.
    pub bank_remade: Vec<u32>,
    /// The ids that were taken out of the bank, since their tier gave no other board.
    pub bank_removed: Vec<u32>,
    /// The drafts that have lost their approval, since their dice are new.
    pub unapproved: Vec<Date>,
    /// The backup that was made of the new seed.
    pub backup: Option<String>,
    /// What went wrong in making that.
    pub warnings: Vec<String>,
}

impl Writer {
    /// Takes a new seed, and retires the old one for good.
    pub fn rotate_seed(&self, seed: &Seed, picked: bool, options: &EditOptions) -> Result<Rotated> {
        let mut rotated = Rotated::default();
        let change = self.edit("seed rotate", options, |edit| {
            rotated = edit.rotate_seed(seed, picked)?;
            Ok(())
        })?;
        let approvals = change.changes.iter().filter(|change| change.field == "approved");
        rotated.unapproved = approvals.filter_map(|change| change.date).collect();
        Ok(rotated)
    }
}

impl Transaction<'_> {
    pub(crate) fn rotate_seed(&mut self, seed: &Seed, picked: bool) -> Result<Rotated> {
        let mut rotated = Rotated::default();
        let store = &self.writer.store;
        let mut retired = self.retired_seeds()?;
        retired.extend(self.seed().map(|old| fingerprint(old.reveal())));
        if retired.contains(&fingerprint(seed.reveal())) {
            return Err(Error::Input(
                "this calendar has already had that seed: give a new one".to_owned(),
            ));
        }
        store.put_header(&Header { seed: store.add_seed(seed.reveal())?, ..store.header()? })?;
        store.change_safeguards(|safeguards| safeguards.unchecked_seed = false)?;
        // Undoing would bring back boards that whoever has the old seed can work out.
        self.state = EntryState::Final;

        // Days set aside before the launch are remade too, since they can come back.
        let released = self.released_through()?;
        let unreleased = |game| {
            let all = store.dates(game, released.unwrap_or(Date::MIN), Date::MAX);
            all.map(|dates| dates.into_iter().filter(|&date| Some(date) > released))
        };
        let mut wanted = Wanted::default();
        for date in unreleased(DailyGame::Pipfold)? {
            wanted.trays.insert(date);
            rotated.locked_trays.extend(self.marks(date)?.locked.then_some(date));
        }
        for date in unreleased(DailyGame::Pipstep)? {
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
            .extend(self.mill.today.max(self.first_day()?).through(released.unwrap_or(Date::MIN)));
        self.regenerate(&wanted)?;
        for banked in store.bank()?.into_iter().filter(|banked| banked.source.is_some()) {
            match picked.then(|| self.remake_banked(&banked)).transpose()? {
                None => rotated.bank_from_old_seed.push(banked.id),
                Some(true) => rotated.bank_remade.push(banked.id),
                Some(false) => rotated.bank_removed.push(banked.id),
            }
        }
        Ok(rotated)
    }
}
