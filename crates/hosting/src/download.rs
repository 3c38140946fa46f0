//! Finding every day's file that is live, whatever the bundle's own listings say. A cut upload
//! leaves files that nothing lists.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_publisher::documents::{
    CollectionBrief, CollectionIndex, Document, Heading, Index, Manifest,
};
use pipmill_publisher::{Address, FEED};
use pipmill_rules::{CollectionName, DailyGame, Date};
use rayon::prelude::*;

use crate::deployed::day_at;
use crate::{Bucket, Deployed, HostError, Tag, at_once};

/// A site cannot be listed, so it is asked for this many days past the last that it is known to have.
const DAYS_PROBED: i64 = 14;

pub(crate) type Files = BTreeMap<Address, Vec<u8>>;

fn both_games(dates: impl Iterator<Item = Date>) -> impl Iterator<Item = Address> {
    dates.flat_map(|date| DailyGame::ALL.map(|game| Address::Day(game, date)))
}

impl Deployed {
    /// Those of `addresses` that have a file here.
    fn fetch_all(&self, addresses: Vec<Address>) -> Result<Files, HostError> {
        let fetch = |address: Address| match self.fetch(address) {
            Ok(file) => file.map(|file| Ok((address, file.bytes))),
            Err(failure) => {
                Some(Err(HostError { why: format!("{address}: {failure}"), ..failure }))
            }
        };
        at_once(|| addresses.into_par_iter().filter_map(fetch).collect())
    }

    /// Those of `addresses` that have a file, where a site need not have them. It may refuse such a
    /// request, as S3 does behind a CDN, or answer with a page of its own.
    fn probe(&self, addresses: Vec<Address>) -> Result<Files, HostError> {
        let probe = |address: Address| match self.fetch(address) {
            Ok(file) => Some(Ok((address, file.filter(|it| it.bytes.starts_with(b"{"))?.bytes))),
            Err(failure) => (failure.is_down || !self.is_site()).then_some(Err(failure)),
        };
        at_once(|| addresses.into_par_iter().filter_map(probe).collect())
    }

    /// Every day's file from the index's first on. A bucket's are passed over if they are `known`.
    pub fn live_days(
        &self,
        index: Option<&Index>,
        manifest: Option<&Manifest>,
        today: Date,
        known: impl Fn(Address, &Tag) -> bool,
    ) -> Result<Files, HostError> {
        let days: Vec<_> = match self {
            Self::Site(_) => return self.days_of_a_site(index, manifest, today),
            Self::Bucket(url) => {
                let listed = Bucket::at(url)?.client()?.list("v1/", None)?;
                let days = listed.iter().filter_map(|(path, tag)| Some((day_at(path)?, tag)));
                let new = days.filter(|&((game, date), tag)| !known(Address::Day(game, date), tag));
                new.map(|(day, _)| day).collect()
            }
            Self::Folder(_) => self.days().map_err(HostError::refused)?,
        };
        let first = index.and_then(|index| index.first);
        let days = days.into_iter().filter(|&(_, date)| Some(date) >= first);
        self.fetch_all(days.map(|(game, date)| Address::Day(game, date)).collect())
    }

    /// Every collection's file. Those that the `manifest` lacks are found in a bucket's listing, or by a
    /// site's index of them.
    fn live_collections(&self, manifest: Option<&Manifest>) -> Result<Files, HostError> {
        let listed = manifest.iter().flat_map(|manifest| manifest.files.keys());
        let listed = BTreeSet::from_iter(listed.filter_map(|path| Address::collection_at(path)));
        let mut others = BTreeSet::from([CollectionName::LESSONS]);
        if let Self::Bucket(url) = self {
            let paths = Bucket::at(url)?.client()?.list("v1/collections/", None)?;
            others.extend(paths.keys().filter_map(|path| Address::collection_at(path)));
        } else if let Some(index) = self.probe(vec![Address::Collections])?.into_values().next() {
            let index = CollectionIndex::from_json(index).unwrap_or_default();
            others.extend(index.collections.iter().map(|it| it.heading.name));
        }
        let mut files =
            self.probe(others.difference(&listed).copied().map(Address::Collection).collect())?;
        files.retain(|_, bytes| CollectionBrief::of_file(bytes).is_ok());
        files.extend(self.fetch_all(listed.into_iter().map(Address::Collection).collect())?);
        Ok(files)
    }

    fn days_of_a_site(
        &self,
        index: Option<&Index>,
        manifest: Option<&Manifest>,
        today: Date,
    ) -> Result<Files, HostError> {
        let first = index.and_then(|index| index.first);
        // The manifest bounds the requests, whatever range a damaged index gives.
        let paths = manifest.iter().flat_map(|manifest| manifest.files.keys());
        let listed = paths.filter_map(|path| Some(day_at(path)?.1)).filter(|&it| Some(it) >= first);
        let mut asked = BTreeSet::from_iter(listed);
        let mut files = self.fetch_all(both_games(asked.iter().copied()).collect())?;

        let last = asked.last().copied().or(index.map(|it| it.last.unwrap_or(it.launch)));
        let mut around = Vec::from_iter(last.into_iter().chain([today - 1]));
        while !around.is_empty() {
            let near = around.iter().flat_map(|&it| (it - DAYS_PROBED).through(it + DAYS_PROBED));
            let dates = near.filter(|&date| Some(date) >= first && asked.insert(date));
            let mut found = self.probe(both_games(dates).collect())?;
            found.retain(|address, bytes| {
                let date = Heading::from_json(&*bytes).ok().map(|heading| heading.date);
                date.is_some() && date == address.day().map(|(_, date)| date)
            });
            around = found.keys().filter_map(|address| Some(address.day()?.1)).collect();
            files.extend(found);
        }
        Ok(files)
    }
}

/// The path and the bytes of each file that an adoption needs of the bundle at `place`.
pub fn download(place: &Deployed, today: Date) -> Result<Vec<(String, Vec<u8>)>, HostError> {
    let mut files = place.fetch_all(vec![Address::Index])?;
    // Whatever is cut, an index has its manifest and its corrections.
    let listings = vec![Address::Manifest, Address::Corrections];
    files.extend(if files.is_empty() {
        place.probe(listings)?
    } else {
        place.fetch_all(listings)?
    });
    let index = files.get(&Address::Index).and_then(|it| Index::from_json(it).ok());
    let manifest = files.get(&Address::Manifest).and_then(|it| Manifest::from_json(it).ok());
    let days = place.live_days(index.as_ref(), manifest.as_ref(), today, |_, _| false)?;
    let is_due = |date| index.as_ref().is_some_and(|index| index.has_solutions(date));
    let solutions =
        days.keys().filter_map(|day| day.day()).map(|(game, date)| Address::Solution(game, date));
    let (due, others) = solutions.partition(|it| it.day().is_some_and(|(_, date)| is_due(date)));
    files.extend([days, place.fetch_all(due)?, place.probe(others)?].into_iter().flatten());
    files.extend(place.live_collections(manifest.as_ref())?);
    // The feed only tells the site's address, which can be set again.
    let feed = place.fetch(FEED).ok().flatten().map(|feed| (FEED.to_owned(), feed.bytes));
    Ok(files.into_iter().map(|(at, bytes)| (at.to_string(), bytes)).chain(feed).collect())
}
