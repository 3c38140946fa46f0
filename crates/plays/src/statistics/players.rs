//! What each player's results say of their ability.
//!
//! An ability is never estimated as one number. It stays a weight for each point of a grid, so that a
//! player seen once counts for as little as they should.

use std::collections::HashMap;

use rayon::prelude::*;

use super::curves::{dot, logistic, normal_grid};

/// The work is cut into this many parts on any number of threads.
const PARTS: usize = 16;
/// Points whose log weight is this far below the highest are left out.
const NEGLIGIBLE: f64 = 25.0;

/// Who made par on which board.
pub(crate) struct Players {
    /// Each different list of results, and how many players have it. A result is twice the board's
    /// index, plus one if it made par.
    records: Vec<(Vec<u32>, f64)>,
    /// For each board, how many missed par and how many made it.
    pub(crate) tallies: Vec<[f64; 2]>,
    points: usize,
}

/// [`Players`], while they are being read.
#[derive(Default)]
pub(crate) struct Results(HashMap<i64, Vec<u32>>);

impl Results {
    pub(crate) fn add(&mut self, player: i64, board: usize, made_par: bool) {
        self.0.entry(player).or_default().push(2 * board as u32 + u32::from(made_par));
    }
}

/// A row of figures for each result, one for each point of the grid.
pub(crate) struct Table {
    points: usize,
    figures: Vec<f64>,
}

impl Table {
    pub(crate) fn row(&self, result: usize) -> &[f64] {
        &self.figures[result * self.points..][..self.points]
    }
}

/// What is believed of the players who have one list of results.
pub(crate) struct Belief<'a> {
    pub(crate) results: &'a [u32],
    pub(crate) players: f64,
    /// The weights add up to 1, and begin at this point of the grid.
    pub(crate) first: usize,
    pub(crate) weights: &'a [f64],
    pub(crate) mean: f64,
    pub(crate) variance: f64,
}

impl Belief<'_> {
    /// What a figure is expected to be, given its value at each point.
    pub(crate) fn expect(&self, figures: &[f64]) -> f64 {
        dot(self.weights, &figures[self.first..])
    }
}

impl Players {
    pub(crate) fn new(boards: usize, results: Results) -> Self {
        let mut lists = Vec::from_iter(results.0.into_values());
        lists.par_sort_unstable();
        let (mut records, mut tallies) = (Vec::<(Vec<u32>, f64)>::new(), vec![[0.0; 2]; boards]);
        for list in lists {
            list.iter()
                .for_each(|&result| tallies[result as usize / 2][result as usize % 2] += 1.0);
            match records.last_mut() {
                Some((last, players)) if *last == list => *players += 1.0,
                _ => records.push((list, 1.0)),
            }
        }
        // The more a player has played, the narrower their weights, and the finer the grid must be.
        let longest = records.iter().map(|(list, _)| list.len()).fold(0, usize::max);
        Self { records, tallies, points: (5 * longest.isqrt()).clamp(41, 201) }
    }

    pub(crate) fn count(&self) -> f64 {
        self.records.iter().map(|(_, players)| players).sum()
    }

    pub(crate) const fn points(&self) -> usize {
        self.points
    }

    /// A table of `figure(board, sign, ability)`, where the sign is 1 for making par and -1 for not.
    pub(crate) fn table(&self, spread: f64, figure: impl Fn(usize, f64, f64) -> f64) -> Table {
        let mut figures = Vec::with_capacity(2 * self.tallies.len() * self.points);
        for (board, sign) in (0..self.tallies.len()).flat_map(|board| [(board, -1.0), (board, 1.0)])
        {
            let grid = normal_grid(self.points);
            figures.extend(grid.map(|(point, _)| figure(board, sign, point * spread)));
        }
        Table { points: self.points, figures }
    }

    /// Adds up `length` sums over all players, as they seem under these ratings and this spread.
    pub(crate) fn sum(
        &self,
        ratings: &[f64],
        spread: f64,
        length: usize,
        add: impl Fn(&mut [f64], &Belief<'_>) + Sync,
    ) -> Vec<f64> {
        let logs = self
            .table(spread, |board, sign, ability| logistic(sign * (ability - ratings[board])).ln());
        let (abilities, prior): (Vec<f64>, Vec<f64>) =
            normal_grid(self.points).map(|(point, height)| (point * spread, height)).unzip();
        let part = |records: &[(Vec<u32>, f64)]| {
            let (mut sums, mut weights) = (vec![0.0; length], prior.clone());
            for (results, players) in records {
                weights.copy_from_slice(&prior);
                for &result in results {
                    add_to(&mut weights, logs.row(result as usize), 1.0);
                }
                let (first, weights) = normalise(&mut weights);
                let moment = |power| -> f64 {
                    weights.iter().zip(&abilities[first..]).map(|(w, at)| w * at.powi(power)).sum()
                };
                let (mean, players) = (moment(1), *players);
                let variance = moment(2) - mean * mean;
                add(&mut sums, &Belief { results, players, first, weights, mean, variance });
            }
            sums
        };
        let size = self.records.len().div_ceil(PARTS).max(1);
        let parts: Vec<Vec<f64>> =
            self.records.par_chunks(size).with_max_len(1).map(part).collect();
        let mut sums = vec![0.0; length];
        parts.iter().for_each(|part| add_to(&mut sums, part, 1.0));
        sums
    }
}

pub(crate) fn add_to(sums: &mut [f64], figures: &[f64], times: f64) {
    sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += times * figure);
}

/// Turns log weights into weights that add up to 1. Gives those that matter, and where they begin.
fn normalise(logs: &mut [f64]) -> (usize, &[f64]) {
    let highest = logs.iter().copied().fold(f64::MIN, f64::max);
    let matters = |log: &f64| *log > highest - NEGLIGIBLE;
    let first = logs.iter().position(matters).unwrap_or(0);
    let last = logs.iter().rposition(matters).unwrap_or(0);
    let weights = &mut logs[first..=last];
    weights.iter_mut().for_each(|weight| *weight = (*weight - highest).exp());
    let share = weights.iter().sum::<f64>().recip();
    weights.iter_mut().for_each(|weight| *weight *= share);
    (first, weights)
}
