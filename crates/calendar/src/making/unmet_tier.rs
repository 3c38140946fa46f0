//! A day that got no board.

use pipmill_generator::NoBoard;
use pipmill_generator::trial::{Demand, Remedy};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Tier;
use pipmill_solver::Cpu;

/// The attempts at a board before its tier is given up on.
pub(crate) const ATTEMPTS: u32 = 800;

/// A day whose tier no board could be found for.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the schedule cannot be met: {ATTEMPTS} attempts found no board for {date}, in the tier \
    {tier:?}; {why}. Try a change with `pipmill schedule check`, and make it with `pipmill schedule \
    set`"
)]
pub struct UnmetTier {
    /// The day.
    pub date: Date,
    /// Its tier's name.
    pub tier: String,
    why: String,
}

impl UnmetTier {
    /// Blames the reasons for which boards were `unusable`. If there are none, no board met the tier,
    /// and it looks for the settings that are in the way.
    pub(crate) fn new(cpu: Cpu, date: Date, tier: &Tier, unusable: &[NoBoard]) -> Self {
        let why = match NoBoard::commonest(unusable) {
            Some(why) => why.to_string(),
            None => Remedy::find(cpu, tier, Demand::WEEKLY).to_string(),
        };
        Self { date, tier: tier.name.clone(), why }
    }
}
