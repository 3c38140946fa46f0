//! An upload: planned first, and then carried out.

use std::path::Path;

use pipmill_calendar::{Mill, Result};
use pipmill_hosting::{Bucket, at_once};
use pipmill_publisher::Tally;
use pipmill_rules::Date;
use serde::Serialize;

use super::plan::{UploadMode, UploadPlan};
use super::requests::bucket_client;
use super::source::Source;
use super::transfer::Transfer;

/// What an upload did.
#[derive(Clone, Debug, Serialize)]
pub struct Uploaded {
    /// Where to.
    pub bucket: String,
    /// The bundle's last day.
    pub last: Option<Date>,
    /// What it did with files.
    pub files: Tally,
    /// What it could not send, though players have their days.
    pub warnings: Vec<String>,
}

/// Makes a bucket hold the bundle in `root`. It needs no calendar.
pub fn upload(mill: &Mill, root: &Path, bucket: &Bucket, mode: UploadMode) -> Result<Uploaded> {
    let (source, client) = (&Source::open(mill, root)?, &bucket_client(bucket)?);
    mill.observer.begin("Comparing with the bucket", 0);
    let removes_pages = mill.publishing.json_only == Some(true);
    let plan = &at_once(|| UploadPlan::new(source, client, mode, removes_pages))?;
    if !mill.dry_run {
        at_once(|| Transfer { mill, source, client, plan }.run())?;
    }
    let written = plan.written();
    let unchanged = source.manifest.files.len() + 1 - written - plan.blocked.len();
    let warn = |path| {
        format!(
            "pipmill did not write {bucket}/{path}, so the bundle's was not sent: delete it there"
        )
    };
    Ok(Uploaded {
        bucket: bucket.to_string(),
        last: source.index.last,
        files: Tally { written, unchanged, removed: plan.delete.len() },
        warnings: plan.blocked.iter().map(warn).collect(),
    })
}

/// Sends the bundle that an export has just written, if there is a bucket. A dry run has written none.
pub(crate) fn upload_export(
    mill: &Mill,
    root: &Path,
    bucket: Option<&Bucket>,
) -> Result<Option<Uploaded>> {
    let bucket = bucket.filter(|_| !mill.dry_run);
    bucket.map(|bucket| upload(mill, root, bucket, UploadMode::AfterExport)).transpose()
}
