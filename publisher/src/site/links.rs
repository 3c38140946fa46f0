//! The addresses that a studio writes, and whether they lead anywhere.

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use pipmill_rules::Quoted;

use super::policy::Origin;
use super::review::Remark;

/// Any other could run a script.
const SCHEMES: [&str; 4] = ["https", "http", "mailto", "tel"];

#[derive(Clone)]
pub(super) enum Link {
    /// A path from the site's own folder, so that it holds on every page and under any sub-path.
    Inside(String),
    /// A whole address, a path from the host's root, or a place on the page.
    AsWritten(String),
}

impl FromStr for Link {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut path = text.trim();
        while let Some(rest) = path.strip_prefix("./").or(path.strip_prefix("../")) {
            path = rest;
        }
        let scheme = path.split(['/', '?', '#']).next().and_then(|start| start.split_once(':'));
        match scheme.map(|(scheme, _)| scheme.to_lowercase()) {
            Some(scheme) if !SCHEMES.contains(&&*scheme) => Err(format!(
                "{} is no address that a page may have: write a path, or begin with https:, mailto: or tel:",
                Quoted::new(text)
            )),
            None if !path.starts_with(['/', '#']) => Ok(Self::Inside(path.to_owned())),
            _ => Ok(Self::AsWritten(path.to_owned())),
        }
    }
}

impl Link {
    /// The address on a page from which `root` leads to the site's own folder.
    pub(super) fn from(&self, root: &str) -> String {
        match self {
            Self::Inside(path) => format!("{root}{path}"),
            Self::AsWritten(address) => address.clone(),
        }
    }

    /// The file in the bundle that it names, if it names one.
    fn file(&self) -> Option<String> {
        let Self::Inside(path) = self else { return None };
        let path = percent_decode_str(path.split(['?', '#']).next()?).decode_utf8_lossy();
        let page = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
        Some(format!("{path}{page}"))
    }
}

/// The addresses that have been written so far, each with a remark that lacks only its message.
#[derive(Default)]
pub(super) struct Mentions {
    files: Vec<(String, Remark)>,
    loads: Vec<(String, Remark)>,
}

impl Mentions {
    /// Notes a link that a player may follow.
    pub(super) fn links_to(&mut self, link: &Link, place: Remark) {
        self.files.extend(link.file().map(|file| (file, place)));
    }

    /// Notes something that a page loads by itself.
    pub(super) fn loads(&mut self, address: &str, place: Remark) {
        match address.parse() {
            Ok(link @ Link::Inside(_)) => self.links_to(&link, place),
            _ => self.loads.push((address.to_owned(), place)),
        }
    }

    /// A warning for each file that the bundle lacks, and for each load that its policy blocks.
    pub(super) fn warnings(self, has: impl Fn(&str) -> bool, allowed: &[Origin]) -> Vec<Remark> {
        let lacks = |file: &str| !has(file) && !has(&format!("{file}/index.html"));
        let broken = self.files.into_iter().filter(|(file, _)| lacks(file)).map(|(file, place)| {
            let file = Quoted::new(file.trim_end_matches("index.html"));
            Remark { message: format!("the site has no {file}"), ..place }
        });
        let blocked = self.loads.into_iter().filter_map(|(address, place)| {
            let message = match Origin::of(&address) {
                Some(origin) if !allowed.iter().any(|allowed| allowed.admits(&origin)) => {
                    format!(
                        "the pages may not load from {origin} until `allow` under [site] lists it"
                    )
                }
                None if address.starts_with("data:") => {
                    "the pages may not load a data: address, so put its file in static/".to_owned()
                }
                _ => return None,
            };
            Some(Remark { message, ..place })
        });
        broken.chain(blocked).collect()
    }
}
