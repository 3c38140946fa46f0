//! The job that cron runs, and the note that it leaves for `status`.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use pipmill_publisher::Folder;
use pipmill_rules::Date;
use serde::{Deserialize, Serialize};

use super::export::{check_folder, check_live, prepare, publish};
use super::recover::rotate_backups;
use crate::calendar::RELEASE_AHEAD;
use crate::calendar::edit::Writer;
use crate::files::disk::{self, Readers};
use crate::{Error, ExportOptions, Exported, Filled, Finding, Mill, Plan, Result};

/// Where nightly backups go.
#[derive(Clone, Debug)]
pub struct Backups {
    /// The folder.
    pub folder: PathBuf,
    /// How many nights' backups it keeps.
    pub keep: usize,
}

/// What one night's run did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Night {
    /// What it made.
    #[serde(flatten)]
    pub filled: Filled,
    /// What it released and wrote.
    #[serde(flatten)]
    pub exported: Exported,
    /// The backup that it made.
    pub backup: Option<String>,
}

/// How the latest nightly run ended. It is kept beside the database rather than in it, so that a
/// night with nothing to do leaves the database as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LastRun {
    /// The date that it took for today.
    pub today: Date,
    /// When it ended, in seconds since 1970.
    pub ended_at: u64,
    /// Why it failed, if it did.
    pub failure: Option<String>,
    /// What it could not do, though its bundle was complete: fill a distant day, or back up.
    pub warnings: Vec<String>,
    /// When a run last ended well, in seconds since 1970.
    pub succeeded_at: Option<u64>,
}

pub(crate) fn nightly(
    mill: &Mill,
    first_use: Option<&Plan>,
    options: &ExportOptions,
    backups: Option<&Backups>,
) -> Result<Night> {
    if first_use.is_some() && !disk::exists(&mill.database)? {
        let checked = check_folder(&Folder::new(&options.out), None).and(check_live(options, None));
        // A first run that started just before this one has a database by now.
        if !disk::exists(&mill.database)? {
            checked?;
        }
    }
    let (calendar, created) = Writer::open_or_found(mill, first_use)?;
    let mut undone = Vec::new();
    let night = (|| {
        let destination = prepare(mill, &calendar, options)?;
        let (filled, unmet) = calendar.fill(&calendar.lacking(calendar.horizon()?)?)?;
        let mut exported = publish(mill, &calendar, destination, options)?;
        match unmet {
            Some(unmet) if unmet.date <= mill.today + RELEASE_AHEAD => {
                return Err(Box::new(unmet).into());
            }
            unmet => undone.extend(unmet.map(|unmet| unmet.to_string())),
        }
        let later = calendar.draft_findings()?.into_iter();
        let later = later.filter(|finding| !exported.held_back.contains(finding));
        exported
            .warnings
            .extend(later.map(|finding| format!("a draft cannot be released: {finding}")));

        let backup = backups.map(|backups| rotate_backups(mill, &calendar, backups)).transpose();
        let backup = backup.unwrap_or_else(|why| {
            undone.push(format!("no backup was made: {why}"));
            None
        });
        exported.warnings.extend(undone.iter().cloned());
        Ok(Night { filled: Filled { created, ..filled }, exported, backup })
    })();
    note_run(mill, night, undone)
}

pub(crate) fn last_run(mill: &Mill) -> Option<LastRun> {
    serde_json::from_slice(&std::fs::read(disk::beside(&mill.database, ".last-run")).ok()?).ok()
}

fn note_run(mill: &Mill, mut night: Result<Night>, warnings: Vec<String>) -> Result<Night> {
    let failure = match &night {
        Ok(night) if night.exported.held_back.is_empty() => None,
        Ok(night) => {
            Some(format!("days were held back:{}", Finding::list(&night.exported.held_back)))
        }
        Err(error) => Some(Error::to_string(error)),
    };
    let ended_at = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
    let succeeded_at = match failure {
        None => Some(ended_at),
        Some(_) => last_run(mill).and_then(|run| run.succeeded_at),
    };
    let run = LastRun { today: mill.today, ended_at, failure, warnings, succeeded_at };
    let json = serde_json::to_vec(&run).expect("a run's note is plain data");
    if !mill.dry_run
        && let (Err(why), Ok(night)) = (
            disk::write(&disk::beside(&mill.database, ".last-run"), &json, Readers::Owner),
            &mut night,
        )
    {
        night.exported.warnings.push(format!("this run could not be noted for `status`: {why}"));
    }
    night
}
