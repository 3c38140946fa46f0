//! A studio's own site: its folder, and which version of it goes out.

pub(crate) mod choice;
pub(crate) mod folder;
pub(crate) mod init;
