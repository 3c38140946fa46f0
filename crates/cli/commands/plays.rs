use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Subcommand};

use super::{Columns, Context, Days, Verdict, Why};
use crate::show;
use crate::when::When;

/// Learn from players' results
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  pipmill plays import january.csv
  pipmill plays import logs --column player=user_id
  pipmill plays import events.jsonl --where event=played --column route=properties.route
  pipmill plays report
  pipmill plays report yesterday
  pipmill plays fit --apply
  pipmill plays clear --from 2027-01-04
  pipmill plays forget player-123")]
pub(crate) enum Plays {
    /// Replay logs by the rules, and keep each player's first try at each day
    Import {
        /// An access log, a player's progress, or a table with player, date or number, and route or
        /// game; or a folder of them; - is standard input
        #[arg(required = true)]
        file: Vec<PathBuf>,
        #[command(flatten)]
        columns: Columns,
    },
    /// Rate each day by its plays; for one day, also show where players went wrong
    Report {
        /// 2027-01-04, yesterday or -7 [default: every day that has plays]
        #[arg(allow_negative_numbers = true, conflicts_with_all = ["number", "from", "through"])]
        date: Option<When>,
        /// The day with this number, as in a share line
        #[arg(long, value_name = "N", conflicts_with_all = ["from", "through"])]
        number: Option<u32>,
        #[command(flatten)]
        days: Days,
    },
    /// Fit the weights of boards' traits to the plays, and try them on held-out days
    #[command(mut_arg("reason", |reason| reason.requires("apply")))]
    Fit {
        /// Adopt the model if it wins by more than chance; `calendar undo` takes that back
        #[arg(long)]
        apply: bool,
        #[command(flatten)]
        why: Why,
    },
    /// Delete a player's plays, and keep them out of every later import
    Forget {
        /// The player, as the logs name them
        player: String,
    },
    /// Delete the plays of some days, to take back a wrong import. Forgotten players stay forgotten
    #[command(group(ArgGroup::new("which").args(["from", "through", "all"]).multiple(true).required(true)))]
    Clear {
        #[command(flatten)]
        days: Days,
        /// Those of every day
        #[arg(long, conflicts_with_all = ["from", "through"])]
        all: bool,
    },
}

impl Plays {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (mill, output) = (&context.mill, &context.output);
        let warnings = match self {
            Self::Import { file, columns } => {
                let logs = Vec::from_iter(file.iter().map(|path| columns.of(path)));
                let imported = pipmill_plays::import(mill, &logs)?;
                context.done(&imported, || show::plays_imported(&imported))?;
                let unseen = (imported.bad > 0 && output.is_quiet())
                    .then(|| format!("bad rows passed over: {}", imported.bad));
                imported.warnings.into_iter().chain(unseen).collect()
            }
            Self::Report { date: None, number: None, days } => {
                let (from, through) = days.dates(context)?;
                let report = pipmill_plays::report(mill, from, through)?;
                output.answer(&report, || show::plays(&report))?;
                report.warnings
            }
            Self::Report { date, number, .. } => {
                let name = context.day_name(date, number);
                let report = pipmill_plays::day_report(mill, name)?;
                output.answer(&report, || show::day_plays(name, &report))?;
                report.warnings
            }
            Self::Fit { apply: false, .. } => {
                let fitted = pipmill_plays::fit(mill, None)?;
                output.answer(&fitted, || show::fitted(&fitted))?;
                fitted.warnings
            }
            Self::Fit { why, .. } => {
                let fitted = pipmill_plays::fit(mill, Some(&why.into()))?;
                context.done(&fitted, || show::fitted(&fitted))?;
                fitted.warnings
            }
            Self::Forget { player } => {
                let forgotten = pipmill_plays::forget(mill, &player)?;
                context.done(&forgotten, || show::forgotten(&forgotten))?;
                Vec::new()
            }
            Self::Clear { days, .. } => {
                let (from, through) = days.dates(context)?;
                let cleared = pipmill_plays::clear(mill, from, through)?;
                let plays = show::count(cleared.plays as usize, "play");
                context.done(&cleared, || format!("Deleted {plays}."))?;
                Vec::new()
            }
        };
        warnings.iter().for_each(|warning| output.warn(warning));
        Ok(Verdict::Fine)
    }
}
