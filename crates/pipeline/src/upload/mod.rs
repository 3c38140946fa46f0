//! Putting a bundle in a bucket, in an order that keeps the site true at every moment.

pub(crate) mod plan;
pub(crate) mod requests;
pub(crate) mod run;
pub(crate) mod source;
pub(crate) mod transfer;
