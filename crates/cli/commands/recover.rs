//! `backup`, `restore`, `adopt` and `seed`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use pipmill_calendar::EditOptions;
use pipmill_hosting::Deployed;
use pipmill_pipeline as pipeline;
use serde_json::json;

use super::fill::default_plan;
use super::{Context, Verdict, Why};
use crate::show;

/// Make a backup now. It holds the seed, and is for its owner alone
#[derive(Args)]
#[command(after_help = "\
The file holds the calendar, the settings and site/. Any plays go beside it, in FILE.plays and
FILE.plays-key.

Example:
  pipmill backup before-the-move.db")]
pub(crate) struct Backup {
    /// The file to create
    file: PathBuf,
}

impl Backup {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        pipeline::backup(&context.mill, &context.settings, &self.file)?;
        let file = self.file.display().to_string();
        context.done(&json!({"backup": file}), || format!("Backed up to {file}."))
    }
}

/// Replace the database with a backup, and keep the old one beside it
#[derive(Args)]
#[command(after_help = "\
The backup's settings, site/ and plays come back too, unless there are some already.

Examples:
  pipmill restore backups && pipmill adopt
  pipmill restore before-the-move.db && pipmill adopt public")]
pub(crate) struct Restore {
    /// The backup, or a folder of nightly backups for its newest
    file: PathBuf,
}

impl Restore {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let restored = pipeline::restore(&context.mill, &context.settings, &self.file)?;
        context.done(&restored, || show::restored(&restored))?;
        Ok(warn_of(context, &restored.to_do))
    }
}

/// Says what someone must still do, which `--quiet` must not hide.
fn warn_of(context: &Context, to_do: &[String]) -> Verdict {
    to_do.iter().for_each(|step| context.output.warn(step));
    Verdict::Fine
}

/// Prove a bundle, take its released days over, and go on from there
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill adopt && pipmill nightly
  pipmill adopt public
  pipmill adopt s3://games/daily
  pipmill adopt https://games.example
  pipmill adopt --nothing --reason 'That was a trial, and was never uploaded'")]
pub(crate) struct Adopt {
    /// The bundle's folder, bucket or address [default: where the calendar is published]
    dir: Option<PathBuf>,
    /// Declare that there is nothing to take over: the bundle is lost, or never reached players
    #[arg(long, conflicts_with = "dir", requires = "reason")]
    nothing: bool,
    /// Where this calendar released another file for a day, take the bundle's; needs --reason
    #[arg(long, conflicts_with = "nothing", requires = "reason")]
    force: bool,
    #[command(flatten)]
    why: Why,
}

impl Adopt {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let options = EditOptions { force: self.force, ..self.why.into() };
        let adopted = match self.nothing {
            true => pipeline::adopt_nothing(&context.mill, &options)?,
            false => {
                let place = self.dir.as_deref().map(Deployed::from);
                pipeline::adopt(
                    &context.mill,
                    &context.settings,
                    place.as_ref(),
                    &default_plan(),
                    &options,
                )?
            }
        };
        context.done(&adopted, || show::adopted(&adopted))?;
        Ok(warn_of(context, &adopted.to_do))
    }
}

/// The secret that all content comes from
#[derive(Subcommand)]
#[command(
    after_help = "Examples:\n  pipmill seed show\n  pipmill seed rotate --reason 'A backup was left on a shared disk'"
)]
pub(crate) enum Seed {
    /// Print the secret. Whoever has it knows every future tray
    Show,
    /// Take a new secret, and remake every unreleased tray and every unedited draft
    Rotate {
        /// The new secret [default: random]
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        seed: Option<String>,
        /// Also remake the boards that curators picked, unless they are locked, and the bank's generated ones
        #[arg(long)]
        picked: bool,
        #[command(flatten)]
        why: Why,
    },
}

impl Seed {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        match self {
            Self::Show => {
                let seed = pipeline::seed(&context.mill)?;
                context
                    .output
                    .answer(&json!({"seed": seed.reveal()}), || seed.reveal().to_owned())?;
                Ok(Verdict::Fine)
            }
            Self::Rotate { seed, picked, why } => {
                let seed = seed.map(pipmill_generator::Seed::new);
                let rotated = pipeline::rotate_seed(
                    &context.mill,
                    &context.settings,
                    seed.as_ref(),
                    picked,
                    &why.into(),
                )?;
                context.done(&rotated, || show::rotated(&rotated))?;
                Ok(warn_of(context, &rotated.warnings))
            }
        }
    }
}
