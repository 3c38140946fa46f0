//! The die's 24 orientations, cut down to the 12 that a search needs.
//!
//! A roll is a quarter turn and a step to a square of the other colour, so only half of the
//! orientations can occur on a given square. Where one edge of the die lies, of the 12 places an
//! edge can be, then tells which. The only other orientation with that edge in the same place has it
//! end for end, which is three quarter turns away, and so belongs to the other colour. We follow the
//! edge between faces 1 and 2.

use pipmill_rules::Face;
use pipmill_rules::pipstep::{Board, Chip, Die, Roll, Square};

/// The number of places in which the followed edge can lie.
pub(super) const EDGES: usize = 12;

/// The two sides that meet at the edge between `one` and `two`, as bits.
const fn sides(die: Die, one: Face, two: Face) -> usize {
    (1 << die.side(one) as usize) | (1 << die.side(two) as usize)
}

/// Numbers the pairs of sides that meet. The edge of [`Die::STANDARD`] gets 0.
const EDGE_BETWEEN: [u8; 64] = {
    let (mut edges, mut found, mut at) = ([u8::MAX; 64], 0, 0);
    while at < 24 {
        let pair = sides(Die::ALL[at], Face::One, Face::Two);
        if edges[pair] == u8::MAX {
            edges[pair] = found;
            found += 1;
        }
        at += 1;
    }
    edges
};

/// `EDGE_BEFORE[edge][roll]` is where the edge lay if `roll` has brought it to `edge`.
pub(super) const EDGE_BEFORE: [[usize; 4]; EDGES] = {
    const fn edge(die: Die) -> usize {
        EDGE_BETWEEN[sides(die, Face::One, Face::Two)] as usize
    }
    let (mut before, mut at) = ([[0; 4]; EDGES], 0);
    while at < 24 * 4 {
        let (die, roll) = (Die::ALL[at / 4], Roll::ALL[at % 4]);
        before[edge(die.rolled(roll))][roll as usize] = edge(die);
        at += 1;
    }
    before
};

/// `EDGE_AFTER[from][to]` is where the edge of a standard die ends after rolls that turn the
/// orientation `from` into `to`. Rolls move a die's sides alike whatever is painted on them. The
/// standard edge begins between the top and the front, so it ends wherever `to` has the faces that
/// `from` had there. So one flood from a square serves every orientation on it. The spare room lets
/// a mask stand in for a bounds check.
pub(super) const EDGE_AFTER: [[u8; 32]; 32] = {
    let (mut after, mut at) = ([[0; 32]; 32], 0);
    while at < 24 * 24 {
        let (from, to) = (Die::ALL[at / 24], Die::ALL[at % 24]);
        after[at / 24][at % 24] = EDGE_BETWEEN[sides(to, from.top(), from.front())];
        at += 1;
    }
    after
};

/// Whether each orientation is an odd number of rolls from the standard one.
const ODD: [bool; 24] = {
    let (mut odd, mut at) = ([false; 24], 0);
    // Each round carries the answer at least one roll further from the standard die.
    let mut known = 1 << Die::STANDARD.index();
    while at < 5 * 24 * 4 {
        let from = at / 4 % 24;
        if known & (1 << from) != 0 {
            let to = Die::ALL[from].rolled(Roll::ALL[at % 4]).index();
            odd[to] = !odd[from];
            known |= 1 << to;
        }
        at += 1;
    }
    odd
};

/// `FACE_UP[face][odd]` holds the two orientations of that parity that have `face` on top.
const FACE_UP: [[[u8; 2]; 2]; 6] = {
    let (mut face_up, mut at) = ([[[0; 2]; 2]; 6], 0);
    while at < 24 {
        let pair = &mut face_up[at / 4][ODD[at] as usize];
        *pair = [pair[1], at as u8];
        at += 1;
    }
    face_up
};

/// Whether every route between the two squares has an odd length.
pub(super) const fn odd_apart(one: Square, other: Square) -> bool {
    (one.x() + one.y() + other.x() + other.y()) % 2 == 1
}

/// The two orientations in which the die can collect `chip`, by [`Die::index`].
#[inline(always)]
pub(super) fn collecting(board: &Board, chip: Chip) -> [u8; 2] {
    let odd = ODD[board.die().index()] != odd_apart(board.start(), chip.square);
    FACE_UP[chip.face.index()][usize::from(odd)]
}
