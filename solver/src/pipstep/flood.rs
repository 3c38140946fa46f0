//! The distances between a board's landmarks, from one flood of bitboards.
//!
//! There is one vector for each place of the die's edge. It holds one bitboard for each landmark:
//! the squares on which a die that set out from there can now be.

use fearless_simd::{prelude::*, u8x64, u64x8};
use pipmill_rules::pipstep::{Square, SquareSet};

use super::orientation::{EDGE_BEFORE, EDGES, odd_apart};

/// The squares that matter: up to six chips, then the flag, then the start.
pub(super) type Landmarks = [Square; 8];
pub(super) const FLAG: usize = 6;
pub(super) const START: usize = 7;

/// The distance to what cannot be reached.
pub(super) const NEVER: u16 = u16::MAX;

/// By edge and landmark, the squares in reach. The flood's n-th ring is 2n rolls wide.
pub(super) type Ring = [[u64; 8]; EDGES];

type Reach<S> = [u64x8<S>; EDGES];

pub(super) struct Flood {
    landmarks: Landmarks,
    /// By edge, source and target: how many rings went by without reaching the target.
    missed: [[u8; 64]; EDGES],
    rings: u8,
}

impl Flood {
    /// Floods `floor` from the first `chips` landmarks and from the flag.
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        simd: S,
        floor: SquareSet,
        landmarks: Landmarks,
        chips: usize,
        mut kept: Option<&mut Vec<Ring>>,
    ) -> Self {
        let floor = u64x8::splat(simd, floor.bits());
        let none = u8x64::splat(simd, 0);

        // The flag takes the die any way up, so its flood sets out with every edge.
        let mut sources = [0; 8];
        sources[FLAG] = 1 << landmarks[FLAG].index();
        let mut even: Reach<S> = [u64x8::load_array(simd, sources); EDGES];
        for chip in 0..chips {
            sources[chip] = 1 << landmarks[chip].index();
        }
        even[0] = u64x8::load_array(simd, sources);

        // A bitboard's bytes are its rows, so one shuffle fetches the row of every landmark.
        let rows = u64::from_le_bytes(landmarks.map(Square::y));
        let block = [rows, rows + 0x0808_0808_0808_0808];
        let rows: u8x64<S> =
            u64x8::load_array(simd, std::array::from_fn(|at| block[at % 2])).bitcast();
        let columns = u64::from_le_bytes(landmarks.map(|square| 1 << square.x()));
        let columns: u8x64<S> = u64x8::splat(simd, columns).bitcast();

        // Colour already tells odd distances from even ones, so we look only every second roll.
        let (mut missed, mut rings) = ([none; EDGES], 0);
        loop {
            let odd = roll_every_way(&even, floor);
            let next = roll_every_way(&odd, floor);
            let mut grown = u64x8::splat(simd, 0);
            for edge in 0..EDGES {
                let reach = odd[edge] | next[edge];
                let there = reach.bitcast::<u8x64<S>>().swizzle_dyn_within_blocks(rows) & columns;
                missed[edge] = there.simd_eq(none).select(missed[edge] + 1, missed[edge]);
                grown |= next[edge] ^ even[edge];
            }
            if let Some(kept) = &mut kept {
                let mut ring = [[0; 8]; EDGES];
                for edge in 0..EDGES {
                    ring[edge] = (odd[edge] | next[edge]).to_array();
                }
                kept.push(ring);
            }
            (even, rings) = (next, rings + 1);
            if grown.simd_eq(0).all_true() {
                break;
            }
        }
        let mut flood = Self { landmarks, missed: [[0; 64]; EDGES], rings };
        for (stored, counted) in flood.missed.iter_mut().zip(missed) {
            counted.store_array(stored);
        }
        flood
    }

    /// The fewest rolls from one landmark to another that leave a standard die's edge at `edge`.
    #[inline(always)]
    pub(super) fn distance(&self, from: usize, to: usize, edge: u8) -> u16 {
        let missed = self.missed[usize::from(edge)][from * 8 + to];
        let odd = odd_apart(self.landmarks[from], self.landmarks[to]);
        if missed == self.rings { NEVER } else { 2 * u16::from(missed) + 2 - u16::from(odd) }
    }
}

#[inline(always)]
fn roll_every_way<S: Simd>(reach: &Reach<S>, floor: u64x8<S>) -> Reach<S> {
    // Spelled out edge by edge, so that every index is a constant and `reach` stays in registers.
    macro_rules! arrivals {
        ($($edge:literal)*) => {[$({
            let [up, down, left, right] = EDGE_BEFORE[$edge];
            ((reach[up] >> 8) | (reach[down] << 8) | (reach[left] >> 1) | (reach[right] << 1)) & floor
        }),*]};
    }
    arrivals!(0 1 2 3 4 5 6 7 8 9 10 11)
}
