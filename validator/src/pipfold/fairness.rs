//! Chi-square tests of a calendar's dice.

use pipmill_rules::pipfold::Tray;

use crate::FalseClaim;

/// The statistics that fair dice exceed once in three million calendars, for 5, 975 and 35 degrees
/// of freedom. So one of the three tests cries wolf once in a million.
const LIMITS: [f64; 3] = [38.27, 1210.53, 93.33];

/// Counts of the faces on many trays.
#[derive(Clone, Debug)]
pub struct DiceTally {
    trays: u32,
    by_place: [[u32; 6]; 195],
    /// The first and second die, the third and fourth, and so on: pairs that do not overlap.
    pairs: [[u32; 6]; 6],
}

impl Default for DiceTally {
    fn default() -> Self {
        Self { trays: 0, by_place: [[0; 6]; 195], pairs: [[0; 6]; 6] }
    }
}

impl DiceTally {
    /// With fewer trays, a face is expected under five times in each place: too few to test.
    pub const ENOUGH: u32 = 30;

    /// Counts one more tray.
    pub fn add(&mut self, tray: &Tray) {
        self.trays += 1;
        for (counts, die) in self.by_place.iter_mut().zip(tray.dice()) {
            counts[die.index()] += 1;
        }
        for pair in tray.dice().chunks_exact(2) {
            self.pairs[pair[0].index()][pair[1].index()] += 1;
        }
    }

    /// The tests that the dice fail, or `None` if there are too few trays to tell.
    pub fn check(&self) -> Option<Vec<FalseClaim>> {
        let overall =
            [0, 1, 2, 3, 4, 5].map(|face| self.by_place.iter().map(|counts| counts[face]).sum());
        let tests = [
            ("overall", chi_square(&overall)),
            ("by position", chi_square(self.by_place.as_flattened())),
            ("in pairs", chi_square(self.pairs.as_flattened())),
        ];
        let failed =
            tests.into_iter().zip(LIMITS).filter(|&((_, statistic), limit)| statistic > limit);
        let faults = failed.map(|((test, statistic), limit)| FalseClaim::UnfairDice {
            test,
            statistic,
            limit,
        });
        (self.trays >= Self::ENOUGH).then(|| faults.collect())
    }
}

/// How far `counts` are from all being equal.
fn chi_square(counts: &[u32]) -> f64 {
    let expected = counts.iter().map(|&count| f64::from(count)).sum::<f64>() / counts.len() as f64;
    counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum()
}
