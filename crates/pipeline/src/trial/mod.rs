//! Trying a schedule's tiers before any day depends on them.
//!
//! Every search here has a fixed seed and is bounded by attempts, not by time, so only the
//! timings vary.

mod remedy;
mod sample;

use std::fmt;

use pipmill_rules::pipstep::{Tier, WALL_PATTERN_DAYS};
use pipmill_rules::{Band, Schedule};
use serde::Serialize;

use crate::Mill;
pub use remedy::{Loosening, Remedy};
use sample::{A_YEAR, Question, Sample, par_rates};

const NO_MODEL: &str =
    "its par_rate needs a calendar with a fitted model, which `pipmill plays fit --apply` adopts";

/// How each tier of a schedule fared.
#[derive(Clone, Debug, Serialize)]
pub struct ScheduleCheck {
    /// Whether every tier can be met.
    pub met: bool,
    /// The weekdays' from Monday on, and then the others.
    pub tiers: Vec<TierCheck>,
}

/// How one tier fared.
#[derive(Clone, Debug, Serialize)]
pub struct TierCheck {
    /// Its name.
    pub tier: String,
    /// Whether the generator can go on finding boards for it, for a year at least.
    pub met: bool,
    /// How many attempts were made.
    pub attempts: u32,
    /// How many of them found a board.
    pub found: u32,
    /// The milliseconds of search for each board found, on this machine.
    pub ms_per_board: Option<f64>,
    /// About how many different boards it holds.
    pub boards: u64,
    /// Whether counting stopped there, and it may hold far more.
    pub at_least: bool,
    /// How many years those last, unless none of the next 365 days has the tier.
    pub years: Option<u64>,
    /// The lowest and the highest par rate among the boards found, if a model is in force.
    pub par_rates: Option<Band<u32>>,
    /// Why it cannot be met.
    pub problem: Option<String>,
    /// What would let it be met.
    pub remedy: Option<Remedy>,
}

/// One sentence, for a warning.
impl fmt::Display for TierCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.problem {
            Some(problem) => write!(f, "the tier {:?} cannot be met: {problem}", self.tier),
            None => write!(f, "the tier {:?} can be met", self.tier),
        }?;
        self.remedy.iter().try_for_each(|remedy| write!(f, "; {remedy}"))
    }
}

/// What a calendar takes from a tier.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    boards_a_year: u64,
    /// How many of its days lie so close that all need walls of their own.
    wall_patterns: usize,
}

impl Demand {
    pub(crate) const WEEKLY: Self = Self { boards_a_year: 52, wall_patterns: 5 };

    /// Tiers that differ only in name share their boards, and those with like walls their patterns.
    fn on(tier: &Tier, year: &[&Tier]) -> Self {
        let shares_boards = |other: &Tier| {
            let mut renamed = other.clone();
            renamed.name.clone_from(&tier.name);
            renamed == *tier
        };
        let shares_walls = |other: &Tier| {
            (other.size, other.walls, other.decoration())
                == (tier.size, tier.walls, tier.decoration())
        };
        let spans = year.windows(WALL_PATTERN_DAYS as usize + 1);
        Self {
            boards_a_year: year.iter().filter(|other| shares_boards(other)).count() as u64,
            wall_patterns: spans
                .map(|span| span.iter().filter(|other| shares_walls(other)).count())
                .fold(0, usize::max),
        }
    }
}

pub(crate) fn check_schedule(mill: &Mill, schedule: &Schedule) -> ScheduleCheck {
    let tiers = try_tiers(mill, schedule, Question::Stock);
    ScheduleCheck { met: tiers.iter().all(|tier| tier.met), tiers }
}

/// A sentence for each tier that cannot be met. This is quicker, since it does not count boards.
pub(crate) fn problems(mill: &Mill, schedule: &Schedule) -> Vec<String> {
    let unmet = try_tiers(mill, schedule, Question::Met).into_iter().filter(|tier| !tier.met);
    unmet.map(|tier| tier.to_string()).collect()
}

fn try_tiers(mill: &Mill, schedule: &Schedule, question: Question) -> Vec<TierCheck> {
    let year = Vec::from_iter(mill.today.through(mill.today + 364).map(|day| schedule.tier(day)));
    let cpu = mill.engine.cpu();
    mill.observer.begin("Trying tiers", schedule.tiers().count());
    let check = |tier: &Tier| {
        let (demand, mut sample) = (Demand::on(tier, &year), Sample::new(cpu, tier, question));
        // A quick look must not pass a tier that a full one would fail.
        if question == Question::Met && sample.stock < A_YEAR && sample.problem(demand).is_none() {
            sample = Sample::new(cpu, tier, Question::Stock);
        }
        let problem = sample.problem(demand);
        let remedy = problem.is_some().then(|| Remedy::find(cpu, tier, demand));
        let unrated =
            (tier.par_rate.is_some() && tier.model().is_none()).then(|| NO_MODEL.to_owned());
        let problem = problem.or(unrated);
        mill.observer.step();
        TierCheck {
            tier: tier.name.clone(),
            met: problem.is_none(),
            attempts: sample.attempts,
            found: sample.found.len() as u32,
            ms_per_board: sample.ms_per_board(),
            boards: sample.stock,
            at_least: sample.is_floor(),
            years: sample.stock.checked_div(demand.boards_a_year),
            par_rates: par_rates(cpu, tier, &sample.found),
            problem,
            remedy,
        }
    };
    schedule.tiers().map(check).collect()
}
