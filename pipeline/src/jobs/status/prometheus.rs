use std::fmt::Write;
use std::path::Path;

use crate::files::disk::{self, Readers};
use crate::files::privacy::is_in_v1;
use crate::{Error, Result, Status};

impl Status {
    /// Writes the figures for the textfile collector of Prometheus's node exporter.
    pub fn write_prometheus(&self, path: &Path) -> Result<()> {
        if is_in_v1(path) {
            let why = "lies among a bundle's documents, which only an export may write";
            return Err(Error::Input(format!("{} {why}", path.display())));
        }
        let run = self.last_run.as_ref();
        let gauges: [(&str, &str, Option<i64>); 7] = [
            ("healthy", "1 unless someone must act.", Some(self.healthy.into())),
            ("drafts_left", "Days made and not yet released.", Some(self.drafts_left as i64)),
            (
                "released_days_left",
                "Released days after today.",
                self.released_through.map(|last| last - self.today),
            ),
            (
                "last_run_timestamp_seconds",
                "When the nightly job last ended.",
                run.map(|run| run.ended_at as i64),
            ),
            (
                "last_success_timestamp_seconds",
                "When the nightly job last ended well, or 0.",
                Some(run.and_then(|run| run.succeeded_at).unwrap_or(0) as i64),
            ),
            (
                "deployed_days_left",
                "Days after today on the live site.",
                self.deployed.as_ref().map(|live| live.days_left),
            ),
            (
                "deployed_matches",
                "1 if the live site's days are ours.",
                self.deployed.as_ref().map(|live| live.matches.into()),
            ),
        ];
        let mut text = String::new();
        for (name, help, value) in gauges {
            if let Some(value) = value {
                let _ = writeln!(
                    text,
                    "# HELP pipmill_{name} {help}\n# TYPE pipmill_{name} gauge\npipmill_{name} {value}"
                );
            }
        }
        disk::write(path, text.as_bytes(), Readers::Anyone)
    }
}
