use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pipmill_hosting::Deployed;
use pipmill_pipeline as pipeline;

use super::{Context, Verdict};
use crate::show;

/// Check the calendar's health; exit 1 if someone must act
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill status
  pipmill status --quiet --alert           the line for cron
  pipmill status --deployed https://games.example --unapproved 7
  pipmill status --prometheus /var/lib/node_exporter/pipmill.prom")]
pub(crate) struct Status {
    /// Check that a player could play here, and would get our days [default: the settings' site or bucket]
    #[arg(long, value_name = "DIR_OR_URL")]
    deployed: Option<String>,
    /// Also require approval of the drafts due for release within DAYS
    #[arg(long, value_name = "DAYS", num_args = 0..=1, default_missing_value = "7")]
    unapproved: Option<u32>,
    /// Also write the figures to this file, for Prometheus's textfile collector
    #[arg(long, value_name = "FILE")]
    prometheus: Option<PathBuf>,
    /// Also give any trouble to the settings' command for alerts
    #[arg(long)]
    alert: bool,
}

impl Status {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let deployed = self.deployed.as_deref().map(Deployed::from);
        let status = pipeline::status(&context.mill, deployed.as_ref(), self.unapproved);
        self.report(context, status)
    }

    pub(crate) fn report(
        self,
        context: &Context,
        status: pipmill_calendar::Result<pipmill_pipeline::Status>,
    ) -> Result<Verdict> {
        let troubles =
            status.as_ref().map_or_else(|why| vec![why.to_string()], |it| it.problems.clone());
        if self.alert && !troubles.is_empty() {
            pipeline::send_alert(&context.mill, &context.settings, &troubles);
        }
        match (self.prometheus.filter(|_| !context.mill.dry_run), &status) {
            (Some(path), Ok(status)) => status.write_prometheus(&path)?,
            // The first error is the one to tell.
            (Some(path), Err(_)) => drop(pipeline::write_failed_prometheus(&context.mill, &path)),
            (None, _) => {}
        }
        let status = status?;
        let text = || show::status(&status);
        if status.healthy {
            context.output.report(&status, text)
        } else {
            context.output.answer(&status, text)
        }?;
        Ok(Verdict::of(status.healthy))
    }
}
