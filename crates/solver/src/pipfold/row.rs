//! Solving the cards that have the same boxes filled. They differ only in their top points and
//! their Pipfold box, so they are solved together, eight to a vector.
//!
//! A card's future is the worth of one turn, which ends with an entry in a box. An entry is worth its
//! points, any bonus, and the future of the card that it makes, which has one more box filled and so
//! is solved already. A hand is worth its best entry, and [`Lattice::turn`](super::lattice::Lattice)
//! works the rolls back from there. The open boxes decide which entries each hand has, so every card
//! of a row takes the same steps, each with its own figures.

use fearless_simd::{f64x8, prelude::*};
use pipmill_rules::pipfold::{BoxSet, JokerRule, ScoreBox, TOP_TARGET};

use super::card_state::{CardState, top_totals};
use super::entries::ENTRIES;
use super::lattice::{LATTICE, Value, Values};

/// The future of one set of filled boxes: 64 top totals without a 50, then 64 with one.
pub(super) const ROW: usize = 128;

/// The rows solved so far.
#[derive(Clone, Copy)]
pub(super) struct Solved<'a> {
    /// Which row belongs to each set of filled boxes.
    pub(super) rows: &'a [u16],
    pub(super) futures: &'a [f64],
}

impl<'a> Solved<'a> {
    #[inline(always)]
    fn row(self, filled: BoxSet) -> &'a [f64] {
        &self.futures[usize::from(self.rows[filled.index()]) * ROW..][..ROW]
    }

    pub(super) fn future(self, state: CardState) -> f64 {
        self.row(state.filled)[column(state)]
    }
}

#[inline(always)]
fn column(state: CardState) -> usize {
    (usize::from(state.fifty) * 64 + usize::from(state.top)) % ROW
}

#[inline(always)]
pub(super) fn solve_row<S: Simd>(
    simd: S,
    rule: JokerRule,
    filled: BoxSet,
    later: Solved<'_>,
    row: &mut [f64],
) {
    let (entries, lattice, open) = (&*ENTRIES, &*LATTICE, BoxSet::ALL.except(filled));
    // Top points matter to the future only through the bonus. A card that cannot reach 63 has none
    // to come, exactly like one that has reached it: with only Ones open, 0 to 57 are all as 63.
    let room: u8 = open.iter().filter_map(ScoreBox::face).map(|face| 5 * face.pips()).sum();
    let undecided = |&top: &u8| top < TOP_TARGET && top + room >= TOP_TARGET;
    let tops: Vec<u8> = top_totals(filled).filter(undecided).chain([TOP_TARGET]).collect();
    let states: Vec<CardState> = CardState::fifties(filled)
        .iter()
        .flat_map(|&fifty| tops.iter().map(move |&top| CardState { filled, top, fifty }))
        .collect();

    // Points change the next card only through its top total and its 50. In any other box, the
    // future is looked up once for all of its entries.
    let steering = BoxSet::TOP.with(ScoreBox::Pipfold);
    let (steered, flat): (Vec<_>, Vec<_>) =
        entries.within(open).partition(|&(_, open, _)| steering.contains(open));
    let numbers = |hand| rule.boxes(filled, hand).map(|entry| entries.number(entry)).collect();
    let pipfolds: Vec<(usize, Vec<usize>)> =
        entries.pipfolds.iter().map(|&(place, hand)| (place, numbers(hand))).collect();

    let zero = f64x8::splat(simd, 0.0);
    let (mut values, mut worths): (Values<f64x8<S>>, _) = ([zero; 512], [zero; 256]);
    let mut ahead = [zero; 13];
    for group in states.chunks(8) {
        let lanes: [CardState; 8] =
            std::array::from_fn(|lane| *group.get(lane).unwrap_or(&group[0]));
        for &(number, score_box, points) in &steered {
            worths[number] = worth(simd, &lanes, later, score_box, points);
        }
        for score_box in open.except(steering).iter() {
            ahead[score_box.index()] = worth(simd, &lanes, later, score_box, 0);
        }
        for &(number, score_box, points) in &flat {
            worths[number] = ahead[score_box.index()] + f64::from(points);
        }

        entries.best_for_each_hand(open, &worths, &mut values);
        // Five of a kind may be a joker, with other entries, and earns the same bonus in any of them.
        let bonus = f64x8::load_array(simd, lanes.map(|lane| f64::from(lane.pipfold_bonus())));
        for (place, numbers) in &pipfolds {
            let mut best = zero;
            for &number in numbers {
                best = best.better(worths[number]);
            }
            values[*place] = best + bonus;
        }

        for (&state, future) in group.iter().zip(lattice.turn(&mut values).to_array()) {
            row[column(state)] = future;
        }
    }

    // The totals that were left out above.
    for half in row.chunks_mut(64).take(CardState::fifties(filled).len()) {
        let decided = half[usize::from(TOP_TARGET)];
        half[..usize::from(TOP_TARGET.saturating_sub(room))].fill(decided);
    }
}

/// What writing `points` in `score_box` is worth to each lane, with all that follows.
#[inline(always)]
fn worth<S: Simd>(
    simd: S,
    lanes: &[CardState; 8],
    later: Solved<'_>,
    score_box: ScoreBox,
    points: u8,
) -> f64x8<S> {
    let (futures, mut worths) = (later.row(lanes[0].filled.with(score_box)), [0.0; 8]);
    for (worth, lane) in worths.iter_mut().zip(lanes) {
        let (next, bonus) = lane.after(score_box, points);
        *worth = futures[column(next)] + f64::from(u32::from(points) + bonus);
    }
    f64x8::load_array(simd, worths)
}
