//! Twins: boards that are one puzzle turned, mirrored, or with the die's faces renamed.

use std::fmt;

use super::{Board, Die, Setup, Side, Square, SquareSet};

/// One of the square's eight symmetries: swap the axes or not, then flip either of them.
#[derive(Clone, Copy)]
struct Symmetry {
    swap: bool,
    flip_x: bool,
    flip_y: bool,
}

impl Symmetry {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            swap: bits & 4 != 0,
            flip_x: bits & 2 != 0,
            flip_y: bits & 1 != 0,
        })
    }

    fn square(self, square: Square, size: u8) -> Square {
        let (x, y) = if self.swap { (square.y(), square.x()) } else { (square.x(), square.y()) };
        let flipped = |flip: bool, at: u8| if flip { size - 1 - at } else { at };
        Square::new(flipped(self.flip_x, x), flipped(self.flip_y, y))
            .expect("a symmetry keeps a square on its board")
    }

    fn walls(self, board: &Board) -> SquareSet {
        board.walls().iter().map(|wall| self.square(wall, board.size())).collect()
    }

    fn side(self, side: Side) -> Side {
        let swapped = match side {
            Side::Right if self.swap => Side::Front,
            Side::Front if self.swap => Side::Right,
            Side::Left if self.swap => Side::Back,
            Side::Back if self.swap => Side::Left,
            other => other,
        };
        match swapped {
            Side::Right if self.flip_x => Side::Left,
            Side::Left if self.flip_x => Side::Right,
            Side::Front if self.flip_y => Side::Back,
            Side::Back if self.flip_y => Side::Front,
            other => other,
        }
    }

    /// The image of `board` with the standard die, whose numbers then simply name the sides.
    fn board(self, board: &Board) -> Board {
        let (size, die) = (board.size(), Die::STANDARD);
        let mut chips = [None; 6];
        for chip in board.chips() {
            let side = self.side(board.die().side(chip.face));
            chips[die.face(side).index()] = Some(self.square(chip.square, size));
        }
        let (start, flag) = (self.square(board.start(), size), self.square(board.flag(), size));
        Board(Setup { size, start, die, flag, walls: self.walls(board), chips })
    }
}

/// What twins have in common: the one of their eight forms whose code comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TwinKey(Board);

impl TwinKey {
    /// The twin that stands for them all.
    pub const fn board(self) -> Board {
        self.0
    }
}

impl fmt::Display for TwinKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A board's size and walls, the same however it is turned or mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WallPattern(u8, SquareSet);

impl Board {
    /// Its twins that start with the standard die: one for each of the square's eight symmetries.
    pub fn forms(&self) -> impl Iterator<Item = Self> {
        Symmetry::all().map(|symmetry| symmetry.board(self))
    }

    /// The key that this board shares with its twins and with no other board.
    pub fn twin_key(&self) -> TwinKey {
        TwinKey(self.forms().min_by_key(Board::code).expect("there are eight forms"))
    }

    /// Whether any of `others` differs from it in three squares or fewer, under any symmetry and
    /// with the numbers ignored.
    pub fn has_near_twin(&self, others: impl IntoIterator<Item = Self>) -> bool {
        let forms = Vec::from_iter(self.forms().map(|form| form.pieces()));
        let same_size = others.into_iter().filter(|other| other.size() == self.size());
        same_size.map(|other| other.pieces()).any(|other| {
            let unlike = |form: &[u64; 4]| (0..4).fold(0, |all, at| all | (form[at] ^ other[at]));
            forms.iter().any(|form| unlike(form).count_ones() <= 3)
        })
    }

    /// The bitboards of its start, flag, walls and chips.
    fn pieces(&self) -> [u64; 4] {
        let chips: SquareSet = self.chips().map(|chip| chip.square).collect();
        [1 << self.start().index(), 1 << self.flag().index(), self.walls().bits(), chips.bits()]
    }

    /// Whether its walls look the same in some mirror, or after some turn.
    pub fn has_symmetric_walls(&self) -> bool {
        Symmetry::all().skip(1).any(|symmetry| symmetry.walls(self) == self.walls())
    }

    /// The pattern of its walls, if it has any.
    pub fn wall_pattern(&self) -> Option<WallPattern> {
        let least = Symmetry::all().map(|symmetry| symmetry.walls(self)).min()?;
        (!least.is_empty()).then_some(WallPattern(self.size(), least))
    }
}
