//! What a site gains once it knows its own address: a feed, each day's picture, and link previews.
//! All of them stop at the day that has begun, though the bundle runs ahead.

mod feed;
mod previews;

use std::fmt;
use std::str::FromStr;

use pipmill_rules::{Date, Quoted};

pub use feed::FEED;
pub(crate) use feed::feed;
pub(crate) use previews::PIPFOLD_PICTURE;

/// Where the pictures of days lie.
const PICTURES: &str = "pictures/";
/// Far above any real address, and within what browsers and feed readers take.
const LONGEST_URL: usize = 500;

/// The address at which players find a bundle. It ends with a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteUrl(String);

impl FromStr for SiteUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let uri =
            text.parse::<http::Uri>().ok().filter(|_| text.is_ascii() && text.len() <= LONGEST_URL);
        let parts =
            uri.as_ref().and_then(|uri| Some((uri.scheme_str()?, uri.authority()?, uri.path())));
        match parts {
            _ if text.contains(['@', '?', '#']) => {
                Err("the site's address is published, and may have no password, ? or #".to_owned())
            }
            Some((scheme @ ("http" | "https"), host, path)) if !host.host().is_empty() => {
                let folder = path.trim_end_matches("/index.html").trim_end_matches('/');
                Ok(Self(format!("{scheme}://{host}{folder}/")))
            }
            _ => Err(format!(
                "{} is no site's address: write it in full and in ASCII, as in https://games.example/daily",
                Quoted::new(text)
            )),
        }
    }
}

impl fmt::Display for SiteUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The path of a day's picture.
pub(crate) fn picture_path(date: Date) -> String {
    format!("{PICTURES}{date}.png")
}

/// The day whose picture belongs at `path`, if any does.
pub fn pictured_day(path: &str) -> Option<Date> {
    path.strip_prefix(PICTURES)?.strip_suffix(".png")?.parse().ok()
}

/// Whether two pages, or two feeds, differ only as one night's does from another's.
pub fn is_same_page(one: &[u8], other: &[u8]) -> bool {
    let lasting = |bytes| {
        let text = String::from_utf8_lossy(bytes);
        feed::id_of(&text).map_or_else(|| previews::without_preview(&text), str::to_owned)
    };
    one == other || lasting(one) == lasting(other)
}
