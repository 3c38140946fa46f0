//! Creating a calendar.

use pipmill_data::{Founding, Store};
use pipmill_generator::Seed;
use pipmill_rules::{Date, Schedule};
use serde::Serialize;

use super::Writer;
use super::settings::check_needs_no_model;
use crate::calendar::{Calendar, Seen};
use crate::files::privacy::Private;
use crate::files::{disk, lock, secret};
use crate::{Error, Mill, Result};

/// What a new calendar is to be like.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The tiers.
    pub schedule: Schedule,
    /// The secret. Random unless given.
    pub seed: Option<Seed>,
    /// The first day played. Yesterday unless given, since it is still yesterday somewhere.
    pub launch: Option<Date>,
    /// The launch day's number.
    pub first_number: u32,
}

impl Plan {
    /// A calendar on `schedule` with a random seed, whose day 1 is yesterday.
    pub const fn new(schedule: Schedule) -> Self {
        Self { schedule, seed: None, launch: None, first_number: 1 }
    }
}

/// A calendar that has just been created.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Founded {
    /// Its public name.
    pub calendar: String,
    /// The first day played.
    pub launch: Date,
    /// That day's number.
    pub first_number: u32,
}

/// `given`, or else 256 bits from the system.
pub(crate) fn seed_or_random(given: Option<&Seed>) -> Result<Seed> {
    match given {
        Some(seed) if seed.reveal().trim().is_empty() => Err(Error::Input(
            "the seed is empty: give some text, or leave out --seed and PIPMILL_SEED for a random one".to_owned(),
        )),
        Some(seed) => Ok(seed.clone()),
        None => secret::random().map(Seed::new),
    }
}

impl Writer {
    /// Opens the calendar for change, first creating it by `plan` if there is none.
    pub(crate) fn open_or_found(
        mill: &Mill,
        plan: Option<&Plan>,
    ) -> Result<(Self, Option<Founded>)> {
        let Some(plan) = plan.filter(|_| !disk::exists(&mill.database).unwrap_or(true)) else {
            return Ok((Self::open(mill)?, None));
        };
        let (unsaved, founded) = Self::found(mill, plan)?;
        if mill.dry_run {
            return Ok((unsaved, Some(founded)));
        }
        let (writer, is_new) = unsaved.save(|seen| *seen = Seen::default())?;
        Ok((writer, is_new.then_some(founded)))
    }

    /// Gives a new calendar its file, and opens that. Says whether it did, since another run may
    /// have come first while we waited. What was `seen` at its path may belong to an earlier one.
    pub(crate) fn save(&self, seen: impl FnOnce(&mut Seen)) -> Result<(Self, bool)> {
        let (mill, database) = (&self.mill, &self.mill.database);
        let lock = lock::calendar(mill)?;
        let is_new = !disk::exists(database)?;
        if is_new {
            Seen::update(mill, seen)?;
            disk::install(database, &self.store, &disk::name_for_replaced(database), database)?;
        }
        Ok((Self::locked(mill, lock)?, is_new))
    }

    /// A calendar by `plan` that has no file yet.
    pub(crate) fn found(mill: &Mill, plan: &Plan) -> Result<(Self, Founded)> {
        Private::Calendar.check(&mill.database, &Seen::bundles(mill))?;
        check_needs_no_model(&plan.schedule)?;
        let seed = seed_or_random(plan.seed.as_ref())?;
        let launch = plan.launch.unwrap_or(mill.today - 1);
        let founded =
            Founded { calendar: seed.calendar_id(launch), launch, first_number: plan.first_number };
        let store = Store::found(Founding {
            id: &founded.calendar,
            secret: seed.reveal(),
            schedule: &plan.schedule,
            launch,
            first_number: plan.first_number,
            created_on: mill.today,
        })?;
        Ok((Self::unsaved(Calendar::new(store, mill)), founded))
    }
}
