//! The calendar's health, for people and monitors.

mod live;
mod prometheus;

use pipmill_rules::{DailyGame, Date};
use serde::Serialize;

use super::nightly::last_run;
use crate::calendar::{Calendar, RELEASE_AHEAD};
use crate::{Deployed, LastRun, Mill, Result};
pub use live::Live;
use live::live;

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

pub(crate) fn status(
    mill: &Mill,
    deployed: Option<&Deployed>,
    approved_days: Option<u32>,
) -> Result<Status> {
    let calendar = Calendar::open(mill)?;
    let mut status = calendar.read(|calendar| own_status(mill, calendar, approved_days))?;
    if let Some(deployed) = deployed {
        status.deployed = live(mill, &calendar, deployed, &mut status.problems)?;
    }
    Ok(Status { healthy: status.problems.is_empty(), ..status })
}

/// The last day that players should have, unless a night has been missed.
fn expected_through(mill: &Mill, launch: Date) -> Option<Date> {
    Some(mill.today + (RELEASE_AHEAD - 1)).filter(|&date| date >= launch)
}

fn own_status(mill: &Mill, calendar: &Calendar, approved_days: Option<u32>) -> Result<Status> {
    let (header, released_through) = (calendar.header()?, calendar.released_through()?);
    let drafts = calendar.dates(DailyGame::Pipstep, calendar.first_draft()?, Date::MAX)?;
    let drafts_left = drafts.iter().filter(|&&date| date >= mill.today).count();
    let last_run = last_run(mill);

    let mut problems = Vec::new();
    if released_through < expected_through(mill, header.launch) {
        problems.push(match released_through {
            Some(last) => {
                format!("days are released only through {last}: the nightly job has missed a night")
            }
            None => {
                "nothing is released yet, and the launch is due: run `pipmill nightly`".to_owned()
            }
        });
    }
    if drafts_left < FEWEST_DRAFTS {
        problems.push(format!(
            "the drafts are running out ({drafts_left} left): run `pipmill generate`"
        ));
    }
    if let Some(LastRun { today, failure, warnings, .. }) = &last_run {
        problems
            .extend(failure.iter().map(|why| format!("the nightly run of {today} failed: {why}")));
        problems
            .extend(warnings.iter().map(|why| format!("the nightly run of {today} warned: {why}")));
    }
    let unsound = calendar.draft_findings()?.into_iter();
    problems.extend(unsound.map(|finding| format!("a draft cannot be released: {finding}")));

    let soon = approved_days.map_or(Date::MIN, |days| mill.today + RELEASE_AHEAD + i64::from(days));
    let mut unapproved = Vec::new();
    for &date in drafts.iter().take_while(|&&date| date <= soon) {
        unapproved.extend((!calendar.marks(date)?.approved).then_some(date));
    }
    if let Some(first) = unapproved.first() {
        problems.push(format!(
            "drafts near release are not approved: {}, from {first}",
            unapproved.len()
        ));
    }
    Ok(Status {
        healthy: false,
        today: mill.today,
        calendar: header.id,
        launch: header.launch,
        released_through,
        drafts_through: calendar.last_day()?,
        drafts_left,
        corrections_waiting: calendar.waiting()?.len(),
        last_run,
        deployed: None,
        unapproved,
        problems,
    })
}
