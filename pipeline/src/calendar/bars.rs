//! What bars a calendar from releasing: players having more than it does, or a retired seed.

use std::collections::BTreeSet;

use pipmill_data::{Sighting, Store};
use pipmill_publisher::sha256;
use pipmill_rules::Date;

use super::{Calendar, Seen};
use crate::{Error, Mismatch, Refusal, Result};

/// What a seed is known by once it is retired.
pub(super) fn fingerprint(secret: &str) -> String {
    sha256(format!("pipmill/retired/{secret}"))
}

impl Calendar {
    /// Whether we have exported this very file, or a later revision of it.
    pub(super) fn has_given(&self, file: &Sighting) -> Result<bool> {
        let exported = self.revisions(file.date, file.game)?.into_iter();
        let mut exported = exported.filter(|ours| ours.released_on.is_some());
        Ok(exported.any(|ours| {
            let is_same = |hash: &String| !ours.is_intact() || *hash == sha256(&ours.day.text);
            ours.revision > file.revision
                || (ours.revision == file.revision && file.sha256.iter().all(is_same))
        }))
    }

    /// Remembers that players have `files`: for this run, and for later ones if a note can be kept.
    pub(super) fn notice(&self, files: Vec<Sighting>) -> Result<()> {
        let id = self.header()?.id;
        self.noticed.borrow_mut().extend(files.iter().cloned());
        Seen::update(&self.mill, |seen| seen.sightings.entry(id).or_default().extend(files)).ok();
        Ok(())
    }

    /// The files that players are known to have, and that this calendar has not given them.
    pub(super) fn unadopted(&self) -> Result<Vec<Sighting>> {
        let mut known =
            Seen::read(&self.mill).sightings.remove(&self.header()?.id).unwrap_or_default();
        known.extend(self.store.sightings()?);
        known.extend(self.noticed.borrow().iter().cloned());
        let mut lacked = Vec::new();
        for file in known {
            if !self.has_given(&file)? {
                lacked.push(file);
            }
        }
        Ok(lacked)
    }

    /// The fingerprints of the seeds that were replaced, here or in another copy of the calendar.
    pub(super) fn retired_seeds(&self) -> Result<BTreeSet<String>> {
        let mut seeds = self.store.seeds()?;
        seeds.sort();
        seeds.pop();
        let mut retired = Seen::read(&self.mill).retired_seeds;
        retired.extend(seeds.iter().map(|(_, secret)| fingerprint(secret)));
        retired.extend(self.store.retired_seeds()?);
        Ok(retired)
    }

    /// Writes all of that into `copy`, so that it knows as much wherever it goes.
    pub(super) fn tell(&self, copy: &Store) -> Result<()> {
        copy.put_sightings(&self.unadopted()?)?;
        Ok(self.retired_seeds()?.iter().try_for_each(|seed| copy.retire_seed(seed))?)
    }

    /// Why no bundle of the days from `earliest` on may be exported. Days before an adopted
    /// calendar's first matter only to a bundle that would be expected to have them.
    pub(crate) fn bars(&self, earliest: Date) -> Result<Vec<Error>> {
        let from = self.header()?.held_from.map_or(Date::MIN, |first| first.min(earliest));
        let lacked = self.unadopted()?.into_iter().rfind(|file| file.date >= from);
        let behind = lacked.map(|Sighting { date, game, revision, place, .. }| {
            Error::WrongDatabase { place, mismatch: Mismatch::Unadopted { date, game, revision } }
        });
        let retired = self.retired_seeds()?.contains(&fingerprint(self.seed()?.reveal()));
        Ok(behind.into_iter().chain(retired.then(|| Refusal::RetiredSeed.into())).collect())
    }

    /// Fails with the first of the [`Self::bars`].
    pub(crate) fn check_bars(&self, earliest: Date) -> Result<()> {
        self.bars(earliest)?.into_iter().next().map_or(Ok(()), Err)
    }

    /// What must be done before anything is released, for people.
    pub(crate) fn to_do(&self) -> Result<Vec<String>> {
        Ok(self.bars(Date::MAX)?.iter().map(Error::to_string).collect())
    }
}
