//! Getting over a lost server, an old backup or a leaked seed.

mod adopt;
mod backup;

use pipmill_generator::Seed;

pub(crate) use crate::calendar::edit::restore;
use crate::calendar::edit::{Writer, seed_or_random};
use crate::calendar::{Calendar, Seen};
use crate::files::privacy::Private;
use crate::{Grounds, Mill, Result, Rotated};
pub use adopt::Adopted;
pub(crate) use adopt::{adopt, adopt_nothing};
pub use backup::Backups;
pub(crate) use backup::{DatedBackup, backup, copy_released};

pub(crate) fn seed(mill: &Mill) -> Result<Seed> {
    Calendar::open(mill)?.read(Calendar::seed)
}

pub(crate) fn rotate_seed(
    mill: &Mill,
    seed: Option<&Seed>,
    picked: bool,
    grounds: &Grounds,
) -> Result<Rotated> {
    let seed = seed_or_random(mill, seed)?;
    let writer = Writer::open(mill)?;
    let rotated = writer.rotate_seed(&seed, picked, grounds)?;
    let (backup, warnings) = after_new_seed(writer);
    Ok(Rotated { backup, warnings, ..rotated })
}

/// Makes a new seed outlast the database: notes it wherever an older copy would look, and backs it up.
/// The seed stands whatever happens here. Gives the backup, and a warning for each thing that failed.
fn after_new_seed(writer: Writer) -> (Option<String>, Vec<String>) {
    let mill = writer.mill.clone();
    let tell_backups = || -> Result<()> {
        let mut folders = writer.backup_folders()?;
        folders.retain(|it| it.latest().is_some() && it.other_owner(&mill.database).is_none());
        folders.iter().filter(|_| !mill.dry_run).try_for_each(|it| backup::note_latest(&writer, it))
    };
    let noted = [writer.note_seed(), tell_backups()].into_iter().filter_map(Result::err);
    let mut warnings = Vec::from_iter(
        noted.map(|why| format!("the old seed could not be noted as retired: {why}")),
    );
    if Backups::of(&mill).keep == 0 {
        return (None, warnings);
    }
    let folder = writer
        .usual_backups()
        .and_then(|folder| Seen::check_private(&mill, Private::Calendar, &folder).map(|()| folder));
    let made =
        folder.map_or_else(DatedBackup::refused, |it| DatedBackup::make(&writer, &it, usize::MAX));
    drop(writer);
    let (backup, failures) = made.finish(&mill);
    warnings.extend(failures);
    (backup, warnings)
}
