use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use pipmill_pipeline::{input, json};

use super::fill::default_schedule;
use super::{Context, Why};
use crate::Verdict;

/// The weekly tiers in force
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  pipmill schedule show > mine.toml
  pipmill schedule set mine.toml")]
pub(crate) enum Schedule {
    /// Print the schedule, as TOML with its comments
    Show {
        /// Print the built-in schedule, which needs no calendar
        #[arg(long)]
        default: bool,
    },
    /// Put a schedule in force for the days not yet made
    Set {
        /// The TOML file, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        why: Why,
    },
}

impl Schedule {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        match self {
            Self::Show { default } => {
                let stored = (!default).then(|| context.mill.schedule()).transpose()?;
                let (version, schedule) = stored.unzip();
                let schedule = schedule.unwrap_or_else(default_schedule);
                let text = || schedule.text().to_owned();
                context.output.answer(&json::schedule(version, &schedule), text)?;
                Ok(Verdict::Fine)
            }
            Self::Set { file, why } => {
                context.changed(&context.mill.set_schedule(&input::schedule(&file)?, &why.into())?)
            }
        }
    }
}
