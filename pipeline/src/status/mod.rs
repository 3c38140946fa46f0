//! The calendar's health, for people and monitors.

mod live;
mod prometheus;

use pipmill_data::Store;
use pipmill_rules::{DailyGame, Date};
use serde::Serialize;

use crate::export::{RELEASE_AHEAD, draft_findings};
use crate::fill::first_draft;
use crate::{Deployed, LastRun, Mill, Result};
pub use live::Live;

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
}
