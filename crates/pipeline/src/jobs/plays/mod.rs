//! Learning from players: importing their plays, rating each day by them, and fitting a model.

mod boards;
mod fit;
mod import;
mod rated;
mod replay;
mod report;
mod tally;
mod trays;
mod week;

use pipmill_rules::Date;
use serde::Serialize;

use crate::calendar::Calendar;
use crate::files::plays::log::player_name;
use crate::files::plays::store::{PlaysFile, PlaysWriter};
use crate::{Error, Mill, Result};
pub use boards::{BoardPlays, Slip};
pub(crate) use fit::fit;
pub use fit::{Fitted, HeldOut};
pub(crate) use import::{import, import_tonight};
pub(crate) use rated::day_ratings;
pub use report::PlaysReport;
pub(crate) use report::{day_report, report};
pub use tally::{BadLine, BadRows, PlaysImported};
pub use trays::{Lapse, TrayPlays};
pub use week::{Trend, Week, WeekdayRating};

/// What forgetting a player, or clearing some days, did.
#[derive(Clone, Debug, Serialize)]
pub struct Forgotten {
    /// How many plays were deleted.
    pub plays: u64,
}

pub(crate) fn forget(mill: &Mill, player: &str) -> Result<Forgotten> {
    if player_name(player).is_empty() {
        return Err(Error::Input("the player's name is empty".to_owned()));
    }
    let writer = PlaysWriter::open(mill, &Calendar::open(mill)?.header()?.id)?;
    let plays = writer.file.ask(|plays| plays.forget(writer.key.player(player), mill.dry_run))?;
    writer.save(mill).map(|()| Forgotten { plays })
}

pub(crate) fn clear(mill: &Mill, from: Option<Date>, through: Option<Date>) -> Result<Forgotten> {
    let file = PlaysFile::open(mill, &Calendar::open(mill)?.header()?.id)?;
    let cleared = file.map(|file| file.ask(|plays| plays.clear(from, through, mill.dry_run)));
    Ok(Forgotten { plays: cleared.transpose()?.unwrap_or(0) })
}

/// To three decimals, which is finer than any rating is known.
fn logits(figure: f64) -> f64 {
    (figure * 1e3).round() / 1e3 + 0.0
}

/// The middle one of `sorted`, or the lower of the two.
fn median(sorted: &[u32]) -> Option<u32> {
    sorted.get(sorted.len().saturating_sub(1) / 2).copied()
}
