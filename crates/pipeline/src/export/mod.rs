//! Releasing days and writing the bundle. A day is committed as released before any file of it
//! is written, so nothing that players can see is ever unrecorded.

pub(crate) mod assets;
pub(crate) mod bundle;
pub(crate) mod checks;
pub(crate) mod options;
pub(crate) mod run;
