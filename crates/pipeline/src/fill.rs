//! Creating a calendar, and making its days.

use pipmill_calendar::{Created, Error, Filled, Mill, Plan, Result, Writer, disk};
use pipmill_rules::Date;

use crate::settings::file::write_template;

/// Creates the calendar, with no days yet, and a settings file. It is refused if the calendar exists.
pub fn init(mill: &Mill, plan: &Plan) -> Result<Created> {
    let created = if disk::exists(&mill.database)? {
        None
    } else {
        Writer::open_or_create(mill, Some(plan))?.1
    };
    let created = created.ok_or_else(|| Error::Exists(mill.database.clone()))?;
    if !mill.dry_run {
        write_template(&mill.database)?;
    }
    Ok(created)
}

/// Makes the missing days through `through`, or else for a year ahead. If there is no calendar, one
/// is first created by `first_use`.
pub fn generate(mill: &Mill, first_use: Option<&Plan>, through: Option<Date>) -> Result<Filled> {
    let (writer, created) = Writer::open_or_create(mill, first_use)?;
    let through = through.map_or_else(|| writer.horizon(), Ok)?;
    match writer.fill(through)? {
        (filled, None) => Ok(Filled { created, ..filled }),
        (_, Some(unmet)) => Err(unmet.into()),
    }
}
