//! The baseline for par: breadth-first search over every square, orientation and set of chips,
//! written as well as that can be. Moves come from tables, and it stops at the first finish.

use pipmill_rules::pipstep::{Board, Die, Roll};

/// A square's index times 32, plus the die's.
type Place = u16;
const PLACES: usize = 64 * 32;

/// The fewest rolls that finish `board`, or `None` if it is unsolvable.
pub(crate) fn par(board: &Board) -> Option<u32> {
    let place = |square: usize, die: Die| (square * 32 + die.index()) as Place;
    // A blocked roll stays where it is, which has been seen.
    let (mut moves, mut chips) = ([[0; 4]; PLACES], [0_u8; PLACES]);
    for square in board.floor().iter() {
        let (steps, chip) = (Roll::ALL.map(|roll| board.step(square, roll)), board.chip_at(square));
        for die in Die::ALL {
            let here = place(square.index(), die);
            moves[usize::from(here)] = Roll::ALL.map(|roll| {
                steps[roll as usize].map_or(here, |to| place(to.index(), die.rolled(roll)))
            });
            chips[usize::from(here)] = u8::from(chip == Some(die.top())) << die.top().index();
        }
    }
    let every_chip: u8 = board.chips().map(|chip| 1 << chip.face.index()).sum();

    // For each place, one bit for each set of chips.
    let mut seen = [0_u64; PLACES];
    let mut queue = Vec::with_capacity(1 << 15);
    queue.push((place(board.start().index(), board.die()), 0_u8));
    seen[usize::from(queue[0].0)] = 1;
    let (mut layer, mut rolls) = (0..1, 0);
    while !layer.is_empty() {
        rolls += 1;
        for at in layer.clone() {
            let (from, done) = queue[at];
            for to in moves[usize::from(from) % PLACES] {
                let number = usize::from(to) % PLACES;
                let done = done | chips[number];
                if seen[number] >> done & 1 == 0 {
                    if done == every_chip && number / 32 == board.flag().index() {
                        return Some(rolls);
                    }
                    seen[number] |= 1 << done;
                    queue.push((to, done));
                }
            }
        }
        layer = layer.end..queue.len();
    }
    None
}
