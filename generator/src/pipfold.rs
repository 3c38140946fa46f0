//! The Daily Tray.

use pipmill_rules::pipfold::Tray;
use pipmill_rules::{Date, Face};

use crate::Seed;

/// The tray for `date`: 195 fair dice, taken as they come.
pub fn tray(seed: &Seed, date: Date) -> Tray {
    let mut draws = seed.draws("pipfold", date, 0);
    Tray::from_fn(|| draws.one_of(&Face::ALL))
}
