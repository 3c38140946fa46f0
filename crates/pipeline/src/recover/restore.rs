//! Restoring a backup, with the settings, `site/` and the plays that it has.

use std::path::Path;

use pipmill_calendar::{Mill, Restored, Restoring, Result, beside, disk};
use pipmill_plays::copy_plays;

use super::own_files;
use crate::Settings;

/// Makes the calendar a copy of `backup`, or of the newest in that folder. Whichever of the settings,
/// `site/` and the plays are missing come back with it.
pub fn restore(mill: &Mill, settings: &Settings, backup: &Path) -> Result<Restored> {
    let mut restoring = Restoring::begin(mill, backup)?;
    let Restoring { report, files, with_plays, id, .. } = &mut restoring;
    report.also_restored.extend(own_files::restore_settings(mill, files)?);
    report.also_restored.extend(own_files::restore_site(mill, settings, files)?);
    if let Some(database) =
        with_plays.take().filter(|_| !beside(&mill.database, disk::PLAYS).exists())
    {
        if !mill.dry_run {
            copy_plays(&Mill { database, ..mill.clone() }, id, &mill.database, &mill.database)?;
        }
        report.also_restored.push("the plays".to_owned());
    }
    let mut mill = mill.clone();
    match Settings::read(&mill.database) {
        Ok(restored) => {
            mill.publishing = restored.publishing(&mill.database);
            if restored.desk_address().is_some() && !beside(&mill.database, disk::EDITORS).exists()
            {
                let notice =
                    "no backup holds the desk's editors: let each in with `pipmill editors invite`";
                report.notices.push(notice.to_owned());
            }
        }
        Err(why) => report.to_do.push(why.to_string()),
    }
    restoring.finish(&mill)
}
