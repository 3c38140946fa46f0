//! Bitboards of one colour, which fit in 32 bits.
//!
//! A roll always changes the colour of the die's square, so after any number of rolls a flood lies
//! on one colour alone. Squares are numbered `9y + x`. Since 9 is odd, a number's last bit is its
//! colour, and the rest of it is its bit among that colour's:
//!
//! ```text
//!   numbers          even squares     odd squares
//!    0  1  2  3      0  .  1  .       .  0  .  1
//!    9 10 11 12      .  5  .  6       4  .  5  .
//!   18 19 20 21      9  . 10  .       .  9  . 10
//! ```
//!
//! A roll adds -9, 9, -1 or 1 to a number. So from the even bit 5 it leads to the odd bits 0, 9, 4
//! and 5, and from the odd bit 5 to the even bits 1, 10, 5 and 6. A step off the side lands in one
//! of two spare columns, which are no floor.

use pipmill_rules::pipstep::{Board, Square, SquareSet};

pub(super) const fn number(square: Square) -> u8 {
    9 * square.y() + square.x()
}

/// The even squares of a board's floor, and the odd ones.
#[inline(always)]
pub(super) fn floor(board: &Board) -> [u32; 2] {
    let walls = board.walls().iter().fold(0, |walls, wall| walls | bit(wall));
    let floor = GRIDS[usize::from(board.size()) % 8] & !walls;
    [floor as u32, (floor >> 32) as u32]
}

/// A square's bit, with the odd squares in the upper half.
const fn bit(square: Square) -> u64 {
    1 << (number(square) / 2 + number(square) % 2 * 32)
}

/// The squares of a board of each size.
const GRIDS: [u64; 8] = {
    let (mut grids, mut at) = ([0; 8], 0);
    while at < 8 * 49 {
        let (size, square) = (at / 49, Square::new((at % 7) as u8, (at % 49 / 7) as u8).unwrap());
        if SquareSet::grid(size as u8).contains(square) {
            grids[size] |= bit(square);
        }
        at += 1;
    }
    grids
};
