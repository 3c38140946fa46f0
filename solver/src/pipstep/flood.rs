//! The distances between a board's landmarks, from one flood of bitboards.
//!
//! There is one vector for each place of the die's edge. It holds one bitboard for each chip: the
//! squares on which a die that set out from there can now be.

use fearless_simd::prelude::*;
use pipmill_rules::pipstep::{Square, SquareSet};

use super::orientation::{EDGE_BEFORE, EDGES, odd_apart};

/// The squares that matter: up to six chips, then the flag, then the start.
pub(super) type Landmarks = [Square; 8];
pub(super) const FLAG: usize = 6;
pub(super) const START: usize = 7;

/// The distance to what cannot be reached.
pub(super) const NEVER: u16 = u16::MAX;

/// By edge and chip, the squares in reach. The flood's n-th ring is 2n rolls wide.
pub(super) type Ring = [[u64; 8]; EDGES];

type Reach<S> = [<S as Simd>::u64s; EDGES];

/// Stands for an edge where any will do, as at the flag.
pub(super) const ANY_EDGE: u8 = EDGES as u8;

pub(super) struct Flood {
    pub(super) landmarks: Landmarks,
    /// By edge, chip and landmark: how many rings went by without reaching the landmark.
    missed: [[u8; 64]; EDGES + 1],
    /// How many rings spread from each chip.
    rings: [u8; 8],
}

impl Flood {
    pub(super) const BLANK: Self = Self {
        landmarks: [Square::new(0, 0).expect("every board has it"); 8],
        missed: [[0; 64]; EDGES + 1],
        rings: [0; 8],
    };

    /// Floods `floor` from the first `chips` landmarks, as many at a time as a vector holds. It
    /// stops once each has found the flag, and the start and the chips before it with the edge in
    /// every place, unless its rings are to be `kept`.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        floor: SquareSet,
        chips: usize,
        mut kept: Option<&mut Vec<Ring>>,
    ) {
        let (lanes, floor) = (S::u64s::LEN, S::u64s::splat(simd, floor.bits()));
        let (nowhere, zero) = (S::u64s::splat(simd, 0), S::u8s::splat(simd, 0));

        // A bitboard's bytes are its rows, so one shuffle fetches the row of every landmark.
        let rows = u64::from_le_bytes(self.landmarks.map(Square::y));
        let rows = S::u64s::from_fn(simd, |lane| rows + lane as u64 % 2 * 0x0808_0808_0808_0808);
        let columns = u64::from_le_bytes(self.landmarks.map(|square| 1 << square.x()));
        let (rows, columns) = (rows.to_bytes(), S::u64s::splat(simd, columns).to_bytes());

        for first in (0..chips).step_by(lanes) {
            let source = |lane: usize| 1 << self.landmarks[(first + lane).min(chips - 1)].index();
            let before = |lane: usize| (1 << (8 * (first + lane).min(chips - 1))) - 1;
            let keyed =
                S::u64s::from_fn(simd, |lane| before(lane) | 0xff << (8 * START)).to_bytes();
            let (keyed, flag) =
                (keyed & columns, S::u64s::splat(simd, 0xff << (8 * FLAG)).to_bytes() & columns);
            let mut even: Reach<S> = [nowhere; EDGES];
            even[0] = S::u64s::from_fn(simd, source);

            // Colour already tells odd distances from even ones, so we look only every second roll.
            let (mut missed, mut rings) = ([zero; EDGES], 0);
            loop {
                let odd = roll_every_way::<S>(&even, floor);
                let next = roll_every_way::<S>(&odd, floor);
                let (mut grown, mut always, mut ever) = (nowhere, keyed, zero);
                for edge in 0..EDGES {
                    let reach = (odd[edge] | next[edge]).to_bytes();
                    let there = reach.swizzle_dyn_within_blocks(rows) & columns;
                    missed[edge] = there.simd_eq(zero).select(missed[edge] + 1, missed[edge]);
                    (always, ever) = (always & there, ever | there);
                    grown |= next[edge] ^ even[edge];
                }
                let mut done = grown.simd_eq(0).all_true();
                if let Some(kept) = &mut kept {
                    // Chips that were flooded before have reached all that they ever will.
                    if kept.len() == rings {
                        kept.push(kept.last().copied().unwrap_or_default());
                    }
                    for (edge, ring) in kept[rings].iter_mut().enumerate() {
                        (odd[edge] | next[edge]).store_slice(&mut ring[first..first + lanes]);
                    }
                    done &= kept.len() == rings + 1;
                } else {
                    done |= (always | (ever & flag)).simd_eq(keyed | flag).all_true();
                }
                (even, rings) = (next, rings + 1);
                if done {
                    break;
                }
            }

            let (places, mut fewest) = (8 * first..8 * (first + lanes), missed[0]);
            for (stored, counted) in self.missed.iter_mut().zip(missed) {
                counted.store_slice(&mut stored[places.clone()]);
                fewest = fewest.min(counted);
            }
            fewest.store_slice(&mut self.missed[usize::from(ANY_EDGE)][places]);
            self.rings[first..first + lanes].fill(rings as u8);
        }
    }

    /// The fewest rolls from a chip to a landmark that leave a standard die's edge at `edge`. The
    /// landmark is an earlier chip, the start, or with [`ANY_EDGE`] the flag.
    #[inline(always)]
    pub(super) fn distance(&self, chip: usize, to: usize, edge: u8) -> u16 {
        // The limits change nothing, but let the compiler leave out its bounds checks.
        let (chip, to, edge) = (chip % 8, to % 8, usize::from(edge.min(ANY_EDGE)));
        let missed = self.missed[edge][chip * 8 + to];
        let odd = odd_apart(self.landmarks[chip], self.landmarks[to]);
        if missed == self.rings[chip] { NEVER } else { 2 * u16::from(missed) + 2 - u16::from(odd) }
    }
}

#[inline(always)]
fn roll_every_way<S: Simd>(reach: &Reach<S>, floor: S::u64s) -> Reach<S> {
    // Spelled out edge by edge, so that every index is a constant and `reach` stays in registers.
    macro_rules! arrivals {
        ($($edge:literal)*) => {[$({
            let [up, down, left, right] = EDGE_BEFORE[$edge];
            ((reach[up] >> 8) | (reach[down] << 8) | (reach[left] >> 1) | (reach[right] << 1)) & floor
        }),*]};
    }
    arrivals!(0 1 2 3 4 5 6 7 8 9 10 11)
}
