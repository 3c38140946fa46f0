//! Why a day got no board.

use pipmill_rules::Date;
use pipmill_rules::pipstep::{Conflict, Tier};
use pipmill_solver::Cpu;

use super::maker::ATTEMPTS;
use crate::trial::{Demand, Remedy};

/// A day whose tier no board could be found for.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the schedule cannot be met: {ATTEMPTS} attempts found no board for {date}, in the tier \
    {tier:?}; {why}. Try a change with `pipmill schedule check`, and make it with `pipmill schedule \
    set`"
)]
#[non_exhaustive]
pub struct Unmet {
    /// The day.
    pub date: Date,
    /// Its tier's name.
    pub tier: String,
    why: String,
}

impl Unmet {
    /// Blames the `obstacles` if any board met the tier, and otherwise looks for the settings that
    /// are in the way.
    pub(super) fn new(cpu: Cpu, date: Date, tier: &Tier, obstacles: &[Obstacle]) -> Self {
        let why = match Obstacle::commonest(obstacles) {
            Some(obstacle) => obstacle.to_string(),
            None => Remedy::find(cpu, tier, Demand::WEEKLY).to_string(),
        };
        Self { date, tier: tier.name.clone(), why }
    }
}

/// Why the calendar could not take a board that met its tier.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("the boards found were too like other days': {0}")]
    Conflict(Conflict),
    #[error("the boards found had been rejected by a curator")]
    Rejected,
    #[error("the boards found were too like those of the imported history")]
    Past,
}

impl Obstacle {
    /// The first of the kind that came up most.
    fn commonest(obstacles: &[Self]) -> Option<&Self> {
        let kind = |obstacle: &Self| match obstacle {
            Self::Conflict(conflict) => (0, conflict.gate()),
            Self::Rejected => (1, None),
            Self::Past => (2, None),
        };
        let times = |one: &&Self| obstacles.iter().filter(|other| kind(other) == kind(one)).count();
        obstacles.iter().rev().max_by_key(times)
    }
}
