//! Reading a published bundle, from a folder or over HTTP.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use pipmill_publisher::documents::{Document, Index, Manifest};
use pipmill_publisher::{Address, Folder};

/// Where a bundle is published.
#[derive(Clone, Debug)]
pub enum Deployed {
    /// In a folder on this machine.
    Folder(Folder),
    /// Under this `http` or `https` address.
    Url(String),
}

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
}
