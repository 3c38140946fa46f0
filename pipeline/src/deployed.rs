//! What players already have, and whether it is this calendar's.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use pipmill_data::Store;
use pipmill_publisher::documents::{Document, Heading, Index, Manifest};
use pipmill_publisher::{Address, Folder, sha256};
use pipmill_rules::Date;

use crate::{Error, Result};

/// Where a bundle is published.
#[derive(Clone, Debug)]
pub enum Deployed {
    /// In a folder on this machine.
    Folder(Folder),
    /// Under this `http` or `https` address.
    Url(String),
}

/// How a published bundle shows that the database is not the one that wrote it.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its mismatch is")]
#[non_exhaustive]
pub enum Mismatch {
    #[error("holds a released calendar, but there is no database. {RECOVERY}")]
    NoDatabase,
    #[error("holds another calendar ({theirs}; this database's is {ours}). {RECOVERY}")]
    OtherCalendar { theirs: String, ours: String },
    #[error("has released {0}, which this database has not. {RECOVERY}")]
    Ahead(Date),
    #[error("has a {0} that this database never released. {RECOVERY}")]
    Disagrees(Address),
    #[error("holds a preview, and a preview and a released bundle never share a folder")]
    Preview,
    #[error("holds a released bundle, and a preview and a released bundle never share a folder")]
    Released,
}

const RECOVERY: &str = "Going on could change days that players have, so nothing was written. \
    Check --db and the working folder. If the right database is lost or out of date, \
    `pipmill adopt` takes the released days over from a copy of the bundle";

/// What a published bundle says of itself. Either part may be missing or damaged.
pub(crate) struct Published {
    pub(crate) index: Option<Index>,
    pub(crate) manifest: Option<Manifest>,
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
            Self::Url(url) => match url.split_once("://").zip(url.rsplit_once('@')) {
                Some(((scheme, _), (_, rest))) => write!(f, "{scheme}://{rest}"),
                None => f.write_str(url),
            },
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

    fn document<T: Document>(&self, address: Address) -> Result<Option<T>, String> {
        Ok(self.fetch(address)?.and_then(|bytes| T::from_json(bytes).ok()))
    }

    pub(crate) fn published(&self) -> Result<Published, String> {
        Ok(Published {
            index: self.document(Address::Index)?,
            manifest: self.document(Address::Manifest)?,
        })
    }

    /// The error for `mismatch` here.
    pub(crate) fn refuse(&self, mismatch: Mismatch) -> Error {
        Error::WrongDatabase { place: self.to_string(), mismatch }
    }

    /// How what is `published` here contradicts `store`, if it does. Mere damage is no
    /// contradiction: the next export mends it.
    pub(crate) fn mismatch(
        &self,
        published: &Published,
        store: Option<&Store>,
    ) -> Result<Option<Mismatch>> {
        let (mut released, mut known) = (None, BTreeSet::new());
        if let Some(store) = store {
            released = store.released_through()?;
            for hashes in store.release_hashes(Date::MIN, Date::MAX)? {
                known.insert((Address::Day(hashes.game, hashes.date), hashes.day));
            }
        }
        let ours = store.map(Store::header).transpose()?.map(|header| header.id);
        match (&published.index, ours) {
            (Some(index), _) if index.preview => return Ok(Some(Mismatch::Preview)),
            (Some(_), None) => return Ok(Some(Mismatch::NoDatabase)),
            (Some(index), Some(ours)) if index.calendar != ours => {
                return Ok(Some(Mismatch::OtherCalendar { theirs: index.calendar.clone(), ours }));
            }
            (Some(Index { last: Some(last), .. }), _) if Some(*last) > released => {
                return Ok(Some(Mismatch::Ahead(*last)));
            }
            _ => {}
        }

        // The manifest spares reading the days that it vouches for, which is nearly all of them.
        let mut days: BTreeMap<Address, Option<&String>> = BTreeMap::new();
        if let Self::Folder(folder) = self {
            days.extend(folder.list()?.iter().filter_map(|path| Some((Address::of(path)?, None))));
        }
        let listed = published.manifest.iter().flat_map(|manifest| &manifest.files);
        days.extend(listed.filter_map(|(path, hash)| Some((Address::of(path)?, Some(hash)))));
        for (address, listed) in days {
            let Address::Day(_, date) = address else { continue };
            if listed.is_some_and(|hash| known.contains(&(address, hash.clone()))) {
                continue;
            }
            let Ok(Some(bytes)) = self.fetch(address) else { continue };
            let is_a_day = Heading::from_json(&bytes).is_ok_and(|heading| heading.date == date);
            if is_a_day && !known.contains(&(address, sha256(&bytes))) {
                return Ok(Some(match store {
                    None => Mismatch::NoDatabase,
                    Some(_) if Some(date) > released => Mismatch::Ahead(date),
                    Some(_) => Mismatch::Disagrees(address),
                }));
            }
        }
        Ok(None)
    }
}
