//! A night, step by step.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pipmill_calendar::{
    BackupFolder, Backups, DAMAGED, Error, Filled, Finding, LastBackup, Mill, RELEASE_AHEAD,
    Result, Writer, disk, is_released_bundle,
};
use pipmill_data::{Routine, WhichNight};
use pipmill_plays::{PlaysImported, import_tonight};
use pipmill_publisher::Folder;
use pipmill_rules::Date;
use pipmill_tables::TableFile;

use super::options::NightOptions;
use super::outcome::{Log, Night, conclude_night};
use crate::export::checks::{
    check_bucket, check_folder, check_live, check_private, confirm_far_release,
};
use crate::export::run::{prepare_export, release_and_write};
use crate::recover::backup::DatedBackup;
use crate::status::run::{APPROVAL_NOTICE, approval_problem};
use crate::upload::run::upload_export;
use crate::{Exported, Settings};

/// Fills the calendar for a year ahead, releases the days that are due and writes the bundle. However
/// that ends, it is noted for `status`, and whoever watches is told.
pub fn nightly(mill: &Mill, settings: &Settings, options: &NightOptions) -> Result<Night> {
    let mut log = Log { required_approval: options.export.require_approval, ..Log::default() };
    let night = catch_unwind(AssertUnwindSafe(|| run(mill, settings, options, &mut log)));
    conclude_night(mill, settings, night.unwrap_or_else(|panic| Err(Error::of_panic(&*panic))), log)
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
fn run(mill: &Mill, settings: &Settings, options: &NightOptions, log: &mut Log) -> Result<Night> {
    let (first_use, export) = (options.first_use.as_ref(), &options.export);
    if first_use.is_some() {
        check_first_use(mill, options)?;
    }
    confirm_far_release(mill, export)?;
    let (writer, created) = Writer::open_or_create(mill, first_use)?;
    let needs_approval = export.needs_approval(&writer)?;
    log.required_approval = Some(needs_approval);
    options.check(mill)?;
    check_bucket(options.upload.as_ref(), Some(&writer))?;
    let routine = options.routine(&writer);
    let vanished = vanished(&writer, options, &routine)?;
    let destination = prepare_export(mill, &writer, export, options.upload.as_ref())?;
    log.events.extend(vanished);

    let due = export.release_through.unwrap_or(Date::MIN).max(mill.today + RELEASE_AHEAD);
    let (mut filled, unmet) = writer.fill_due(due.min(writer.horizon()?))?;
    log.events.extend(filled.notices.iter().cloned());
    let made_lessons = make_lessons(&writer, needs_approval, log);
    let (exported, events) = release_and_write(mill, &writer, destination, export)?;
    log.events.extend(events);
    log.standing.extend(writer.remember_night(routine, needs_approval)?);
    // Whatever was released goes up, and a failure to send it must not cost the night its backup.
    let uploaded = upload_export(mill, &export.out, options.upload.as_ref());
    log.events.extend(uploaded.iter().flatten().flat_map(|it| it.warnings.clone()));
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
        DatedBackup::make(&writer, settings, folder, if is_damaged { usize::MAX } else { *keep })
    });
    drop(writer);
    let (backup, failures) = made.map(|made| made.finish(mill, settings)).unwrap_or_default();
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
    Ok(Night {
        filled: Filled { created, ..filled },
        exported,
        made_lessons,
        uploaded,
        backup,
        plays,
    })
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

/// Makes the lessons if the calendar lacks them. No day waits for them.
fn make_lessons(writer: &Writer, needs_approval: bool, log: &mut Log) -> bool {
    let warn = |why| {
        format!(
            "the lessons could not be made: {why}. `lessons = false` under [site] does without them"
        )
    };
    writer.ensure_lessons(needs_approval).map_err(|why| log.events.push(warn(why))) == Ok(true)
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
