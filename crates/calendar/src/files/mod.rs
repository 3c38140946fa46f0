//! The files beside the calendar, and the rules for writing any file.

pub(crate) mod backups;
pub mod disk;
pub(crate) mod last_run;
pub mod lock;
pub(crate) mod paths;
pub(crate) mod privacy;
pub(crate) mod secret;
