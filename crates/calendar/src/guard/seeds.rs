//! Whether the seed in force may deal. No comparison of days can tell, since a seed may have been
//! replaced after the last release.

use std::collections::BTreeSet;

use pipmill_publisher::sha256;

use super::seen::Seen;
use crate::{Calendar, Latest, Refusal, Result};

/// What a seed is known by outside the database.
pub(crate) fn fingerprint(secret: &str) -> String {
    sha256(format!("pipmill/retired/{secret}"))
}

impl Calendar {
    /// What the seed in force is known by outside the database.
    pub fn seed_fingerprint(&self) -> Result<String> {
        Ok(fingerprint(self.seed()?.reveal()))
    }

    /// The fingerprints of the seeds that were replaced, here or in another copy of the calendar.
    pub fn retired_seeds(&self) -> Result<BTreeSet<String>> {
        let mut seeds = self.store.seeds()?;
        seeds.sort();
        seeds.pop();
        let mut retired = Seen::read(&self.mill).retired_seeds;
        retired.extend(seeds.iter().map(|(_, secret)| fingerprint(secret)));
        retired.extend(self.store.retired_seeds()?);
        retired.extend(self.latest_backups()?.into_iter().flat_map(|it| it.retired_seeds));
        Ok(retired)
    }

    /// Why the seed must be replaced before anything is released, if it must.
    pub(crate) fn seed_refusal(&self) -> Result<Option<Refusal>> {
        let seed = self.seed_fingerprint()?;
        if self.retired_seeds()?.contains(&seed) {
            return Ok(Some(Refusal::RetiredSeed));
        }
        let is_known = !self.store.safeguards()?.unchecked_seed
            || Seen::read(&self.mill).vouches_for_seed(&seed)
            || self.latest_backups()?.iter().any(|latest| latest.seed == seed);
        Ok((!is_known).then_some(Refusal::UncheckedSeed))
    }

    /// The seed's fingerprint, unless it must be replaced.
    pub(crate) fn sound_seed(&self) -> Result<Option<String>> {
        self.seed_refusal()?.is_none().then(|| self.seed_fingerprint()).transpose()
    }

    /// Keeps what a later copy of this calendar knew, as its folder of backups tells it.
    pub(crate) fn learn_from(&self, latest: &Latest) -> Result<()> {
        latest.retired_seeds.iter().try_for_each(|seed| self.store.retire_seed(seed))?;
        let is_in_force = latest.seed == self.seed_fingerprint()?;
        Ok(self.store.change_safeguards(|safeguards| {
            safeguards.unchecked_seed &= !is_in_force;
            safeguards.require_approval |= latest.require_approval;
        })?)
    }

    /// Notes a new seed beside the database, where that outlasts the database's loss.
    pub fn note_seed(&self) -> Result<()> {
        let (seed, retired) = (self.seed_fingerprint()?, self.retired_seeds()?);
        Seen::update(&self.mill, |seen| {
            seen.seed = Some(seed.clone());
            seen.retired_seeds.extend(retired.iter().cloned());
        })
    }
}
