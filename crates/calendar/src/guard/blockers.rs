//! What stands in the way of a release, and how the calendar keeps track of that.

use std::collections::BTreeSet;

use pipmill_data::{KeptFiles, Sighting, Store, WhichNight};
use pipmill_publisher::sha256;
use pipmill_rules::{DailyGame, Date};

use super::seen::Seen;
use super::wrong_database::WrongDatabase;
use crate::{Calendar, Error, Result};

impl Calendar {
    /// Why no bundle of the days from `earliest` on may be exported.
    pub(crate) fn release_blockers(&self, earliest: Date) -> Result<Vec<Error>> {
        let days = match self.lacked_from(earliest)? {
            Some(Sighting { date, game, revision, place, .. }) => {
                Some((place, WrongDatabase::Unadopted { date, game, revision }))
            }
            None => self.is_in_doubt()?.then(|| {
                let obstacles = self.learnt.borrow().obstacles.clone();
                (self.mill.database.display().to_string(), WrongDatabase::Unchecked(obstacles))
            }),
        };
        let collection = self.unadopted_collections()?.pop_first().map(|(name, revision)| {
            let place = "another copy of this calendar".to_owned();
            (place, WrongDatabase::UnadoptedCollection { name, revision })
        });
        let days =
            days.or(collection).map(|(place, mismatch)| Error::WrongDatabase { place, mismatch });
        Ok(days.into_iter().chain(self.seed_refusal()?.map(Error::from)).collect())
    }

    /// Fails if anything blocks a bundle of the days from `earliest` on.
    pub fn check_can_release(&self, earliest: Date) -> Result<()> {
        self.release_blockers(earliest)?.into_iter().next().map_or(Ok(()), Err)
    }

    /// What must be done before anything is released, for people.
    pub fn to_do(&self) -> Result<Vec<String>> {
        Ok(self.release_blockers(Date::MAX)?.iter().map(Error::to_string).collect())
    }

    /// Whether players may have more, for all that this calendar knows.
    pub(crate) fn is_in_doubt(&self) -> Result<bool> {
        let is_at_home = Seen::read(&self.mill).vouches_for_calendar(&self.header()?.id);
        let is_established = is_at_home && !self.store.safeguards()?.unchecked_days;
        Ok(!is_established && !self.learnt.borrow().is_compared)
    }

    /// The last file that players are known to have and we lack. Days before an adopted calendar's
    /// first matter only to a bundle that begins at `earliest`, and so would be expected to have them.
    pub(crate) fn lacked_from(&self, earliest: Date) -> Result<Option<Sighting>> {
        let from = self.header()?.held_from.map_or(Date::MIN, |first| first.min(earliest));
        Ok(self.unadopted()?.into_iter().rfind(|file| file.date >= from))
    }

    /// The files that players are known to have, and that this calendar has not given them.
    pub(crate) fn unadopted(&self) -> Result<Vec<Sighting>> {
        let noted = Seen::read(&self.mill).sightings.remove(&self.header()?.id);
        let mut known =
            noted.filter(|_| !self.learnt.borrow().ignores_the_note).unwrap_or_default();
        known.extend(self.store.sightings()?);
        known.extend(self.learnt.borrow().sightings.iter().cloned());
        let mut lacked = Vec::new();
        for file in known {
            if !self.has_given(&file)? {
                lacked.push(file);
            }
        }
        Ok(lacked)
    }

    /// Whether we have exported this very file, or a later revision of it.
    pub(crate) fn has_given(&self, file: &Sighting) -> Result<bool> {
        let Sighting { date, game, revision, sha256: hash, .. } = file;
        let exported = self.revisions(*date, *game)?.into_iter();
        let is_held = exported.filter(|ours| ours.released_on.is_some()).any(|ours| {
            let is_same = |hash: &String| !ours.is_intact() || *hash == sha256(&ours.day.text);
            ours.revision > *revision || (ours.revision == *revision && hash.iter().all(is_same))
        });
        if is_held || hash.is_some() {
            return Ok(is_held);
        }
        // A release that is only lost is damage, which the ledger deals with.
        let mut corrected = self.store.corrections()?.into_iter();
        Ok(match revision {
            1 => self.is_released(*date)? && *date >= self.first_day()?,
            _ => corrected.any(|it| (it.date, it.game, it.revision) == (*date, *game, *revision)),
        })
    }

    /// Remembers that players have `files`, for this run and for later ones.
    pub(crate) fn notice(&self, files: Vec<Sighting>) -> Result<()> {
        let id = self.header()?.id;
        self.learnt.borrow_mut().sightings.extend(files.iter().cloned());
        self.note(|seen| {
            seen.sightings.entry(id.clone()).or_default().extend(files.iter().cloned())
        });
        Ok(())
    }

    /// Adds to the note. The run is about to be refused for a better reason, which a failure here must
    /// not hide.
    pub(crate) fn note(&self, change: impl FnMut(&mut Seen)) {
        if let Err(why) = Seen::update(&self.mill, change) {
            self.mill.observer.warn(&format!("what players have could not be noted: {why}"));
        }
    }

    /// How far this calendar has got: its last day and its corrections. An older copy of it lacks
    /// one of these.
    fn progress(&self, place: &str) -> Result<BTreeSet<Sighting>> {
        let last = self.released_through()?.map(|date| (date, DailyGame::Pipstep, 1));
        let files = last.into_iter().chain(self.store.revised()?);
        Ok(files.map(|(date, game, revision)| Sighting::new(date, game, revision, place)).collect())
    }

    /// Takes it that players have no more than this calendar, unless they were seen to have it.
    /// [`Self::note_as_current`] must follow the commit.
    pub(crate) fn end_doubt(&self) -> Result<()> {
        self.keep_what_is_known(&self.store)?;
        self.learnt.borrow_mut().is_compared = true;
        let is_seed_known = self.sound_seed()?.is_some();
        self.store.put_files(KeptFiles::BackedUp, &[])?;
        Ok(self.store.change_safeguards(|safeguards| {
            safeguards.unchecked_days = false;
            safeguards.unchecked_seed &= !is_seed_known;
        })?)
    }

    /// Forgets all that players were seen to have of this calendar, and gives the days that it lacked.
    pub(crate) fn give_up_sightings(&self) -> Result<BTreeSet<Date>> {
        let days = self.unadopted()?.iter().map(|file| file.date).collect();
        self.store.put_sightings(&[])?;
        let mut learnt = self.learnt.borrow_mut();
        (learnt.sightings, learnt.ignores_the_note) = (Vec::new(), true);
        Ok(days)
    }

    /// Notes beside the database that it is the one that players' days come from, and how far it has
    /// got.
    pub fn note_as_current(&self) -> Result<()> {
        let (id, mut known) = (self.header()?.id, self.progress("an earlier export from here")?);
        known.extend(self.unadopted()?);
        let (seed, collections) = (self.sound_seed()?, self.known_collections()?);
        Seen::update(&self.mill, |seen| {
            seen.collections.remove(&id);
            seen.note_collections(&id, &collections);
            seen.sightings.insert(id.clone(), known.clone());
            seen.calendar = Some(id.clone());
            seen.seed = seed.clone().or(seen.seed.take());
        })
    }

    /// Learns what the `old` calendar knew, which a restore replaces and which is known as `place`. One
    /// that is not `the_same` calendar tells only the note, since a backup of it may be next.
    pub(crate) fn inherit(&self, old: &Self, place: &str, the_same: bool) -> Result<()> {
        let (id, mut known) = (old.header()?.id, old.progress(place)?);
        known.extend(old.unadopted()?);
        // A calendar that has released nothing can still adopt the other's days.
        if the_same || self.released_through()?.is_none() {
            self.learnt.borrow_mut().sightings.extend(known.iter().cloned());
        }
        let (retired, seed) = (old.retired_seeds()?, old.sound_seed()?);
        let collections = old.known_collections()?;
        retired.iter().try_for_each(|seed| self.store.retire_seed(seed))?;
        Seen::update(&self.mill, |seen| {
            seen.sightings.entry(id.clone()).or_default().extend(known.iter().cloned());
            seen.note_collections(&id, &collections);
            seen.retired_seeds.extend(retired.iter().cloned());
            seen.seed = seed.clone().or(seen.seed.take());
        })?;
        if !the_same {
            return Ok(());
        }
        for night in [WhichNight::Usual, WhichNight::Last] {
            old.routine(night)?.iter().try_for_each(|it| self.store.put_routine(night, it))?;
        }
        let (approval, real_clock) = (old.remembers_approval()?, old.runs_by_the_clock()?);
        let is_seed_known = seed == Some(self.seed_fingerprint()?);
        Ok(self.store.change_safeguards(|safeguards| {
            safeguards.require_approval |= approval;
            safeguards.real_clock = safeguards.real_clock.max(real_clock.then_some(true));
            safeguards.unchecked_seed &= !is_seed_known;
        })?)
    }

    /// Writes into `copy` all that we know, which then goes wherever it goes.
    pub(crate) fn keep_what_is_known(&self, copy: &Store) -> Result<()> {
        copy.put_sightings(&self.unadopted()?)?;
        self.retired_seeds()?.iter().try_for_each(|seed| copy.retire_seed(seed))?;
        let approval = self.remembers_approval()?;
        Ok(copy.change_safeguards(|safeguards| safeguards.require_approval = approval)?)
    }
}
