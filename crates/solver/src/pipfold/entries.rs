//! The hundred or so entries that can be written on a card. Many hands make the same one, so each
//! is valued once, and the hands look theirs up.

use std::sync::LazyLock;

use pipmill_rules::pipfold::{BoxSet, Hand, ScoreBox};

use super::lattice::{HANDS, HOLDS, LATTICE, Value, Values};

pub(super) static ENTRIES: LazyLock<Entries> = LazyLock::new(Entries::new);

pub(super) struct Entries {
    /// A box and its points. A joker makes no entry that another hand cannot.
    all: Vec<(ScoreBox, u8)>,
    /// For each hand, the number of the entry that it makes in each box when it is no joker.
    by_hand: Vec<[u8; 16]>,
    /// The six hands that can be jokers, and their places in the lattice.
    pub(super) pipfolds: Vec<(usize, Hand)>,
}

impl Entries {
    fn new() -> Self {
        let made =
            |&hand: &Hand| ScoreBox::ALL.map(|score_box| (score_box, score_box.points(hand)));
        let mut all: Vec<_> = LATTICE.hands.iter().flat_map(made).collect();
        all.sort();
        all.dedup();
        let pipfolds = (HOLDS..)
            .zip(LATTICE.hands.clone())
            .filter(|(_, hand)| hand.five_of_a_kind().is_some());
        let mut entries = Self { all, by_hand: Vec::new(), pipfolds: pipfolds.collect() };
        for hand in &LATTICE.hands {
            let mut numbers = [0; 16];
            numbers[..13].copy_from_slice(&made(hand).map(|entry| entries.number(entry) as u8));
            entries.by_hand.push(numbers);
        }
        entries
    }

    pub(super) fn number(&self, entry: (ScoreBox, u8)) -> usize {
        self.all.partition_point(|&earlier| earlier < entry)
    }

    /// The entries in the `open` boxes, with their numbers.
    pub(super) fn within(&self, open: BoxSet) -> impl Iterator<Item = (usize, ScoreBox, u8)> {
        let numbered = self
            .all
            .iter()
            .enumerate()
            .map(|(number, &(score_box, points))| (number, score_box, points));
        numbered.filter(move |&(_, score_box, _)| open.contains(score_box))
    }

    /// Gives each hand the worth of its best entry in an `open` box, leaving jokers aside.
    #[inline(always)]
    pub(super) fn best_for_each_hand<V: Value>(
        &self,
        open: BoxSet,
        worths: &[V; 256],
        values: &mut Values<V>,
    ) {
        let Some(first) = open.iter().next() else { return };
        // Several hands at a time, so that no comparison waits for the one before.
        for (values, hands) in
            values[HOLDS..][..HANDS].chunks_exact_mut(6).zip(self.by_hand.chunks_exact(6))
        {
            let worth = |hand: usize, score_box: ScoreBox| {
                worths[usize::from(hands[hand][score_box.index()])]
            };
            let mut best = [
                worth(0, first),
                worth(1, first),
                worth(2, first),
                worth(3, first),
                worth(4, first),
                worth(5, first),
            ];
            for score_box in open.iter().skip(1) {
                for (hand, best) in best.iter_mut().enumerate() {
                    *best = best.better(worth(hand, score_box));
                }
            }
            values.copy_from_slice(&best);
        }
    }
}
