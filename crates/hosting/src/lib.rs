//! Where a bundle is published: a folder, a bucket or a live site, behind [`Deployed`].

mod bucket;
mod deployed;
mod download;
mod http;
mod listings;
mod pages;
mod proxy;
mod serve;

pub use bucket::address::{Bucket, is_plain};
pub use bucket::client::{Client, Tag, WriteOutcome};
pub use deployed::{Deployed, Served};
pub use download::download;
pub use http::{HostError, MONITORS, Web, at_once};
pub use listings::{Listings, why_behind};
pub use pages::{files_to_play, serving_problem};
pub use serve::serve_file;
