//! Showing the seed, and taking a new one.

use pipmill_calendar::{Calendar, EditOptions, Mill, Result, Rotated, Writer, seed_or_random};
use pipmill_generator::Seed;

use super::backup::{back_up_between_nights, note_latest};
use crate::Settings;

/// The secret seed in force.
pub fn seed(mill: &Mill) -> Result<Seed> {
    Calendar::open(mill)?.read(Calendar::seed)
}

/// Takes a new secret, random unless given, and remakes every unreleased tray and every unedited draft.
/// With `picked`, it also remakes unlocked picks, and the bank's generated boards.
pub fn rotate_seed(
    mill: &Mill,
    settings: &Settings,
    seed: Option<&Seed>,
    picked: bool,
    options: &EditOptions,
) -> Result<Rotated> {
    let seed = seed_or_random(mill, seed)?;
    let writer = Writer::open(mill)?;
    let rotated = writer.rotate_seed(&seed, picked, options)?;
    let (backup, warnings) = after_new_seed(writer, settings);
    Ok(Rotated { backup, warnings, ..rotated })
}

/// Makes a new seed outlast the database: notes it wherever an older copy would look, and backs it up.
/// The seed stands whatever happens here. Gives the backup, and a warning for each thing that failed.
pub(crate) fn after_new_seed(writer: Writer, settings: &Settings) -> (Option<String>, Vec<String>) {
    let mill = writer.mill.clone();
    let update_backups = || -> Result<()> {
        let mut folders = writer.backup_folders()?;
        folders.retain(|it| it.latest().is_some() && it.other_owner(&mill.database).is_none());
        folders
            .iter()
            .filter(|_| !mill.dry_run)
            .try_for_each(|it| note_latest(&writer, settings, it))
    };
    let noted = [writer.note_seed(), update_backups()].into_iter().filter_map(Result::err);
    let mut warnings = Vec::from_iter(
        noted.map(|why| format!("the old seed could not be noted as retired: {why}")),
    );
    let (backup, failures) = back_up_between_nights(writer, settings);
    warnings.extend(failures);
    (backup, warnings)
}
