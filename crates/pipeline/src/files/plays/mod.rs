//! Players' results: the logs that they come in, and the private file that keeps them.

pub(crate) mod log;
pub(crate) mod moves;
pub(crate) mod store;
