//! Where each document lies in a bundle.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use pipmill_rules::{CollectionName, DailyGame, Date, Month};
use sha2::{Digest, Sha256};

/// The place of one of the bundle's documents. It prints as a path from the bundle's root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Address {
    /// `v1/index.json`
    Index,
    /// `v1/manifest.json`
    Manifest,
    /// `v1/corrections.json`
    Corrections,
    /// `v1/archive/2027-01.json`
    Archive(Month),
    /// `v1/pipstep/2027-01-04.json`
    Day(DailyGame, Date),
    /// `v1/pipstep/solutions/2027-01-04.json`
    Solution(DailyGame, Date),
    /// `v1/collections/index.json`
    Collections,
    /// `v1/collections/spring.json`
    Collection(CollectionName),
}

impl Address {
    /// The document that belongs at `path`, if any does.
    pub fn of(path: &str) -> Option<Self> {
        let name = path.strip_prefix("v1/")?.strip_suffix(".json")?;
        Some(match (name, name.split_once('/')) {
            ("index", _) => Self::Index,
            ("manifest", _) => Self::Manifest,
            ("corrections", _) => Self::Corrections,
            ("collections/index", _) => Self::Collections,
            (_, Some(("collections", name))) => Self::Collection(name.parse().ok()?),
            (_, Some(("archive", month))) => Self::Archive(month.parse().ok()?),
            (_, Some((game, day))) => match day.strip_prefix("solutions/") {
                Some(date) => Self::Solution(game.parse().ok()?, date.parse().ok()?),
                None => Self::Day(game.parse().ok()?, day.parse().ok()?),
            },
            (_, None) => return None,
        })
    }

    /// The collection whose file belongs at `path`, if any does.
    pub fn collection_at(path: &str) -> Option<CollectionName> {
        if let Self::Collection(name) = Self::of(path)? { Some(name) } else { None }
    }

    /// The game and day, for a day's file or its solution.
    pub const fn day(self) -> Option<(DailyGame, Date)> {
        match self {
            Self::Day(game, date) | Self::Solution(game, date) => Some((game, date)),
            _ => None,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index => write!(f, "v1/index.json"),
            Self::Manifest => write!(f, "v1/manifest.json"),
            Self::Corrections => write!(f, "v1/corrections.json"),
            Self::Archive(month) => write!(f, "v1/archive/{month}.json"),
            Self::Day(game, date) => write!(f, "v1/{game}/{date}.json"),
            Self::Solution(game, date) => write!(f, "v1/{game}/solutions/{date}.json"),
            Self::Collections => write!(f, "v1/collections/index.json"),
            Self::Collection(name) => write!(f, "v1/collections/{name}.json"),
        }
    }
}

/// The path of a month's pack.
pub fn pack_path(month: Month) -> String {
    format!("v1/packs/{month}.json")
}

/// The month whose archive or pack belongs at `path`, if any does.
pub fn listed_month(path: &str) -> Option<Month> {
    if let Some(Address::Archive(month)) = Address::of(path) {
        return Some(month);
    }
    path.strip_prefix("v1/packs/")?.strip_suffix(".json")?.parse().ok()
}

/// The type under which a host should serve the file at `path`.
pub fn content_type(path: &str) -> String {
    let guess = || mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream");
    let kind = match Path::new(path).extension().and_then(OsStr::to_str) {
        Some("xml") if path == "feed.xml" => "application/atom+xml",
        Some("xml") => "application/xml",
        Some("js" | "mjs") => "text/javascript",
        Some(_) => guess(),
        None => "text/plain",
    };
    if kind.starts_with("text/") { format!("{kind}; charset=utf-8") } else { kind.to_owned() }
}

/// `path` as a browser writes it in an address.
pub fn url_path(path: &str) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'`')
        .add(b'{')
        .add(b'}');
    utf8_percent_encode(path, ESCAPED).to_string()
}

/// The address of the bundle's own folder, from the page at `path`.
pub(crate) fn way_to_root(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

/// One file of a bundle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its path from the bundle's root, with `/` between the parts.
    pub path: String,
    /// What it holds.
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    /// The file at `path` that holds `bytes`.
    pub fn new(path: impl ToString, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.to_string(), bytes: Cow::Owned(bytes.into()) }
    }
}

/// The hash that the manifest gives for `bytes`.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}
