//! S3-style storage.

pub(crate) mod address;
pub(crate) mod client;
pub(crate) mod environment;
pub(crate) mod error_body;
pub(crate) mod signature;
