//! Whether one tier can be met, and for how long.

use std::fmt;

use pipmill_rules::pipstep::Tier;
use pipmill_rules::{Band, Date, Schedule};
use pipmill_solver::Cpu;
use serde::Serialize;

use super::demand::Demand;
use super::remedy::Remedy;
use super::sample::{A_YEAR, Question, Sample, par_rates};

const NO_MODEL: &str =
    "its par_rate needs a calendar with a fitted model, which `pipmill plays fit --apply` adopts";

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

/// Tries `tier`, which is one of those of `schedule`, for the year that begins `today`.
pub fn check_tier(
    cpu: Cpu,
    schedule: &Schedule,
    tier: &Tier,
    today: Date,
    question: Question,
) -> TierCheck {
    let year = Vec::from_iter(today.through(today + 364).map(|day| schedule.tier(day)));
    let (demand, mut sample) = (Demand::on(tier, &year), Sample::new(cpu, tier, question));
    // A quick look must not pass a tier that a full one would fail.
    if question == Question::Met && sample.stock < A_YEAR && sample.problem(demand).is_none() {
        sample = Sample::new(cpu, tier, Question::Stock);
    }
    let problem = sample.problem(demand);
    let remedy = problem.is_some().then(|| Remedy::find(cpu, tier, demand));
    let unrated = (tier.par_rate.is_some() && tier.model().is_none()).then(|| NO_MODEL.to_owned());
    let problem = problem.or(unrated);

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
}
