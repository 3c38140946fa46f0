//! Adopting a bundle, restoring a backup, and taking a new seed.

pub(crate) mod adopt;
pub(crate) mod backup;
pub(crate) mod bundle;
pub(crate) mod collections;
pub(crate) mod finish;
pub(crate) mod overrule;
pub(crate) mod restore;
pub(crate) mod rotate;
