//! What each day is, and whether it is sound.

pub(crate) mod bank;
pub(crate) mod drafts;
pub(crate) mod judge;
pub(crate) mod neighbours;
pub(crate) mod past;
pub(crate) mod proofs;
pub(crate) mod state;
pub(crate) mod twins;
