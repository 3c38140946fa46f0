//! Gathering the problems that someone must act on.

use std::path::Path;

use pipmill_calendar::{
    Calendar, DAMAGED, Finding, LastBackup, LastRun, Mill, Places, RELEASE_AHEAD, Reach, Result,
    Seen, absolute,
};
use pipmill_hosting::Deployed;
use pipmill_publisher::Folder;
use pipmill_rules::{DailyGame, Date};
use schemars::JsonSchema;
use serde::Serialize;

use super::last_night::{LastNight, expected_through};
use super::live::{Live, SiteState, Visit, early};
use crate::site::choice::site_problem;

/// With fewer drafts than this, someone must act.
const FEWEST_DRAFTS: usize = 30;
/// Where nights require approval, the days of warning before one would stop for want of it.
pub(crate) const APPROVAL_NOTICE: u32 = 7;

/// How the calendar is doing.
#[derive(Clone, Debug, Serialize, JsonSchema)]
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
    /// The latest backup that a night or a new seed made.
    pub last_backup: Option<LastBackup>,
    /// The live site, if it was asked about and could be read.
    pub deployed: Option<Live>,
    /// The live site in a word, if it was asked about.
    pub site: Option<SiteState>,
    /// The drafts near release that nobody has approved, if they were asked about or
    /// approval is required.
    pub unapproved: Vec<Date>,
    /// The drafts that no longer fit their tier. They can be released all the same.
    pub misfits: Vec<Date>,
    /// Why someone must act.
    pub problems: Vec<String>,
}

/// Checks the calendar, and the site that is `deployed` or else the settings' own. With `approved_days`,
/// a draft that is due for release within so many days is a problem unless it is approved.
pub fn status(
    mill: &Mill,
    deployed: Option<&Deployed>,
    approved_days: Option<u32>,
) -> Result<Status> {
    let set = mill.publishing.live_site().or(mill.publishing.bucket().as_ref().map(Deployed::from));
    let status = check(mill, deployed, deployed.or(set.as_ref()), approved_days)?;
    // A schedule that cannot be read is among the problems already.
    let misfits = Calendar::open(mill)?.read(Calendar::misfits).unwrap_or_default();
    Ok(Status { misfits, ..status })
}

/// Checks the calendar, and does not look at the live site.
pub(crate) fn calendar_status(mill: &Mill) -> Result<Status> {
    check(mill, None, None, None)
}

fn check(
    mill: &Mill,
    named: Option<&Deployed>,
    deployed: Option<&Deployed>,
    approved_days: Option<u32>,
) -> Result<Status> {
    let calendar = Calendar::open(mill)?;
    calendar.look_at_players(&Places { deployed: named.cloned(), ..Places::default() })?;
    let mut status = calendar.read(|calendar| own_status(mill, calendar, approved_days))?;
    // A live site that is one of our own folders is looked through once.
    let mut folders = Seen::folders(mill);
    if let Some(Deployed::Folder(live)) = deployed {
        folders.retain(|folder| *folder != absolute(live.root()));
        status.problems.extend(private_files(mill, live.root()));
    } else if folders.is_empty() && status.last_run.is_some() {
        // A night has run, and its folder is unknown, so the calendar's own word must do.
        status.problems.extend(early(
            mill,
            "the last export",
            calendar.header()?.solutions_through,
        ));
    }
    for folder in folders {
        status.problems.extend(private_files(mill, &folder));
        let place = Deployed::Folder(Folder::new(folder));
        let solved = place.solved_through(None);
        status.problems.extend(early(mill, place, solved));
    }
    let of_plays = pipmill_plays::problems(&calendar);
    status.problems.extend(of_plays.unwrap_or_else(|why| vec![why.to_string()]));
    if let Some(deployed) = deployed {
        let expected = expected_through(mill, status.launch, status.last_run.as_ref());
        let visit = Visit::to(deployed, mill, &calendar, expected)?;
        (status.deployed, status.site) = (visit.live, Some(visit.state));
        status.problems.extend(visit.problems);
    }
    Ok(Status { healthy: status.problems.is_empty(), ..status })
}

fn private_files(mill: &Mill, folder: &Path) -> Vec<String> {
    Reach::of(folder).findings(&mill.database).iter().map(Finding::to_string).collect()
}

fn own_status(mill: &Mill, calendar: &Calendar, approved_days: Option<u32>) -> Result<Status> {
    let (header, released_through) = (calendar.header()?, calendar.released_through()?);
    let drafts = calendar.stored_drafts(DailyGame::Pipstep)?;
    let drafts_left = drafts.iter().filter(|&&date| date >= mill.today).count();
    let mut problems = calendar.to_do()?;
    let night = LastNight::read(calendar)?;
    problems.extend(night.problems);
    if drafts_left < FEWEST_DRAFTS {
        problems.push(format!(
            "the drafts are running out ({drafts_left} left): run `pipmill generate`"
        ));
    }
    if mill.publishing.json_only.map_or(night.has_pages, |json_only| !json_only) {
        problems.extend(site_problem(calendar)?);
    }
    problems.extend(calendar.draft_findings()?.iter().map(Finding::of_draft));
    let damage = calendar.released_damage(Date::MIN, None)?.all();
    problems.extend(damage.map(|finding| format!("{DAMAGED}: {finding}")));

    problems
        .extend(calendar.schedule_problems()?.iter().map(|why| format!("in the schedule, {why}")));

    let is_required = calendar.requires_approval()?;
    let days = approved_days.or(is_required.then_some(APPROVAL_NOTICE));
    let unapproved = days.map(|days| calendar.unapproved(days)).transpose()?.unwrap_or_default();
    problems.extend(approval_problem(&unapproved, is_required));
    Ok(Status {
        healthy: false,
        today: mill.today,
        calendar: header.id,
        launch: header.launch,
        released_through,
        drafts_through: calendar.last_day()?,
        drafts_left,
        corrections_waiting: calendar.waiting()?.len(),
        last_run: night.run,
        last_backup: night.backup,
        deployed: None,
        site: None,
        unapproved,
        misfits: Vec::new(),
        problems,
    })
}

/// What to say of the drafts that are `unapproved`, if there are any.
pub(crate) fn approval_problem(unapproved: &[Date], is_required: bool) -> Option<String> {
    let (first, count) = (*unapproved.first()?, unapproved.len());
    let stop = format!("; from the night of {} on, the release stops there", first - RELEASE_AHEAD);
    let stop = if is_required { stop.as_str() } else { "" };
    Some(format!("drafts near release are not approved: {count}, from {first}{stop}"))
}
