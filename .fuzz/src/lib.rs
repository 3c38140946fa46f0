//! What the fuzz targets share.

use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::str::FromStr;

/// Parses `text`. What is accepted must print as something that reads back the same, and what is
/// refused must say why.
pub fn round_trip<T>(text: &str) -> Option<T>
where
    T: FromStr<Err: Display> + Display + Debug + PartialEq,
{
    let value = explained(text.parse::<T>())?;
    assert_eq!(value.to_string().parse().ok().as_ref(), Some(&value));
    Some(value)
}

/// The value, or else nothing once the error has shown that it has a message.
pub fn explained<T>(result: Result<T, impl Display>) -> Option<T> {
    result.inspect_err(|why| assert!(!why.to_string().is_empty())).ok()
}

/// A path for a file of this process's own.
pub fn scratch() -> PathBuf {
    std::env::temp_dir().join(format!("pipmill-fuzz-{}", std::process::id()))
}
