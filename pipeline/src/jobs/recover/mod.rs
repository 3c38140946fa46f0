//! Getting over a lost server, an old backup or a leaked seed.

mod adopt;
mod backup;

use pipmill_generator::Seed;

use crate::calendar::Calendar;
use crate::calendar::edit::{edit, seed_or_random};
use crate::{Grounds, Mill, Result, Rotated};
pub use adopt::Adopted;
pub(crate) use adopt::adopt;
pub use backup::Restored;
pub(crate) use backup::{backup, restore, rotate_backups};

pub(crate) fn seed(mill: &Mill) -> Result<Seed> {
    Calendar::open(mill)?.read(Calendar::seed)
}

pub(crate) fn rotate_seed(
    mill: &Mill,
    seed: Option<&Seed>,
    picked: bool,
    grounds: &Grounds,
) -> Result<Rotated> {
    let (seed, mut rotated) = (seed_or_random(seed)?, Rotated::default());
    edit(mill, "seed rotate".to_owned(), grounds, |edit| {
        rotated = edit.rotate_seed(&seed, picked)?;
        Ok(())
    })?;
    Ok(rotated)
}
