//! Reading a published bundle, from a folder, a site or a bucket.

use std::fmt;
use std::path::Path;

use pipmill_publisher::documents::{Document, Index};
use pipmill_publisher::{Address, FileError, Folder, content_type, url_path};
use pipmill_rules::{DailyGame, Date};
use ureq::http::Uri;
use ureq::http::header::{CACHE_CONTROL, CONTENT_TYPE};

use crate::http::SITES;
use crate::{Bucket, HostError};

/// Where a bundle is published.
#[derive(Clone, Debug)]
pub enum Deployed {
    /// In a folder on this machine.
    Folder(Folder),
    /// Under this `http` or `https` address. A site cannot be listed.
    Site(String),
    /// At this `s3` address, which is checked only when it is used.
    Bucket(String),
}

/// A file, and the headers that it comes with.
pub struct Served {
    /// The file.
    pub bytes: Vec<u8>,
    pub(crate) kind: String,
    pub(crate) cache_control: String,
}

pub(crate) fn day_at(path: &str) -> Option<(DailyGame, Date)> {
    Address::of(path).filter(|address| matches!(address, Address::Day(..)))?.day()
}

impl From<&str> for Deployed {
    fn from(place: &str) -> Self {
        let scheme = place.split_once("://").map(|(scheme, _)| scheme.to_lowercase());
        match scheme.as_deref() {
            Some("http" | "https") => Self::Site(place.trim_end_matches('/').to_owned()),
            Some("s3") => Self::Bucket(place.trim_end_matches('/').to_owned()),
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
        Self::Bucket(bucket.to_string())
    }
}

/// Leaves out any name and password in the address, since this goes into logs and mail.
impl fmt::Display for Deployed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(folder) => folder.root().display().fmt(f),
            Self::Site(url) | Self::Bucket(url) => {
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
    /// Whether this is a folder on this machine.
    pub const fn is_folder(&self) -> bool {
        matches!(self, Self::Folder(_))
    }

    /// Whether this is a site, which cannot be listed.
    pub fn is_site(&self) -> bool {
        matches!(self, Self::Site(_))
    }

    /// The file at `path` as a player would get it, or `None` if there is none.
    pub fn fetch(&self, path: impl ToString) -> Result<Option<Served>, HostError> {
        let path = path.to_string();
        let reply = match self {
            Self::Folder(folder) => {
                let bytes = folder.read(&path).map_err(HostError::refused)?;
                let (kind, cache_control) = (content_type(&path), String::new());
                return Ok(bytes.map(|bytes| Served { bytes, kind, cache_control }));
            }
            Self::Bucket(url) => Bucket::at(url)?.client()?.get(&path)?,
            Self::Site(url) => {
                let reply = SITES
                    .get(&format!("{url}/{}", url_path(path.trim_end_matches("index.html"))))?;
                match reply.status().as_u16() {
                    200..300 => Some(reply),
                    404 | 410 => None,
                    _ => return Err(HostError::refused(format!("it answers {}", reply.status()))),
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

    /// The index alone, if it can be read.
    pub fn index(&self) -> Option<Index> {
        Index::from_json(self.fetch(Address::Index).ok()??.bytes).ok()
    }

    /// The last day with a solution here: by a folder's files, or else by the `index`.
    pub fn solved_through(&self, index: Option<&Index>) -> Option<Date> {
        match self {
            Self::Folder(folder) => {
                folder.solutions().ok()?.into_iter().map(|(_, date)| date).max()
            }
            Self::Site(_) | Self::Bucket(_) => index?.solutions_through,
        }
    }

    /// The days that have a file here, if this is a folder. Otherwise there are none.
    pub fn days(&self) -> Result<Vec<(DailyGame, Date)>, FileError> {
        let Self::Folder(folder) = self else { return Ok(Vec::new()) };
        let paths = Folder::new(folder.root().join("v1")).list()?;
        Ok(paths.iter().filter_map(|path| day_at(&format!("v1/{path}"))).collect())
    }
}
