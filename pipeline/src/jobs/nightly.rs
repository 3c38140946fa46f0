//! The job that cron runs, and the note that it leaves for `status`.

use pipmill_publisher::Folder;
use pipmill_rules::Date;
use serde::Serialize;

use super::export::checks::{check_folder, check_live, check_private};
use super::export::{prepare, publish};
use super::plays::import_tonight;
use super::recover::{Backups, rotate_backups};
use super::status::{APPROVAL_NOTICE, approval_problem};
use super::upload::upload;
use crate::calendar::edit::Writer;
use crate::calendar::{Calendar, RELEASE_AHEAD, Seen};
use crate::files::paths::absolute;
use crate::files::privacy::{Private, Reach};
use crate::files::{clock, disk};
use crate::{
    Deployed, Error, ExportOptions, Exported, Filled, Finding, LastRun, Mill, Plan, PlaysImported,
    Result, TableFile, UploadOptions, Uploaded,
};

/// What a night does once its bundle is written. Only the upload can fail the night.
#[derive(Clone, Debug, Default)]
pub struct NightOptions {
    backups: Option<Backups>,
    plays: Option<TableFile>,
    upload: Option<UploadOptions>,
}

impl NightOptions {
    /// Uploads the bundle. The bucket also counts as the live site.
    #[must_use]
    pub fn upload(self, upload: Option<UploadOptions>) -> Self {
        Self { upload: upload.map(UploadOptions::after_an_export), ..self }
    }

    /// Backs the calendar up.
    #[must_use]
    pub fn backups(self, backups: Option<Backups>) -> Self {
        Self { backups, ..self }
    }

    /// Imports the logs in this folder that have changed since the night before.
    #[must_use]
    pub fn plays(self, folder: Option<TableFile>) -> Self {
        Self { plays: folder, ..self }
    }

    /// Refuses a bucket that has no credentials, or that another database wrote. One that cannot be
    /// read stops no release, since the upload checks it again before it sends anything.
    fn check_bucket(&self, calendar: Option<&Calendar>) -> Result<()> {
        let Some(upload) = &self.upload else { return Ok(()) };
        upload.client()?;
        let bucket = Deployed::from(&upload.bucket);
        let mismatch = bucket.published().mismatch(calendar)?;
        mismatch.map_or(Ok(()), |mismatch| Err(bucket.refuse(mismatch)))
    }

    /// Refuses a folder that an upload would take along.
    fn check(&self, mill: &Mill, options: &ExportOptions) -> Result<()> {
        let backups = self.backups.iter().map(|it| (Private::Calendar, it.folder.as_path()));
        let folders =
            Vec::from_iter(backups.chain(self.plays.iter().map(|it| (Private::Plays, it.path()))));
        if folders.is_empty() {
            return Ok(());
        }
        let mut bundles = Seen::folders(mill);
        bundles.retain(|known| *known != absolute(&options.out));
        let bundles: Vec<Reach> =
            bundles.iter().chain([&options.out]).map(|root| Reach::of(root)).collect();
        folders.into_iter().try_for_each(|(private, folder)| private.check(folder, &bundles))
    }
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
    /// What it uploaded. A dry run writes no bundle, and so has none to compare.
    pub uploaded: Option<Uploaded>,
    /// The backup that it made.
    pub backup: Option<String>,
    /// The plays that it imported.
    pub plays: Option<PlaysImported>,
}

pub(crate) fn nightly(
    mill: &Mill,
    first_use: Option<&Plan>,
    options: &ExportOptions,
    afterwards: &NightOptions,
) -> Result<Night> {
    if first_use.is_some() && !disk::exists(&mill.database)? {
        let folder = Folder::new(&options.out);
        check_private(mill, &folder)?;
        afterwards.check(mill, options)?;
        let checked = check_folder(&folder, None).and(check_live(options, None));
        let checked = checked.and_then(|_| afterwards.check_bucket(None));
        // A first run that started just before this one has a database by now.
        if !disk::exists(&mill.database)? {
            checked?;
        }
    }
    let (writer, created) = Writer::open_or_found(mill, first_use)?;
    let mut events = Vec::new();
    let night = run(mill, &writer, options, afterwards, &mut events).map(|mut night| {
        night.filled.created = created;
        night.exported.warnings.extend(events.iter().cloned());
        night
    });
    note_run(mill, options, night, events)
}

/// Tonight's release and its upload come first. Nothing that follows them can fail the night: its
/// trouble joins the `events`, which are warnings now and problems in `status`.
fn run(
    mill: &Mill,
    writer: &Writer,
    options: &ExportOptions,
    afterwards: &NightOptions,
    events: &mut Vec<String>,
) -> Result<Night> {
    afterwards.check(mill, options)?;
    afterwards.check_bucket(Some(writer))?;
    let destination = prepare(mill, writer, options)?;
    let due = options.release_through.unwrap_or(Date::MIN).max(mill.today + RELEASE_AHEAD);
    let (mut filled, unmet) = writer.fill_due(due.min(writer.horizon()?))?;
    events.extend(filled.notices.iter().cloned());
    let (mut exported, published) = publish(mill, writer, destination, options)?;
    events.extend(published);
    // Whatever was released goes up, and a failure to send it must not cost the night its backup.
    let bucket = afterwards.upload.as_ref().filter(|_| !mill.dry_run);
    let uploaded = bucket.map(|bucket| upload(mill, &options.out, bucket)).transpose();
    if let Some(unmet) = unmet {
        events.extend(uploaded.err().map(|why| why.to_string()));
        return Err(unmet.into());
    }

    match writer.fill_ahead() {
        Ok((ahead, unmet)) => {
            events.extend(ahead.notices.iter().cloned().chain(unmet));
            filled.add(ahead);
        }
        Err(why) => events.push(format!("the days ahead could not be made: {why}")),
    }
    match writer.draft_findings() {
        Ok(findings) => {
            let later = findings.iter().filter(|finding| !exported.held_back.contains(finding));
            exported.warnings.extend(later.map(Finding::of_draft));
        }
        Err(why) => events.push(format!("the drafts could not be checked: {why}")),
    }
    if options.require_approval && exported.held_back.is_empty() {
        // `status` finds this for itself, so it is no event.
        let waiting = writer.unapproved(APPROVAL_NOTICE).unwrap_or_default();
        exported.warnings.extend(approval_problem(&waiting, true));
    }
    let backup = afterwards
        .backups
        .as_ref()
        .map(|backups| rotate_backups(mill, writer, backups))
        .transpose();
    let backup = backup.unwrap_or_else(|why| {
        events.push(format!("no backup was made: {why}"));
        None
    });
    let plays = match afterwards.plays.as_ref().map(|folder| import_tonight(writer, folder)) {
        Some(Ok((imported, troubles))) => {
            events.extend(troubles);
            Some(imported)
        }
        Some(Err(why)) => {
            events.push(format!("no plays were imported: {why}"));
            None
        }
        None => None,
    };
    let uploaded = uploaded.map_err(|why| match why {
        Error::Upload(why) => {
            Error::Upload(format!("the bundle is written, but players do not have it: {why}"))
        }
        other => other,
    })?;
    Ok(Night { filled, exported, uploaded, backup, plays })
}

fn note_run(
    mill: &Mill,
    options: &ExportOptions,
    mut night: Result<Night>,
    warnings: Vec<String>,
) -> Result<Night> {
    let failure = match &night {
        Ok(night) if night.exported.held_back.is_empty() => None,
        Ok(night) => {
            Some(format!("days were held back:{}", Finding::list(&night.exported.held_back)))
        }
        Err(error) => Some(Error::to_string(error)),
    };
    let ended_at = clock::seconds();
    let succeeded_at = match failure {
        None => Some(ended_at),
        Some(_) => LastRun::read(&mill.database).and_then(|run| run.succeeded_at),
    };
    let (today, required_approval) = (mill.today, options.require_approval);
    let run = LastRun { today, ended_at, failure, warnings, succeeded_at, required_approval };
    if !mill.dry_run
        && let (Err(why), Ok(night)) = (run.write(&mill.database), &mut night)
    {
        night.exported.warnings.push(format!("this run could not be noted for `status`: {why}"));
    }
    night
}
