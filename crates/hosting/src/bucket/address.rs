//! A bucket's address.

use std::fmt;
use std::str::FromStr;

/// A bucket, or a folder in one: `s3://BUCKET[/PREFIX]`. Its server and credentials come from
/// the environment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bucket {
    pub(crate) name: String,
    /// Empty, or with a slash at its end.
    pub(crate) prefix: String,
}

impl FromStr for Bucket {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or_default();
        let (name, prefix) = rest.split_once('/').unwrap_or((rest, ""));
        let parts = Vec::from_iter(prefix.split('/').filter(|part| !part.is_empty()));
        let is_name = name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
        // What was typed is not repeated, since it may hold a key and its secret.
        if !scheme.eq_ignore_ascii_case("s3") || !is_name || rest.contains('@') {
            return Err("write a bucket as s3://BUCKET or s3://BUCKET/PREFIX. Its server goes in \
                AWS_ENDPOINT_URL, and credentials in the environment too"
                .to_owned());
        }
        if !parts.iter().all(|part| is_plain(part)) || prefix.len() > 512 {
            return Err("a prefix has at most 512 bytes, no control character, and no . or .. \
                between its slashes"
                .to_owned());
        }
        Ok(Self {
            name: name.to_owned(),
            prefix: parts.iter().map(|part| format!("{part}/")).collect(),
        })
    }
}

impl fmt::Display for Bucket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = format!("s3://{}/{}", self.name, self.prefix);
        let short = whole.trim_end_matches('/');
        // A space at the very end would be lost when this is read back.
        f.write_str(if short.ends_with(char::is_whitespace) { &whole } else { short })
    }
}

/// Whether no server would take `path` for another.
pub fn is_plain(path: &str) -> bool {
    path.split('/').all(|part| !matches!(part, "" | "." | "..")) && !path.contains(char::is_control)
}
