//! Creating a calendar, and making its days and their candidates from the seed.

pub(crate) mod candidates;
pub(crate) mod create;
pub(crate) mod fill;
pub(crate) mod ids;
pub(crate) mod maker;
pub(crate) mod order;
pub(crate) mod trial;
pub(crate) mod unmet_tier;
