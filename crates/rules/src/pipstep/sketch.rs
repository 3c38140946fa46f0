//! Some of a board's pieces, for a search to keep while it places the rest.

use std::cmp::Reverse;

use super::{Board, ChipSet, Setup, Square, SquareSet};
use crate::Face;

/// Any of a board's walls, chips, start and flag. It is written as a code's rows, with no die.
///
/// ```
/// # use pipmill_rules::pipstep::Sketch;
/// let sketch: Sketch = ".#.#./...../..S../...../.....".parse()?;
/// assert_eq!((sketch.walls.len(), sketch.flag), (2, None));
/// # Ok::<(), pipmill_rules::pipstep::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// The number of rows, and of columns.
    pub size: u8,
    /// Where the die starts.
    pub start: Option<Square>,
    /// Where the route ends.
    pub flag: Option<Square>,
    /// Its walls, which are decoration.
    pub walls: SquareSet,
    /// Where each number's chip lies, by [`Face::index`].
    pub chips: [Option<Square>; 6],
}

impl From<&Board> for Sketch {
    fn from(board: &Board) -> Self {
        let Setup { size, start, flag, walls, chips, .. } = board.setup();
        Self { size, start: Some(start), flag: Some(flag), walls, chips }
    }
}

impl Sketch {
    /// A sketch with nothing on it.
    pub const fn blank(size: u8) -> Self {
        Self { size, start: None, flag: None, walls: SquareSet::EMPTY, chips: [None; 6] }
    }

    /// The numbers of its chips.
    pub fn numbers(&self) -> ChipSet {
        Face::ALL.into_iter().filter(|face| self.chips[face.index()].is_some()).collect()
    }

    /// The squares of its start, flag and chips.
    #[inline]
    pub fn pieces(&self) -> SquareSet {
        [self.start, self.flag].into_iter().chain(self.chips).flatten().collect()
    }

    /// The floor that the game is played on. Where the walls part it, that is the part with the
    /// first piece, or else the largest.
    pub fn room(&self) -> SquareSet {
        let floor = SquareSet::grid(self.size).except(self.walls);
        let (mut left, mut parts) = (floor, Vec::new());
        while let Some(square) = left.iter().next() {
            parts.push(floor.joined_to(square));
            left = left.except(parts[parts.len() - 1]);
        }
        let first = self.pieces().iter().next();
        let claim = |part: &SquareSet| (first.is_some_and(|at| part.contains(at)), part.len());
        parts.into_iter().min_by_key(|part| Reverse(claim(part))).unwrap_or_default()
    }

    /// Whether `board` has all of it.
    pub fn is_kept_by(&self, board: &Board) -> bool {
        let places = |it: &Self| [it.start, it.flag].into_iter().chain(it.chips);
        self.size == board.size()
            && self.walls.except(board.walls()).is_empty()
            && places(self).zip(places(&board.into())).all(|(own, its)| own.is_none() || own == its)
    }
}
