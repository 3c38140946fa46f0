//! What all commands share: the global options, the calendar that they name, and how a run ends.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use pipmill_calendar::{DayName, EditOptions, Engine, Mill};
use pipmill_pipeline::{self as pipeline, Edit, Settings, json};
use pipmill_rules::Date;
use pipmill_solver::Cpu;
use serde::Serialize;

use crate::output::Output;
use crate::show;
use crate::when::When;

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Globals {
    /// The calendar's database
    #[arg(
        long,
        global = true,
        env = "PIPMILL_DB",
        default_value = "pipmill.db",
        value_name = "PATH"
    )]
    pub(crate) db: PathBuf,
    /// Take this for today, in place of the UTC date
    #[arg(long, global = true, value_name = "DATE")]
    pub(crate) today: Option<Date>,
    /// Print JSON, and nothing else, on standard output
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Print only answers and trouble
    #[arg(long, short, global = true)]
    pub(crate) quiet: bool,
    /// Say what would happen, and change nothing
    #[arg(long, global = true)]
    pub(crate) dry_run: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// How long to wait for another pipmill to finish
    #[arg(long, global = true, default_value_t = 60, value_name = "SECONDS")]
    pub(crate) wait: u32,
    /// The name that the history records, as claimed [default: your login]
    #[arg(long, global = true, env = "PIPMILL_USER", value_name = "NAME")]
    pub(crate) by: Option<String>,
    /// Use no vector instructions: slower, with the same results
    #[arg(long, global = true, hide_short_help = true)]
    pub(crate) portable: bool,
}

/// How a command that could be carried out turned out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Fine = 0,
    /// A check found something wrong.
    Wrong = 1,
}

impl Verdict {
    pub(super) const fn of(fine: bool) -> Self {
        if fine { Self::Fine } else { Self::Wrong }
    }
}

/// What every command has to work with.
pub(crate) struct Context {
    pub(crate) mill: Mill,
    /// What the settings file says, once a command has begun.
    pub(crate) settings: Settings,
    pub(super) output: Output,
    /// Whether `--db` was typed, rather than taken from the environment or the default.
    pub(super) named_db: bool,
}

impl Context {
    pub(crate) fn new(globals: &Globals, named_db: bool, output: Output) -> Self {
        let mut mill = Mill::new(&globals.db, globals.today.unwrap_or_else(Date::today));
        mill.by_the_clock = globals.today.is_none();
        mill.dry_run = globals.dry_run;
        mill.max_wait = Duration::from_secs(globals.wait.into());
        let login = || ["USER", "LOGNAME"].into_iter().find_map(|name| std::env::var(name).ok());
        mill.who = globals
            .by
            .clone()
            .filter(|name| !name.trim().is_empty())
            .or_else(login)
            .or_else(|| whoami::username().ok())
            .unwrap_or(mill.who);
        if globals.portable {
            mill.engine = Arc::new(Engine::new(Cpu::portable()));
        }
        mill.observer = Arc::new(output.clone());
        Self { mill, settings: Settings::default(), output, named_db }
    }

    /// The bundle's folder: the one that is `named`, or else the settings'.
    pub(super) fn bundle(&self, named: Option<PathBuf>) -> PathBuf {
        named.unwrap_or_else(|| self.mill.publishing.folder())
    }

    pub(super) fn date(&self, when: When) -> Date {
        when.date(self.mill.today)
    }

    /// The date at which `--today` stops the game server's clock.
    #[cfg(feature = "server")]
    pub(super) fn stopped_clock(&self) -> Option<Date> {
        (!self.mill.by_the_clock).then_some(self.mill.today)
    }

    /// The day that one of two options names.
    pub(super) fn day_name(&self, date: Option<When>, number: Option<u32>) -> DayName {
        let dated = date.map(|when| DayName::Date(self.date(when)));
        dated.or(number.map(DayName::Number)).expect("clap requires a day")
    }

    /// Reports a job that changes things, and says so if it only pretended to.
    pub(super) fn done(
        &self,
        result: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<Verdict> {
        let dry_run = self.mill.dry_run;
        let caveat =
            if dry_run { "Dry run: nothing was changed. This is what would happen.\n" } else { "" };
        self.output.report(&json::done(dry_run, result), || format!("{caveat}{}", text()))?;
        Ok(Verdict::Fine)
    }

    /// Makes `edit`, and reports what it changed.
    pub(super) fn apply(&self, edit: Edit, options: impl Into<EditOptions>) -> Result<Verdict> {
        let change = pipeline::apply(&self.mill, edit, &options.into())?;
        self.done(&change, || show::change(&change))
    }
}
