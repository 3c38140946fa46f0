use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Args;
use pipmill_calendar::Error;
use pipmill_hosting::Bucket;
use pipmill_pipeline::{self as pipeline, UploadMode};

use super::{Context, Verdict};
use crate::show;

/// Put a bundle on S3-style storage, sending only what has changed
#[derive(Args)]
#[command(after_help = "\
The server and the credentials come from the environment alone: AWS_ACCESS_KEY_ID,
AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN, AWS_REGION, AWS_ENDPOINT_URL_S3 or AWS_ENDPOINT_URL, and
AWS_S3_ADDRESSING_STYLE.

Examples:
  pipmill upload
  pipmill upload public s3://games
  AWS_ENDPOINT_URL=https://s3.example pipmill upload public s3://studio/daily --dry-run")]
pub(crate) struct Upload {
    /// The bundle's folder [default: the settings', or public]
    dir: Option<PathBuf>,
    /// s3://BUCKET or s3://BUCKET/PREFIX [default: the settings']
    bucket: Option<String>,
    /// Compare every file, rather than trust the bucket's manifest, and send the pages again
    #[arg(long)]
    repair: bool,
}

/// clap would repeat a bad address in its message, and with it any secret typed there.
pub(super) fn bucket(typed: &str) -> Result<Bucket> {
    Ok(typed.parse().map_err(Error::Input)?)
}

impl Upload {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (dir, typed) = match (self.dir, self.bucket) {
            (Some(only), None) if only.to_string_lossy().contains("://") => {
                (None, Some(only.to_string_lossy().into_owned()))
            }
            both => both,
        };
        let named = typed.as_deref().map(bucket).transpose()?.or(context.mill.publishing.bucket());
        let missing = "name a bucket, as s3://BUCKET, or set `upload` in the settings";
        let bucket = named.context(missing)?;
        let mode = if self.repair { UploadMode::Repair } else { UploadMode::Changes };
        let uploaded = pipeline::upload(&context.mill, &context.bundle(dir), &bucket, mode)?;
        context.done(&uploaded, || show::uploaded(&uploaded))?;
        uploaded.warnings.iter().for_each(|warning| context.output.warn(warning));
        Ok(Verdict::of(uploaded.warnings.is_empty()))
    }
}
