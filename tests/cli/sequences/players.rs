//! The players, who remember every byte that was ever exported.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_generator::Seed;
use pipmill_generator::pipfold::tray;
use pipmill_publisher::Address;
use pipmill_publisher::documents::{Corrections, Document, Index, PipfoldDay};
use pipmill_rules::{DailyGame, Date};
use serde_json::Value;

use crate::workshop::Files;

/// Every seed and every note has this in it.
pub(super) const SECRET: &str = "hush-hush";

#[derive(Default)]
pub(super) struct Players {
    /// By address and revision.
    given: BTreeMap<(Address, u64), Vec<u8>>,
    reasons: BTreeMap<(Date, DailyGame, u32), String>,
    /// What each folder held at the last look.
    folders: BTreeMap<String, Files>,
    /// The seeds that must deal no new day, but for those that were already released through a date.
    retired: Vec<(Seed, Option<Date>)>,
    /// Where approval is required, each date and board that has had it.
    pub(super) approved: Option<BTreeSet<String>>,
}

fn require(holds: bool, what: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(what()) }
}

impl Players {
    pub(super) fn files_given(&self) -> usize {
        self.given.len()
    }

    pub(super) fn retire(&mut self, seed: Seed, released_through: Option<Date>) {
        self.retired.push((seed, released_through));
    }

    /// Takes in what a bucket holds, which may be in the middle of an upload.
    pub(super) fn look_at_bucket(&mut self, files: &Files, today: Date) -> Result<(), String> {
        let lost = self.given.keys().find(|(address, _)| !files.contains_key(&address.to_string()));
        require(lost.is_none(), || format!("{lost:?} is gone"))?;
        files.iter().try_for_each(|(path, bytes)| self.take(path, bytes, today))
    }

    fn revision(&self, address: Address) -> Option<u64> {
        self.given.range((address, 0)..=(address, u64::MAX)).next_back().map(|(key, _)| key.1)
    }

    /// Takes in what `folder` holds after a command that took `today` for the date.
    pub(super) fn look(
        &mut self,
        folder: &str,
        files: Files,
        today: Date,
        is_exported: bool,
    ) -> Result<(), String> {
        let before = self.folders.insert(folder.to_owned(), files.clone()).unwrap_or_default();
        if !is_exported {
            return require(before == files, || format!("{folder} changed without an export"));
        }
        let index = Index::from_json(&files["v1/index.json"]).unwrap();
        let last =
            self.given.keys().filter_map(|(address, _)| address.day()).map(|day| day.1).max();
        require(index.last >= last && !index.preview, || {
            format!("{index:?} goes back from {last:?}")
        })?;
        for (date, game) in index.days().flat_map(|date| DailyGame::ALL.map(|game| (date, game))) {
            let path = Address::Day(game, date).to_string();
            require(files.contains_key(&path), || format!("{path} is missing"))?;
        }

        for (path, bytes) in &files {
            let text = String::from_utf8_lossy(bytes);
            require(path.starts_with("v1/") && !text.contains(SECRET), || {
                format!("{path} is private")
            })?;
            self.take(path, bytes, today)?;
        }
        let mut collections = self.given.keys().filter(|(address, _)| address.day().is_none());
        let lost = collections.find(|(address, _)| !files.contains_key(&address.to_string()));
        require(lost.is_none(), || format!("{lost:?} is gone"))?;

        let listed = Corrections::from_json(&files["v1/corrections.json"]).unwrap().corrections;
        let listed: BTreeMap<_, _> = listed
            .into_iter()
            .map(|made| ((made.date, made.game, made.revision), made.reason))
            .collect();
        let lost = self.reasons.iter().find(|&(key, reason)| listed.get(key) != Some(reason));
        require(lost.is_none(), || format!("the correction {lost:?} is changed or gone"))?;
        self.reasons = listed;
        Ok(())
    }

    /// Takes in one file, if it is of a kind that has revisions.
    fn take(&mut self, path: &str, bytes: &[u8], today: Date) -> Result<(), String> {
        let has_revisions =
            |it: &Address| it.day().is_some() || matches!(it, Address::Collection(_));
        let Some(address) = Address::of(path).filter(has_revisions) else { return Ok(()) };

        let file: Value = serde_json::from_slice(bytes).unwrap();
        let revision = file["revision"].as_u64().unwrap();
        let had = self.revision(address);
        require(Some(revision) >= had, || {
            format!("{address} went from revision {had:?} to {revision}")
        })?;
        let was = self.given.entry((address, revision)).or_insert_with(|| bytes.to_owned());
        require(was == bytes, || format!("{address} changed, and is still revision {revision}"))?;
        let Some((game, date)) = address.day() else { return Ok(()) };
        if address == Address::Solution(game, date) {
            require(date <= today - 2, || format!("{address} is out on {today}"))?;
        } else if game == DailyGame::Pipfold && had.is_none() {
            let dice = PipfoldDay::from_json(bytes).unwrap().tray();
            let is_leaked = self
                .retired
                .iter()
                .any(|(seed, last)| Some(date) > *last && tray(seed, date) == dice);
            require(!is_leaked, || format!("{address} was dealt by a retired seed"))?;
        } else if let Some(approved) =
            self.approved.as_ref().filter(|_| had.is_none() && revision == 1)
        {
            let board = format!("{date}{}", file["code"].as_str().unwrap());
            require(approved.contains(&board), || format!("{address} was not approved"))?;
        }
        Ok(())
    }
}
