use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pipmill_calendar::Backups;
use pipmill_pipeline::{self as pipeline, NightOptions};

use super::export::{Bundle, trouble};
use super::fill::FirstUse;
use super::upload::bucket;
use super::{Columns, Context, Verdict};
use crate::show;

/// Fill the calendar for a year ahead, prove it, and write the days that are due
#[derive(Args)]
#[command(after_help = "\
It does what the settings say, and a flag wins for one run. See `pipmill settings`.

Examples:
  pipmill nightly
  pipmill nightly --quiet                         the line for cron
  pipmill nightly --require-approval --dry-run    what tonight would release
  pipmill nightly --upload s3://games --site-url https://games.example
  pipmill nightly --plays logs --column player=user_id")]
pub(crate) struct Nightly {
    #[command(flatten)]
    bundle: Bundle,
    #[command(flatten)]
    first_use: FirstUse,
    /// Put the bundle in this bucket, which also counts as the live site; see `pipmill upload`
    #[arg(long, value_name = "s3://BUCKET")]
    upload: Option<String>,
    /// The folder for backups [default: the settings', or backups beside the database]
    #[arg(long, value_name = "DIR")]
    backups: Option<PathBuf>,
    /// How many nights' backups to keep; 0 makes none [default: the settings', or 14]
    #[arg(long, value_name = "N")]
    keep_backups: Option<u16>,
    /// Import the logs of plays in this folder afterwards, where they have changed
    #[arg(id = "file", long = "plays", value_name = "DIR")]
    plays: Option<PathBuf>,
    #[command(flatten)]
    columns: Columns,
}

impl Nightly {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (mill, set) = (&context.mill, NightOptions::of(&context.mill, &context.settings));
        let typed = self.upload.map(|it| (!it.is_empty()).then(|| bucket(&it)).transpose());
        let options = NightOptions {
            first_use: self.first_use.plan(context)?,
            export: self.bundle.options(context)?,
            upload: typed.transpose()?.unwrap_or(set.upload),
            plays: match self.plays {
                Some(folder) if self.columns.are_given() => Some(self.columns.of(&folder)),
                folder => context.settings.logs(folder),
            },
            backups: Backups {
                // A folder that is asked for gets backups, even where the settings make none.
                keep: self.keep_backups.map(usize::from).unwrap_or(match set.backups.keep {
                    0 if self.backups.is_some() => Backups::USUALLY_KEPT,
                    keep => keep,
                }),
                folder: self.backups.unwrap_or(set.backups.folder),
            },
        };
        let night = pipeline::nightly(mill, &context.settings, &options)?;
        context.done(&night, || show::night(&night, &mill.database, &options.export))?;
        let warnings = night.plays.iter().flat_map(|plays| &plays.warnings);
        warnings.for_each(|warning| context.output.warn(warning));
        Ok(trouble(context, &night.exported))
    }
}
