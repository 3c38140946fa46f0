//! `init` and `generate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::RangedI64ValueParser;
use pipmill_calendar::Plan;
use pipmill_generator::Seed;
use pipmill_pipeline::{self as pipeline, Settings, read_schedule};
use pipmill_rules::Schedule;

use super::{Context, Verdict};
use crate::show;
use crate::when::When;

const SEED_VARIABLE: &str = "PIPMILL_SEED";

pub(super) fn default_schedule() -> Schedule {
    include_str!("../../../schedules/default.toml")
        .parse()
        .expect("the tests read the default schedule")
}

/// The calendar that is created when no `init` came first.
pub(super) fn default_plan() -> Plan {
    let seed = std::env::var_os(SEED_VARIABLE).map(|secret| Seed::new(secret.to_string_lossy()));
    Plan { seed, ..Plan::new(default_schedule()) }
}

pub(super) fn first_number() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(..=1_000_000_000)
}

/// Create a calendar and its settings file. `nightly` needs neither on first use
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill init --launch 2027-03-01
  pipmill init --schedule mine.toml --first-number 500")]
pub(crate) struct Init {
    /// The secret that all content comes from [default: random]. A short one can be guessed
    #[arg(long, env = SEED_VARIABLE, hide_env_values = true, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// The first day played [default: yesterday]
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    launch: Option<When>,
    /// The launch day's number
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = first_number())]
    first_number: u32,
    /// The weekly tiers, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    schedule: Option<PathBuf>,
}

impl Init {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let schedule = self.schedule.as_deref().map(read_schedule).transpose()?;
        let plan = Plan {
            schedule: schedule.unwrap_or_else(default_schedule),
            seed: self.seed.map(Seed::new),
            launch: self.launch.map(|when| context.date(when)),
            first_number: self.first_number,
        };
        let created = pipeline::init(&context.mill, &plan)?;
        context.done(&created, || {
            let database = &context.mill.database;
            format!(
                "{}Its settings are in {}.\nNext, `pipmill generate` makes a year of drafts, or \
                 `pipmill nightly` also releases.",
                show::created(&created, database),
                Settings::path_for(database).display()
            )
        })
    }
}

/// Whether a missing calendar is created.
#[derive(Args)]
pub(super) struct FirstUse {
    /// Fail if there is no calendar, rather than create one. A settings file implies this
    #[arg(long)]
    no_init: bool,
}

impl FirstUse {
    pub(super) fn plan(&self, context: &Context) -> Result<Option<Plan>> {
        Ok((!self.no_init && context.settings.is_first_use(&context.mill)?).then(default_plan))
    }
}

/// Make the missing days, and release nothing
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill generate
  pipmill generate --through 2030-12-31")]
pub(crate) struct Generate {
    /// The last day to make [default: a year after today, or after a launch still ahead]
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    through: Option<When>,
    #[command(flatten)]
    first_use: FirstUse,
}

impl Generate {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let through = self.through.map(|when| context.date(when));
        let filled =
            pipeline::generate(&context.mill, self.first_use.plan(context)?.as_ref(), through)?;
        filled.notices.iter().for_each(|notice| context.output.warn(notice));
        context.done(&filled, || show::filled(&filled, &context.mill.database))
    }
}
