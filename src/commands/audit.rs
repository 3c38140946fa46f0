use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pipmill_pipeline::{Scope, Severity};
use pipmill_rules::DailyGame;

use super::{Context, Days};
use crate::Verdict;
use crate::show::count;

/// Prove every claim again, with code that shares nothing with the solver
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill audit
  pipmill audit --game pipstep --from today --through +30
  pipmill audit --bundle public                    needs no database
  pipmill audit --bundle public --db pipmill.db    also compares the two")]
pub(crate) struct Audit {
    /// Prove this bundle rather than the database
    #[arg(long, value_name = "DIR")]
    bundle: Option<PathBuf>,
    #[command(flatten)]
    days: Days,
    /// Only this game: pipstep or pipfold
    #[arg(long, value_parser = super::one_of::<DailyGame>)]
    game: Option<DailyGame>,
}

impl Audit {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (from, through) = self.days.dates(context)?;
        let scope = Scope { from, through, game: self.game };
        let audit = match &self.bundle {
            Some(bundle) => context.mill.audit_bundle(bundle, scope, context.named_db)?,
            None => context.mill.audit(scope)?,
        };
        let [errors, warnings, waived, unchecked] =
            [Severity::Error, Severity::Warning, Severity::Waived, Severity::Unchecked]
                .map(|kind| audit.count(kind));
        let text = || {
            let findings = audit
                .findings
                .iter()
                .map(|found| format!("{:<9} {found} [{}]\n", found.severity, found.kind));
            let counts = [count(errors, "error"), count(warnings, "warning")].join(", ");
            let days = count(audit.checked, "day");
            format!(
                "{}Checked {days}: {counts}, {waived} waived, {unchecked} unchecked.",
                findings.collect::<String>()
            )
        };
        if errors + warnings > 0 {
            context.output.answer(&audit, text)
        } else {
            context.output.report(&audit, text)
        }?;
        Ok(Verdict::of(errors == 0))
    }
}
