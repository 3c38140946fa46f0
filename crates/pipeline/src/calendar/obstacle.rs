//! Why a day, or an editor, got no board.

use pipmill_generator::pipstep::Miss;
use pipmill_rules::pipstep::{Conflict, Tier};
use pipmill_rules::{Date, Quoted};
use pipmill_solver::Cpu;

use crate::Refusal;
use crate::trial::{Demand, Remedy};

/// The attempts at a board before its tier is given up on.
pub(super) const ATTEMPTS: u32 = 800;
/// The most attempts that one request of an editor's looks through: a few seconds' worth on a Sunday.
pub(super) const ASKED_ATTEMPTS: u32 = 1024;

/// A day whose tier no board could be found for.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the schedule cannot be met: {ATTEMPTS} attempts found no board for {date}, in the tier \
    {tier:?}; {why}. Try a change with `pipmill schedule check`, and make it with `pipmill schedule \
    set`"
)]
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
    #[error("the boards found are in the bank")]
    Banked,
}

impl Obstacle {
    /// The first of the kind that came up most.
    fn commonest(obstacles: &[Self]) -> Option<&Self> {
        let kind = |obstacle: &Self| match obstacle {
            Self::Conflict(conflict) => (0, conflict.gate()),
            Self::Rejected => (1, None),
            Self::Past => (2, None),
            Self::Banked => (3, None),
        };
        commonest(obstacles, kind)
    }
}

fn commonest<T, K: PartialEq>(all: &[T], kind: impl Fn(&T) -> K) -> Option<&T> {
    all.iter().rev().max_by_key(|one| all.iter().filter(|other| kind(other) == kind(one)).count())
}

/// What went wrong with the attempts at an editor's request.
#[derive(Default)]
pub(crate) struct Misses {
    misses: Vec<Miss>,
    obstacles: Vec<Obstacle>,
    /// Why else a board that met the tier was passed over.
    other: Option<&'static str>,
}

impl Misses {
    pub(crate) fn miss(&mut self, miss: Miss) {
        self.misses.push(miss);
    }

    pub(crate) fn obstacle(&mut self, obstacle: Obstacle) {
        self.obstacles.push(obstacle);
    }

    pub(crate) const fn note(&mut self, why: &'static str) {
        self.other = Some(why);
    }

    /// Blames what stopped the boards that came furthest.
    pub(crate) fn refusal(&self, tier: &Tier) -> Refusal {
        let kind =
            |miss: &Miss| if let Miss::Breach(breach) = miss { Some(breach.kind()) } else { None };
        let why =
            match (Obstacle::commonest(&self.obstacles), self.other, commonest(&self.misses, kind))
            {
                (Some(obstacle), ..) => obstacle.to_string(),
                (_, Some(other), _) => other.to_owned(),
                (.., Some(breach @ Miss::Breach(_))) => breach.to_string(),
                _ => "none could be solved with the idea and the themes asked for".to_owned(),
            };
        Refusal::NotFound { tier: Quoted::new(&tier.name), attempts: ASKED_ATTEMPTS, why }
    }
}
