//! Why a day got no board.

use pipmill_generator::pipstep::Miss;
use pipmill_rules::Date;
use pipmill_rules::pipstep::Conflict;

use super::maker::ATTEMPTS;

/// A day whose tier no board could be found for.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the schedule cannot be met: {ATTEMPTS} attempts found no board for {date}, in the tier \
    {tier:?}; {obstacle}. Widen that tier with `pipmill schedule set`"
)]
#[non_exhaustive]
pub struct Unmet {
    /// The day.
    pub date: Date,
    /// Its tier's name.
    pub tier: String,
    pub(super) obstacle: Obstacle,
}

/// Why one attempt gave no board that the calendar could take.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error(transparent)]
    Miss(Miss),
    #[error("the boards found were too like other days': {0}")]
    Conflict(Conflict),
    #[error("the boards found had been rejected by a curator")]
    Rejected,
    #[error("the boards found were too like those of the imported history")]
    Past,
}

impl Obstacle {
    /// The obstacle that best explains a failure: the first of the kind that came up most.
    pub(super) fn commonest(obstacles: &[Self]) -> Self {
        let kind = |obstacle: &Self| match obstacle {
            Self::Miss(Miss::Unsolvable) => (0, None),
            Self::Miss(Miss::Breach(breach)) => (1, Some(breach.gate())),
            Self::Conflict(conflict) => (2, conflict.gate()),
            Self::Rejected => (3, None),
            Self::Past => (4, None),
        };
        let weight = |obstacle: &&Self| {
            let times = obstacles.iter().filter(|other| kind(other) == kind(obstacle)).count();
            // If any board met the tier, then the tier's gates are not what is in the way.
            (!matches!(obstacle, Self::Miss(_)), times)
        };
        obstacles.iter().rev().max_by_key(weight).copied().unwrap_or(Self::Rejected)
    }
}
