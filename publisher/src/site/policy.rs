//! The pages' Content Security Policy: their own origin, what is written into them, and `allow`.

use std::fmt;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use pipmill_rules::Quoted;
use sha2::{Digest, Sha256};

/// A scheme, a host and any port. The host may begin with `*.`.
#[derive(Clone)]
pub(super) struct Origin(String);

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let origin = text.trim_end_matches('/').to_lowercase();
        let is_sound = origin.split_once("://").is_some_and(|(scheme, rest)| {
            let (host, port) = rest.split_once(':').unwrap_or((rest, "0"));
            let is_label = |label: &str| {
                !label.is_empty()
                    && label.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-')
            };
            ["https", "http", "wss", "ws"].contains(&scheme)
                && host.strip_prefix("*.").unwrap_or(host).split('.').all(is_label)
                && port.parse::<u16>().is_ok()
        });
        let why = || {
            let text = Quoted::new(text);
            format!("{text} is no origin: write it with no path, as in \"https://stats.example\"")
        };
        is_sound.then_some(Self(origin)).ok_or_else(why)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Origin {
    /// The origin that `address` names, unless it is the page's own.
    pub(super) fn of(address: &str) -> Option<Self> {
        let (scheme, rest) = address.split_once("//")?;
        let scheme = if scheme.is_empty() { "https:" } else { scheme };
        format!("{scheme}//{}", rest.split(['/', '?', '#']).next()?).parse().ok()
    }

    pub(super) fn admits(&self, other: &Self) -> bool {
        let by_wildcard =
            |(scheme, domain)| other.0.starts_with(scheme) && other.0.ends_with(domain);
        self.0 == other.0 || self.0.split_once('*').is_some_and(by_wildcard)
    }
}

/// The sources that admit a page's inline scripts, or its inline styles.
#[derive(Clone, Default)]
pub(super) struct Inline(Vec<String>);

impl Inline {
    /// Admits the content of a `<script>` or a `<style>`.
    pub(super) fn add_element(&mut self, text: &str) {
        self.0.push(format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text))));
    }

    /// Admits the value of an attribute such as `onload`.
    pub(super) fn add_attribute(&mut self, text: &str) {
        let keyword = "'unsafe-hashes'".to_owned();
        self.0.extend((!self.0.contains(&keyword)).then_some(keyword));
        self.add_element(text);
    }
}

pub(super) fn policy(scripts: &Inline, styles: &Inline, allowed: &[Origin]) -> String {
    let directive = |name: &str, inline: &[String]| {
        let sources = inline.iter().chain(allowed.iter().map(|origin| &origin.0));
        sources.fold(format!("{name} 'self'"), |directive, source| directive + " " + source)
    };
    let mut directives = vec![directive("default-src", &[]), directive("script-src", &scripts.0)];
    directives.extend((!styles.0.is_empty()).then(|| directive("style-src", &styles.0)));
    directives.join("; ")
}
