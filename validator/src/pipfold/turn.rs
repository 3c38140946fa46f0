//! One turn by the book: for each hold, a list of what the other dice can bring, and for each hand,
//! a list of what can be done with it.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_rules::Face;

use super::scorer::{Dice, Held, NOTHING, all_alike, entry, holds, roll};

/// What something is worth on each of `N` sheets. They never mix: several go through the lists
/// together only because that is quicker.
pub(super) type Worth<const N: usize> = [f64; N];

/// A box, the points written in it, and whether five of a kind wrote them.
pub(super) type Entry = (usize, u32, bool);

/// Every hand, hold and entry, each in order. Below, they are known by their places in these lists.
pub(super) struct Turn {
    pub(super) hands: Vec<Dice>,
    pub(super) holds: Vec<Held>,
    pub(super) entries: Vec<Entry>,
    /// For each hold, every hand that it can become and the chance of that.
    outcomes: Vec<Vec<(usize, f64)>>,
    /// For each hand, the holds that it allows.
    pub(super) holds_of: Vec<Vec<usize>>,
    /// For each hand, its entries on an empty sheet.
    first_entries_of: Vec<Vec<usize>>,
}

impl Turn {
    pub(super) fn new() -> Self {
        // The first 6 rows differ in their first die, the first 36 in their first two, and so on.
        let rows = |count: usize| {
            (0..count).map(|row| [1, 6, 36, 216, 1296].map(|unit| Face::ALL[row / unit % 6]))
        };
        let hands = sorted(rows(7776).map(|row| roll(NOTHING, &row)));
        let all_holds = sorted(hands.iter().flat_map(|&dice| holds(dice)));
        // A joker scores as it does on a sheet where only its box is open.
        let sheets = || (0..13).map(|open| (1 << 13) - 1 - (1 << open)).chain([0]);
        let entries = sorted(
            hands.iter().flat_map(|&dice| sheets().flat_map(move |filled| entries(filled, dice))),
        );

        let outcomes_of = |&held: &Held| {
            let rolled = held.iter().filter(|&&die| die == 0).count();
            let (count, mut times) = (6_usize.pow(rolled as u32), BTreeMap::new());
            for row in rows(count) {
                *times.entry(place(&hands, &roll(held, &row))).or_insert(0.0) += 1.0;
            }
            times.into_iter().map(|(hand, times)| (hand, times / count as f64)).collect()
        };
        Self {
            outcomes: all_holds.iter().map(outcomes_of).collect(),
            holds_of: hands.iter().map(|&dice| places(&all_holds, sorted(holds(dice)))).collect(),
            first_entries_of: (hands.iter())
                .map(|&dice| places(&entries, self::entries(0, dice)))
                .collect(),
            holds: all_holds,
            hands,
            entries,
        }
    }

    /// What each hand is worth in its best entry beside the `filled` boxes, given what each entry is.
    pub(super) fn scored<const N: usize>(
        &self,
        filled: usize,
        entries: &[Worth<N>],
    ) -> Vec<Worth<N>> {
        let open = Vec::from_iter((0..13).filter(|number| filled >> number & 1 == 0));
        let worth = |(&dice, first): (&Dice, &Vec<usize>)| match all_alike(dice) {
            true => best([0.0; N], entries, self.entries_of(dice, filled)),
            // Any other hand scores the same whatever is filled.
            false => best([0.0; N], entries, open.iter().map(|&number| first[number])),
        };
        self.hands.iter().zip(&self.first_entries_of).map(worth).collect()
    }

    /// The entries that `dice` may make beside the `filled` boxes, in card order.
    pub(super) fn entries_of(&self, dice: Dice, filled: usize) -> Vec<usize> {
        places(&self.entries, entries(filled, dice))
    }

    /// What each hand is worth with `rolls_left`, given what it is worth when it is `scored`.
    pub(super) fn hands_worth<const N: usize>(
        &self,
        scored: &[Worth<N>],
        rolls_left: usize,
    ) -> Vec<Worth<N>> {
        let mut hands = scored.to_vec();
        for _ in 0..rolls_left {
            let holds =
                Vec::from_iter((0..self.holds.len()).map(|hold| self.hold_worth(hold, &hands)));
            for (hand, worth) in hands.iter_mut().enumerate() {
                *worth = best(scored[hand], &holds, self.holds_of[hand].iter().copied());
            }
        }
        hands
    }

    /// What a hold is worth, given what each hand is.
    pub(super) fn hold_worth<const N: usize>(&self, hold: usize, hands: &[Worth<N>]) -> Worth<N> {
        let mut sum = [0.0; N];
        for &(hand, chance) in &self.outcomes[hold] {
            for (sum, worth) in sum.iter_mut().zip(&hands[hand]) {
                *sum += chance * worth;
            }
        }
        sum
    }
}

/// On each sheet, the greatest of `most` and the `worths` at the places `among`.
fn best<const N: usize>(
    mut most: Worth<N>,
    worths: &[Worth<N>],
    among: impl IntoIterator<Item = usize>,
) -> Worth<N> {
    for place in among {
        for (most, &worth) in most.iter_mut().zip(&worths[place]) {
            // Much quicker than `f64::max`, which must allow for NaN.
            *most = if *most > worth { *most } else { worth };
        }
    }
    most
}

fn entries(filled: usize, dice: Dice) -> impl Iterator<Item = Entry> {
    (0..13).filter_map(move |number| Some((number, entry(filled, dice, number)?, all_alike(dice))))
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    BTreeSet::from_iter(items).into_iter().collect()
}

pub(super) fn place<T: Ord>(sorted: &[T], item: &T) -> usize {
    sorted.binary_search(item).expect("every hand, hold and entry is listed")
}

fn places<T: Ord>(sorted: &[T], items: impl IntoIterator<Item = T>) -> Vec<usize> {
    items.into_iter().map(|item| place(sorted, &item)).collect()
}
