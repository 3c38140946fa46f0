//! How the calendar is published. It remembers that itself, so that no run can quietly do less than
//! the last.

use std::path::{Path, PathBuf};

use pipmill_data::{KeptFiles, Routine, WhichNight};
use pipmill_hosting::Bucket;
use pipmill_rules::Date;

use crate::files::paths::{name_from, near};
use crate::{BackupFolder, Backups, Calendar, LastRun, Latest, Result, home};

impl Calendar {
    /// Whether only approved days are released, where no flag asks for that.
    pub fn requires_approval(&self) -> Result<bool> {
        self.mill.publishing.require_approval.map_or_else(|| self.remembers_approval(), Ok)
    }

    /// Whether the last night required approval, also one that a restored backup never saw.
    pub fn remembers_approval(&self) -> Result<bool> {
        let safeguards = self.store.safeguards()?;
        // Version 0.1.1 kept this only in `pipmill.db.last-run`, whose damage leaves no way to tell.
        let by_the_note = match LastRun::read(&self.mill.database) {
            Ok(run) => run.is_some_and(|run| run.required_approval),
            Err(_) => safeguards.real_clock.is_none(),
        };
        let by_the_backups = self.latest_backups()?.iter().any(|latest| latest.require_approval);
        Ok(safeguards.require_approval
            || by_the_note
            || (safeguards.unchecked_days && by_the_backups))
    }

    /// Whether it has released by the real clock, and so has real players.
    pub fn runs_by_the_clock(&self) -> Result<bool> {
        if let Some(noted) = self.store.safeguards()?.real_clock {
            return Ok(noted);
        }
        let run = LastRun::read(&self.mill.database).unwrap_or_default();
        Ok(self.header()?.exported_on.is_some() && run.is_some_and(|run| run.ran_by_the_clock()))
    }

    /// What the last night did, or what nights usually do.
    pub fn routine(&self, night: WhichNight) -> Result<Option<Routine>> {
        Ok(self.store.routine(night)?)
    }

    /// The files of the site that was last published.
    pub fn site_files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        Ok(self.store.files(KeptFiles::Site)?)
    }

    /// The day since which every export has had the pages report plays, if the last one did.
    pub fn reporting_since(&self) -> Result<Option<Date>> {
        Ok(self.store.reporting_since()?)
    }

    /// Where the bundle goes, by the settings or else by the nights, which may have it from a flag.
    pub fn usual_folder(&self) -> Result<Option<PathBuf>> {
        let name = self.routine(WhichNight::Usual)?.map(|usual| usual.folder);
        Ok(self.mill.publishing.out.clone().or(name.map(|name| near(&self.mill.database, &name))))
    }

    /// The bucket, by the settings or else by the nights.
    pub fn usual_bucket(&self) -> Result<Option<Bucket>> {
        let name = self.routine(WhichNight::Usual)?.and_then(|usual| usual.bucket);
        Ok(self.mill.publishing.upload.clone().unwrap_or(name.and_then(|it| it.parse().ok())))
    }

    /// The folder of backups, by the settings or else by the nights.
    pub fn usual_backups(&self) -> Result<PathBuf> {
        let name = self.routine(WhichNight::Usual)?.and_then(|usual| usual.backups);
        let name = name.filter(|_| self.mill.publishing.backups.is_none());
        Ok(name.map_or_else(
            || Backups::of(&self.mill).folder,
            |name| near(&self.mill.database, &name),
        ))
    }

    /// How a routine names `folder`.
    pub fn folder_name(&self, folder: &Path) -> String {
        name_from(&home(&self.mill.database), folder)
    }

    /// The folders that may hold this calendar's nightly backups.
    pub fn backup_folders(&self) -> Result<Vec<BackupFolder>> {
        let mut names = vec![self.folder_name(&Backups::of(&self.mill).folder)];
        for night in [WhichNight::Usual, WhichNight::Last] {
            let name = self.routine(night)?.and_then(|routine| routine.backups);
            names.extend(name.filter(|name| !names.contains(name)));
        }
        let id = self.header()?.id;
        Ok(names
            .iter()
            .map(|name| BackupFolder::new(near(&self.mill.database, name), &id))
            .collect())
    }

    /// What those folders tell of the calendar as it last was.
    pub(crate) fn latest_backups(&self) -> Result<Vec<Latest>> {
        Ok(self.backup_folders()?.iter().filter_map(BackupFolder::latest).collect())
    }

    /// What the last night dropped of the usual routine, where the settings do not say that this is
    /// meant.
    pub fn dropped(&self) -> Result<Vec<String>> {
        let both = self.routine(WhichNight::Usual)?.zip(self.routine(WhichNight::Last)?);
        Ok(both.map(|(usual, last)| self.compare_routines(usual, last).1).unwrap_or_default())
    }

    /// What is usual once a night has done `last`, and a warning for each thing that it dropped.
    pub(crate) fn compare_routines(&self, usual: Routine, last: Routine) -> (Routine, Vec<String>) {
        let publish = &self.mill.publishing;
        let set_folder = publish.out.as_deref().map(|out| self.folder_name(out));
        let set_bucket = publish.upload.as_ref().map(|it| it.as_ref().map(ToString::to_string));
        let set_backups = match publish.keep_backups {
            Some(0) => Some(None),
            _ => publish.backups.as_deref().map(|folder| Some(self.folder_name(folder))),
        };
        let (mut next, mut warnings) = (last.clone(), Vec::new());
        let mut warn = |what: String, setting: &str| {
            warnings.push(format!(
                "the last night {what}. Put that right or, if it is meant, say so with {setting} \
                 in the settings"
            ));
        };
        if last.folder != usual.folder && set_folder.as_ref() != Some(&last.folder) {
            warn(format!("wrote to {}, and no longer to {}", last.folder, usual.folder), "`out`");
            next.folder = usual.folder;
        }
        if let Some(bucket) = usual.bucket.filter(|it| Some(it) != last.bucket.as_ref())
            && set_bucket != Some(last.bucket.clone())
        {
            let setting = if last.bucket.is_some() { "`upload`" } else { "`upload = \"\"`" };
            warn(format!("did not upload to {bucket}"), setting);
            next.bucket = Some(bucket);
        }
        if usual.pages && !last.pages && publish.json_only != Some(true) {
            warn("left the pages out".to_owned(), "`json_only = true`");
            next.pages = true;
        }
        if let Some(folder) = usual.backups.filter(|it| Some(it) != last.backups.as_ref())
            && set_backups != Some(last.backups.clone())
        {
            let setting = if last.backups.is_some() { "`folder`" } else { "`keep = 0`" };
            warn(format!("put no backup in {folder}"), &format!("{setting} under [backups]"));
            (next.backups, next.copied) = (Some(folder), usual.copied || last.copied);
        } else if usual.copied
            && !last.copied
            && last.backups.is_some()
            && publish.copies_backups != Some(false)
        {
            warn("took no backup off the machine".to_owned(), "`copy = \"\"`");
            next.copied = true;
        }
        (next, warnings)
    }
}
