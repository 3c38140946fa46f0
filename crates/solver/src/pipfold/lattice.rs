//! One turn, solved on the lattice of the 462 ways to have up to five dice.
//!
//! Rolling goes up the lattice one die at a time, so a hold is worth the average of its six
//! children. Holding goes down it, so a hand is worth the best of what lies below. Only `+`, `*`
//! and `max` are used, in a fixed order, so the result is the same on every machine.

use std::ops::{Add, Mul};
use std::sync::LazyLock;

use fearless_simd::{f64x8, prelude::*};
use pipmill_rules::Face;
use pipmill_rules::pipfold::{Hand, Hold};

/// The holds of up to four dice come first in the lattice, and the hands after them.
pub(super) const HOLDS: usize = 210;
pub(super) const HANDS: usize = 252;

/// A value for each place in the lattice. The spare room lets a mask stand in for a bounds check.
pub(super) type Values<V> = [V; 512];

pub(super) static LATTICE: LazyLock<Lattice> = LazyLock::new(Lattice::new);

/// An expected score, or several side by side.
pub(super) trait Value: Copy + Add<Output = Self> + Mul<f64, Output = Self> {
    fn better(self, other: Self) -> Self;
}

impl Value for f64 {
    #[inline(always)]
    fn better(self, other: Self) -> Self {
        if self > other { self } else { other }
    }
}

impl<S: Simd> Value for f64x8<S> {
    #[inline(always)]
    fn better(self, other: Self) -> Self {
        self.max(other)
    }
}

pub(super) struct Lattice {
    /// Everything in the lattice, in the order of [`Hold`].
    dice: Vec<Hold>,
    pub(super) hands: Vec<Hand>,
    /// For each hold, the places of itself and one more die.
    children: Vec<[u16; 6]>,
    /// For each hand, the places of the holds that it allows, in tie order.
    holds: Vec<Vec<u16>>,
    /// For each number of dice from 1 to 5, the places with that many and their parents.
    levels: [Level; 5],
    /// The chance of each hand when all five dice are rolled.
    chances: Vec<f64>,
}

/// Places in the lattice, each with the places of itself less one die: one for each different
/// face. Sorting them by how many there are lets every loop have a fixed length.
#[derive(Default)]
struct Level {
    one: Vec<(u16, [u16; 1])>,
    two: Vec<(u16, [u16; 2])>,
    three: Vec<(u16, [u16; 3])>,
    four: Vec<(u16, [u16; 4])>,
    five: Vec<(u16, [u16; 5])>,
}

impl Level {
    fn add(&mut self, place: u16, parents: &[u16]) {
        self.one.extend(parents.try_into().map(|parents| (place, parents)));
        self.two.extend(parents.try_into().map(|parents| (place, parents)));
        self.three.extend(parents.try_into().map(|parents| (place, parents)));
        self.four.extend(parents.try_into().map(|parents| (place, parents)));
        self.five.extend(parents.try_into().map(|parents| (place, parents)));
    }
}

/// Raises each of `places` to the best of its parents.
#[inline(always)]
fn inherit<V: Value, const N: usize>(values: &mut Values<V>, places: &[(u16, [u16; N])]) {
    for &(place, parents) in places {
        let mut best = values[usize::from(place) % 512];
        for parent in parents {
            best = best.better(values[usize::from(parent) % 512]);
        }
        values[usize::from(place) % 512] = best;
    }
}

impl Lattice {
    fn new() -> Self {
        let with =
            |hold: Hold, face| Hold::try_from(hold.faces().chain([face]).collect::<Vec<_>>());
        let mut dice = vec![Hold::NONE];
        for _ in 0..5 {
            let grown = dice.iter().flat_map(|&hold| Face::ALL.map(|face| with(hold, face)));
            dice = grown.flatten().chain([Hold::NONE]).collect();
            dice.sort();
            dice.dedup();
        }
        let place = |hold| dice.partition_point(|&earlier| earlier < hold) as u16;
        let children: Vec<[u16; 6]> = dice[..HOLDS]
            .iter()
            .map(|&hold| Face::ALL.map(|face| with(hold, face).map_or(0, place)))
            .collect();

        let (mut parents, mut ways) = (vec![Vec::new(); dice.len()], vec![0; dice.len()]);
        ways[0] = 1;
        for (parent, children) in children.iter().enumerate() {
            for child in children.map(usize::from) {
                parents[child].push(parent as u16);
                ways[child] += ways[parent];
            }
        }
        let mut levels: [Level; 5] = Default::default();
        for place in 1..dice.len() {
            levels[dice[place].len() - 1].add(place as u16, &parents[place]);
        }
        let hands = Vec::from_iter(dice[HOLDS..].iter().map(|hand| hand.rerolled([Face::One; 5])));
        Self {
            holds: hands.iter().map(|hand| hand.holds().into_iter().map(place).collect()).collect(),
            hands,
            chances: ways[HOLDS..].iter().map(|&ways| f64::from(ways) / 7776.0).collect(),
            dice,
            children,
            levels,
        }
    }

    /// The place of `hand` among the hands.
    pub(super) fn number(&self, hand: Hand) -> usize {
        self.hands.partition_point(|&earlier| earlier < hand)
    }

    /// The holds that the hand with this number allows, in tie order, and their places.
    pub(super) fn holds(&self, hand: usize) -> impl Iterator<Item = (Hold, usize)> {
        self.holds[hand].iter().map(|&place| (self.dice[usize::from(place)], place.into()))
    }

    /// The number of the hand that the hold at `place` becomes with the first dice of `row`.
    pub(super) fn rerolled(&self, place: usize, row: [Face; 5]) -> usize {
        let add = |place: usize, face: Face| {
            self.children.get(place).map_or(place, |it| it[face.index()].into())
        };
        row.into_iter().fold(place, add) - HOLDS
    }

    /// Gives each hold the expected value of the hand that rolling the other dice makes.
    #[inline(always)]
    pub(super) fn roll<V: Value>(&self, values: &mut Values<V>) {
        for (hold, &[a, b, c, d, e, f]) in self.children[..HOLDS].iter().enumerate().rev() {
            let at = |place: u16| values[usize::from(place) % 512];
            values[hold] = ((at(a) + at(b)) + (at(c) + at(d)) + (at(e) + at(f))) * (1.0 / 6.0);
        }
    }

    /// Gives each hand the value of its best hold, if that beats keeping the hand.
    #[inline(always)]
    pub(super) fn hold<V: Value>(&self, values: &mut Values<V>) {
        for level in &self.levels {
            inherit(values, &level.one);
            inherit(values, &level.two);
            inherit(values, &level.three);
            inherit(values, &level.four);
            inherit(values, &level.five);
        }
    }

    /// The expected value of a whole turn, given what each hand is worth when it is scored.
    #[inline(always)]
    pub(super) fn turn<V: Value>(&self, values: &mut Values<V>) -> V {
        for _ in 0..2 {
            self.roll(values);
            self.hold(values);
        }
        // Four running sums, so that no addition waits for the one before.
        let mut sums = [values[0] * 0.0; 4];
        for (hands, chances) in values[HOLDS..].chunks_exact(4).zip(self.chances.chunks_exact(4)) {
            for at in 0..4 {
                sums[at] = sums[at] + hands[at] * chances[at];
            }
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }
}

/// The chance of five of a kind in one turn, for a player who wants nothing else.
pub fn pipfold_chance() -> f64 {
    let mut values = [0.0; 512];
    for (value, hand) in values[HOLDS..].iter_mut().zip(&LATTICE.hands) {
        *value = f64::from(hand.five_of_a_kind().is_some());
    }
    LATTICE.turn(&mut values)
}
