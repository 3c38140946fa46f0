//! Putting a bundle in a bucket, in an order that keeps the site true at every moment.

mod plan;
mod source;
mod transfer;

use std::path::Path;

use pipmill_publisher::Tally;
use pipmill_rules::Date;
use serde::Serialize;

use crate::files::bucket::{Client, Tag};
use crate::files::web::{Failure, at_once};
use crate::{Bucket, Error, Mill, Result};
use plan::Plan;
use source::Source;
use transfer::Transfer;

/// Where and how to upload.
#[derive(Clone, Debug)]
pub struct UploadOptions {
    pub(crate) bucket: Bucket,
    /// Whether to compare every file, rather than trust the bucket's manifest.
    pub repair: bool,
    /// Whether an export has just mended the folder, so that a page unlike the manifest is one that
    /// it spared, and has warned of.
    is_just_exported: bool,
}

impl UploadOptions {
    /// Sends what has changed to `bucket`.
    pub const fn new(bucket: Bucket) -> Self {
        Self { bucket, repair: false, is_just_exported: false }
    }

    pub(crate) fn after_an_export(bucket: &Bucket) -> Self {
        Self { is_just_exported: true, ..Self::new(bucket.clone()) }
    }
}

/// What an upload did.
#[derive(Clone, Debug, Serialize)]
pub struct Uploaded {
    /// Where to.
    pub bucket: String,
    /// The bundle's last day.
    pub last: Option<Date>,
    /// What it did with files.
    pub files: Tally,
}

/// One version of a file in the bucket.
struct Found {
    bytes: Vec<u8>,
    tag: Tag,
}

fn get(client: &Client<'_>, path: impl ToString) -> Result<Option<Found>> {
    let path = path.to_string();
    let reply = client.get(&path).map_err(failed(client, "read", &path))?;
    Ok(reply.map(|reply| Found { tag: Tag::of(&reply), bytes: reply.into_body() }))
}

/// Makes a failure say what was being done, and to what.
fn failed(client: &Client<'_>, action: &str, path: &str) -> impl FnOnce(Failure) -> Error + use<> {
    let what = format!("could not {action} {}/{path}", client.bucket);
    move |Failure { why, is_down }| {
        let then = if is_down { ". The next upload goes on from here" } else { "" };
        Error::Upload(format!("{what}: {why}{then}"))
    }
}

/// Refuses an environment that could never reach `bucket`, and asks no server.
pub(crate) fn client(bucket: &Bucket) -> Result<Client<'_>> {
    bucket.client().map_err(|why| {
        Error::Upload(format!("nothing can be sent to {bucket}, so nothing was done: {why}"))
    })
}

pub(crate) fn upload(mill: &Mill, root: &Path, options: &UploadOptions) -> Result<Uploaded> {
    let (source, client) = (&Source::open(mill, root)?, &client(&options.bucket)?);
    mill.observer.begin("Comparing with the bucket", 0);
    let removes_pages = mill.settings.publish.json_only == Some(true);
    let plan = &at_once(|| Plan::new(source, client, options, removes_pages))?;
    if !mill.dry_run {
        at_once(|| Transfer { mill, source, client, plan }.run())?;
    }
    let written = plan.written();
    let unchanged = source.manifest.files.len() + 1 - written;
    Ok(Uploaded {
        bucket: options.bucket.to_string(),
        last: source.index.last,
        files: Tally { written, unchanged, removed: plan.delete.len() },
    })
}
