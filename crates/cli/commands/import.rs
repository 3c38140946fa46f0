use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pipmill_pipeline::{self as pipeline, ImportOptions};

use super::fill::{default_plan, first_number};
use super::{Columns, Context, Verdict, Why};
use crate::show;
use crate::when::When;

/// Take a running game's past boards as history, and go on from them
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill import past.xlsx --dry-run
  pipmill import past.csv --column par=best_moves && pipmill nightly")]
pub(crate) struct Import {
    /// CSV, a workbook or JSON, with code and any of par, date, number and title; - is standard input
    file: PathBuf,
    #[command(flatten)]
    columns: Columns,
    /// The calendar's first day, if it has released nothing [default: for a new one, the next date]
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    launch: Option<When>,
    /// That day's number, likewise [default: for a new calendar, the next number]
    #[arg(long, value_name = "N", value_parser = first_number())]
    first_number: Option<u32>,
    #[command(flatten)]
    why: Why,
}

impl Import {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let launch = self.launch.map(|when| context.date(when));
        let options =
            ImportOptions { plan: default_plan(), launch, first_number: self.first_number };
        let file = self.columns.of(&self.file);
        let imported = pipeline::import(&context.mill, &file, &options, &self.why.into())?;
        context.done(&imported, || show::imported(&imported, &context.mill.database))?;
        // A draft that cannot be released must not be hidden by --quiet.
        let drafts = imported.findings.iter().filter(|finding| show::is_about_a_draft(finding));
        drafts.for_each(|finding| context.output.warn(&finding.to_string()));
        Ok(Verdict::Fine)
    }
}
