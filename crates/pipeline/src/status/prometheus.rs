//! Gauges for the textfile collector of Prometheus's node exporter.

use std::path::Path;

use pipmill_calendar::disk::{self, Readers};
use pipmill_calendar::{Error, LastRun, Mill, Result, is_in_v1};

use super::live::SiteState;
use super::run::Status;

/// A name, what it means, and its value if it has one.
type Gauge = (&'static str, &'static str, Option<i64>);

/// The gauges that need no calendar.
fn health(is_healthy: bool, run: Option<&LastRun>) -> [Gauge; 3] {
    let success = run.and_then(|run| run.succeeded_at).unwrap_or(0) as i64;
    [
        ("healthy", "1 unless someone must act.", Some(is_healthy.into())),
        (
            "last_run_timestamp_seconds",
            "When the nightly job last ended.",
            run.map(|run| run.ended_at as i64),
        ),
        (
            "last_success_timestamp_seconds",
            "When the nightly job last ended well, or 0.",
            Some(success),
        ),
    ]
}

fn write(path: &Path, gauges: &[Gauge]) -> Result<()> {
    if is_in_v1(path) {
        return Err(Error::among_documents(path));
    }
    let lines = gauges.iter().filter_map(|&(name, help, value)| {
        Some(format!(
            "# HELP pipmill_{name} {help}\n# TYPE pipmill_{name} gauge\npipmill_{name} {}\n",
            value?
        ))
    });
    disk::write(path, String::from_iter(lines).as_bytes(), Readers::Anyone)
}

/// Writes gauges that say that there is no status, in place of the last good ones.
pub fn write_failed_prometheus(mill: &Mill, path: &Path) -> Result<()> {
    write(path, &health(false, LastRun::read(&mill.database).unwrap_or_default().as_ref()))
}

impl Status {
    /// Writes the figures for the textfile collector of Prometheus's node exporter.
    pub fn write_prometheus(&self, path: &Path) -> Result<()> {
        let (live, is) =
            (self.deployed.as_ref(), |state| self.site.map(|site| (site == state).into()));
        let backup = self.last_backup.as_ref();
        let gauges = [
            (
                "last_backup_timestamp_seconds",
                "When the last backup was made.",
                backup.and_then(|backup| Some(backup.made_at? as i64)),
            ),
            ("last_backup_copied", "1 if it left the machine.", backup.map(|it| it.copied.into())),
            ("drafts_left", "Days made and not yet released.", Some(self.drafts_left as i64)),
            (
                "released_days_left",
                "Released days after today.",
                self.released_through.map(|last| last - self.today),
            ),
            (
                "deployed_days_left",
                "Days after today on the live site.",
                live.map(|live| live.days_left),
            ),
            (
                "deployed_matches",
                "1 if the live site's days are ours.",
                live.map(|live| live.matches.into()),
            ),
            ("deployed_down", "1 if the live site does not answer.", is(SiteState::Down)),
            (
                "deployed_wrong",
                "1 if it answers, but not with what it should.",
                is(SiteState::Wrong),
            ),
        ];
        write(path, &[&health(self.healthy, self.last_run.as_ref())[..], &gauges].concat())
    }
}
