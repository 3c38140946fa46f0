//! Creating a calendar, and making its days.

use pipmill_rules::Date;

use crate::calendar::edit::Writer;
use crate::files::disk;
use crate::{Error, Filled, Founded, Mill, Plan, Result, settings};

pub(crate) fn init(mill: &Mill, plan: &Plan) -> Result<Founded> {
    let founded = if disk::exists(&mill.database)? {
        None
    } else {
        Writer::open_or_found(mill, Some(plan))?.1
    };
    let founded = founded.ok_or_else(|| Error::Exists(mill.database.clone()))?;
    if !mill.dry_run {
        settings::write_template(&mill.database)?;
    }
    Ok(founded)
}

pub(crate) fn generate(
    mill: &Mill,
    first_use: Option<&Plan>,
    through: Option<Date>,
) -> Result<Filled> {
    let first_use = if mill.is_first_use()? { first_use } else { None };
    let (writer, created) = Writer::open_or_found(mill, first_use)?;
    let through = through.map_or_else(|| writer.horizon(), Ok)?;
    match writer.fill(through)? {
        (filled, None) => Ok(Filled { created, ..filled }),
        (_, Some(unmet)) => Err(unmet.into()),
    }
}
