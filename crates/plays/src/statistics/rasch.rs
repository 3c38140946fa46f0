//! Ratings by the Rasch model: a player of ability θ makes par with chance 1 / (1 + exp(rating − θ)).
//!
//! Abilities are normal with mean 0, and are integrated out, as in Bock and Aitkin's EM. Say that 60%
//! make par on both Monday and Sunday, but that Sunday's players are those who never miss on Monday.
//! Their weights then lie high on the grid, where an equal rating would have 90% make par, so Sunday's
//! rating rises until it expects the 60% that did.

use serde::{Deserialize, Serialize};

use super::curves::logistic;
use super::players::{Belief, Players, Table, add_to};
use super::regression::{Observation, Prior, regress};

/// A prediction is never taken to be nearer than this, in logits, which is worth about ten plays.
const LEAST_MISS: f64 = 0.7;
/// How far all the predictions may be off together, and their slope from 1.
const LINE: [f64; 2] = [2.0, 0.5];
/// The spread is pulled towards 1 as if by so many players, since single plays tell nothing of it.
const ASSUMED_PLAYERS: f64 = 4.0;
/// Real players' curves are not quite logistic, so a rating is less sure the further its crowd lies
/// from the average player: by this share of the distance.
const SHAPE_DOUBT: f64 = 0.1;
const WIDEST_SPREAD: f64 = 4.0;
const SETTLED: f64 = 2e-4;
const MOST_ROUNDS: usize = 200;

/// Every board's rating, and the players that they are measured against.
#[derive(Serialize, Deserialize)]
pub(crate) struct Ratings {
    pub(crate) boards: Vec<Rated>,
    pub(crate) plays: u64,
    pub(crate) players: u64,
    /// The standard deviation of their abilities.
    pub(crate) spread: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rated {
    pub(crate) rating: f64,
    /// Its standard error.
    pub(crate) error: f64,
    /// The prediction, on the line that best fits all the predictions to the plays.
    pub(crate) predicted: f64,
    /// What its own plays alone say, and with what variance.
    pub(crate) evidence: (f64, f64),
}

impl Rated {
    /// Its evidence, as something for `traits` to explain.
    pub(crate) fn observed(&self, traits: Vec<f64>) -> Observation {
        Observation { traits, value: self.evidence.0, variance: self.evidence.1 }
    }
}

/// What the plays of one board say at its present rating.
#[derive(Clone, Copy)]
struct Pull {
    /// How many more were expected to make par than did.
    surplus: f64,
    /// How fast that falls as the rating rises, with abilities held still.
    information: f64,
    /// The sum of the squares of the chances that were expected.
    squares: f64,
}

/// What the predictions are worth.
struct Line {
    means: Vec<f64>,
    /// How far it lies above them on average.
    offset: f64,
    /// One over the variance of a rating about it.
    precision: f64,
}

struct Fit<'a> {
    players: &'a Players,
    predictions: &'a [f64],
    ratings: Vec<f64>,
    spread: f64,
}

/// Rates each board, with its prediction as a weak prior.
pub(crate) fn rate(players: &Players, predictions: &[f64]) -> Ratings {
    let plain = players.tallies.iter().map(|[missed, made]| ((missed + 0.5) / (made + 0.5)).ln());
    let mut fit = Fit { players, predictions, ratings: plain.collect(), spread: 1.0 };
    (0..MOST_ROUNDS).find(|_| fit.improve() < SETTLED);
    fit.finish()
}

impl Fit<'_> {
    /// One round, and the most that it moved anything.
    fn improve(&mut self) -> f64 {
        let (pulls, [means, squares, variances]) = self.pulls();
        let Line { means: expected, offset, precision } = self.line(&pulls);
        let (count, variance) = (self.players.count(), self.spread.powi(2));

        // Plain EM is slow to move all ratings and abilities together, or to change their spread.
        // These two steps end at the same place, and get there sooner.
        let loose = LINE[0].powi(-2);
        let shift = -(means / variance + offset * loose) / (count / variance + loose);
        let known = (count - variances / variance).max(0.0);
        let shifted = squares + shift * (2.0 * means + count * shift);
        let spread = ((shifted + ASSUMED_PLAYERS) / (known + ASSUMED_PLAYERS)).sqrt();

        let was = std::mem::replace(&mut self.spread, spread.min(WIDEST_SPREAD));
        let mut moved = (self.spread - was).abs() / 4.0;
        for ((rating, pull), expected) in self.ratings.iter_mut().zip(pulls).zip(expected) {
            let step =
                (pull.surplus - precision * (*rating - expected)) / (pull.information + precision);
            let step = step.clamp(-1.0, 1.0) + shift;
            *rating += step;
            moved = moved.max(step.abs());
        }
        moved
    }

    fn chances(&self) -> Table {
        let chance = |board: usize, sign: f64, ability: f64| {
            logistic(sign * (ability - self.ratings[board]))
        };
        self.players.table(self.spread, chance)
    }

    /// Each board's pull; and over the players, the sums of their mean abilities, of the squares of
    /// those, and of their variances.
    fn pulls(&self) -> (Vec<Pull>, [f64; 3]) {
        let (points, chances) = (self.players.points(), self.chances());
        let length = 3 + self.ratings.len() * points;
        let sums = self.players.sum(&self.ratings, self.spread, length, |sums, belief| {
            let Belief { results, players, first, weights, mean, variance } = *belief;
            add_to(sums, &[mean, mean * mean, variance], players);
            for &result in results {
                add_to(&mut sums[3 + result as usize / 2 * points + first..], weights, players);
            }
        });
        let pull = |(board, crowd): (usize, &[f64])| {
            let moment = |power| -> f64 {
                crowd.iter().zip(chances.row(2 * board + 1)).map(|(n, p)| n * p.powi(power)).sum()
            };
            let (expected, squares) = (moment(1), moment(2));
            let surplus = expected - self.players.tallies[board][1];
            Pull { surplus, information: (expected - squares).max(1e-6), squares }
        };
        (sums[3..].chunks(points).enumerate().map(pull).collect(), [sums[0], sums[1], sums[2]])
    }

    /// Fits the predictions to the plays. So a prediction that proves poor counts for less, and one
    /// that is wrong by the same amount everywhere does no harm.
    fn line(&self, pulls: &[Pull]) -> Line {
        let centre = self.predictions.iter().sum::<f64>() / self.predictions.len() as f64;
        let misses = self.ratings.iter().zip(pulls).zip(self.predictions);
        let misses = Vec::from_iter(misses.map(|((rating, pull), predicted)| Observation {
            traits: vec![1.0, predicted - centre],
            value: rating + pull.surplus / pull.information - predicted,
            variance: pull.information.recip(),
        }));
        let fitted = regress(&misses, &LINE.map(Prior::Within), LEAST_MISS);
        let means = misses.iter().zip(self.predictions);
        Line {
            means: means
                .map(|(miss, predicted)| predicted + fitted.predict(&miss.traits))
                .collect(),
            offset: fitted.weights[0],
            precision: fitted.scatter.powi(-2),
        }
    }

    fn finish(self) -> Ratings {
        let ((pulls, [.., variances]), chances) = (self.pulls(), self.chances());
        let Line { means, precision, .. } = self.line(&pulls);
        let length = 3 * self.ratings.len();
        let crowds = self.players.sum(&self.ratings, self.spread, length, |sums, belief| {
            for &result in belief.results {
                let chance = belief.expect(chances.row(result as usize | 1));
                let figures = [chance * chance, belief.mean, belief.variance];
                add_to(&mut sums[3 * (result as usize / 2)..], &figures, belief.players);
            }
        });

        let (count, variance) = (self.players.count(), self.spread.powi(2));
        // Zero is the mean of these players, who are themselves a sample.
        let of_zero = (variance - variances / count).max(0.0) / count;
        let rated = |(board, predicted): (usize, f64)| {
            let (rating, pull) = (self.ratings[board], pulls[board]);
            let [squares, means, variances] = [0, 1, 2].map(|at| crowds[3 * board + at]);
            // Louis's method: what is not known of the abilities is not known of the rating either.
            let information =
                (pull.information - (pull.squares - squares)).max(pull.information / 20.0);
            // Each ability is drawn towards 0, so a crowd that chose itself is further out than it seems.
            let plays = self.players.tallies[board].iter().sum::<f64>().max(1.0);
            let doubt = (variances / plays / variance).min(0.8);
            let of_crowd = means / plays * (doubt / (1.0 - doubt) + SHAPE_DOUBT);
            Rated {
                rating,
                error: ((information + precision).recip() + of_zero + of_crowd.powi(2)).sqrt(),
                predicted,
                evidence: (rating + pull.surplus / information, information.recip()),
            }
        };
        let boards = means.into_iter().enumerate().map(rated);
        let plays = self.players.tallies.as_flattened().iter().sum::<f64>() as u64;
        Ratings { boards: boards.collect(), plays, players: count as u64, spread: self.spread }
    }
}
