//! The kinds of file that hold plays.

pub(crate) mod access;
pub(crate) mod folder;
pub(crate) mod progress;
pub(crate) mod table;
