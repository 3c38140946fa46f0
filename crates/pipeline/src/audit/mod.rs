//! Proving every claim again, from the database or from a bundle alone.

pub(crate) mod across_days;
pub(crate) mod adoption;
pub(crate) mod bundle;
pub(crate) mod bundle_days;
pub(crate) mod collections;
pub(crate) mod comparison;
pub(crate) mod database;
pub(crate) mod listings;
pub(crate) mod packs;
pub(crate) mod report;
pub(crate) mod schemas;
pub(crate) mod scope;
