use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pipmill_calendar::Error;
use pipmill_pipeline::{self as pipeline, ExportOptions, Exported};

use super::{Context, Verdict};
use crate::show;
use crate::when::When;

/// The options that `export` and `nightly` share.
#[derive(Args)]
pub(super) struct Bundle {
    /// The bundle's folder [default: the settings', or public]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Leave the pages out, and write only v1/
    #[arg(long)]
    json_only: bool,
    /// This time, leave out days more than N days old (2 or more), for hosts that limit files
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    keep_days: Option<u32>,
    /// Go on although the last export was over 14 days ago, or --today is ahead of the clock
    #[arg(long)]
    catch_up: bool,
    /// The live site: stop if it shows that this is the wrong database
    #[arg(long, value_name = "DIR_OR_URL")]
    deployed: Option<String>,
    /// Stop before the first day that is not approved, and exit 1. A night remembers this
    #[arg(long)]
    require_approval: bool,
    /// Add a feed, pictures and link previews for the site at URL. It is remembered; '' forgets it
    #[arg(long, value_name = "URL")]
    site_url: Option<String>,
}

impl Bundle {
    /// What the settings ask for, with these flags over it.
    pub(super) fn options(self, context: &Context) -> Result<ExportOptions> {
        let set = ExportOptions::of(&context.settings);
        let mut options = ExportOptions {
            out: context.bundle(self.out),
            json_only: self.json_only || set.json_only,
            keep_days: self.keep_days.or(set.keep_days),
            catch_up: self.catch_up,
            require_approval: self.require_approval.then_some(true).or(set.require_approval),
            deployed: self.deployed.as_deref().map(Into::into),
            ..set
        };
        if let Some(url) = self.site_url {
            let url = Some(url).filter(|url| !url.is_empty()).map(|url| url.parse()).transpose();
            options.site_url = Some(url.map_err(Error::Input)?);
        }
        Ok(options)
    }
}

/// Release the days that are due, and write the bundle
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill export --out /var/www/games
  pipmill export --preview --out preview    every draft and solution; releases nothing")]
pub(crate) struct Export {
    #[command(flatten)]
    bundle: Bundle,
    /// The last day to release, which cannot be undone [default: today + 3]
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    release_through: Option<When>,
    /// Write all drafts and solutions to a folder of their own, and release nothing
    #[arg(long, requires = "out", conflicts_with_all = ["release_through", "keep_days", "deployed", "require_approval", "site_url"])]
    preview: bool,
}

impl Export {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let mut options = self.bundle.options(context)?;
        options.release_through = self.release_through.map(|when| context.date(when));
        let mill = &context.mill;
        let exported = if self.preview {
            pipeline::preview(mill, &options)?
        } else {
            pipeline::export(mill, &options)?
        };
        context.done(&exported, || match self.preview {
            true => show::previewed(&exported, &options.out),
            false => show::exported(&exported, &options.out),
        })?;
        Ok(trouble(context, &exported))
    }
}

/// Tells of what went wrong around an export, and says whether its bundle is complete.
pub(super) fn trouble(context: &Context, exported: &Exported) -> Verdict {
    exported.warnings.iter().for_each(|warning| context.output.warn(warning));
    for finding in &exported.held_back {
        context.output.say_aside(&format!("error: not released: {finding}"));
    }
    if exported.held_back.iter().any(|finding| finding.kind != "unapproved") {
        context.output.say_aside("`pipmill calendar remake` mends a damaged draft.");
    }
    Verdict::of(exported.held_back.is_empty())
}
