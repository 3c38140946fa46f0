//! The shortest way through every subset of the chips, by Held–Karp.
//!
//! The shortest tour is exactly par. No route is shorter, since a route passes one key state of each
//! chip in some order, and cannot get from one to the next in fewer rolls than their distance. And
//! the tour can be played: a chip that it collects by chance on the way to another stays collected,
//! and changes nothing about the rolls that follow.
//!
//! What is left of a tour depends only on where the die is and on the chips still to collect. So
//! `rest[left][from]` is the least, over the key states `to` of the chips in `left`, of
//! `between[to][from] + rest[left without that chip][to]`. That is 384 sums for each `from` with six
//! chips, where trying every tour would take 46,080.

use fearless_simd::{dispatch, prelude::*, u16x16};
use pipmill_rules::Face;
use pipmill_rules::pipstep::{Board, ChipSet};

use super::flood::{FLAG, Flood, Landmarks, NEVER, START, Wave, in_order};
use super::orientation::{EDGE_AFTER, collecting};
use crate::Cpu;

/// Chip `c` is collected in the key states `2c` and `2c + 1`. The opening is the start's.
pub(super) const OPENING: usize = 2 * START;

/// A number of rolls for each key state.
type FromKeys = [u16; 16];

pub(super) struct Tours {
    pub(super) cpu: Cpu,
    /// How many chips there are. Below, they are numbered from 0 in the order of their faces.
    pub(super) chips: usize,
    pub(super) faces: [Face; 6],
    /// By landmark, the orientations that collect a chip, or the die at the start.
    pub(super) keys: [[u8; 2]; 8],
    /// For each key state, the fewest rolls to it.
    pub(super) between: [FromKeys; 16],
    /// For each set of chips still to collect, the fewest rolls to finish.
    pub(super) rest: [FromKeys; 64],
    pub(super) flood: Flood,
}

impl Tours {
    pub(super) const BLANK: Self = Self {
        cpu: Cpu::portable(),
        chips: 0,
        faces: Face::ALL,
        keys: [[0; 2]; 8],
        between: [[NEVER; 16]; 16],
        rest: [[NEVER; 16]; 64],
        flood: Flood::BLANK,
    };

    /// Also keeps the flood's waves, if given somewhere to put them.
    #[inline(always)]
    pub(super) fn new(cpu: Cpu, board: &Board, waves: Option<&mut Vec<Wave>>) -> Self {
        let mut tours = Self::BLANK;
        tours.renew(cpu, board, waves);
        tours
    }

    /// Works out another board in the same place. Clearing or moving the tables would cost a tenth
    /// of the time, and whatever is left in them from the last board is never read.
    pub(super) fn renew(&mut self, cpu: Cpu, board: &Board, waves: Option<&mut Vec<Wave>>) {
        let mut landmarks: Landmarks = [board.start(); 8];
        landmarks[FLAG] = board.flag();
        (self.cpu, self.chips) = (cpu, 0);
        for chip in board.chips() {
            (landmarks[self.chips], self.faces[self.chips]) = (chip.square, chip.face);
            self.keys[self.chips] = collecting(board, chip);
            self.chips += 1;
        }
        (self.flood.landmarks, self.keys[START]) = (landmarks, [board.die().index() as u8; 2]);
        dispatch!(cpu.0, simd => self.flood.fill(simd, board, self.chips, waves));
        self.measure();
        chain(cpu, self.chips, &self.between, &mut self.rest);
    }

    /// Notes the rolls to each key state from every other, and from each to the flag.
    #[inline(always)]
    fn measure(&mut self) {
        self.rest[0][OPENING] = self.flood.steps(START, FLAG);
        for chip in 0..self.chips.min(6) {
            self.measure_between(chip, START);
            for other in 0..chip {
                self.measure_between(other, chip);
            }
            self.rest[0][2 * chip..][..2].fill(self.flood.steps(chip, FLAG));
        }
    }

    #[inline(always)]
    fn measure_between(&mut self, one: usize, other: usize) {
        let (from, to) = in_order(one, other);
        let (dice, arrivals) = (self.keys[from], self.keys[to]);
        for key in 0..2 {
            for arrival in 0..2 {
                let edge =
                    EDGE_AFTER[usize::from(dice[key]) % 32][usize::from(arrivals[arrival]) % 32];
                let rolls = self.flood.rolls(from, to, edge);
                self.between[2 * from + key][2 * to + arrival] = rolls;
                self.between[2 * to + arrival][2 * from + key] = rolls;
            }
        }
    }

    /// The fewest steps from a key state, or the opening, to `chip`.
    pub(super) fn steps(&self, from: usize, chip: usize) -> u32 {
        self.flood.steps(from / 2, chip).into()
    }

    pub(super) const fn every_chip(&self) -> usize {
        (1 << self.chips) - 1
    }

    /// The set of chips that are not `done`.
    #[inline(always)]
    pub(super) fn left(&self, done: ChipSet) -> usize {
        let open = |chip: usize| usize::from(!done.contains(self.faces[chip])) << chip;
        (0..6).map(open).sum::<usize>() & self.every_chip()
    }

    pub(super) fn par(&self) -> Option<u32> {
        let par = self.rest[self.every_chip()][OPENING];
        (par != NEVER).then_some(par.into())
    }

    pub(super) fn idle_chips(&self) -> ChipSet {
        let par_with = |chips: usize| self.rest[chips][OPENING];
        let all = self.every_chip();
        let idle = members(all).filter(|chip| par_with(all & !(1 << chip)) == par_with(all));
        idle.map(|chip| self.faces[chip]).collect()
    }
}

/// Fills `rest` from its first row. Every set comes after its subsets in the order of their bits,
/// and one vector works a set out for all key states at once.
pub(super) fn chain(cpu: Cpu, chips: usize, between: &[FromKeys; 16], rest: &mut [FromKeys; 64]) {
    dispatch!(cpu.0, simd => for left in 1..1 << chips.min(6) {
        let mut best = u16x16::splat(simd, NEVER);
        for next in members(left) {
            let (after, key) = (&rest[(left ^ 1 << next) % 64], 2 * next % 16);
            let by_one = u16x16::load_array_ref(simd, &between[key]).saturating_add(after[key]);
            let by_other = u16x16::load_array_ref(simd, &between[key + 1]).saturating_add(after[key + 1]);
            best = best.min(by_one.min(by_other));
        }
        best.store_array(&mut rest[left]);
    });
}

/// The chips, or the key states, in a set.
#[inline(always)]
pub(super) fn members(mut set: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// Both key states of each chip in a set.
#[inline(always)]
pub(super) fn keys_of(chips: usize) -> usize {
    (0..6).map(|chip| ((chips >> chip & 1) * 3) << (2 * chip)).sum()
}
