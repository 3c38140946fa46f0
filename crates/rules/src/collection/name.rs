use std::fmt;
use std::str::FromStr;

use crate::Quoted;

const LONGEST: usize = 48;

/// What a collection is called in commands, files and addresses. It is safe in all of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CollectionName([u8; LONGEST]);

/// Why some text is no collection's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error(
        "{0} is no name for a collection: use up to {LONGEST} of a-z, 0-9 and -, and do not begin with -"
    )]
    Misspelt(Quoted),
    #[error("no collection can be called \"index\", since the list of them is")]
    Index,
}

impl CollectionName {
    /// The built-in collection.
    pub const LESSONS: Self = Self::padded("lessons");

    const fn padded(name: &str) -> Self {
        let mut bytes = [0; LONGEST];
        bytes.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        Self(bytes)
    }
}

impl FromStr for CollectionName {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let is_plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        match name.len() {
            _ if name == "index" => Err(NameError::Index),
            1..=LONGEST if is_plain && !name.starts_with('-') => Ok(Self::padded(name)),
            _ => Err(NameError::Misspelt(Quoted::new(name))),
        }
    }
}

impl fmt::Display for CollectionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(String::from_utf8_lossy(&self.0).trim_end_matches('\0'))
    }
}

impl fmt::Debug for CollectionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
