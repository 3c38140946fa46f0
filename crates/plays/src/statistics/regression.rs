//! Explaining ratings by traits, where each rating has its own error and the traits leave some
//! scatter unexplained. The scatter is learnt too.

use super::curves::dot;

/// The scatter is pulled towards this, in logits, as if by one observation.
const ASSUMED_SCATTER: f64 = 0.7;
const ROUNDS: usize = 40;

pub(crate) struct Observation {
    pub(crate) traits: Vec<f64>,
    pub(crate) value: f64,
    pub(crate) variance: f64,
}

/// What is believed of a weight beforehand.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Prior {
    /// It is normal about 0, with this standard deviation.
    Within(f64),
    /// It is one of many, most of which are near 0. They share a Cauchy prior whose width is learnt,
    /// so one that the data insist on is hardly shrunk, and the rest almost vanish.
    Doubtful,
}

pub(crate) struct Regression {
    pub(crate) weights: Vec<f64>,
    /// Their standard errors.
    pub(crate) errors: Vec<f64>,
    /// The standard deviation of true values about their predictions.
    pub(crate) scatter: f64,
}

impl Regression {
    pub(crate) fn predict(&self, traits: &[f64]) -> f64 {
        dot(&self.weights, traits)
    }
}

/// Fits a weight for each of `priors`, and a scatter of at least `least_scatter`.
pub(crate) fn regress(seen: &[Observation], priors: &[Prior], least_scatter: f64) -> Regression {
    let width = |prior: &Prior| if let Prior::Within(width) = *prior { width } else { 0.2 };
    let mut variances = Vec::from_iter(priors.iter().map(|prior| width(prior).powi(2)));
    let doubtful = Vec::from_iter((0..priors.len()).filter(|&at| priors[at] == Prior::Doubtful));
    let mut fit = Regression { weights: Vec::new(), errors: Vec::new(), scatter: 1.0 };
    for _ in 0..ROUNDS {
        let scatter = fit.scatter.powi(2);
        let (weights, covariance) = solve(seen, &variances, scatter);

        // MacKay's update: the squared misses that are no error of measurement, over their number.
        let (mut squares, mut count) = (ASSUMED_SCATTER.powi(2), 1.0);
        for Observation { traits, value, variance } in seen {
            let (trust, share) = ((variance + scatter).recip(), scatter / (variance + scatter));
            let leverage: f64 =
                covariance.iter().zip(traits).map(|(row, it)| it * dot(row, traits)).sum();
            squares += (share * (value - dot(&weights, traits))).powi(2);
            count += share * (1.0 - trust * leverage);
        }
        let shared =
            doubtful.len() as f64 / doubtful.iter().map(|&at| variances[at].recip()).sum::<f64>();
        for &at in &doubtful {
            variances[at] = (weights[at].powi(2) + covariance[at][at] + shared) / 2.0;
        }
        let errors = covariance.iter().enumerate().map(|(at, row)| row[at].sqrt()).collect();
        fit = Regression { weights, errors, scatter: (squares / count).sqrt().max(least_scatter) };
    }
    fit
}

/// The weights and their covariance, given each one's prior variance and the variance of the scatter.
fn solve(seen: &[Observation], variances: &[f64], scatter: f64) -> (Vec<f64>, Vec<Vec<f64>>) {
    let size = variances.len();
    let (mut matrix, mut pulls) = (vec![vec![0.0; size]; size], vec![0.0; size]);
    (0..size).for_each(|at| matrix[at][at] = variances[at].recip());
    for Observation { traits, value, variance } in seen {
        for ((row, pull), one) in matrix.iter_mut().zip(&mut pulls).zip(traits) {
            let trusted = one / (variance + scatter);
            row.iter_mut().zip(traits).for_each(|(cell, other)| *cell += trusted * other);
            *pull += trusted * value;
        }
    }
    invert(&mut matrix);
    (matrix.iter().map(|row| dot(row, &pulls)).collect(), matrix)
}

/// Gauss–Jordan in place. The priors make the matrix positive definite, so it needs no pivoting.
fn invert(matrix: &mut [Vec<f64>]) {
    for at in 0..matrix.len() {
        let scale = std::mem::replace(&mut matrix[at][at], 1.0).recip();
        matrix[at].iter_mut().for_each(|cell| *cell *= scale);
        let pivot = matrix[at].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|(other, _)| *other != at) {
            let times = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= times * pivot);
        }
    }
}
