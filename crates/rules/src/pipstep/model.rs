//! A model fitted to players: what it weighs in a board, and the par rate that it gives.
//!
//! Fitting takes floats. What it leaves is whole numbers, so a par rate is the same on any machine.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Grade, Idea, Puzzle, Theme, Trait};

/// Weights for a board's traits, in thousandths of a logit, and a curve from their sum to a par rate.
///
/// With a base of -3,000, and weights of 50 for `difficulty` and 400 for `slack`, a board of
/// difficulty 18.5 and slack 2 is rated -3,000 + 925 + 800 = -1,275. If 73 points of the curve lie
/// above that, its par rate is 73%.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Model {
    base: i32,
    weights: BTreeMap<String, i32>,
    /// For each percent from 1 to 100, the rating below which a board reaches it.
    curve: Vec<i32>,
}

impl Model {
    /// A model of these parts, which are taken on trust. A trait with no weight counts for nothing.
    pub const fn new(base: i32, weights: BTreeMap<String, i32>, curve: Vec<i32>) -> Self {
        Self { base, weights, curve }
    }

    /// Each trait that a model can weigh, and how much of it a board has, in tenths.
    pub fn traits(puzzle: &Puzzle, grade: &Grade) -> Vec<(&'static str, u32)> {
        let Puzzle { board, par, routes, difficulty, themes, .. } = puzzle;
        let part = |name: Trait| {
            difficulty.parts.iter().find(|part| part.name == name).map_or(0, |part| part.count)
        };
        let (idea, theme) =
            (|idea| u32::from(grade.idea == idea), |theme| u32::from(themes.contains(&theme)));
        let counts = [
            ("par", *par),
            ("size", board.size().into()),
            ("chips", board.chips().count() as u32),
            ("walls", board.walls().len()),
            ("routes", routes.checked_ilog2().unwrap_or(0)),
            ("stumbles", part(Trait::Stumbles)),
            ("longest_leg", part(Trait::LongestLeg)),
            ("detours", part(Trait::Detours)),
            ("tempting_orders", part(Trait::TemptingOrders).saturating_add(1).ilog2()),
            ("slack", grade.slack),
            ("idea_choice", idea(Idea::Choice)),
            ("idea_order", idea(Idea::Order)),
            ("idea_sacrifice", idea(Idea::Sacrifice)),
            ("theme_loop", theme(Theme::Loop)),
            ("theme_closed_flag", theme(Theme::ClosedFlag)),
            ("theme_wrong_face", theme(Theme::WrongFace)),
            ("theme_near_trap", theme(Theme::NearTrap)),
            ("theme_backtrack", theme(Theme::Backtrack)),
            ("theme_homecoming", theme(Theme::Homecoming)),
        ];
        let tenths = counts.map(|(name, count)| (name, count.saturating_mul(10)));
        [("difficulty", difficulty.score.tenths())].into_iter().chain(tenths).collect()
    }

    /// The rating that it expects of a board, in thousandths of a logit.
    pub fn rating(&self, puzzle: &Puzzle, grade: &Grade) -> i64 {
        let weighed = Self::traits(puzzle, grade).into_iter().map(|(name, tenths)| {
            i64::from(self.weights.get(name).copied().unwrap_or(0)) * i64::from(tenths)
        });
        i64::from(self.base) + weighed.fold(0, i64::saturating_add) / 10
    }

    /// The percentage of players that it expects to make par.
    pub fn par_rate(&self, puzzle: &Puzzle, grade: &Grade) -> u32 {
        let rating = self.rating(puzzle, grade);
        self.curve.iter().take(100).filter(|&&point| i64::from(point) > rating).count() as u32
    }
}
