//! The calendar's health, for people and monitors.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use pipmill_data::Store;
use pipmill_publisher::{Address, sha256};
use pipmill_rules::{DailyGame, Date};
use serde::Serialize;

use crate::disk::{self, Readers};
use crate::export::{RELEASE_AHEAD, draft_findings};
use crate::fill::first_draft;
use crate::{Deployed, LastRun, Mill, Result};

/// With fewer drafts than this, someone must act.
const FEWEST_DRAFTS: usize = 30;

/// How the calendar is doing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Status {
    /// Whether there are no problems.
    pub healthy: bool,
    /// The date taken for today.
    pub today: Date,
    /// The calendar's public name.
    pub calendar: String,
    /// The first day played.
    pub launch: Date,
    /// The last day released.
    pub released_through: Option<Date>,
    /// The calendar's last day.
    pub drafts_through: Option<Date>,
    /// How many drafts there are, from today on.
    pub drafts_left: usize,
    /// How many corrections wait for the next export.
    pub corrections_waiting: usize,
    /// How the latest nightly run ended.
    pub last_run: Option<LastRun>,
    /// The live site, if it was asked about and could be read.
    pub deployed: Option<Live>,
    /// The drafts near release that nobody has approved, if they were asked about.
    pub unapproved: Vec<Date>,
    /// Why someone must act.
    pub problems: Vec<String>,
}

/// What the live site holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Live {
    /// Its last day.
    pub last: Option<Date>,
    /// How many days it has after today.
    pub days_left: i64,
    /// Whether each of its days is our latest revision of that day.
    pub matches: bool,
}

impl Mill {
    /// Checks the calendar, and the live site if given. With `approved_days`, a draft that is due
    /// for release within so many days is a problem unless it is approved.
    pub fn status(
        &self,
        deployed: Option<&Deployed>,
        approved_days: Option<u32>,
    ) -> Result<Status> {
        let store = self.open()?;
        let mut status = store.read(|store| self.own_status(store, approved_days))?;
        if let Some(deployed) = deployed {
            status.deployed = self.live(&store, deployed, &mut status.problems)?;
        }
        Ok(Status { healthy: status.problems.is_empty(), ..status })
    }

    /// The last day that players should have, unless a night has been missed.
    fn expected_through(&self, launch: Date) -> Option<Date> {
        Some(self.today + (RELEASE_AHEAD - 1)).filter(|&date| date >= launch)
    }

    fn own_status(&self, store: &Store, approved_days: Option<u32>) -> Result<Status> {
        let (header, released_through) = (store.header()?, store.released_through()?);
        let drafts = store.dates(DailyGame::Pipstep, first_draft(store)?, Date::MAX)?;
        let drafts_left = drafts.iter().filter(|&&date| date >= self.today).count();
        let last_run = self.last_run();

        let mut problems = Vec::new();
        if released_through < self.expected_through(header.launch) {
            problems.push(match released_through {
                Some(last) => format!(
                    "days are released only through {last}: the nightly job has missed a night"
                ),
                None => "nothing is released yet, and the launch is due: run `pipmill nightly`"
                    .to_owned(),
            });
        }
        if drafts_left < FEWEST_DRAFTS {
            problems.push(format!(
                "the drafts are running out ({drafts_left} left): run `pipmill generate`"
            ));
        }
        if let Some(LastRun { today, failure, warnings, .. }) = &last_run {
            problems.extend(
                failure.iter().map(|why| format!("the nightly run of {today} failed: {why}")),
            );
            problems.extend(
                warnings.iter().map(|why| format!("the nightly run of {today} warned: {why}")),
            );
        }
        let unsound = draft_findings(self, store)?.into_iter();
        problems.extend(unsound.map(|finding| format!("a draft cannot be released: {finding}")));

        let soon =
            approved_days.map_or(Date::MIN, |days| self.today + RELEASE_AHEAD + i64::from(days));
        let mut unapproved = Vec::new();
        for &date in drafts.iter().take_while(|&&date| date <= soon) {
            unapproved.extend((!store.marks(date)?.approved).then_some(date));
        }
        if let Some(first) = unapproved.first() {
            problems.push(format!(
                "drafts near release are not approved: {}, from {first}",
                unapproved.len()
            ));
        }
        Ok(Status {
            healthy: false,
            today: self.today,
            calendar: header.id,
            launch: header.launch,
            released_through,
            drafts_through: store.last_day()?,
            drafts_left,
            corrections_waiting: store.waiting()?.len(),
            last_run,
            deployed: None,
            unapproved,
            problems,
        })
    }

    fn live(
        &self,
        store: &Store,
        deployed: &Deployed,
        problems: &mut Vec<String>,
    ) -> Result<Option<Live>> {
        let published = match deployed.published() {
            Ok(published) => published,
            Err(why) => {
                problems.push(format!("{deployed} could not be reached: {why}"));
                return Ok(None);
            }
        };
        let expected = self.expected_through(store.header()?.launch);
        let Some(index) = &published.index else {
            problems.extend(expected.map(|_| format!("{deployed} has no readable v1/index.json")));
            return Ok(None);
        };
        if index.last < expected {
            let last =
                index.last.map_or("no day".to_owned(), |last| format!("days only through {last}"));
            problems.push(format!("{deployed} has {last}: the upload has stopped"));
        }
        let difference = match deployed.mismatch(&published, Some(store))? {
            Some(mismatch) => Some(mismatch.to_string()),
            None => {
                let listed = published.manifest.as_ref().map(|manifest| &manifest.files);
                let mut days = self.latest_hashes(store, index.first, index.last)?.into_iter();
                let stale = days.find(|&(address, ref ours)| match address.day() {
                    // The days being played are fetched, since an upload can lose a file.
                    Some((_, date))
                        if (self.today - 1..=self.today + RELEASE_AHEAD).contains(&date) =>
                    {
                        !deployed
                            .fetch(address)
                            .is_ok_and(|file| file.map(sha256).as_ref() == Some(ours))
                    }
                    _ => listed.and_then(|files| files.get(&address.to_string())) != Some(ours),
                });
                stale.map(|(address, _)| {
                    format!("lacks our latest {address}: upload the bundle again")
                })
            }
        };
        let days_left = index.last.map_or(0, |last| (last - self.today).max(0));
        let live = Live { last: index.last, days_left, matches: difference.is_none() };
        problems.extend(difference.map(|difference| format!("{deployed} {difference}")));
        Ok(Some(live))
    }

    /// The hash of the latest exported revision of each day's file.
    fn latest_hashes(
        &self,
        store: &Store,
        first: Option<Date>,
        last: Option<Date>,
    ) -> Result<BTreeMap<Address, String>> {
        let Some((first, last)) = first.zip(last) else { return Ok(BTreeMap::new()) };
        let exported =
            store.release_hashes(first, last)?.into_iter().filter(|hashes| hashes.exported);
        Ok(exported.map(|hashes| (Address::Day(hashes.game, hashes.date), hashes.day)).collect())
    }
}

impl Status {
    /// Writes the figures for the textfile collector of Prometheus's node exporter.
    pub fn write_prometheus(&self, path: &Path) -> Result<()> {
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
