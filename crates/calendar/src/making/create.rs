//! Creating a calendar.

use pipmill_data::{NewCalendar, Store};
use pipmill_generator::Seed;
use pipmill_rules::{Date, Schedule};
use serde::Serialize;

use crate::edit::schedule::check_needs_no_model;
use crate::{Calendar, Error, Mill, Private, Result, Seen, Writer, disk, lock, random_secret};

/// What a new calendar is to be like.
#[derive(Clone, Debug)]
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
pub struct Created {
    /// Its public name.
    pub calendar: String,
    /// The first day played.
    pub launch: Date,
    /// That day's number.
    pub first_number: u32,
}

/// A seed of fewer characters than this is taken to be guessable.
const SHORTEST_SAFE_SEED: usize = 20;

/// 256 bits from the system.
pub(crate) fn random_seed() -> Result<Seed> {
    random_secret().map(Seed::new)
}

/// The seed that is `given`, with a warning if it is short, or else a random one.
pub fn seed_or_random(mill: &Mill, given: Option<&Seed>) -> Result<Seed> {
    let Some(seed) = given else { return random_seed() };
    match seed.reveal().trim().chars().count() {
        0 => return Err(Error::Input(
            "the seed is empty: give some text, or leave out --seed and PIPMILL_SEED for a random one".to_owned(),
        )),
        1..SHORTEST_SAFE_SEED => mill.observer.warn(
            "this seed is short, so it can be guessed from the released dice, and with it every \
             future day. Before going live, take a random one with `pipmill seed rotate`",
        ),
        _ => {}
    }
    Ok(seed.clone())
}

impl Writer {
    /// Opens the calendar for change, first creating it by `plan` if there is none.
    pub fn open_or_create(mill: &Mill, plan: Option<&Plan>) -> Result<(Self, Option<Created>)> {
        let Some(plan) = plan.filter(|_| !disk::exists(&mill.database).unwrap_or(true)) else {
            return Ok((Self::open(mill)?, None));
        };
        let (unsaved, created) = Self::create(mill, plan)?;
        if mill.dry_run {
            return Ok((unsaved, Some(created)));
        }
        let (writer, is_new) = unsaved.save(true)?;
        Ok((writer, is_new.then_some(created)))
    }

    /// Gives a new calendar its file, and opens that. Says whether it did, since another run may
    /// have come first while we waited. The notes at its path are dropped if it starts `afresh`.
    pub fn save(&self, afresh: bool) -> Result<(Self, bool)> {
        let (mill, database) = (&self.mill, &self.mill.database);
        let lock = lock::calendar(mill)?;
        let is_new = !disk::exists(database)?;
        if is_new {
            if afresh {
                Seen::begin(self)?;
            }
            disk::install(database, &self.store, &disk::name_for_replaced(database))?;
        }
        Ok((Self::locked(mill, lock)?, is_new))
    }

    /// A calendar by `plan` that has no file yet.
    pub fn create(mill: &Mill, plan: &Plan) -> Result<(Self, Created)> {
        Private::Calendar.check(&mill.database, &Seen::bundles(mill))?;
        check_needs_no_model(&plan.schedule)?;
        let seed = seed_or_random(mill, plan.seed.as_ref())?;
        let launch = plan.launch.unwrap_or(mill.today - 1);
        let created =
            Created { calendar: seed.calendar_id(launch), launch, first_number: plan.first_number };
        let store = Store::create(NewCalendar {
            id: &created.calendar,
            secret: seed.reveal(),
            schedule: &plan.schedule,
            launch,
            first_number: plan.first_number,
            created_on: mill.today,
        })?;
        Ok((Self::unsaved(Calendar::new(store, mill)), created))
    }
}
