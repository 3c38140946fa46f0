//! Reading a published bundle, from a folder, a site or a bucket.

use std::fmt;
use std::path::Path;

use pipmill_publisher::documents::{Correction, Corrections, Document, Index, Manifest};
use pipmill_publisher::{Address, FileError, Folder, content_type};
use pipmill_rules::{DailyGame, Date};
use ureq::http::Uri;
use ureq::http::header::{CACHE_CONTROL, CONTENT_TYPE};

use super::bucket::Bucket;
use super::web::{Failure, SITES};

/// Where a bundle is published.
#[derive(Clone, Debug)]
pub enum Deployed {
    /// In a folder on this machine.
    Folder(Folder),
    /// Under this `http`, `https` or `s3` address.
    Url(String),
}

/// A file, and the headers that it comes with.
pub(crate) struct Served {
    pub(crate) bytes: Vec<u8>,
    pub(crate) kind: String,
    pub(crate) cache_control: String,
}

/// What a published bundle says of itself. Any part may be missing or damaged, and each counts
/// without the others.
pub(crate) struct Published<'a> {
    pub(crate) place: &'a Deployed,
    pub(crate) index: Option<Index>,
    pub(crate) manifest: Option<Manifest>,
    pub(crate) corrections: Vec<Correction>,
    /// Whether anything was asked for without an error.
    pub(crate) answered: bool,
    /// Each file that could not be fetched, and why.
    pub(crate) unread: Vec<String>,
    /// Whether the server was down for any of those.
    pub(crate) is_down: bool,
}

impl Published<'_> {
    /// The day files in the manifest, and their hashes.
    pub(crate) fn listed_days(&self) -> impl Iterator<Item = (DailyGame, Date, String)> {
        let files = self.manifest.iter().flat_map(|manifest| &manifest.files);
        files.filter_map(|(path, hash)| day_at(path).map(|(game, date)| (game, date, hash.clone())))
    }

    /// What could not be checked, if anything. Finding no bundle at all is no failure unless one
    /// `is_expected`.
    pub(crate) fn unchecked(&self, is_expected: bool) -> Option<String> {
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
                "{place} was not checked: it has no {index}, so upload the bundle"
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
    pub(crate) fn fetch(&mut self, address: Address) -> Option<Option<Vec<u8>>> {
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

pub(super) fn day_at(path: &str) -> Option<(DailyGame, Date)> {
    Address::of(path).filter(|address| matches!(address, Address::Day(..)))?.day()
}

impl From<&str> for Deployed {
    fn from(place: &str) -> Self {
        let scheme = place.split_once("://").map(|(scheme, _)| scheme.to_lowercase());
        match scheme.as_deref() {
            Some("http" | "https" | "s3") => Self::Url(place.trim_end_matches('/').to_owned()),
            _ => Self::Folder(Folder::new(place)),
        }
    }
}

impl From<&Path> for Deployed {
    fn from(place: &Path) -> Self {
        place.to_str().map_or_else(|| Self::Folder(Folder::new(place)), Self::from)
    }
}

impl From<&Bucket> for Deployed {
    fn from(bucket: &Bucket) -> Self {
        Self::Url(bucket.to_string())
    }
}

/// Leaves out any name and password in the address, since this goes into logs and mail.
impl fmt::Display for Deployed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(folder) => folder.root().display().fmt(f),
            Self::Url(url) => {
                let Some((scheme, rest)) = url.split_once("://") else { return f.write_str(url) };
                let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
                // A password with a bare slash in it makes the address invalid, and is still secret.
                let is_valid = url.parse::<Uri>().is_ok_and(|uri| {
                    authority.ends_with(uri.host().unwrap_or_default()) || uri.port().is_some()
                });
                let named = if is_valid { authority } else { rest }.rfind('@');
                write!(f, "{scheme}://{}", &rest[named.map_or(0, |at| at + 1)..])
            }
        }
    }
}

impl Deployed {
    /// The bucket, if this is one.
    pub(super) fn bucket(&self) -> Option<Result<Bucket, String>> {
        let Self::Url(url) = self else { return None };
        url.get(..3).filter(|scheme| scheme.eq_ignore_ascii_case("s3:")).map(|_| url.parse())
    }

    /// Whether this is a site, which cannot be listed.
    pub(crate) fn is_site(&self) -> bool {
        matches!(self, Self::Url(_)) && self.bucket().is_none()
    }

    /// The file at `path` as a player would get it, or `None` if there is none.
    pub(crate) fn fetch(&self, path: impl ToString) -> Result<Option<Served>, Failure> {
        let path = path.to_string();
        let reply = match (self, self.bucket()) {
            (Self::Folder(folder), _) => {
                let bytes = folder.read(&path).map_err(Failure::refused)?;
                let (kind, cache_control) = (content_type(&path).to_owned(), String::new());
                return Ok(bytes.map(|bytes| Served { bytes, kind, cache_control }));
            }
            (_, Some(bucket)) => bucket.map_err(Failure::refused)?.client()?.get(&path)?,
            (Self::Url(url), None) => {
                let reply = SITES.get(&format!("{url}/{}", path.trim_end_matches("index.html")))?;
                match reply.status().as_u16() {
                    200..300 => Some(reply),
                    404 | 410 => None,
                    _ => return Err(Failure::refused(format!("it answers {}", reply.status()))),
                }
            }
        };
        Ok(reply.map(|reply| {
            let [kind, cache_control] = [CONTENT_TYPE, CACHE_CONTROL].map(|name| {
                let value = reply.headers().get(name).and_then(|value| value.to_str().ok());
                value.unwrap_or_default().to_owned()
            });
            Served { bytes: reply.into_body(), kind, cache_control }
        }))
    }

    pub(crate) fn published(&self) -> Published<'_> {
        let mut found = Published {
            place: self,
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

    /// The index alone, if it can be read.
    pub(crate) fn index(&self) -> Option<Index> {
        Index::from_json(self.fetch(Address::Index).ok()??.bytes).ok()
    }

    /// The last day with a solution here: by a folder's files, or else by the `index`.
    pub(crate) fn solved_through(&self, index: Option<&Index>) -> Option<Date> {
        match self {
            Self::Folder(folder) => {
                folder.solutions().ok()?.into_iter().map(|(_, date)| date).max()
            }
            Self::Url(_) => index?.solutions_through,
        }
    }

    /// The days that have a file here. Only a folder can be listed.
    pub(crate) fn days(&self) -> Result<Vec<(DailyGame, Date)>, FileError> {
        let Self::Folder(folder) = self else { return Ok(Vec::new()) };
        let paths = Folder::new(folder.root().join("v1")).list()?;
        Ok(paths.iter().filter_map(|path| day_at(&format!("v1/{path}"))).collect())
    }
}

/// What to say of a `place` whose `index` lacks days that are due. We have released through `ours`.
pub(crate) fn behind(place: &Deployed, index: &Index, ours: Option<Date>) -> String {
    let last = index.last.map_or("no day".to_owned(), |last| format!("days only through {last}"));
    let cause =
        if index.last < ours { "the upload has stopped" } else { "no night has released more" };
    format!("{place} has {last}: {cause}")
}
