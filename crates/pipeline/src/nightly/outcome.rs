//! How a night ended: the note that it leaves for `status`, and its word to whoever watches.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pipmill_calendar::{Error, Filled, Finding, LastRun, Mill, Refusal, Result, beside, disk};
use pipmill_data::Store;
use pipmill_plays::PlaysImported;
use pipmill_rules::seconds_now;
use serde::Serialize;

use crate::alerts::{is_watched, send_heartbeat};
use crate::status::run::calendar_status;
use crate::{Exported, Settings, Uploaded, send_alert};

/// What a night has come across so far. It outlasts the night's failure.
#[derive(Default)]
pub(crate) struct Log {
    /// Warnings that `status` could not find out afterwards.
    pub(crate) events: Vec<String>,
    /// Warnings that `status` finds for itself, for as long as they hold.
    pub(crate) standing: Vec<String>,
    pub(crate) required_approval: Option<bool>,
}

/// Reports a night that could not begin, since its settings cannot be read.
pub fn night_failed(mill: &Mill, settings: &Settings, error: Error) -> Error {
    conclude_night(mill, settings, Err(error), Log::default()).expect_err("it was given an error")
}

/// Notes how `night` ended, and tells whoever watches.
pub(crate) fn conclude_night(
    mill: &Mill,
    settings: &Settings,
    mut night: Result<Night>,
    mut log: Log,
) -> Result<Night> {
    let failure = match &night {
        Ok(night) if night.exported.held_back.is_empty() => None,
        Ok(night) => {
            Some(format!("days were held back:{}", Finding::list(&night.exported.held_back)))
        }
        // Whoever said no is at the terminal, and no night has failed.
        Err(Error::Refused(Refusal::Unconfirmed)) => return night,
        Err(error) => Some(error.to_string()),
    };
    let noted = note(mill, failure.clone(), &log);
    log.events
        .extend(noted.err().map(|why| format!("this run could not be noted for `status`: {why}")));
    let mut warnings = [log.standing, log.events].concat();
    match &mut night {
        Ok(night) => {
            night.exported.warnings.append(&mut warnings);
            warnings.clone_from(&night.exported.warnings);
        }
        Err(_) => warnings.iter().for_each(|warning| mill.observer.warn(warning)),
    }
    if is_watched(mill, settings) {
        let mut troubles = Vec::from_iter(failure.map(|why| format!("the night failed: {why}")));
        let problems = if troubles.is_empty() { problems(mill) } else { Vec::new() };
        warnings.retain(|warning| !problems.iter().any(|problem| problem.contains(warning)));
        troubles.extend(problems.into_iter().chain(warnings));
        match troubles.is_empty() {
            true => send_heartbeat(mill, settings),
            false => send_alert(mill, settings, &troubles),
        }
    }
    night
}

/// What `status` would say of the calendar. The live site is left out, since it may take a while to show
/// tonight's bundle.
fn problems(mill: &Mill) -> Vec<String> {
    let status = catch_unwind(AssertUnwindSafe(|| calendar_status(mill)));
    let status = status.unwrap_or_else(|panic| Err(Error::of_panic(&*panic)));
    status.map_or_else(|why| vec![why.to_string()], |status| status.problems)
}

fn note(mill: &Mill, failure: Option<String>, log: &Log) -> Result<()> {
    let database = &mill.database;
    // A wrong path must not leave a note beside someone else's file, or beside none.
    let is_ours =
        [disk::LAST_RUN, disk::LOCK].iter().any(|suffix| beside(database, suffix).exists())
            || Store::is_calendar(&disk::start_of(database));
    if mill.dry_run || !is_ours {
        return Ok(());
    }
    let (last, ended_at) = (LastRun::read(database).unwrap_or_default(), seconds_now());
    let run = LastRun {
        today: mill.today,
        ended_at,
        succeeded_at: failure.as_ref().map_or(Some(ended_at), |_| last.as_ref()?.succeeded_at),
        failure,
        warnings: log.events.clone(),
        required_approval: log
            .required_approval
            .unwrap_or(last.is_some_and(|it| it.required_approval)),
    };
    run.write(database)
}

/// What one night's run did.
#[derive(Clone, Debug, Serialize)]
pub struct Night {
    /// What it made.
    #[serde(flatten)]
    pub filled: Filled,
    /// What it released and wrote.
    #[serde(flatten)]
    pub exported: Exported,
    /// Whether it made the lessons. Where approval is required, they wait to be released.
    pub made_lessons: bool,
    /// What it uploaded. A dry run writes no bundle, and so has none to compare.
    pub uploaded: Option<Uploaded>,
    /// The backup that it made.
    pub backup: Option<String>,
    /// The plays that it imported.
    pub plays: Option<PlaysImported>,
}
