//! Fitting the weights of boards' traits, and trying them against par alone and the built-in score on
//! boards that none of the three has seen.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use pipmill_rules::pipstep::Model;
use rayon::prelude::*;

use super::curves::{logistic, rating_for};
use super::players::Players;
use super::rasch::Ratings;
use super::regression::{Observation, Prior, Regression, regress};

/// Each board is held out once, with every tenth after it. That mixes the weekdays.
const FOLDS: usize = 10;
/// The fewest boards that leave something to fit and something to try it on.
pub(crate) const FEWEST_BOARDS: usize = FOLDS;
/// Chance alone gives a lead of so many standard errors once in twenty tries, at most.
const BEYOND_CHANCE: f64 = 1.645;

/// A board's index among the ratings, and its traits as [`Model::traits`] gives them.
pub(crate) type Entrant = (usize, Vec<(&'static str, u32)>);

#[derive(Clone, Copy)]
enum Predictor {
    Par,
    BuiltIn,
    Fitted,
}

impl Predictor {
    const ALL: [Self; 3] = [Self::Par, Self::BuiltIn, Self::Fitted];

    /// What it believes of a trait, if it uses that. The fit starts from the built-in score, and
    /// leaves it only where the plays insist.
    fn prior(self, name: &str) -> Option<Prior> {
        match (self, name) {
            (Self::Par, "par") | (Self::BuiltIn | Self::Fitted, "difficulty") => {
                Some(Prior::Within(2.0))
            }
            (Self::Fitted, _) => Some(Prior::Doubtful),
            _ => None,
        }
    }
}

/// One trait, put on a scale where its weight can be compared with the others'.
struct Column {
    name: &'static str,
    at: usize,
    mean: f64,
    unit: f64,
}

/// A predictor, fitted.
struct Trained {
    columns: Vec<Column>,
    regression: Regression,
}

fn amount((_, traits): &Entrant, at: usize) -> f64 {
    f64::from(traits[at].1) / 10.0
}

fn scaled(columns: &[Column], board: &Entrant) -> Vec<f64> {
    let traits =
        columns.iter().map(|column| (amount(board, column.at) - column.mean) / column.unit);
    [1.0].into_iter().chain(traits).collect()
}

impl Trained {
    fn new(predictor: Predictor, boards: &[&Entrant], ratings: &Ratings) -> Self {
        let (mut columns, mut priors) = (Vec::new(), vec![Prior::Within(5.0)]);
        for (at, &(name, _)) in boards[0].1.iter().enumerate() {
            let Some(prior) = predictor.prior(name) else { continue };
            let average = |of: &dyn Fn(f64) -> f64| {
                boards.iter().map(|board| of(amount(board, at))).sum::<f64>() / boards.len() as f64
            };
            let mean = average(&|amount| amount);
            // A trait that few boards have must not be thought the weightier for that.
            let unit = average(&|amount| (amount - mean).powi(2)).sqrt().max(0.5);
            columns.push(Column { name, at, mean, unit });
            priors.push(prior);
        }
        let observed = |board: &&Entrant| ratings.boards[board.0].observed(scaled(&columns, board));
        let seen: Vec<Observation> = boards.iter().map(observed).collect();
        Self { regression: regress(&seen, &priors, 0.0), columns }
    }
}

/// How the three predictors fared, and the model fitted to all the boards.
pub(crate) struct Contest {
    /// The log loss for each play, of par alone, the built-in score and the fit.
    pub(crate) losses: [f64; 3],
    /// The fit's lead over the nearer of the two, in standard errors.
    pub(crate) lead: f64,
    /// The lead that chance would rarely give.
    pub(crate) needed: f64,
    pub(crate) base: i32,
    /// Each trait's name, weight and standard error, in thousandths of a logit.
    pub(crate) weights: Vec<(&'static str, i32, i32)>,
    /// The standard deviation of true ratings about the model's.
    pub(crate) scatter: f64,
    pub(crate) model: Model,
}

/// There must be at least [`FEWEST_BOARDS`] entrants.
pub(crate) fn contest(entrants: &[Entrant], players: &Players, ratings: &Ratings) -> Contest {
    let losses =
        Predictor::ALL.map(|it| losses(&held_out(it, entrants, ratings), players, ratings));
    let plays = Vec::from_iter(entrants.iter().map(|(at, _)| players.tallies[*at].iter().sum()));
    let [par, built_in, fitted] =
        losses.map(|losses| Vec::from_iter(entrants.iter().map(|(at, _)| losses[*at])));

    let Trained { columns, regression } =
        Trained::new(Predictor::Fitted, &Vec::from_iter(entrants), ratings);
    let Regression { weights, errors, scatter } = regression;
    let whole = |logits: f64| (1000.0 * logits).round() as i32;
    let mut base = 1000.0 * weights[0];
    let weigh = |(at, Column { name, mean, unit, .. })| {
        let [weight, error] = [&weights, &errors].map(|of: &Vec<f64>| whole(of[at] / unit));
        base -= f64::from(weight) * mean;
        (name, weight, error)
    };
    let (weights, base) =
        (Vec::from_iter((1_usize..).zip(columns).map(weigh)), base.round() as i32);
    // What the traits leave unexplained blurs a par rate just as the players' differences do.
    let spread = ratings.spread.hypot(scatter);
    let curve =
        (1..=100).map(|percent| whole(rating_for((f64::from(percent) - 0.5) / 100.0, spread)));
    let named = BTreeMap::from_iter(weights.iter().map(|&(name, weight, _)| (name.into(), weight)));

    let all_plays: f64 = plays.iter().sum();
    Contest {
        lead: lead(&par, &fitted, &plays).min(lead(&built_in, &fitted, &plays)),
        losses: [par, built_in, fitted].map(|losses| losses.iter().sum::<f64>() / all_plays),
        // Student's t, by the first term of its series.
        needed: BEYOND_CHANCE
            + (BEYOND_CHANCE.powi(3) + BEYOND_CHANCE) / (4 * entrants.len() - 4) as f64,
        model: Model::new(base, named, curve.collect()),
        base,
        weights,
        scatter,
    }
}

/// For each rated board, the rating and the scatter that a predictor gives without having seen it.
fn held_out(predictor: Predictor, entrants: &[Entrant], ratings: &Ratings) -> Vec<(f64, f64)> {
    let train = |fold: usize| {
        let others = entrants.iter().enumerate().filter(|(place, _)| place % FOLDS != fold);
        Trained::new(predictor, &Vec::from_iter(others.map(|(_, board)| board)), ratings)
    };
    let folds: Vec<Trained> = (0..FOLDS).into_par_iter().map(train).collect();
    let mut predictions = vec![(0.0, 0.0); ratings.boards.len()];
    for (board, Trained { columns, regression }) in entrants.iter().zip(folds.iter().cycle()) {
        predictions[board.0] = (regression.predict(&scaled(columns, board)), regression.scatter);
    }
    predictions
}

/// Each board's log loss, summed over its plays. A play is predicted from its player's other plays:
/// dividing their weights by its own chance takes it out of them.
fn losses(predictions: &[(f64, f64)], players: &Players, ratings: &Ratings) -> Vec<f64> {
    let (spread, ratings) =
        (ratings.spread, Vec::from_iter(ratings.boards.iter().map(|it| it.rating)));
    let without =
        |board: usize, sign: f64, ability: f64| logistic(sign * (ability - ratings[board])).recip();
    let (others, foretold) = (
        players.table(spread, without),
        players.table(spread, |board, sign, ability| {
            let (rating, scatter) = predictions[board];
            // An uncertain rating flattens the curve by about this much.
            let blur = (1.0 + PI / 8.0 * scatter * scatter).sqrt();
            logistic(sign * (ability - rating) / blur) * without(board, sign, ability)
        }),
    );
    players.sum(&ratings, spread, ratings.len(), |sums, belief| {
        for result in belief.results.iter().map(|&result| result as usize) {
            let chance = belief.expect(foretold.row(result)) / belief.expect(others.row(result));
            sums[result / 2] -= belief.players * chance.ln();
        }
    })
}

/// How far `ours` are below `theirs`, in standard errors. Boards are the sample, not plays: a
/// thousand plays of one board show only that this board was predicted well.
fn lead(theirs: &[f64], ours: &[f64], plays: &[f64]) -> f64 {
    let gains = Vec::from_iter(theirs.iter().zip(ours).map(|(theirs, ours)| theirs - ours));
    let (gain, boards) = (gains.iter().sum::<f64>(), gains.len() as f64);
    let each = gain / plays.iter().sum::<f64>();
    let squares: f64 =
        gains.iter().zip(plays).map(|(gain, plays)| (gain - each * plays).powi(2)).sum();
    gain / (squares * boards / (boards - 1.0)).sqrt().max(1e-9)
}
