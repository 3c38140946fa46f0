//! Reading a published bundle, from a folder or over HTTP.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use pipmill_publisher::documents::{Correction, Corrections, Document, Index, Manifest};
use pipmill_publisher::{Address, FileError, Folder};
use pipmill_rules::{DailyGame, Date};
use ureq::http::Uri;

/// Where a bundle is published.
#[derive(Clone, Debug)]
pub enum Deployed {
    /// In a folder on this machine.
    Folder(Folder),
    /// Under this `http` or `https` address.
    Url(String),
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
        if !self.answered {
            let why = unread.first()?;
            return Some(format!("{place} could not be reached, so it was not checked: {why}"));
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
        fetched.map_err(|why| self.unread.push(format!("{address}: {why}"))).ok()
    }

    fn read<T: Document>(&mut self, address: Address) -> Option<T> {
        T::from_json(self.fetch(address)??).ok()
    }
}

fn day_at(path: &str) -> Option<(DailyGame, Date)> {
    Address::of(path).filter(|address| matches!(address, Address::Day(..)))?.day()
}

impl From<&str> for Deployed {
    fn from(place: &str) -> Self {
        let scheme = place.split_once("://").map(|(scheme, _)| scheme.to_lowercase());
        match scheme.as_deref() {
            Some("http" | "https") => Self::Url(place.trim_end_matches('/').to_owned()),
            _ => Self::Folder(Folder::new(place)),
        }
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
    /// The file at `address`, `None` if there is none, or why the place cannot be reached.
    pub(crate) fn fetch(&self, address: Address) -> Result<Option<Vec<u8>>, String> {
        let url = match self {
            Self::Folder(folder) => {
                return folder.read(&address.to_string()).map_err(|why| why.to_string());
            }
            Self::Url(url) => format!("{url}/{address}"),
        };
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, and we fetch only public files"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls =
            ureq::tls::TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build();
        let config = ureq::Agent::config_builder()
            .tls_config(tls)
            .timeout_global(Some(Duration::from_secs(20)));
        let response =
            config.build().new_agent().get(url).header("Cache-Control", "no-cache").call();
        match response
            .and_then(|response| response.into_body().with_config().limit(64 << 20).read_to_vec())
        {
            Ok(bytes) => Ok(Some(bytes)),
            Err(ureq::Error::StatusCode(404 | 410)) => Ok(None),
            Err(why) => Err(why.to_string()),
        }
    }

    pub(crate) fn published(&self) -> Published<'_> {
        let mut found = Published {
            place: self,
            index: None,
            manifest: None,
            corrections: Vec::new(),
            answered: false,
            unread: Vec::new(),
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
        Index::from_json(self.fetch(Address::Index).ok()??).ok()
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
