//! The expected score still to come from every card, solved backwards from the full one.
//!
//! Cards with the same boxes filled differ only in their top points and their Pipfold box, so
//! they are solved together, eight to a vector.

use std::cmp::Reverse;

use fearless_simd::{dispatch, f64x8, prelude::*};
use pipmill_rules::pipfold::{BoxSet, Card, JokerRule, ScoreBox, TOP_TARGET};
use rayon::prelude::*;

use super::lattice::{HOLDS, LATTICE, Value, Values};
use super::standing::Standing;
use crate::Cpu;

/// The future of one set of filled boxes: 64 top totals without a 50, then 64 with one.
const ROW: usize = 128;

/// The best way to play Pipfold under one joker rule.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(super) cpu: Cpu,
    pub(super) rule: JokerRule,
    /// Which row belongs to each set of filled boxes. Fuller cards come first.
    rows: Vec<u16>,
    futures: Vec<f64>,
}

/// The rows solved so far.
#[derive(Clone, Copy)]
struct Solved<'a> {
    rows: &'a [u16],
    futures: &'a [f64],
}

impl Solved<'_> {
    #[inline(always)]
    fn future(self, standing: Standing) -> f64 {
        self.futures[usize::from(self.rows[standing.filled.index()]) * ROW + column(standing)]
    }
}

#[inline(always)]
fn column(standing: Standing) -> usize {
    usize::from(standing.fifty) * 64 + usize::from(standing.top)
}

impl Strategy {
    /// Solves the whole game, on the current rayon pool.
    pub fn new(cpu: Cpu, rule: JokerRule) -> Self {
        let mut sets: Vec<BoxSet> = BoxSet::every().collect();
        sets.sort_by_key(|filled| Reverse(filled.len()));
        let mut rows = vec![0; sets.len()];
        for (row, filled) in (0..).zip(&sets) {
            rows[filled.index()] = row;
        }

        let (entries, mut futures) = (Entries::new(), vec![0.0; sets.len() * ROW]);
        let mut done = ROW;
        for turn in sets[1..].chunk_by(|one, other| one.len() == other.len()) {
            let (later, unsolved) = futures.split_at_mut(done);
            let later = Solved { rows: &rows, futures: later };
            unsolved.par_chunks_mut(ROW).zip(turn).with_max_len(8).for_each(|(row, &filled)| {
                dispatch!(cpu.0, simd => solve_row(simd, rule, filled, &entries, later, row));
            });
            done += turn.len() * ROW;
        }
        Self { cpu, rule, rows, futures }
    }

    /// The expected final score of `card` before a turn's first roll.
    pub fn expected(&self, card: &Card) -> f64 {
        f64::from(card.total()) + self.future(Standing::of(card))
    }

    /// How many standings a card can have, the full card's included.
    pub fn states() -> usize {
        let states = |filled| top_totals(filled).count() * Standing::fifties(filled).len();
        BoxSet::every().map(states).sum()
    }

    /// The points still to come, with the top bonus if it is not yet earned.
    pub(super) fn future(&self, standing: Standing) -> f64 {
        Solved { rows: &self.rows, futures: &self.futures }.future(standing)
    }
}

/// The top totals, up to 63, that the `filled` boxes can have.
fn top_totals(filled: BoxSet) -> impl Iterator<Item = u8> {
    let mut totals = 1_u128;
    for face in filled.iter().filter_map(ScoreBox::face) {
        totals = (0..=5).fold(0, |more, dice| more | totals << (dice * face.pips()));
    }
    (0..=TOP_TARGET).filter(move |&top| match top {
        TOP_TARGET => totals >> top != 0,
        _ => totals >> top & 1 != 0,
    })
}

/// Every box and points that a hand other than a joker can write on the card.
struct Entries {
    all: Vec<(ScoreBox, u8)>,
    /// For each box, the entry that each hand makes.
    by_box: [Vec<u8>; 13],
}

impl Entries {
    fn new() -> Self {
        let made = |score_box: ScoreBox| {
            LATTICE.hands.iter().map(move |&hand| (score_box, score_box.points(hand)))
        };
        let mut all: Vec<_> = ScoreBox::ALL.into_iter().flat_map(made).collect();
        all.sort();
        all.dedup();
        let number = |entry| all.partition_point(|&earlier| earlier < entry) as u8;
        Self { by_box: ScoreBox::ALL.map(|score_box| made(score_box).map(number).collect()), all }
    }
}

#[inline(always)]
fn solve_row<S: Simd>(
    simd: S,
    rule: JokerRule,
    filled: BoxSet,
    entries: &Entries,
    later: Solved<'_>,
    row: &mut [f64],
) {
    let open = BoxSet::ALL.except(filled);
    // A card that cannot reach 63 has no bonus to come, exactly like one that has reached it.
    let room: u8 = open.iter().filter_map(ScoreBox::face).map(|face| 5 * face.pips()).sum();
    let undecided = |&top: &u8| top < TOP_TARGET && top + room >= TOP_TARGET;
    let tops: Vec<u8> = top_totals(filled).filter(undecided).chain([TOP_TARGET]).collect();
    let standings: Vec<Standing> = Standing::fifties(filled)
        .iter()
        .flat_map(|&fifty| tops.iter().map(move |&top| Standing { filled, top, fifty }))
        .collect();
    let pipfolds: Vec<(usize, Vec<(ScoreBox, u8)>)> = (HOLDS..)
        .zip(&LATTICE.hands)
        .filter(|(_, hand)| hand.five_of_a_kind().is_some())
        .map(|(place, &hand)| (place, rule.boxes(filled, hand).collect()))
        .collect();

    let zero = f64x8::splat(simd, 0.0);
    let (mut values, mut worths): (Values<f64x8<S>>, _) = ([zero; 512], [zero; 256]);
    for group in standings.chunks(8) {
        let lanes: [Standing; 8] = std::array::from_fn(|lane| group[lane % group.len()]);
        let mut futures = [zero; 13];
        for score_box in open.except(BoxSet::TOP).iter() {
            futures[score_box.index()] = worth(simd, &lanes, later, score_box, 0);
        }
        for (slot, &(score_box, points)) in worths.iter_mut().zip(&entries.all) {
            if !open.contains(score_box) {
                continue;
            }
            // In most bottom boxes the points do not change what the card has ahead of it.
            *slot = if BoxSet::TOP.with(ScoreBox::Pipfold).contains(score_box) {
                worth(simd, &lanes, later, score_box, points)
            } else {
                futures[score_box.index()] + f64::from(points)
            };
        }

        values[HOLDS..].fill(zero);
        for score_box in open.iter() {
            for (value, &entry) in
                values[HOLDS..].iter_mut().zip(&entries.by_box[score_box.index()])
            {
                *value = value.better(worths[usize::from(entry)]);
            }
        }
        let bonus = f64x8::load_array(simd, lanes.map(|lane| f64::from(lane.pipfold_bonus())));
        for (place, boxes) in &pipfolds {
            let mut best = zero;
            for entry in boxes {
                let number = entries.all.partition_point(|earlier| earlier < entry);
                best = best.better(worths[number]);
            }
            values[*place] = best + bonus;
        }

        for (&standing, future) in group.iter().zip(LATTICE.turn(&mut values).to_array()) {
            row[column(standing)] = future;
        }
    }

    for half in row.chunks_mut(64).take(Standing::fifties(filled).len()) {
        let decided = half[usize::from(TOP_TARGET)];
        half[..usize::from(TOP_TARGET.saturating_sub(room))].fill(decided);
    }
}

/// What writing `points` in `score_box` is worth to each lane, with all that follows.
#[inline(always)]
fn worth<S: Simd>(
    simd: S,
    lanes: &[Standing; 8],
    later: Solved<'_>,
    score_box: ScoreBox,
    points: u8,
) -> f64x8<S> {
    let mut worths = [0.0; 8];
    for (worth, lane) in worths.iter_mut().zip(lanes) {
        let (next, bonus) = lane.after(score_box, points);
        *worth = later.future(next) + f64::from(u32::from(points) + bonus);
    }
    f64x8::load_array(simd, worths)
}
