//! Simulated players, whose true chances are known.

use std::fmt::Write;
use std::sync::LazyLock;

use pipmill_rules::pipstep::{Board, Grade, Idea, Roll, Route};
use pipmill_rules::{Date, Weekday};
use pipmill_solver::{Cpu, pipstep::grade, pipstep::solve};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::workshop::{Files, Workshop, day};

/// How many days have been played in [`season`].
pub(crate) const DAYS: i64 = 140;

/// A calendar with twenty weeks released before today, and four of drafts.
pub(crate) fn season() -> Workshop {
    static FILES: LazyLock<Files> = LazyLock::new(|| {
        Workshop::empty().files_after(&[
            &format!("init --launch -{DAYS}"),
            "generate --through +34",
            "export --json-only --keep-days 2",
        ])
    });
    Workshop::holding(&FILES)
}

pub(crate) struct Day {
    pub(crate) date: Date,
    pub(crate) board: Board,
    pub(crate) route: Route,
    pub(crate) grade: Grade,
}

impl Day {
    pub(crate) fn of(shop: &Workshop, days: i64) -> Self {
        let board = shop.code(days).parse().unwrap();
        let (route, grade) =
            (solve(Cpu::best(), &board).unwrap().route, grade(Cpu::best(), &board));
        Self { date: day(days).parse().unwrap(), board, route, grade: grade.unwrap() }
    }

    /// The route with a wrong roll, and a roll back, after `right` rolls.
    pub(crate) fn detour(&self, right: usize) -> String {
        let (position, next) =
            (self.board.positions(&self.route)[right], self.route.rolls()[right]);
        let is_wrong = |&roll: &Roll| roll != next && self.board.roll(position, roll).is_some();
        let wrong = Roll::ALL.into_iter().find(is_wrong).unwrap_or(next);
        let mut route = self.route.to_string();
        route.insert_str(right, &format!("{}{}", wrong.letter(), wrong.reversed().letter()));
        route
    }

    pub(crate) fn is_weekend(&self) -> bool {
        self.date.weekday() >= Weekday::Saturday
    }
}

pub(crate) fn played_days(shop: &Workshop) -> Vec<Day> {
    (-DAYS..0).map(|days| Day::of(shop, days)).collect()
}

pub(crate) struct Luck(ChaCha8Rng);

impl Luck {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(crate) fn share(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 2_f64.powi(32)
    }

    pub(crate) fn normal(&mut self) -> f64 {
        (-2.0 * self.share().ln()).sqrt() * (std::f64::consts::TAU * self.share()).cos()
    }

    /// A skill for a walker. A third are casual, so the crowd is far from normal.
    pub(crate) fn skill(&mut self) -> f64 {
        if self.share() < 0.33 { -0.7 + 0.4 * self.normal() } else { 0.35 + 0.55 * self.normal() }
    }
}

/// What a board asks of a walker, who must get each leg right in turn. That is not the model fitted:
/// the legs add up before the logarithm, not after it, and the curve is not logistic.
pub(crate) fn load(day: &Day, for_slack: f64) -> f64 {
    let legs = day.grade.legs.iter().map(|leg| {
        0.03 * leg.route.rolls().len() as f64 + if leg.idea >= Idea::Order { 0.1 } else { 0.0 }
    });
    legs.sum::<f64>() * (for_slack * (f64::from(day.grade.slack) - 3.0)).exp()
}

/// A walker's chance of par. Even the best slip once in a hundred days.
pub(crate) fn walker(skill: f64, load: f64) -> f64 {
    0.99 * (-load * (-skill).exp()).exp()
}

pub(crate) fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// A log in which each of `players` plays each of `days` with the chance that `comes` gives, and then
/// makes par with the chance that `makes_par` gives. A third of the others give up.
pub(crate) fn log(
    days: &[Day],
    players: usize,
    luck: &mut Luck,
    comes: impl Fn(usize, usize) -> f64,
    makes_par: impl Fn(usize, usize) -> f64,
) -> String {
    let mut log = "player,date,route\n".to_owned();
    for (at, day) in days.iter().enumerate() {
        let (best, longer) = (day.route.to_string(), day.detour(1));
        for player in 0..players {
            if luck.share() < comes(player, at) {
                let missed = if luck.share() < 0.33 { &longer[..2] } else { &longer };
                let route = if luck.share() < makes_par(player, at) { &best } else { missed };
                writeln!(log, "p{player},{},{route}", day.date).unwrap();
            }
        }
    }
    log
}
