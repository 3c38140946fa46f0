//! The validator's own picture of a board.

use pipmill_rules::pipstep::{Board, Route, Square, SquareSet};

use super::cube::{CUBE, Cube};

/// The die's square, how it lies, and one bit for each chip that is done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State {
    pub(super) cell: u8,
    pub(super) lie: u8,
    pub(super) done: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    Wall,
    Chip { face: u8, bit: u8 },
}

/// A board's squares in reading order, inside a border of walls.
#[derive(Clone)]
pub(super) struct Maze {
    cube: &'static Cube,
    width: u8,
    cells: Vec<Cell>,
    pub(super) flag: u8,
    /// The bits of all the chips.
    pub(super) chips: u8,
    pub(super) opening: State,
    any_face: bool,
}

impl Maze {
    pub(super) fn new(board: &Board) -> Self {
        let width = board.size() + 2;
        let mut maze = Self {
            cube: &CUBE,
            width,
            cells: vec![Cell::Wall; usize::from(width * width)],
            flag: cell(width, board.flag()),
            chips: 0,
            opening: State {
                cell: cell(width, board.start()),
                lie: CUBE.lie(board.die()),
                done: 0,
            },
            any_face: false,
        };
        for square in maze.squares().filter(|&square| !board.walls().contains(square)) {
            maze.cells[usize::from(cell(width, square))] = Cell::Empty;
        }
        for (number, chip) in board.chips().enumerate() {
            let (face, bit) = (chip.face.pips(), 1 << number);
            maze.cells[usize::from(cell(width, chip.square))] = Cell::Chip { face, bit };
            maze.chips += bit;
        }
        maze
    }

    /// The maze with the wall or chip on `square` taken away.
    pub(super) fn cleared(&self, square: Square) -> Self {
        let mut maze = self.clone();
        let place = &mut maze.cells[usize::from(cell(self.width, square))];
        if let Cell::Chip { bit, .. } = std::mem::replace(place, Cell::Empty) {
            maze.chips -= bit;
        }
        maze
    }

    /// The maze in which a chip counts whatever is on top. The die then need not turn.
    pub(super) fn with_any_face(&self) -> Self {
        Self { any_face: true, ..self.clone() }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// The state after the roll with this place in `U D L R`, unless a wall is in the way.
    #[inline(always)]
    pub(super) fn roll(&self, from: State, roll: usize) -> Option<State> {
        let cell =
            [from.cell - self.width, from.cell + self.width, from.cell - 1, from.cell + 1][roll];
        let lie = if self.any_face { from.lie } else { self.cube.rolled(from.lie, roll) };
        match self.cells[usize::from(cell)] {
            Cell::Wall => None,
            Cell::Chip { face, bit } if self.any_face || face == self.cube.top(lie) => {
                Some(State { cell, lie, done: from.done | bit })
            }
            _ => Some(State { cell, lie, done: from.done }),
        }
    }

    /// Every place, or square and lie, that the die can get to from the opening, with only the chip that
    /// it collects there as done. Beside each, where its four rolls lead. A blocked roll leads back to it.
    pub(super) fn places(&self) -> (Vec<State>, Vec<[usize; 4]>) {
        let (mut places, mut moves) = (vec![self.opening], Vec::new());
        let mut numbers = vec![[None; 24]; self.cell_count()];
        numbers[usize::from(self.opening.cell)][usize::from(self.opening.lie)] = Some(0);
        while let Some(&from) = places.get(moves.len()) {
            moves.push([0, 1, 2, 3].map(|roll| {
                let to = self.roll(State { done: 0, ..from }, roll).unwrap_or(from);
                *numbers[usize::from(to.cell)][usize::from(to.lie)].get_or_insert_with(|| {
                    places.push(to);
                    places.len() - 1
                })
            }));
        }
        (places, moves)
    }

    /// The bit of the chip on `cell`, or 0.
    pub(super) fn chip_on(&self, cell: u8) -> u8 {
        match self.cells[usize::from(cell)] {
            Cell::Chip { bit, .. } => bit,
            _ => 0,
        }
    }

    pub(super) fn top(&self, state: State) -> u8 {
        self.cube.top(state.lie)
    }

    pub(super) fn finished(&self, state: State) -> bool {
        state.cell == self.flag && state.done == self.chips
    }

    /// The opening and the states after it, as far as the first blocked roll.
    pub(super) fn trail(&self, route: &Route) -> Vec<State> {
        let mut rolls = route.rolls().iter();
        let next = |&state: &State| self.roll(state, *rolls.next()? as usize);
        std::iter::successors(Some(self.opening), next).collect()
    }

    /// Says why `route` is not one that finishes in exactly `par` rolls, none of them blocked.
    pub(super) fn replay(&self, route: &Route, par: u32) -> Result<(), String> {
        let trail = self.trail(route);
        let (made, end) = (trail.len() - 1, trail[trail.len() - 1]);
        let missed = self.cells.iter().find_map(|&cell| match cell {
            Cell::Chip { face, bit } if end.done & bit == 0 => Some(face),
            _ => None,
        });
        if made < route.rolls().len() {
            Err(format!("its roll {} is blocked", made + 1))
        } else if let Some(face) = missed {
            Err(format!("it never collects the chip {face}"))
        } else if end.cell != self.flag {
            Err("it does not end on the flag".to_owned())
        } else if made != par as usize {
            Err(format!("it takes {made} rolls and par is {par}"))
        } else {
            Ok(())
        }
    }

    /// How many columns and rows `route` touches.
    pub(super) fn span(&self, route: &Route) -> (u8, u8) {
        self.span_of(&self.trail(route))
    }

    /// How many columns and rows these states lie in.
    pub(super) fn span_of(&self, trail: &[State]) -> (u8, u8) {
        let touched = |line: &dyn Fn(u8) -> u8| {
            (0..self.width).filter(|&at| trail.iter().any(|state| line(state.cell) == at)).count()
                as u8
        };
        (touched(&|cell| cell % self.width), touched(&|cell| cell / self.width))
    }

    /// The squares, other than walls, that the die cannot reach.
    pub(super) fn sealed(&self) -> SquareSet {
        let mut reached = vec![false; self.cells.len()];
        let mut pending = vec![self.opening];
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut reached[usize::from(state.cell)], true) {
                pending.extend((0..4).filter_map(|roll| self.roll(state, roll)));
            }
        }
        let sealed =
            |cell: u8| self.cells[usize::from(cell)] != Cell::Wall && !reached[usize::from(cell)];
        self.squares().filter(|&square| sealed(cell(self.width, square))).collect()
    }

    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let size = self.width - 2;
        (0..size).flat_map(move |y| (0..size).filter_map(move |x| Square::new(x, y)))
    }
}

fn cell(width: u8, square: Square) -> u8 {
    (square.y() + 1) * width + square.x() + 1
}
