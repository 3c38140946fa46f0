//! What players have: releasing days, and keeping their bytes.

pub(crate) mod documents;
pub(crate) mod fields;
pub(crate) mod ledger;
pub(crate) mod release;
pub(crate) mod render;
pub(crate) mod revisions;
pub(crate) mod routine;
pub(crate) mod rows;
