//! A published bundle's index, manifest and corrections, as far as they can be read.

use pipmill_publisher::Address;
use pipmill_publisher::documents::{Corrections, Document, Index, Manifest};
use pipmill_rules::{Correction, DailyGame, Date};

use crate::Deployed;
use crate::deployed::day_at;

/// What a published bundle says of itself. Any part may be missing or damaged, and each counts
/// without the others.
pub struct Listings<'a> {
    /// Where the bundle is.
    pub place: &'a Deployed,
    /// Its `index.json`.
    pub index: Option<Index>,
    /// Its `manifest.json`.
    pub manifest: Option<Manifest>,
    /// The entries of its `corrections.json`.
    pub corrections: Vec<Correction>,
    /// Whether anything was asked for without an error.
    pub answered: bool,
    /// Each file that could not be fetched, and why.
    pub unread: Vec<String>,
    /// Whether the server was down for any of those.
    pub is_down: bool,
}

impl<'a> Listings<'a> {
    /// Reads what `place` has of them.
    pub fn of(place: &'a Deployed) -> Self {
        let mut found = Self {
            place,
            index: None,
            manifest: None,
            corrections: Vec::new(),
            answered: false,
            unread: Vec::new(),
            is_down: false,
        };
        (found.index, found.manifest) = (found.read(Address::Index), found.read(Address::Manifest));
        if found.answered {
            found.corrections =
                found.read::<Corrections>(Address::Corrections).unwrap_or_default().corrections;
        }
        found
    }

    /// The day files in the manifest, and their hashes.
    pub fn listed_days(&self) -> impl Iterator<Item = (DailyGame, Date, String)> {
        let files = self.manifest.iter().flat_map(|manifest| &manifest.files);
        files.filter_map(|(path, hash)| day_at(path).map(|(game, date)| (game, date, hash.clone())))
    }

    /// What could not be checked, if anything. Finding no bundle at all is no failure unless one
    /// `is_expected`.
    pub fn unchecked(&self, is_expected: bool) -> Option<String> {
        let (place, mut unread) = (self.place, self.unread.clone());
        if is_expected && matches!(place, Deployed::Folder(folder) if !folder.root().exists()) {
            return Some(format!(
                "{place} was not checked: there is no such folder, and an address begins with https://"
            ));
        }
        if !self.answered {
            let why = unread.first()?;
            let how =
                if self.is_down { "is down or could not be reached" } else { "could not be read" };
            return Some(format!("{place} {how}, so it was not checked: {why}"));
        }
        let is_empty = self.index.is_none() && self.manifest.is_none() && unread.is_empty();
        if is_expected && is_empty {
            let index = Address::Index;
            return Some(format!(
                "{place} was not checked: it has no {index}, so no night has reached it"
            ));
        }
        let listings =
            [(Address::Index, self.index.is_some()), (Address::Manifest, self.manifest.is_some())];
        for (address, is_read) in listings {
            let is_told = self.unread.iter().any(|why| why.starts_with(&address.to_string()));
            if !is_read && !is_told && (is_expected || self.index.is_some()) {
                unread.push(format!("it has no readable {address}"));
            }
        }
        (!unread.is_empty())
            .then(|| format!("{place} was not fully checked: {}", unread.join("; ")))
    }

    /// The file at `address`, or that there is none. A failure joins [`Self::unread`] instead.
    pub fn fetch(&mut self, address: Address) -> Option<Option<Vec<u8>>> {
        let fetched = self.place.fetch(address);
        self.answered |= fetched.is_ok();
        self.is_down |= fetched.as_ref().is_err_and(|failure| failure.is_down);
        let fetched = fetched.map(|file| file.map(|file| file.bytes));
        fetched.map_err(|why| self.unread.push(format!("{address}: {why}"))).ok()
    }

    fn read<T: Document>(&mut self, address: Address) -> Option<T> {
        T::from_json(self.fetch(address)??).ok()
    }
}

/// What to say of a `place` whose `index` lacks days that are due. We have released through `ours`.
pub fn why_behind(place: &Deployed, index: &Index, ours: Option<Date>) -> String {
    let last = index.last.map_or("no day".to_owned(), |last| format!("days only through {last}"));
    let cause =
        if index.last < ours { "the upload has stopped" } else { "no night has released more" };
    format!("{place} has {last}: {cause}")
}
