//! Why a file gave no table, or no text.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// Why a file could not be read, or a table written.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// What it holds, or what was asked of it, will not do.
    #[error("{0}")]
    Invalid(String),
    /// The system could not give its bytes.
    #[error("could not read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
}

impl TableError {
    pub(crate) fn in_file(path: &Path, why: impl Display) -> Self {
        Self::Invalid(format!("{}: {why}", file_name(path)))
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Unreadable(path.to_owned(), cause)
    }
}

/// What messages call the file at `path`.
pub fn file_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}
