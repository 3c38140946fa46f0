//! An upload: planned first, and then carried out.

use std::path::Path;

use super::plan::UploadPlan;
use super::source::Source;
use super::transfer::Transfer;
use pipmill_calendar::{Mill, Result};
use pipmill_hosting::at_once;
use pipmill_publisher::Tally;
use pipmill_rules::Date;
use serde::Serialize;

use super::plan::UploadOptions;
use super::requests::bucket_client;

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

/// Makes a bucket hold the bundle in `root`. It needs no calendar.
pub fn upload(mill: &Mill, root: &Path, options: &UploadOptions) -> Result<Uploaded> {
    let (source, client) = (&Source::open(mill, root)?, &bucket_client(&options.bucket)?);
    mill.observer.begin("Comparing with the bucket", 0);
    let removes_pages = mill.publishing.json_only == Some(true);
    let plan = &at_once(|| UploadPlan::new(source, client, options, removes_pages))?;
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
