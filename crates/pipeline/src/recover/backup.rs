//! Backing up all that a calendar's folder holds.

use std::fs;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pipmill_calendar::{
    BackupFolder, Backups, Calendar, Error, LastBackup, Latest, Mill, Private, Result, Seen,
    Writer, absolute, disk,
};
use pipmill_plays::copy_plays;
use pipmill_publisher::FileError;
use pipmill_rules::seconds_now;

use super::own_files;
use crate::{Settings, shell};

/// How long the settings' `copy` may take.
const COPY_LIMIT: Duration = Duration::from_secs(30 * 60);

/// Copies the calendar, with its settings and `site/`, to a new file that only its owner can read, and
/// any plays beside that. Other jobs may run meanwhile.
pub fn backup(mill: &Mill, settings: &Settings, path: &Path) -> Result<()> {
    let calendar = Calendar::open(mill)?;
    if path.symlink_metadata().is_ok() {
        return Err(Error::Exists(path.to_owned()));
    }
    Seen::check_private(mill, Private::Calendar, path)?;
    if mill.dry_run { Ok(()) } else { write_whole(&calendar, settings, path)?.map_or(Ok(()), Err) }
}

/// Puts the calendar at `path` with the operator's own files inside it, and the plays beside it. Each
/// is checked. Trouble with the others is given, and does not cost the calendar its copy.
fn write_whole(calendar: &Calendar, settings: &Settings, path: &Path) -> Result<Option<Error>> {
    let (mill, id, mut plays) = (&calendar.mill, calendar.header()?.id, Ok(()));
    let (files, unread) = own_files::read(mill, settings);
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| plays = copy_plays(mill, &id, path, &mill.database));
        calendar.back_up(path, &files)
    })?;
    Ok(plays.err().or(unread))
}

/// Copies what players already have to a new SQLite file. It holds no seed, draft or note.
pub fn copy_released(mill: &Mill, path: &Path) -> Result<()> {
    let calendar = Calendar::open(mill)?;
    if path.symlink_metadata().is_ok() {
        return Err(Error::Exists(path.to_owned()));
    }
    disk::check_output(path)?;
    if mill.dry_run { Ok(()) } else { calendar.copy_released(path) }
}

/// Today's backup, before it has been taken off the machine.
pub(crate) struct DatedBackup {
    file: Option<PathBuf>,
    failure: Option<String>,
}

impl DatedBackup {
    /// Makes today's backup in `folder`. If that is whole, only the newest `keep` then stay.
    pub(crate) fn make(
        calendar: &Calendar,
        settings: &Settings,
        folder: &Path,
        keep: usize,
    ) -> Self {
        let mut file = None;
        match (Self::write(calendar, settings, folder, keep, &mut file), file) {
            (Err(why), None) => Self::refused(why),
            (written, file) => {
                let not_whole =
                    |why| format!("the backup is not whole, so no older one was deleted: {why}");
                Self { file, failure: written.err().map(not_whole) }
            }
        }
    }

    pub(crate) fn refused(why: Error) -> Self {
        Self { file: None, failure: Some(format!("no backup was made: {why}")) }
    }

    fn write(
        calendar: &Calendar,
        settings: &Settings,
        root: &Path,
        keep: usize,
        file: &mut Option<PathBuf>,
    ) -> Result<()> {
        let (mill, folder) = (&calendar.mill, BackupFolder::new(root, &calendar.header()?.id));
        let tonight = folder.backup_of(mill.today);
        if let Some(owner) = folder.other_owner(&mill.database) {
            return Err(Error::Input(format!(
                "{} holds the backups of {}, which is a copy of the same calendar. Give this one \
                 another `folder` under [backups] in its settings",
                root.display(),
                owner.display()
            )));
        }
        if absolute(&tonight) == absolute(&mill.database) {
            return Err(Error::Exists(tonight));
        }
        Private::Calendar.check(&tonight, &[])?;
        if mill.dry_run {
            *file = Some(tonight);
            return Ok(());
        }
        mill.observer.begin("Backing up", 0);
        if !root.is_dir() {
            let created = fs::DirBuilder::new().recursive(true).mode(0o700).create(root);
            created.map_err(FileError::of("create", root))?;
            disk::give_to_owner(root, &mill.database);
        }
        // First, since it is what keeps a retired seed from coming back with an older backup.
        note_latest(calendar, settings, &folder)?;
        let trouble = write_whole(calendar, settings, &tonight)?;
        disk::give_to_owner(&tonight, &mill.database);
        *file = Some(tonight.clone());
        trouble.map_or_else(|| folder.prune(&tonight, keep, &mill.database), Err)
    }

    /// Runs the settings' `copy`, and notes for `status` how it all went. That may take long, so
    /// the calendar's lock should be let go first. Gives the file, and a warning for any trouble.
    pub(crate) fn finish(self, mill: &Mill, settings: &Settings) -> (Option<String>, Vec<String>) {
        let file = self.file.map(|file| file.display().to_string());
        let mut failures = Vec::from_iter(self.failure);
        if mill.dry_run {
            return (file, failures);
        }
        let mut note = LastBackup::read(&mill.database).unwrap_or_default().unwrap_or_default();
        if file.is_some() {
            let (today, made_at) = (Some(mill.today), Some(seconds_now()));
            note = LastBackup { file: file.clone(), today, made_at, copied: false, failure: None };
            if let Some(Some(command)) = &settings.backups.copy {
                let copied = copy_off_machine(mill, settings, command, &note);
                note.copied = copied.is_ok();
                failures.extend(copied.err());
            }
        }
        note.failure = (!failures.is_empty()).then(|| failures.join("; "));
        let unnoted = note.write(&mill.database).err();
        failures.extend(unnoted.map(|why| format!("the backup could not be noted: {why}")));
        (file, failures)
    }
}

/// Makes today's backup again, for a change that must not wait for the night's. It deletes no older
/// one. Gives the file, and a warning for any trouble.
pub(crate) fn back_up_between_nights(
    writer: Writer,
    settings: &Settings,
) -> (Option<String>, Vec<String>) {
    let mill = writer.mill.clone();
    if Backups::of(&mill).keep == 0 {
        return (None, Vec::new());
    }
    let folder = writer
        .usual_backups()
        .and_then(|folder| Seen::check_private(&mill, Private::Calendar, &folder).map(|()| folder));
    let made = folder.map_or_else(DatedBackup::refused, |it| {
        DatedBackup::make(&writer, settings, &it, usize::MAX)
    });
    drop(writer);
    made.finish(&mill, settings)
}

fn copy_off_machine(
    mill: &Mill,
    settings: &Settings,
    command: &str,
    note: &LastBackup,
) -> Result<(), String> {
    // Noted first, so that a run which is killed meanwhile does not pass for a good one. If the note
    // cannot be written, the one that follows the copy says so.
    let failure = Some("the backup's copy off this machine has not finished".to_owned());
    let _ = LastBackup { failure, ..note.clone() }.write(&mill.database);
    mill.observer.begin("Copying the backups off this machine", 0);
    shell::run(command, &settings.folder(&mill.database), "", COPY_LIMIT).map_err(|why| {
        settings.conceal(&format!("the backup has not left this machine: `copy` {why}"))
    })
}

/// Tells `folder` what its older backups cannot know.
pub(crate) fn note_latest(
    calendar: &Calendar,
    settings: &Settings,
    folder: &BackupFolder,
) -> Result<()> {
    let database = &calendar.mill.database;
    let latest = Latest {
        database: folder.name_of(database),
        seed: calendar.seed_fingerprint()?,
        retired_seeds: calendar.retired_seeds()?,
        require_approval: calendar.remembers_approval()?,
        has_settings: settings.file.is_some(),
    };
    folder.put_latest(&latest, database)
}
