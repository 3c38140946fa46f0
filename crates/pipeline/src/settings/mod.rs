//! `pipmill.toml`: what it says, and what is in force.

pub(crate) mod desk_address;
pub(crate) mod file;
pub(crate) mod listing;
pub(crate) mod values;
