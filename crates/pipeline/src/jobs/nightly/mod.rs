//! The job that cron runs.

mod outcome;

use std::panic::{AssertUnwindSafe, catch_unwind};

use pipmill_data::{Routine, WhichNight};
use pipmill_publisher::Folder;
use pipmill_rules::Date;
use serde::Serialize;

use super::export::checks::{check_bucket, check_folder, check_live, check_private, confirm_far};
use super::export::{prepare, write};
use super::plays::import_tonight;
use super::recover::{Backups, DatedBackup};
use super::status::{APPROVAL_NOTICE, approval_problem};
use super::upload::upload;
use crate::calendar::edit::Writer;
use crate::calendar::{DAMAGED, RELEASE_AHEAD, Seen};
use crate::files::backups::BackupFolder;
use crate::files::disk;
use crate::files::paths::absolute;
use crate::files::privacy::{Private, Reach, is_released_bundle};
use crate::{
    Bucket, Error, ExportOptions, Exported, Filled, Finding, LastBackup, Mill, Plan, PlaysImported,
    Result, TableFile, UploadOptions, Uploaded,
};
pub(crate) use outcome::report_failure;
use outcome::{Log, report};

/// What a night is to do. Of all that follows the bundle, only the upload can fail it.
#[derive(Clone, Debug)]
pub struct NightOptions {
    /// Where and how to write the bundle.
    pub export: ExportOptions,
    /// The bucket to put it in, which also counts as the live site.
    pub upload: Option<Bucket>,
    /// A folder of logs, which are imported where they have changed since the night before.
    pub plays: Option<TableFile>,
    /// Where to back up.
    pub backups: Backups,
}

impl NightOptions {
    /// The night that the settings ask for.
    pub fn of(mill: &Mill) -> Self {
        let settings = &mill.settings;
        Self {
            export: ExportOptions::of(settings),
            upload: settings.bucket(),
            plays: settings.logs(None),
            backups: Backups::of(mill),
        }
    }

    fn backups(&self) -> Option<&Backups> {
        Some(&self.backups).filter(|backups| backups.keep > 0)
    }

    /// Refuses a private folder that an upload would take along.
    fn check(&self, mill: &Mill) -> Result<()> {
        let backups = self.backups().map(|it| (Private::Calendar, it.folder.as_path()));
        let plays = self.plays.as_ref().map(|it| (Private::Plays, it.path()));
        let (mut bundles, out) = (Seen::folders(mill), &self.export.out);
        bundles.retain(|known| *known != absolute(out));
        let bundles = Vec::from_iter(bundles.iter().chain([out]).map(|root| Reach::of(root)));
        backups.into_iter().chain(plays).try_for_each(|(what, folder)| what.check(folder, &bundles))
    }

    fn routine(&self, writer: &Writer) -> Routine {
        Routine {
            folder: writer.folder_name(&self.export.out),
            bucket: self.upload.as_ref().map(Bucket::to_string),
            pages: !self.export.json_only,
            keep_days: self.export.keep_days,
            backups: self.backups().map(|backups| writer.folder_name(&backups.folder)),
            copied: self.backups().is_some()
                && matches!(writer.mill.settings.backups.copy, Some(Some(_))),
        }
    }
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
    /// What it uploaded. A dry run writes no bundle, and so has none to compare.
    pub uploaded: Option<Uploaded>,
    /// The backup that it made.
    pub backup: Option<String>,
    /// The plays that it imported.
    pub plays: Option<PlaysImported>,
}

/// Runs the night and, however that ends, notes it for `status` and tells whoever watches.
pub(crate) fn nightly(
    mill: &Mill,
    first_use: Option<&Plan>,
    options: &NightOptions,
) -> Result<Night> {
    let mut log = Log { required_approval: options.export.require_approval, ..Log::default() };
    let night = catch_unwind(AssertUnwindSafe(|| run(mill, first_use, options, &mut log)));
    report(mill, night.unwrap_or_else(|panic| Err(Error::of_panic(&*panic))), log)
}

/// Refuses to create a calendar where players already have one.
fn check_first_use(mill: &Mill, options: &NightOptions) -> Result<()> {
    let folder = Folder::new(&options.export.out);
    check_private(mill, &folder)?;
    options.check(mill)?;
    let checked = check_folder(&folder, None).and(check_live(&options.export, None));
    let checked = checked.and_then(|_| check_bucket(options.upload.as_ref(), None));
    // A first run that started just before this one has a database by now.
    if disk::exists(&mill.database)? { Ok(()) } else { checked }
}

/// Tonight's release and its upload come first. Nothing that follows them can fail the night: its
/// trouble is a warning now, and a problem in `status`.
fn run(
    mill: &Mill,
    first_use: Option<&Plan>,
    options: &NightOptions,
    log: &mut Log,
) -> Result<Night> {
    let (first_use, export) =
        (if mill.is_first_use()? { first_use } else { None }, &options.export);
    if first_use.is_some() {
        check_first_use(mill, options)?;
    }
    confirm_far(mill, export)?;
    let (writer, created) = Writer::open_or_found(mill, first_use)?;
    let needs_approval = export.needs_approval(&writer)?;
    log.required_approval = Some(needs_approval);
    options.check(mill)?;
    check_bucket(options.upload.as_ref(), Some(&writer))?;
    let routine = options.routine(&writer);
    let vanished = vanished(&writer, options, &routine)?;
    let destination = prepare(mill, &writer, export, options.upload.as_ref())?;
    log.events.extend(vanished);

    let due = export.release_through.unwrap_or(Date::MIN).max(mill.today + RELEASE_AHEAD);
    let (mut filled, unmet) = writer.fill_due(due.min(writer.horizon()?))?;
    log.events.extend(filled.notices.iter().cloned());
    let (exported, events) = write(mill, &writer, destination, export)?;
    log.events.extend(events);
    log.standing.extend(writer.remember_night(routine, needs_approval)?);
    // Whatever was released goes up, and a failure to send it must not cost the night its backup.
    let bucket =
        options.upload.as_ref().filter(|_| !mill.dry_run).map(UploadOptions::after_an_export);
    let uploaded = bucket.map(|bucket| upload(mill, &export.out, &bucket)).transpose();

    if unmet.is_none() {
        look_ahead(&writer, &mut filled, &exported, log);
    }
    if needs_approval && exported.held_back.is_empty() {
        let waiting = writer.unapproved(APPROVAL_NOTICE).unwrap_or_default();
        log.standing.extend(approval_problem(&waiting, true));
    }
    let plays = options.plays.as_ref().and_then(|folder| import_plays(&writer, folder, log));
    // The older backups may be all that can mend a damaged calendar.
    let is_damaged = exported.warnings.iter().any(|warning| warning.starts_with(DAMAGED));
    let made = options.backups().map(|Backups { folder, keep }| {
        DatedBackup::make(&writer, folder, if is_damaged { usize::MAX } else { *keep })
    });
    drop(writer);
    let (backup, failures) = made.map(|made| made.finish(mill)).unwrap_or_default();
    log.standing.extend(failures);

    if let Some(unmet) = unmet {
        log.events.extend(uploaded.err().map(|why| why.to_string()));
        return Err(unmet.into());
    }
    let uploaded = uploaded.map_err(|why| match why {
        Error::Upload(why) => {
            Error::Upload(format!("the bundle is written, but players do not have it: {why}"))
        }
        other => other,
    })?;
    Ok(Night { filled: Filled { created, ..filled }, exported, uploaded, backup, plays })
}

/// A warning for each folder that the last night filled and that is empty now, as when a disk is not
/// mounted. A bundle that is uploaded is only a step on the way, and may go.
fn vanished(writer: &Writer, options: &NightOptions, tonight: &Routine) -> Result<Vec<String>> {
    let Some(last) = writer.routine(WhichNight::Last)? else { return Ok(Vec::new()) };
    let (mut gone, out) = (Vec::new(), &options.export.out);
    if last.folder == tonight.folder && tonight.bucket.is_none() && !is_released_bundle(out) {
        gone.push(("the bundle", out));
    }
    // A calendar that has come from another machine has made no backup on this one.
    let made_here =
        LastBackup::read(&writer.mill.database).unwrap_or_default().and_then(|it| it.file);
    if let Some(Backups { folder, .. }) =
        options.backups().filter(|_| last.backups == tonight.backups)
        && made_here.is_some()
        && BackupFolder::new(folder, &writer.header()?.id).backups().unwrap_or_default().is_empty()
    {
        gone.push(("every backup", folder));
    }
    let warn = |(what, folder): (&str, &std::path::PathBuf)| {
        let folder = folder.display();
        format!(
            "{what} had vanished from {folder}, so it was begun afresh: check that its disk is mounted"
        )
    };
    Ok(gone.into_iter().map(warn).collect())
}

/// Fills the year ahead, and checks its drafts.
fn look_ahead(writer: &Writer, filled: &mut Filled, exported: &Exported, log: &mut Log) {
    match writer.fill_ahead() {
        Ok((ahead, unmet)) => {
            log.events.extend(ahead.notices.iter().cloned().chain(unmet));
            filled.add(ahead);
        }
        Err(why) => log.events.push(format!("the days ahead could not be made: {why}")),
    }
    match writer.draft_findings() {
        Ok(findings) => {
            let later = findings.iter().filter(|finding| !exported.held_back.contains(finding));
            log.standing.extend(later.map(Finding::of_draft));
        }
        Err(why) => log.events.push(format!("the drafts could not be checked: {why}")),
    }
}

fn import_plays(writer: &Writer, folder: &TableFile, log: &mut Log) -> Option<PlaysImported> {
    let (imported, troubles) = match import_tonight(writer, folder) {
        Ok((imported, troubles)) => (Some(imported), troubles),
        Err(why) => (None, vec![format!("no plays were imported: {why}")]),
    };
    log.events.extend(troubles);
    imported
}
