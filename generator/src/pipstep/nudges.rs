//! Small changes to a board. The start and the flag stay where chance put them, or the search would
//! drift to the corners and players would learn it.

use pipmill_rules::Face;
use pipmill_rules::pipstep::{Board, Setup, Sketch, Square, SquareSet};

use super::pieces::Pieces;
use crate::draws::Draws;

/// What may move on one board, and where to. A search nudges a board some thirty times before it
/// moves on, so these are listed once.
pub(super) struct Nudges<'a> {
    pieces: &'a Pieces,
    setup: Setup,
    free: Vec<Square>,
    /// The free squares that are off the rim, where a wall is far likelier to matter.
    inner: Vec<Square>,
    walls: Vec<Square>,
    idle_walls: Vec<Square>,
    chips: Vec<Face>,
}

impl<'a> Nudges<'a> {
    pub(super) fn new(pieces: &'a Pieces, board: &Board, idle_walls: SquareSet) -> Self {
        let free = pieces.room.except(board.walls()).except(Sketch::from(board).pieces());
        // A smaller grid, moved down a row and along a column.
        let inner =
            SquareSet::from_bits(SquareSet::grid(board.size() - 2).bits() << 9 & free.bits());
        let faces = board.chips().map(|chip| chip.face);
        Self {
            pieces,
            setup: board.setup(),
            free: listed(free),
            inner: listed(inner),
            walls: listed(board.walls().except(pieces.kept.walls)),
            idle_walls: listed(idle_walls),
            chips: faces.filter(|face| pieces.kept.chips[face.index()].is_none()).collect(),
        }
    }

    /// Of 16 nudges, 6 move a wall, 9 move a chip and 1 exchanges two numbers.
    #[inline]
    pub(super) fn draw(&self, draws: &mut Draws) -> Option<Board> {
        let setup = match draws.up_to(15) {
            kind @ ..6 if !self.walls.is_empty() => self.move_wall(kind, draws),
            ..15 => self.move_chip(draws),
            _ => self.exchange_numbers(draws),
        };
        Board::new(setup?).ok()
    }

    /// Two of the six `kind`s take an idle wall, and three take it off the rim.
    fn move_wall(&self, kind: u32, draws: &mut Draws) -> Option<Setup> {
        let from = draws.any_of(if kind < 2 { &self.idle_walls } else { &[] });
        let from = from.or_else(|| draws.any_of(&self.walls))?;
        let to = draws.any_of(if kind.is_multiple_of(2) { &self.inner } else { &self.free })?;
        let walls =
            self.setup.walls.except(self.pieces.wall_on(from)).union(self.pieces.wall_on(to));
        (walls.len() == self.setup.walls.len()).then_some(Setup { walls, ..self.setup })
    }

    /// The chip may also take a number that is not in use, unless the tier asks for its own.
    fn move_chip(&self, draws: &mut Draws) -> Option<Setup> {
        let (mut setup, face) = (self.setup, draws.any_of(&self.chips)?);
        let other = draws.one_of(&Face::ALL);
        let takes_other =
            setup.chips[other.index()].is_none() && !self.pieces.numbers.contains(face);
        setup.chips[face.index()] = None;
        setup.chips[if takes_other { other } else { face }.index()] =
            Some(draws.any_of(&self.free)?);
        Some(setup)
    }

    fn exchange_numbers(&self, draws: &mut Draws) -> Option<Setup> {
        let (mut setup, face) = (self.setup, draws.any_of(&self.chips)?);
        let other = (face.index() + 1 + draws.up_to(4) as usize) % 6;
        setup.chips.swap(face.index(), other);
        let is_there = |face: Face| setup.chips[face.index()].is_some();
        (self.pieces.kept.chips[other].is_none() && self.pieces.numbers.iter().all(is_there))
            .then_some(setup)
    }
}

fn listed(squares: SquareSet) -> Vec<Square> {
    let mut list = Vec::with_capacity(49);
    list.extend(squares.iter());
    list
}
