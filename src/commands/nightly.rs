use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pipmill_pipeline::{Backups, NightOptions};

use super::export::{Bundle, trouble};
use super::fill::FirstUse;
use super::upload::upload_to;
use super::{Columns, Context, Verdict};
use crate::show;

/// Fill the calendar for a year ahead, prove it, and write the days that are due
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill nightly
  pipmill nightly --no-init --quiet --out /var/www/games --backups backups
  pipmill nightly --no-init --upload s3://games --site-url https://games.example
  pipmill nightly --require-approval --dry-run    what tonight would release
  pipmill nightly --no-init --plays logs --column player=user_id")]
pub(crate) struct Nightly {
    #[command(flatten)]
    bundle: Bundle,
    #[command(flatten)]
    first_use: FirstUse,
    /// Put the bundle in this bucket, which also counts as the live site; see `pipmill upload`
    #[arg(long, value_name = "s3://BUCKET")]
    upload: Option<String>,
    /// Back the database up to this folder afterwards
    #[arg(long, value_name = "DIR")]
    backups: Option<PathBuf>,
    /// How many nights' backups to keep
    #[arg(long, default_value_t = 14, value_name = "N", requires = "backups", value_parser = clap::value_parser!(u16).range(1..))]
    keep_backups: u16,
    /// Import the logs of plays in this folder afterwards, where they have changed
    #[arg(id = "file", long = "plays", value_name = "DIR")]
    plays: Option<PathBuf>,
    #[command(flatten)]
    columns: Columns,
}

impl Nightly {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let options = self.bundle.options()?;
        let backups = self.backups.map(|folder| Backups { folder, keep: self.keep_backups.into() });
        let plays = self.plays.map(|folder| self.columns.of(&folder));
        let afterwards = NightOptions::default().backups(backups).plays(plays);
        let afterwards = afterwards.upload(self.upload.as_deref().map(upload_to).transpose()?);
        let night =
            context.mill.nightly_with(self.first_use.plan().as_ref(), &options, &afterwards)?;
        context.done(&night, || show::night(&night, &context.mill.database, &options))?;
        let warnings = night.plays.iter().flat_map(|plays| &plays.warnings);
        warnings.for_each(|warning| context.output.warn(warning));
        Ok(trouble(context, &night.exported))
    }
}
