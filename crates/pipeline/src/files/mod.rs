//! What people hand us, and what we hand back. Nothing here knows the state of a day.

pub(crate) mod backups;
pub(crate) mod bucket;
pub(crate) mod clock;
pub(crate) mod deployed;
pub(crate) mod disk;
pub(crate) mod documents;
pub(crate) mod download;
pub(crate) mod drawn;
pub mod input;
pub(crate) mod last_run;
pub(crate) mod lock;
pub(crate) mod own_files;
pub(crate) mod past;
pub(crate) mod paths;
pub(crate) mod plays;
pub(crate) mod privacy;
mod proxy;
pub(crate) mod secret;
pub(crate) mod sheet;
pub(crate) mod shell;
pub(crate) mod table;
pub(crate) mod web;
pub(crate) mod words;
