//! Which settings stand in a tier's way, found by loosening each in turn.

use std::fmt;

use pipmill_rules::pipstep::{Puzzle, Tier};
use pipmill_rules::{Band, Score};
use pipmill_solver::Cpu;
use rayon::prelude::*;
use serde::Serialize;

use super::demand::Demand;
use super::sample::{A_YEAR, Question, Sample, par_rates};

/// The changes that would let a tier be met.
#[derive(Clone, Debug, Serialize)]
pub struct Remedy {
    /// Whether all of them are needed. Otherwise any one will do.
    pub together: bool,
    /// The rules of good boards first, and what a player would notice most last.
    pub changes: Vec<Loosening>,
}

/// One setting that is in the way.
#[derive(Clone, Debug, Serialize)]
pub struct Loosening {
    /// Its name in a schedule.
    pub setting: &'static str,
    /// A value that works, as TOML, unless the setting is to be left out.
    pub value: Option<String>,
    /// What the tier asks for now, if that is a band.
    pub asked: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
enum Setting {
    Tight,
    MaxRoutes,
    AboveWalk,
    UseSpace,
    Themes,
    Numbers,
    Symmetric,
    Sketch,
    ChipByChip,
    MaxLeg,
    MaxSlack,
    Idea,
    Difficulty,
    ParRate,
    Walls,
    Chips,
    Size,
    Par,
}

impl Setting {
    fn loosen(self, mut tier: Tier) -> Tier {
        let (size, chips, walls) = (u32::from(tier.size), tier.chips, tier.walls);
        match self {
            Self::Tight => tier.tight = false,
            Self::MaxRoutes => tier.max_routes = tier.max_routes.saturating_mul(20),
            Self::AboveWalk => tier.above_walk = false,
            Self::UseSpace => tier.use_space = false,
            Self::Themes => tier.themes.clear(),
            Self::Numbers => tier.numbers.clear(),
            Self::Symmetric => tier.symmetric = false,
            Self::Sketch => tier.sketch = None,
            Self::ChipByChip => tier.chip_by_chip = false,
            Self::MaxLeg => tier.max_leg = None,
            Self::MaxSlack => tier.max_slack = None,
            Self::Idea => tier.idea = None,
            Self::Difficulty => tier.difficulty = Band::between(Score::default(), Score::MAX),
            Self::ParRate => tier.par_rate = None,
            Self::Walls => {
                let room = size * size - 2 - chips.most();
                let least = walls.least().saturating_sub(2).min(size - 2);
                tier.walls = Band::between(least, (walls.most() + 2).min(2 * size - 2).min(room));
            }
            Self::Chips => {
                let room = size * size - 2 - walls.most();
                tier.chips =
                    Band::between(chips.least().max(2) - 1, (chips.most() + 1).min(6).min(room));
            }
            Self::Size => tier.size = (tier.size + 1).min(7),
            // Where par falls on boards of that size with those chips.
            Self::Par => tier.par = Band::between(3 * chips.least() + 3, 5 * chips.most() + size),
        }
        tier
    }

    /// What to write, given the tier as it `was`, as it is loosened, and the boards that it then gave.
    fn loosening(self, cpu: Cpu, was: &Tier, tier: &Tier, found: &[Puzzle]) -> Loosening {
        fn band<T: Ord + fmt::Display>(found: &[Puzzle], of: fn(&Puzzle) -> T) -> Option<String> {
            Some(format!("[{}, {}]", found.iter().map(of).min()?, found.iter().map(of).max()?))
        }
        let value = match self {
            Self::Tight | Self::AboveWalk | Self::UseSpace | Self::ChipByChip | Self::Symmetric => {
                Some("false".to_owned())
            }
            Self::MaxLeg
            | Self::MaxSlack
            | Self::Idea
            | Self::Themes
            | Self::Numbers
            | Self::Sketch => None,
            Self::MaxRoutes => Some(tier.max_routes.to_string()),
            Self::Size => Some(tier.size.to_string()),
            Self::Difficulty => band(found, |puzzle| puzzle.difficulty.score),
            Self::ParRate => {
                par_rates(cpu, tier, found).map(|it| format!("[{}, {}]", it.least(), it.most()))
            }
            Self::Walls => band(found, |puzzle| puzzle.board.walls().len()),
            Self::Chips => band(found, |puzzle| puzzle.board.chips().count()),
            Self::Par => band(found, |puzzle| puzzle.par),
        };
        let asked = match self {
            Self::Idea => was.idea.map(|band| band.to_string()),
            Self::Difficulty => Some(was.difficulty.to_string()),
            Self::ParRate => was.par_rate.map(|band| band.to_string()),
            Self::Walls => Some(was.walls.to_string()),
            Self::Chips => Some(was.chips.to_string()),
            Self::Par => Some(was.par.to_string()),
            _ => None,
        };
        Loosening { setting: self.into(), value, asked }
    }
}

impl Remedy {
    /// Loosens each setting of `tier` in turn, until it can meet `demand`.
    pub fn find(cpu: Cpu, tier: &Tier, demand: Demand) -> Self {
        let works = |settings: &[Setting]| {
            let loose = settings.iter().fold(tier.clone(), |tier, setting| setting.loosen(tier));
            let plenty = demand.boards_a_year.max(A_YEAR);
            let sample = (loose != *tier)
                .then(|| Sample::counted_to(cpu, &loose, Question::Easy, plenty))?;
            let changes =
                settings.iter().map(|setting| setting.loosening(cpu, tier, &loose, &sample.found));
            sample.problem(demand).is_none().then(|| Vec::from_iter(changes))
        };
        let all = <Setting as strum::VariantArray>::VARIANTS;
        let changes: Vec<_> = all.par_iter().filter_map(|&one| works(&[one])).flatten().collect();
        if !changes.is_empty() {
            return Self { together: false, changes };
        }
        // With everything loosened, put back each setting that can be. What is left depends on the
        // order, so try from both ends.
        let Some(everything) = works(all) else { return Self { together: true, changes } };
        let put_back = |order: Vec<Setting>| {
            let (mut needed, mut changes) = (all.to_vec(), everything.clone());
            for setting in order {
                let fewer =
                    Vec::from_iter(needed.iter().copied().filter(|&other| other != setting));
                if let Some(enough) = works(&fewer) {
                    (needed, changes) = (fewer, enough);
                }
            }
            changes
        };
        let (one, other) = (put_back(all.iter().copied().rev().collect()), put_back(all.to_vec()));
        Self { together: true, changes: std::cmp::min_by_key(one, other, Vec::len) }
    }
}

impl fmt::Display for Loosening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "`{} = {value}`", self.setting),
            None => write!(f, "no `{}`", self.setting),
        }?;
        self.asked.iter().try_for_each(|asked| write!(f, " (the tier asks for {asked})"))
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes = Vec::from_iter(self.changes.iter().map(ToString::to_string));
        match &changes[..] {
            [] => {
                f.write_str("loosening its settings does not help, so start from a built-in tier")
            }
            all if self.together => write!(f, "it can be met with {}", all.join(" and ")),
            any => write!(f, "it can be met with {}", any.join(", or with ")),
        }
    }
}
