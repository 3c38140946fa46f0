//! The board as it looks at a glance, with the die's faces left out.

use pipmill_rules::pipstep::{Board, Chip, Route, Square, SquareSet};

/// `reach`, and the floor next to it.
fn spread(reach: u64, board: &Board) -> u64 {
    (reach | reach << 8 | reach >> 8 | reach << 1 | reach >> 1) & board.floor().bits()
}

/// The steps to each square from one, or from the nearest of several.
pub(super) struct Steps([u8; 56]);

impl Steps {
    pub(super) fn new(board: &Board, from: Square) -> Self {
        Self::from_any(board, SquareSet::EMPTY.with(from))
    }

    pub(super) fn from_any(board: &Board, from: SquareSet) -> Self {
        let mut steps = [u8::MAX; 56];
        let (mut before, mut reach) = (0, from.bits());
        for step in 0.. {
            if reach == before {
                break;
            }
            SquareSet::from_bits(reach ^ before).iter().for_each(|new| steps[new.index()] = step);
            (before, reach) = (reach, spread(reach, board));
        }
        Self(steps)
    }

    pub(super) fn to(&self, square: Square) -> u32 {
        self.0[square.index()].into()
    }
}

/// For each order in which the chips can be visited, the steps from the start to the flag.
pub(super) fn walks(board: &Board) -> Vec<u32> {
    fn visit(
        board: &Board,
        left: &mut [&(Chip, Steps)],
        at: &Steps,
        so_far: u32,
        all: &mut Vec<u32>,
    ) {
        if left.is_empty() {
            all.push(so_far + at.to(board.flag()));
        }
        for next in 0..left.len() {
            left.swap(0, next);
            let (chip, steps) = left[0];
            visit(board, &mut left[1..], steps, so_far + at.to(chip.square), all);
            left.swap(0, next);
        }
    }
    let chips: Vec<_> = board.chips().map(|chip| (chip, Steps::new(board, chip.square))).collect();
    let (start, mut all) = (Steps::new(board, board.start()), Vec::new());
    visit(board, &mut chips.iter().collect::<Vec<_>>(), &start, 0, &mut all);
    all
}

/// What the par of a solvable board would be if any face counted.
pub fn walk(board: &Board) -> u32 {
    walks(board).into_iter().fold(u32::MAX, u32::min)
}

/// The squares, other than walls, that the die cannot reach.
pub fn sealed(board: &Board) -> SquareSet {
    board.floor().except(board.floor().joined_to(board.start()))
}

/// How many columns and rows `route` touches.
pub fn span(board: &Board, route: &Route) -> (u8, u8) {
    SquareSet::from_iter(board.positions(route).into_iter().map(|position| position.square)).span()
}
