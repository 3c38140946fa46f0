//! Reading single settings. An error from here is given with its line.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use http::Uri;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// `text` without the spaces round it, unless that leaves nothing.
pub(crate) fn trimmed(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// Text, unless it is empty.
pub(crate) fn text<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    Ok(trimmed(&String::deserialize(value)?))
}

/// A value, or `""` to say that there is none on purpose.
pub(crate) fn or_off<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    value: D,
) -> Result<Option<Option<T>>, D::Error> {
    Ok(Some(text(value)?.map(|text| text.parse()).transpose().map_err(Error::custom)?))
}

pub(crate) fn path<'de, D: Deserializer<'de>>(value: D) -> Result<Option<PathBuf>, D::Error> {
    let why = match text(value)? {
        None => "name a folder, or leave this line out",
        Some(path) if path.starts_with(['~', '$']) => {
            "no shell reads this path, so write it in full, or from this file's folder"
        }
        Some(path) if path.contains("://") => "this takes a folder on this machine, and no address",
        Some(path) => return Ok(Some(path.into())),
    };
    Err(Error::custom(why))
}

pub(crate) fn kept_days<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    match u32::deserialize(value)? {
        ..2 => Err(Error::custom("keep_days is at least 2; to keep every day, leave it out")),
        days => Ok(Some(days)),
    }
}

/// An address that no message may repeat.
pub(crate) fn secret_address<'de, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<String>, D::Error> {
    let is_web = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https"));
    match text(value)? {
        Some(url) if !url.parse().is_ok_and(is_web) => {
            Err(Error::custom("write the address in full, beginning with https://"))
        }
        url => Ok(url),
    }
}
