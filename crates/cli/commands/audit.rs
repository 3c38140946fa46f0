use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pipmill_calendar::Severity;
use pipmill_pipeline::{self as pipeline, Scope};
use pipmill_rules::DailyGame;
use serde::Serialize;

use super::{Columns, Context, Days, Verdict};
use crate::show;

/// Prove every claim again, with code that shares nothing with the solver
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill audit
  pipmill audit --game pipstep --from today --through +30
  pipmill audit --bundle public                    needs no database
  pipmill audit --bundle public --db pipmill.db    also compares the two
  pipmill audit --file past.csv --out proved.xlsx  another program's boards and pars")]
pub(crate) struct Audit {
    /// Prove this bundle rather than the database
    #[arg(long, value_name = "DIR")]
    bundle: Option<PathBuf>,
    /// Prove the boards in this table: CSV, a workbook or JSON, or - for standard input
    #[arg(long, conflicts_with_all = ["bundle", "from", "through", "game"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    columns: Columns,
    /// Write that table here, with the proved figures: .xlsx, .csv, .json or .jsonl
    #[arg(long, value_name = "FILE", requires = "file")]
    out: Option<PathBuf>,
    #[command(flatten)]
    days: Days,
    /// Only this game
    #[arg(long, value_parser = super::one_of::<DailyGame>())]
    game: Option<DailyGame>,
}

impl Audit {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let mill = &context.mill;
        if let Some(file) = &self.file {
            let found = pipeline::audit_file(mill, &self.columns.of(file), self.out.as_deref())?;
            let written = self.out.as_deref().filter(|_| !mill.dry_run);
            // That no par was checked is trouble too, which --quiet must not hide.
            let is_quiet = found.audit.findings.is_empty();
            return print(context, &found, is_quiet, || show::file_audit(&found, written))
                .map(|()| verdict(&found.audit));
        }
        let (from, through) = self.days.dates(context)?;
        let scope = Scope { from, through, game: self.game };
        let audit = match &self.bundle {
            Some(bundle) => pipeline::audit_bundle(mill, bundle, scope, context.named_db)?,
            None => pipeline::audit(mill, scope)?,
        };
        let is_quiet = audit.count(Severity::Error) + audit.count(Severity::Warning) == 0;
        print(context, &audit, is_quiet, || show::audit(&audit)).map(|()| verdict(&audit))
    }
}

fn print(
    context: &Context,
    found: &impl Serialize,
    is_quiet: bool,
    text: impl FnOnce() -> String,
) -> Result<()> {
    if is_quiet { context.output.report(found, text) } else { context.output.answer(found, text) }
}

fn verdict(audit: &pipmill_pipeline::Audit) -> Verdict {
    Verdict::of(audit.count(Severity::Error) == 0)
}
