//! Carrying a plan out, as the bucket's only writer.
//!
//! Each change is conditional on the version that the plan saw, so the slower of two uploads stops
//! at its first difference. A server may ignore conditions, so the manifest is also watched between
//! the stages, and what was sent is read back at the end.

use pipmill_calendar::{Error, Mill, Result};
use pipmill_hosting::{Client, WriteOutcome};
use pipmill_publisher::{Address, listed_month, pictured_day};
use rayon::prelude::*;

use super::plan::{Listing, MANY, Step, UploadPlan};
use super::requests::{failed, get};
use super::source::Source;

/// When a file goes up. Each stage is finished before the next, so nothing names what is not there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Days,
    /// Solutions, collections, pictures and schemas.
    Details,
    /// Monthly files, the lists of corrections and collections, and what the pages load.
    Listings,
    Pages,
}

impl Stage {
    fn of(path: &str) -> Self {
        match Address::of(path) {
            Some(Address::Day(..)) => Self::Days,
            Some(Address::Corrections | Address::Collections) => Self::Listings,
            _ if listed_month(path).is_some() => Self::Listings,
            _ if path.starts_with("v1/") || pictured_day(path).is_some() => Self::Details,
            _ if path.ends_with(".html") || path.ends_with(".xml") => Self::Pages,
            _ => Self::Listings,
        }
    }
}

pub(crate) struct Transfer<'a> {
    pub(crate) mill: &'a Mill,
    pub(crate) source: &'a Source,
    pub(crate) client: &'a Client<'a>,
    pub(crate) plan: &'a UploadPlan,
}

impl Transfer<'_> {
    pub(crate) fn run(&self) -> Result<()> {
        let UploadPlan { send, delete, shorten, manifest, index, .. } = self.plan;
        self.mill.observer.begin("Uploading", send.len() + shorten.len() + delete.len());
        for stage in [Stage::Days, Stage::Details, Stage::Listings, Stage::Pages] {
            let mut steps = Vec::from_iter(send.iter().filter(|it| Stage::of(&it.path) == stage));
            if steps.is_empty() {
                continue;
            }
            self.check_untouched(manifest)?;
            if stage == Stage::Days && steps.len() <= MANY {
                // In one order, so that two uploads that disagree cannot each win a file.
                steps.sort_by_key(|step| {
                    Address::of(&step.path).and_then(Address::day).map(|(game, date)| (date, game))
                });
                steps.into_iter().try_for_each(|step| self.send(step))?;
            } else {
                steps.into_par_iter().try_for_each(|step| self.send(step))?;
            }
        }
        if delete.is_empty() {
            self.commit(manifest)?;
            self.commit(index)?;
        } else {
            // The index must stop naming old days before they go, and the old manifest must
            // outlast them, since it is what tells the next run that they are ours.
            self.check_untouched(manifest)?;
            self.commit(index)?;
            shorten.iter().try_for_each(|step| self.send(step))?;
            delete.par_iter().try_for_each(|step| self.change(step, None))?;
            self.commit(manifest)?;
        }
        if self.plan.written() + delete.len() == 0 { Ok(()) } else { self.read_back() }
    }

    fn send(&self, step: &Step) -> Result<()> {
        self.change(step, Some(&self.source.read(&step.path)?))
    }

    fn change(&self, Step { path, seen }: &Step, bytes: Option<&[u8]>) -> Result<()> {
        let action = if bytes.is_some() { "write" } else { "delete" };
        let changed = self.client.put_or_delete(path, seen.as_ref(), bytes);
        self.mill.observer.step();
        self.require(
            changed.map_err(failed(self.client, action, path))? == WriteOutcome::Done,
            path,
        )
    }

    fn commit(&self, listing: &Listing) -> Result<()> {
        if !listing.differs() {
            return Ok(());
        }
        self.check_untouched(listing)?;
        self.change(&listing.step, Some(&listing.ours))
    }

    /// Another upload of the very same bundle does no harm.
    fn check_untouched(&self, Listing { step, theirs, ours }: &Listing) -> Result<()> {
        let now = get(self.client, &step.path)?.map(|found| found.bytes);
        self.require(now == *theirs || now.as_ref() == Some(ours), &step.path)
    }

    fn read_back(&self) -> Result<()> {
        let UploadPlan { send, manifest, index, .. } = self.plan;
        let is_sent_day = |path: &&String| {
            send.len() <= MANY && (Stage::of(path) == Stage::Days || listed_month(path).is_some())
        };
        let corrections = Address::Corrections.to_string();
        let paths = send.iter().map(|step| &step.path).filter(is_sent_day).chain([&corrections]);
        let paths = paths.filter(|path| self.source.manifest.files.contains_key(*path));
        let holds = |path: &str, ours: &[u8]| {
            self.require(get(self.client, path)?.is_some_and(|found| found.bytes == ours), path)
        };
        Vec::from_iter(paths)
            .par_iter()
            .try_for_each(|path| holds(path, &self.source.read(path)?))?;
        [manifest, index].iter().try_for_each(|listing| holds(&listing.step.path, &listing.ours))
    }

    fn require(&self, is_ours: bool, path: &str) -> Result<()> {
        if is_ours {
            return Ok(());
        }
        Err(Error::Upload(format!(
            "another writer changed {}/{path} during this upload, which has stopped. Only one \
             machine may publish: stop the others, and run `pipmill upload --repair` on that one",
            self.client.bucket
        )))
    }
}
