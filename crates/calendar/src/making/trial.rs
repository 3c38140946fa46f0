//! Trying every tier of a schedule.

use pipmill_generator::trial::{Question, TierCheck, check_tier};
use pipmill_rules::Schedule;
use serde::Serialize;

use crate::{Calendar, Mill};

/// How each tier of a schedule fared.
#[derive(Clone, Debug, Serialize)]
pub struct ScheduleCheck {
    /// Whether every tier can be met.
    pub met: bool,
    /// The weekdays' from Monday on, and then the others.
    pub tiers: Vec<TierCheck>,
}

/// Tries each tier of `schedule` and counts its boards, which takes a few seconds.
pub fn check_schedule(mill: &Mill, schedule: &Schedule) -> ScheduleCheck {
    let tiers = try_tiers(mill, schedule, Question::Stock);
    ScheduleCheck { met: tiers.iter().all(|tier| tier.met), tiers }
}

/// A sentence for each tier of `schedule` that cannot be met. It counts no boards, and so is quick.
pub fn unmet_tiers(mill: &Mill, schedule: &Schedule) -> Vec<String> {
    let unmet = try_tiers(mill, schedule, Question::Met).into_iter().filter(|tier| !tier.met);
    unmet.map(|tier| tier.to_string()).collect()
}

/// A schedule that has no model is tried under the calendar's, if there is one.
fn try_tiers(mill: &Mill, schedule: &Schedule, question: Question) -> Vec<TierCheck> {
    let model = schedule.tier(mill.today).model().cloned().or_else(|| {
        let in_force = Calendar::open(mill).and_then(|calendar| calendar.model());
        in_force.ok().flatten().map(|(_, model)| model)
    });
    let schedule = schedule.clone().under(model);
    mill.observer.begin("Trying tiers", schedule.tiers().count());
    let check = |tier| check_tier(mill.engine.cpu(), &schedule, tier, mill.today, question);
    schedule.tiers().map(check).inspect(|_| mill.observer.step()).collect()
}
