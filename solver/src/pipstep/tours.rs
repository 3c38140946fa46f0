//! The shortest way through every subset of the chips, by Held–Karp.
//!
//! A tour may collect a chip by chance on its way to another. That never lengthens it, so the
//! shortest tour is exactly par.

use fearless_simd::{dispatch, prelude::*, u16x16};
use pipmill_rules::Face;
use pipmill_rules::pipstep::{Board, ChipSet};

use super::flood::{ANY_EDGE, FLAG, Flood, Landmarks, NEVER, Ring, START};
use super::orientation::{EDGE_AFTER, collecting};
use super::walks::Steps;
use crate::Cpu;

/// Chip `c` is collected in the key states `2c` and `2c + 1`. The opening comes after them all.
pub(super) const OPENING: usize = 12;

/// A number of rolls for each key state.
type FromKeys = [u16; 16];

pub(super) struct Tours {
    /// How many chips there are. Below, they are numbered from 0 in the order of their faces.
    pub(super) chips: usize,
    pub(super) faces: [Face; 6],
    /// The orientations that collect each chip.
    pub(super) keys: [[u8; 2]; 6],
    /// For each key state, the fewest rolls to it.
    pub(super) between: [FromKeys; 12],
    /// For each set of chips still to collect, the fewest rolls to finish.
    pub(super) rest: [FromKeys; 64],
    flood: Flood,
}

impl Tours {
    pub(super) const BLANK: Self = Self {
        chips: 0,
        faces: Face::ALL,
        keys: [[0; 2]; 6],
        between: [[NEVER; 16]; 12],
        rest: [[NEVER; 16]; 64],
        flood: Flood::BLANK,
    };

    /// Also keeps the flood's rings, if given somewhere to put them.
    #[inline(always)]
    pub(super) fn new(cpu: Cpu, board: &Board, rings: Option<&mut Vec<Ring>>) -> Self {
        let mut tours = Self::BLANK;
        tours.renew(cpu, board, rings);
        tours
    }

    /// Works out another board in the same place. Clearing or moving the tables would cost a tenth
    /// of the time, and whatever is left in them from the last board is never read.
    pub(super) fn renew(&mut self, cpu: Cpu, board: &Board, rings: Option<&mut Vec<Ring>>) {
        let mut landmarks: Landmarks = [board.start(); 8];
        landmarks[FLAG] = board.flag();
        self.chips = 0;
        for chip in board.chips() {
            (landmarks[self.chips], self.faces[self.chips]) = (chip.square, chip.face);
            self.keys[self.chips] = collecting(board, chip);
            self.chips += 1;
        }
        self.flood.landmarks = landmarks;
        dispatch!(cpu.0, simd => self.flood.fill(simd, board.floor(), self.chips, rings));
        self.measure(board);
        dispatch!(cpu.0, simd => self.chain(simd));
    }

    /// Notes the rolls to each key state from every other, and from each to the flag.
    #[inline(always)]
    fn measure(&mut self, board: &Board) {
        let Self { flood, between, .. } = self;
        if self.chips == 1 {
            // Only the question whether a lone chip is idle needs the way straight to the flag.
            self.rest[0][OPENING] = Steps::new(board, board.start()).to(board.flag()) as u16;
        }
        for chip in 0..self.chips {
            for (key, die) in (2 * chip..).zip(self.keys[chip]) {
                let edge_after = &EDGE_AFTER[usize::from(die)];
                // Every roll can be taken back, so a leg is as long one way as the other.
                between[key][OPENING] =
                    flood.distance(chip, START, edge_after[board.die().index()]);
                self.rest[0][key] = flood.distance(chip, FLAG, ANY_EDGE);
                for other in 0..chip {
                    for (other_key, die) in (2 * other..).zip(self.keys[other]) {
                        let rolls = flood.distance(chip, other, edge_after[usize::from(die)]);
                        (between[key][other_key], between[other_key][key]) = (rolls, rolls);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn chain<S: Simd>(&mut self, simd: S) {
        let between = &self.between;
        for left in 1..1 << self.chips {
            let mut best = u16x16::splat(simd, NEVER);
            for next in members(left) {
                let after = &self.rest[left & !(1 << next)];
                let [one, other] = [2 * next, 2 * next + 1];
                let by_one = u16x16::load_array_ref(simd, &between[one]).saturating_add(after[one]);
                let by_other =
                    u16x16::load_array_ref(simd, &between[other]).saturating_add(after[other]);
                best = best.min(by_one.min(by_other));
            }
            best.store_array(&mut self.rest[left]);
        }
    }

    /// The fewest steps from a key state, or the opening, to `chip`.
    pub(super) fn steps(&self, from: usize, chip: usize) -> u32 {
        let (source, landmark) =
            if from == OPENING { (chip, START) } else { (chip.max(from / 2), chip.min(from / 2)) };
        self.flood.distance(source, landmark, ANY_EDGE).into()
    }

    pub(super) const fn every_chip(&self) -> usize {
        (1 << self.chips) - 1
    }

    pub(super) const fn every_key(&self) -> usize {
        (1 << (2 * self.chips)) - 1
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

/// The chips, or the key states, in a set.
#[inline(always)]
pub(super) fn members(mut set: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = set.trailing_zeros() as usize;
        set &= set.wrapping_sub(1);
        (first < OPENING).then_some(first)
    })
}
