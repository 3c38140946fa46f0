//! Getting over a lost server, an old backup or a leaked seed.

mod adopt;
mod backup;

use pipmill_generator::Seed;

use crate::calendar::Calendar;
pub(crate) use crate::calendar::edit::restore;
use crate::calendar::edit::{Writer, seed_or_random};
use crate::{Grounds, Mill, Result, Rotated};
pub use adopt::Adopted;
pub(crate) use adopt::{adopt, adopt_nothing};
pub use backup::Backups;
pub(crate) use backup::{backup, copy_released, rotate_backups};

pub(crate) fn seed(mill: &Mill) -> Result<Seed> {
    Calendar::open(mill)?.read(Calendar::seed)
}

pub(crate) fn rotate_seed(
    mill: &Mill,
    seed: Option<&Seed>,
    picked: bool,
    grounds: &Grounds,
) -> Result<Rotated> {
    let seed = seed_or_random(seed)?;
    Writer::open(mill)?.rotate_seed(&seed, picked, grounds)
}
