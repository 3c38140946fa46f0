//! `backup`, `restore`, `adopt` and `seed`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use serde_json::json;

use super::fill::default_plan;
use super::{Context, Verdict, Why};
use crate::show;

/// Copy the database to a new file, which holds the seed and is for its owner alone
#[derive(Args)]
#[command(after_help = "Example:\n  pipmill backup before-the-move.db")]
pub(crate) struct Backup {
    /// The file to create
    file: PathBuf,
}

impl Backup {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        context.mill.backup(&self.file)?;
        let file = self.file.display().to_string();
        context.done(&json!({"backup": file}), || format!("Backed up to {file}."))
    }
}

/// Replace the database with a backup, and keep the old one beside it
#[derive(Args)]
#[command(after_help = "Example:\n  pipmill restore before-the-move.db && pipmill adopt public")]
pub(crate) struct Restore {
    /// The backup
    file: PathBuf,
}

impl Restore {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let restored = context.mill.restore(&self.file)?;
        context.done(&restored, || show::restored(&restored))?;
        Ok(warn_of(context, &restored.to_do))
    }
}

/// Says what must be done before the next night, which `--quiet` must not hide.
fn warn_of(context: &Context, to_do: &[String]) -> Verdict {
    to_do.iter().for_each(|step| context.output.warn(step));
    Verdict::Fine
}

/// Prove a bundle, take its released days over, and go on from there
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill adopt public && pipmill nightly
  pipmill adopt --nothing --reason 'That was a trial, and was never uploaded'")]
pub(crate) struct Adopt {
    /// The bundle's folder
    #[arg(required_unless_present = "nothing")]
    dir: Option<PathBuf>,
    /// Declare that players never got the days that this calendar is waiting to adopt
    #[arg(long, conflicts_with = "dir", requires = "reason")]
    nothing: bool,
    #[command(flatten)]
    why: Why,
}

impl Adopt {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let adopted = match &self.dir {
            Some(dir) => context.mill.adopt(dir, &default_plan(), &self.why.into())?,
            None => context.mill.adopt_nothing(&self.why.into())?,
        };
        context.done(&adopted, || show::adopted(&adopted, !self.nothing))?;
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
                let seed = context.mill.seed()?;
                context
                    .output
                    .answer(&json!({"seed": seed.reveal()}), || seed.reveal().to_owned())?;
                Ok(Verdict::Fine)
            }
            Self::Rotate { seed, picked, why } => {
                let seed = seed.map(pipmill_pipeline::Seed::new);
                let rotated = context.mill.rotate_seed(seed.as_ref(), picked, &why.into())?;
                context.done(&rotated, || show::rotated(&rotated))
            }
        }
    }
}
