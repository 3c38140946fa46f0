//! A few dozen boards of one tier, and what they tell of the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::{Duration, Instant};

use pipmill_rules::pipstep::{Puzzle, Tier};
use pipmill_rules::{Band, Date};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::par_rate;
use rayon::prelude::*;

use super::demand::Demand;
use crate::Seed;
use crate::pipstep::{candidate, sibling};

/// The finds after which a sample stops.
const FINDS_SOUGHT: usize = 12;
/// The most boards that a year can take from a tier.
pub(super) const A_YEAR: u64 = 366;
/// The boards at which counting stops: two centuries of one weekday.
const PLENTY: u64 = 200 * 53;

pub(super) struct Sample {
    pub(super) attempts: u32,
    pub(super) found: Vec<Puzzle>,
    spent: Duration,
    /// About how many different boards the search can find.
    pub(super) stock: u64,
    /// Whether any board came twice. If none did, the stock is only known to be no lower.
    repeats: bool,
}

/// What a sample is to tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// Whether boards come readily, and last a year.
    Easy,
    /// Whether they come often enough, and last a year.
    Met,
    /// Whether they come often enough, and how many there are.
    Stock,
}

/// How hard to look. Small boards are quick to make and the likeliest to run out, so they get most.
struct Effort {
    /// The least and the most attempts at any board.
    attempts: [u32; 2],
    /// How many of the boards found have siblings looked for.
    models: usize,
    /// The most attempts at the siblings of each.
    siblings: u32,
}

impl Question {
    fn effort(self, tier: &Tier) -> Effort {
        let scale = match tier.size {
            ..=5 => 8,
            6 => 3,
            _ => 1,
        };
        let most = if tier.size < 7 { 400 } else { 192 };
        let (attempts, models, siblings) = match self {
            Self::Easy => ([16, 24 * scale], 2, 32),
            Self::Met => ([16, most], 3, 64),
            Self::Stock => ([48 * scale, most], 2 + scale as usize / 2, 64 * scale),
        };
        Effort { attempts, models, siblings }
    }
}

fn seed() -> Seed {
    Seed::new("schedule check")
}

impl Sample {
    pub(super) fn new(cpu: Cpu, tier: &Tier, question: Question) -> Self {
        let plenty = if question == Question::Stock { PLENTY } else { A_YEAR };
        Self::counted_to(cpu, tier, question, plenty)
    }

    /// A sample whose stock is known well enough once it reaches `plenty`.
    pub(super) fn counted_to(cpu: Cpu, tier: &Tier, question: Question, plenty: u64) -> Self {
        let (effort, spent) = (question.effort(tier), Duration::ZERO);
        let mut sample = Self { attempts: 0, found: Vec::new(), spent, stock: 0, repeats: false };
        let [least, most] = effort.attempts;
        sample.search(cpu, tier, 0..least);
        while sample.found.len() < FINDS_SOUGHT && sample.attempts < most {
            sample.search(cpu, tier, sample.attempts..most.min(sample.attempts + 16));
        }
        sample.count(cpu, tier, &effort, plenty);
        sample
    }

    fn search(&mut self, cpu: Cpu, tier: &Tier, attempts: Range<u32>) {
        self.attempts = attempts.end;
        let timed = |attempt| {
            let begun = Instant::now();
            (candidate(cpu, &seed(), Date::MIN, tier, attempt).ok(), begun.elapsed())
        };
        for (puzzle, spent) in attempts.into_par_iter().map(timed).collect::<Vec<_>>() {
            self.found.extend(puzzle);
            self.spent += spent;
        }
    }

    /// Counts by repeats, as one counts the fish in a lake. Twins are too rare to wait for, so the
    /// count is in two steps. Say that 1 pair of boards in 80 are siblings, with the same start, flag
    /// and par. Searching for siblings alone, repeats soon show that a board has about 60. Then the
    /// tier holds about 4,800.
    fn count(&mut self, cpu: Cpu, tier: &Tier, effort: &Effort, plenty: u64) {
        let family = |Puzzle { board, par, .. }: &Puzzle| {
            (board.forms().map(|form| (form.start(), form.flag())).min(), *par)
        };
        let pairs = |things: u64| things * things.saturating_sub(1) / 2;
        let related: u64 = tally(self.found.iter().map(family)).into_iter().map(pairs).sum();
        // As if the next pair were related, so that a sample without any gives a floor.
        let families = (pairs(self.found.len() as u64) + 1) / (related + 1);

        let twins = |puzzles: &[Puzzle]| tally(puzzles.iter().map(|it| it.board.twin_key()));
        let models = self.found.iter().take(effort.models);
        let mut sets = Vec::from_iter(models.map(|model| vec![model.clone()]));
        let mut tried = 0;
        while !sets.is_empty() && self.stock < plenty && tried < effort.siblings {
            for (number, set) in (0..).zip(&mut sets) {
                let attempts = (tried..tried + 16).into_par_iter().map(|at| number << 16 | at);
                let found = attempts.filter_map(|at| sibling(cpu, &seed(), tier, &set[0], at));
                set.extend(found.collect::<Vec<_>>());
            }
            tried += 16;
            let sizes: u64 = sets.iter().map(|set| kinds(&twins(set))).sum();
            self.stock = families * sizes / sets.len() as u64;
        }
        self.stock =
            self.stock.max(twins(&[sets.concat(), self.found.clone()].concat()).len() as u64);
        self.repeats = sets.iter().any(|set| twins(set).len() < set.len());
    }

    pub(super) const fn is_floor(&self) -> bool {
        self.stock > 0 && (!self.repeats || self.stock >= PLENTY)
    }

    pub(super) fn ms_per_board(&self) -> Option<f64> {
        let each = self.spent.checked_div(self.found.len() as u32)?;
        Some((each.as_secs_f64() * 1e4).ceil() / 10.0)
    }

    /// Why a calendar could not rely on the tier.
    pub(super) fn problem(&self, demand: Demand) -> Option<String> {
        let (found, attempts, stock) = (self.found.len(), self.attempts, self.stock);
        let patterns: Option<BTreeSet<_>> =
            self.found.iter().map(|puzzle| puzzle.board.wall_pattern()).collect();
        // Only a sample in which they repeat often has shown all the patterns that there are.
        let patterns = patterns.map(|seen| seen.len()).filter(|seen| 4 * seen <= found);
        let Demand { boards_a_year, wall_patterns } = demand;
        Some(match patterns {
            _ if found == 0 => format!("{attempts} attempts found no board"),
            _ if found < demand.finds_needed() => {
                format!("only {found} of {attempts} attempts found a board")
            }
            _ if self.repeats && stock < boards_a_year => {
                format!("it holds about {stock} boards, and a year takes {boards_a_year}")
            }
            Some(seen) if seen < wall_patterns => {
                format!(
                    "its walls can lie in about {seen} ways, and four weeks take {wall_patterns}"
                )
            }
            _ => return None,
        })
    }
}

/// About how many boards `tier` holds, if that is fewer than `wanted`. The count is a tier check's.
pub fn stock_below(cpu: Cpu, tier: &Tier, wanted: u64) -> Option<u64> {
    let sample = Sample::counted_to(cpu, tier, Question::Stock, wanted);
    (sample.repeats && sample.stock < wanted).then_some(sample.stock)
}

/// The lowest and the highest par rate among `found`, if the tier has a model.
pub(super) fn par_rates(cpu: Cpu, tier: &Tier, found: &[Puzzle]) -> Option<Band<u32>> {
    let model = tier.model()?;
    let rates = BTreeSet::from_iter(found.iter().filter_map(|puzzle| par_rate(cpu, model, puzzle)));
    Some(Band::between(*rates.first()?, *rates.last()?))
}

/// How often each different thing occurs.
fn tally<T: Ord>(things: impl Iterator<Item = T>) -> Vec<u64> {
    let mut counts = BTreeMap::new();
    things.for_each(|thing| *counts.entry(thing).or_insert(0) += 1);
    counts.into_values().collect()
}

/// Chao's estimate of how many kinds there are, seen or not: the more that were seen just once,
/// against those seen twice, the more are still to come. It errs low.
fn kinds(tally: &[u64]) -> u64 {
    let [once, twice] =
        [1, 2].map(|times| tally.iter().filter(|&&seen| seen == times).count() as u64);
    tally.len() as u64 + once * once.saturating_sub(1) / (2 * (twice + 1))
}
