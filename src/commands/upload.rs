use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pipmill_pipeline::{Error, UploadOptions};

use super::{Context, Verdict};
use crate::show;

/// Put a bundle on S3-style storage, sending only what has changed
#[derive(Args)]
#[command(after_help = "\
Settings come from AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN, AWS_REGION and
AWS_ENDPOINT_URL, and from nowhere else.

Examples:
  pipmill upload public s3://games
  AWS_ENDPOINT_URL=https://s3.example pipmill upload public s3://studio/daily --dry-run")]
pub(crate) struct Upload {
    /// The bundle's folder
    dir: PathBuf,
    /// s3://BUCKET or s3://BUCKET/PREFIX
    bucket: String,
    /// Compare every file, rather than trust the bucket's manifest, and send the pages again
    #[arg(long)]
    repair: bool,
}

/// clap would repeat a bad address in its message, and with it any secret typed there.
pub(super) fn upload_to(bucket: &str) -> Result<UploadOptions> {
    Ok(UploadOptions::new(bucket.parse().map_err(Error::Input)?))
}

impl Upload {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let uploaded =
            context.mill.upload(&self.dir, &upload_to(&self.bucket)?.repair(self.repair))?;
        context.done(&uploaded, || show::uploaded(&uploaded))
    }
}
