//! A few dozen boards of one tier, and what they tell of the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::{Duration, Instant};

use pipmill_generator::Seed;
use pipmill_generator::pipstep::{candidate, sibling};
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Puzzle, Tier};
use pipmill_solver::Cpu;
use rayon::prelude::*;

use super::Demand;

/// With fewer finds than this in [`MOST_ATTEMPTS`], some day's 400 attempts would soon all miss.
const ENOUGH: usize = 4;
const MOST_ATTEMPTS: u32 = 256;

pub(super) struct Sample {
    pub(super) attempts: u32,
    pub(super) found: Vec<Puzzle>,
    spent: Duration,
    /// About how many different boards the search can find.
    pub(super) stock: u64,
}

fn seed() -> Seed {
    Seed::new("schedule check")
}

/// Small boards are quick to make and the likeliest to run out, so they get the most attempts.
const fn attempts(tier: &Tier) -> u32 {
    match tier.size {
        ..=5 => 128,
        6 => 48,
        _ => 24,
    }
}

impl Sample {
    /// Enough to tell whether boards come readily.
    pub(super) fn quick(cpu: Cpu, tier: &Tier) -> Self {
        Self::new(cpu, tier, attempts(tier))
    }

    /// Goes on for longer where they do not.
    pub(super) fn thorough(cpu: Cpu, tier: &Tier) -> Self {
        Self::new(cpu, tier, MOST_ATTEMPTS)
    }

    fn new(cpu: Cpu, tier: &Tier, most: u32) -> Self {
        let mut sample = Self { attempts: 0, found: Vec::new(), spent: Duration::ZERO, stock: 0 };
        while sample.found.len() < ENOUGH && sample.attempts < most {
            sample.search(cpu, tier, sample.attempts..most.min(sample.attempts + attempts(tier)));
        }
        sample.stock = sample.estimate(cpu, tier);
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

    /// Counts by repeats, as one counts fish in a lake: among n boards that are equally likely, one
    /// pair in n are twins. Twins are too rare to wait for, so the count is in two steps. Say that 1
    /// pair in 150 has the same start, flag and par, and that with those held 1 pair in 100 are
    /// twins. Then there are about 15,000 boards. Some come more readily than others, which makes
    /// the figure too low rather than too high.
    fn estimate(&self, cpu: Cpu, tier: &Tier) -> u64 {
        let frame = |puzzle: &Puzzle| {
            (puzzle.board.forms().map(|form| (form.start(), form.flag())).min(), puzzle.par)
        };
        let twin_key = |puzzle: &Puzzle| puzzle.board.twin_key();
        let (mut frames, mut twins) = (Pairs::default(), Pairs::default());
        frames.add(self.found.iter().map(frame));
        let mut seen = BTreeSet::from_iter(self.found.iter().map(twin_key));

        let (models, each) = (attempts(tier) as usize / 16 + 1, attempts(tier) / 8 + 6);
        for (first, model) in (0..).step_by(each as usize).zip(self.found.iter().take(models)) {
            let attempts = (first..first + each).into_par_iter();
            let siblings: Vec<_> = attempts
                .filter_map(|attempt| sibling(cpu, &seed(), tier, model, attempt))
                .collect();
            twins.add(siblings.iter().chain([model]).map(twin_key));
            seen.extend(siblings.iter().map(twin_key));
        }
        (frames.one_in() * twins.one_in()).max(seen.len() as u64)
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
            _ if found < ENOUGH => format!("only {found} of {attempts} attempts found a board"),
            _ if stock < boards_a_year => {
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

/// How many pairs of things were compared, and how many were alike.
#[derive(Default)]
struct Pairs {
    all: u64,
    alike: u64,
}

impl Pairs {
    fn add<T: Ord>(&mut self, things: impl Iterator<Item = T>) {
        let mut seen = BTreeMap::new();
        for (earlier, thing) in (0..).zip(things) {
            let alike = seen.entry(thing).or_insert(0);
            (self.all, self.alike) = (self.all + earlier, self.alike + *alike);
            *alike += 1;
        }
    }

    /// As if the next pair were alike, so that a sample without any gives a floor.
    const fn one_in(&self) -> u64 {
        (self.all + 1).div_ceil(self.alike + 1)
    }
}
