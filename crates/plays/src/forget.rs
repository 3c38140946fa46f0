//! Deleting plays.

use pipmill_calendar::{Calendar, Error, Mill, Result};
use pipmill_rules::Date;
use serde::Serialize;

use crate::logs::table::player_name;
use crate::store::{PlaysFile, PlaysWriter};

/// What forgetting a player, or clearing some days, did.
#[derive(Clone, Debug, Serialize)]
pub struct Forgotten {
    /// How many plays were deleted.
    pub plays: u64,
}

/// Deletes a player's plays, and keeps them out of every later import.
pub fn forget(mill: &Mill, player: &str) -> Result<Forgotten> {
    if player_name(player).is_empty() {
        return Err(Error::Input("the player's name is empty".to_owned()));
    }
    let writer = PlaysWriter::open(mill, &Calendar::open(mill)?.header()?.id)?;
    let plays = writer.file.ask(|plays| plays.forget(writer.key.player(player), mill.dry_run))?;
    writer.save(mill).map(|()| Forgotten { plays })
}

/// Deletes the plays of the days from `from` to `through`, so that they can be imported afresh.
pub fn clear(mill: &Mill, from: Option<Date>, through: Option<Date>) -> Result<Forgotten> {
    let file = PlaysFile::open(mill, &Calendar::open(mill)?.header()?.id)?;
    let cleared = file.map(|file| file.ask(|plays| plays.clear(from, through, mill.dry_run)));
    Ok(Forgotten { plays: cleared.transpose()?.unwrap_or(0) })
}
