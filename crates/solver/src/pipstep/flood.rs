//! The distances between a board's landmarks, from one flood of bitboards.
//!
//! A die sets out from each of the eight landmarks, in a lane of its own. There is one vector for
//! each place of the die's edge, and each lane of it holds the squares on which that die can now be
//! with its edge there. A roll can be taken back, so whatever is in reach stays so two rolls later.
//! A distance is therefore known from how many times the flood looked for a landmark and missed it.
//!
//! A way is also as long in one direction as in the other. So each die looks only for the next four
//! landmarks, round the ring of eight, and that covers every pair: the die from 6 looks for 7, 0, 1
//! and 2, and those from 2 to 5 look for 6. Eight dice and four landmarks make one byte of a vector
//! for each pair.

use fearless_simd::{prelude::*, u8x32, u16x16, u32x8, u64x4};
use pipmill_rules::pipstep::{Board, Square};

use super::halves::{self, number};
use super::orientation::{EDGE_BEFORE, EDGES};

/// The squares that matter: up to six chips, then the flag, then the start.
pub(super) type Landmarks = [Square; 8];
pub(super) const FLAG: usize = 6;
pub(super) const START: usize = 7;

/// The distance to what cannot be reached.
pub(super) const NEVER: u16 = u16::MAX;

/// By edge and landmark, the squares in reach after some number of rolls.
pub(super) type Wave = [[u32; 8]; EDGES];

type Reach<S> = [u32x8<S>; EDGES];

/// The landmark that each pair's die sets out from, and the one that it looks for.
const fn ends(pair: usize) -> (usize, usize) {
    (pair / 4, (pair / 4 + 1 + pair % 4) % 8)
}

/// For each number of chips, the pairs that must be found with the edge in every place, and those
/// with the flag, for which one place is enough.
const WANTED: [[[u8; 32]; 2]; 7] = {
    let (mut wanted, mut at) = ([[[0; 32]; 2]; 7], 0);
    while at < 7 * 32 {
        let (chips, (from, to)) = (at / 32, ends(at % 32));
        if (from < chips || from >= FLAG) && (to < chips || to >= FLAG) {
            wanted[chips][(from == FLAG || to == FLAG) as usize][at % 32] = u8::MAX;
        }
        at += 1;
    }
    wanted
};

pub(super) struct Flood {
    pub(super) landmarks: Landmarks,
    /// By edge and pair, the fewest rolls; and then the fewest with any edge. The spare rows let a
    /// mask stand in for a bounds check.
    rolls: [[u16; 32]; 16],
}

impl Flood {
    pub(super) const BLANK: Self = Self {
        landmarks: [Square::new(0, 0).expect("every board has it"); 8],
        rolls: [[0; 32]; 16],
    };

    /// Floods until every distance between the first `chips` landmarks, the flag and the start is
    /// known. If its waves are to be `kept`, one for each roll, it goes on until it spreads no more.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        chips: usize,
        mut kept: Option<&mut Vec<Wave>>,
    ) {
        let lookout = Lookout::new(simd, self.landmarks);
        let zero = u8x32::splat(simd, 0);
        let [every_edge, any_edge] = WANTED[chips]
            .map(|pairs| u8x32::load_array(simd, pairs) & (lookout.odd_bit | lookout.even_bit));

        // Adding 1 turns the odd square 2n + 1 into the even square 2n + 2, and 2n into 2n + 1.
        let ([evens, odds], is_moved) = (halves::floor(board), (lookout.source & 1).simd_eq(1));
        let [evens, odds] = [(odds << 1, evens), (evens, odds)].map(|(moved, unmoved)| {
            is_moved.select(u32x8::splat(simd, moved), u32x8::splat(simd, unmoved))
        });
        let mut even: Reach<S> = [u32x8::splat(simd, 0); EDGES];
        even[0] = u32x8::splat(simd, 1) << ((lookout.source + 1) >> 1);

        // Colour already tells odd distances from even ones, so we look only every second roll.
        let (mut missed, mut looks) = ([zero; EDGES], 0);
        loop {
            let odd = roll_every_way::<S, 0>(&even, odds);
            let next = roll_every_way::<S, 1>(&odd, evens);
            let (mut always, mut ever) = (every_edge, zero);
            for edge in 0..EDGES {
                let there = lookout.look(odd[edge], next[edge]);
                missed[edge] = there.simd_eq(zero).select(missed[edge] + 1, missed[edge]);
                (always, ever) = (always & there, ever | there);
            }
            looks += 1;
            if let Some(kept) = &mut kept {
                kept.extend([odd, next].map(|wave| wave.map(|lanes| lanes.to_array())));
            } else if (always | (ever & any_edge)).simd_eq(every_edge | any_edge).all_true() {
                break;
            }
            let mut grown = next[0] ^ even[0];
            for edge in 1..EDGES {
                grown |= next[edge] ^ even[edge];
            }
            if grown.simd_eq(0).all_true() {
                break;
            }
            even = next;
        }
        self.note(simd, missed, looks, lookout.odd_bit.simd_eq(zero).select(zero + 2, zero + 1));
    }

    /// Turns misses into rolls. A landmark of the other colour, which could be as `near` as 1, was
    /// not there after 1, 3 or 5 rolls if three looks missed it, and so is 7 away. One of the same
    /// colour could be as near as 2, and would be 8 away.
    #[inline(always)]
    fn note<S: Simd>(&mut self, simd: S, missed: [u8x32<S>; EDGES], looks: u16, near: u8x32<S>) {
        let mut fewest = missed[0];
        missed.iter().for_each(|&missed| fewest = fewest.min(missed));
        let nearest = near.widen();
        for (rolls, missed) in self.rolls.iter_mut().zip(missed.into_iter().chain([fewest])) {
            let halves = [(missed.widen().0, nearest.0), (missed.widen().1, nearest.1)];
            for (rolls, (missed, nearest)) in rolls.chunks_exact_mut(16).zip(halves) {
                let never = u16x16::splat(simd, NEVER);
                missed.simd_eq(looks).select(never, missed + missed + nearest).store_slice(rolls);
            }
        }
    }

    /// The fewest rolls from a landmark to one that it looks for, which leave a standard die's edge
    /// at `edge`.
    #[inline(always)]
    pub(super) fn rolls(&self, from: usize, to: usize, edge: u8) -> u16 {
        self.rolls[usize::from(edge) % 16][(4 * from + (to + 7 - from) % 8) % 32]
    }

    /// The fewest steps between two landmarks.
    #[inline(always)]
    pub(super) fn steps(&self, one: usize, other: usize) -> u16 {
        let (from, to) = in_order(one, other);
        self.rolls(from, to, EDGES as u8)
    }

    /// Whether the die from `landmark` could be on `square` with its edge at `edge`, in this wave.
    #[inline(always)]
    pub(super) fn holds(&self, wave: &Wave, landmark: usize, square: Square, edge: u8) -> bool {
        let moved = number(square) + number(self.landmarks[landmark]) % 2;
        wave[usize::from(edge)][landmark] >> (moved / 2) & 1 == 1
    }
}

/// Where in a wave each pair's landmark shows. A die that starts on an odd square adds 1 to the
/// number of every square, so that all start on even ones and can roll in step.
struct Lookout<S: Simd> {
    /// The number of each die's own square, with nothing added.
    source: u32x8<S>,
    /// The byte in which the landmark lies.
    byte: u8x32<S>,
    /// Its bit in that byte if it is on an odd square, and otherwise 0.
    odd_bit: u8x32<S>,
    even_bit: u8x32<S>,
}

impl<S: Simd> Lookout<S> {
    #[inline(always)]
    fn new(simd: S, landmarks: Landmarks) -> Self {
        let bytes = |of: fn(usize) -> usize| u8x32::from_fn(simd, |pair| of(pair) as u8);
        let numbers = u64x4::splat(simd, u64::from_le_bytes(landmarks.map(number))).to_bytes();
        let from = numbers.swizzle_dyn_within_blocks(bytes(|pair| ends(pair).0));
        let to = numbers.swizzle_dyn_within_blocks(bytes(|pair| ends(pair).1)) + (from & 1);

        // Half of a number is its bit in a lane of four bytes. A shuffle sees four lanes at a time.
        let byte = (to >> 4) + bytes(|pair| pair % 16 / 4 * 4);
        let bit = bytes(|at| 1 << (at % 8)).swizzle_dyn_within_blocks((to >> 1) & 7);
        let odd_bit = (to & 1).simd_eq(1).select(bit, u8x32::splat(simd, 0));
        Self { source: u32x8::from_bytes(from) & 0xff, byte, odd_bit, even_bit: bit ^ odd_bit }
    }

    /// For each pair, its bit if the landmark is in one of these two waves, and otherwise 0.
    #[inline(always)]
    fn look(&self, odd: u32x8<S>, even: u32x8<S>) -> u8x32<S> {
        (odd.to_bytes().swizzle_dyn_within_blocks(self.byte) & self.odd_bit)
            | (even.to_bytes().swizzle_dyn_within_blocks(self.byte) & self.even_bit)
    }
}

/// Two landmarks, with the one that looks for the other first.
#[inline(always)]
pub(super) const fn in_order(one: usize, other: usize) -> (usize, usize) {
    if (other + 7 - one) % 8 < 4 { (one, other) } else { (other, one) }
}

/// One roll in every direction, from even squares if `ODD` is 0 and from odd ones if it is 1. The
/// edge can be in a place only if one of the four rolls brought it there, each from its own.
#[inline(always)]
fn roll_every_way<S: Simd, const ODD: u32>(reach: &Reach<S>, floor: u32x8<S>) -> Reach<S> {
    // Spelled out edge by edge, so that every index is a constant and `reach` stays in registers.
    macro_rules! arrivals {
        ($($edge:literal)*) => {[$({
            let [up, down, left, right] = EDGE_BEFORE[$edge];
            let by_row = (reach[up] >> (5 - ODD)) | (reach[down] << (4 + ODD));
            (by_row | (reach[left] >> (1 - ODD)) | (reach[right] << ODD)) & floor
        }),*]};
    }
    arrivals!(0 1 2 3 4 5 6 7 8 9 10 11)
}
