use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use pipmill_calendar::check_schedule;
use pipmill_pipeline::{self as pipeline, Edit, json, read_schedule};

use super::fill::default_schedule;
use super::{Context, Verdict, Why};
use crate::show;

/// The weekly tiers in force
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  pipmill schedule show > mine.toml
  pipmill schedule check mine.toml
  pipmill schedule set mine.toml")]
pub(crate) enum Schedule {
    /// Print the schedule, as TOML with its comments
    Show {
        /// Print the built-in schedule, which needs no calendar
        #[arg(long)]
        default: bool,
    },
    /// Try each tier: can it be met, at what cost and for how long; exit 1 if any cannot
    Check {
        /// The TOML file, or - for standard input [default: the schedule in force]
        file: Option<PathBuf>,
    },
    /// Put a schedule in force for the days not yet made, and check it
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
                let stored = (!default).then(|| pipeline::schedule(&context.mill)).transpose()?;
                let (version, schedule) = stored.unzip();
                let schedule = schedule.unwrap_or_else(default_schedule);
                let text = || schedule.text().to_owned();
                context.output.answer(&json::schedule(version, &schedule), text)?;
                Ok(Verdict::Fine)
            }
            Self::Check { file } => {
                let schedule = match file {
                    Some(file) => read_schedule(&file)?,
                    None => pipeline::schedule(&context.mill)?.1,
                };
                let check = check_schedule(&context.mill, &schedule);
                context.output.answer(&check, || show::schedule_check(&check))?;
                Ok(Verdict::of(check.met))
            }
            Self::Set { file, why } => {
                context.apply(Edit::Schedule { toml: read_schedule(&file)?.into() }, why)
            }
        }
    }
}
