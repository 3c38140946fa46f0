use std::fmt;

use super::{Die, Roll, Square, SquareSet};
use crate::{Face, Quoted};

/// A painted square. It counts once the die stops on it with `face` on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chip {
    /// Where it lies.
    pub square: Square,
    /// Its number.
    pub face: Face,
}

/// Some of a board's chips, known by their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChipSet(u8);

impl ChipSet {
    /// No chips.
    pub const EMPTY: Self = Self(0);

    /// Whether the chip numbered `face` is in the set.
    pub const fn contains(self, face: Face) -> bool {
        self.0 & (1 << face.index()) != 0
    }

    /// The set and the chip numbered `face`.
    pub const fn with(self, face: Face) -> Self {
        Self(self.0 | (1 << face.index()))
    }

    /// How many chips.
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The numbers, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Face> {
        Face::ALL.into_iter().filter(move |&face| self.contains(face))
    }
}

impl FromIterator<Face> for ChipSet {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        faces.into_iter().fold(Self::EMPTY, Self::with)
    }
}

/// The pieces of a board, not yet checked. [`Board::new`] checks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Setup {
    /// The number of rows, and of columns.
    pub size: u8,
    /// Where the die starts.
    pub start: Square,
    /// How the die lies at the start.
    pub die: Die,
    /// Where the route ends.
    pub flag: Square,
    /// The squares that the die cannot enter.
    pub walls: SquareSet,
    /// Where each number's chip lies, by [`Face::index`].
    pub chips: [Option<Square>; 6],
}

/// A legal board, which may or may not be solvable. It parses from and prints as a board code.
///
/// ```
/// # use pipmill_rules::pipstep::Board;
/// let board: Board = ".#.../54F../.#S../...../.....:564".parse()?;
/// assert_eq!((board.size(), board.chips().count()), (5, 2));
/// # Ok::<(), pipmill_rules::pipstep::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(pub(super) Setup);

impl Board {
    /// The numbers of rows that a board may have.
    pub const SIZES: std::ops::RangeInclusive<u8> = 3..=7;

    /// Checks `setup`, and reports every flaw in it.
    #[inline(always)]
    pub fn new(setup: Setup) -> Result<Self, BoardError> {
        let mut kinds = Vec::new();
        if !Self::SIZES.contains(&setup.size) {
            kinds.push(BoardErrorKind::Size(setup.size.into()));
        }
        if setup.chips == [None; 6] {
            kinds.push(BoardErrorKind::NoChips);
        }
        let mut taken = setup.walls;
        for square in [setup.start, setup.flag].into_iter().chain(setup.chips.into_iter().flatten())
        {
            if taken.contains(square) {
                kinds.push(BoardErrorKind::Crowded(square));
            }
            taken = taken.with(square);
        }
        kinds
            .extend(taken.except(SquareSet::grid(setup.size)).iter().map(BoardErrorKind::OffBoard));
        if kinds.is_empty() { Ok(Self(setup)) } else { Err(BoardError { kinds }) }
    }

    /// Its pieces.
    pub const fn setup(&self) -> Setup {
        self.0
    }

    /// The number of rows, and of columns.
    pub const fn size(&self) -> u8 {
        self.0.size
    }

    /// Where the die starts.
    pub const fn start(&self) -> Square {
        self.0.start
    }

    /// How the die lies at the start.
    pub const fn die(&self) -> Die {
        self.0.die
    }

    /// Where the route ends.
    pub const fn flag(&self) -> Square {
        self.0.flag
    }

    /// The squares that the die cannot enter.
    pub const fn walls(&self) -> SquareSet {
        self.0.walls
    }

    /// Every square but the walls.
    pub const fn floor(&self) -> SquareSet {
        SquareSet::grid(self.0.size).except(self.0.walls)
    }

    /// The chips, lowest number first.
    #[inline]
    pub fn chips(&self) -> impl Iterator<Item = Chip> + Clone + use<> {
        let squares = self.0.chips;
        Face::ALL
            .into_iter()
            .filter_map(move |face| Some(Chip { square: squares[face.index()]?, face }))
    }

    /// The chips row by row, from the top left.
    pub fn chips_in_reading_order(&self) -> Vec<Chip> {
        let mut chips: Vec<Chip> = self.chips().collect();
        chips.sort();
        chips
    }

    /// The number of the chip on `square`, if one lies there.
    #[inline]
    pub fn chip_at(&self, square: Square) -> Option<Face> {
        self.0.chips.iter().position(|&chip| chip == Some(square)).map(|at| Face::ALL[at])
    }

    /// Where `roll` leads from `square`, unless a wall or the edge blocks it.
    #[inline]
    pub fn step(&self, square: Square, roll: Roll) -> Option<Square> {
        square.towards(roll).filter(|&next| self.floor().contains(next))
    }

    /// The board with any wall on `square` taken away.
    pub const fn without_wall(&self, square: Square) -> Self {
        Self(Setup { walls: self.0.walls.without(square), ..self.0 })
    }

    /// The same puzzle, starting with `die`: each chip takes the number that is now on its side.
    pub fn renamed(&self, die: Die) -> Self {
        let mut chips = [None; 6];
        for chip in self.chips() {
            chips[die.face(self.die().side(chip.face)).index()] = Some(chip.square);
        }
        Self(Setup { die, chips, ..self.0 })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One reason why something is no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its flaw is")]
pub enum BoardErrorKind {
    #[error("a board has 3 to 7 rows, and this has {0}")]
    Size(usize),
    #[error("row {row} has {squares} squares, but there are {rows} rows and a board is square")]
    RowLength { row: usize, squares: usize, rows: usize },
    #[error("row {row}, column {column} holds {symbol:?}, which is none of . # S F 1-6")]
    Symbol { row: usize, column: usize, symbol: char },
    #[error("row {row}, column {column} holds a second {symbol}")]
    Second { row: usize, column: usize, symbol: char },
    #[error("there is no start (S)")]
    NoStart,
    #[error("there is no flag (F)")]
    NoFlag,
    #[error("there is no chip (1-6)")]
    NoChips,
    #[error(
        "the die is missing: end with its top, front and right, as in \":564\" or \"die 5 6 4\""
    )]
    NoDie,
    #[error("the die is {0}, but should be three faces from 1 to 6: top, front and right")]
    DieFaces(Quoted),
    #[error("no die has {top} on top and {front} in front")]
    ImpossibleDie { top: Face, front: Face },
    #[error("with {} on top and {} in front, a right-handed die has {} on the right, not {given}",
        die.top(), die.front(), die.right())]
    WrongRight { die: Die, given: Face },
    #[error("the square {0} holds two things")]
    Crowded(Square),
    #[error("the square {0} is off the board")]
    OffBoard(Square),
}

/// Everything that is wrong with a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct BoardError {
    /// At least one flaw.
    pub kinds: Vec<BoardErrorKind>,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 6;
        let shown: Vec<String> =
            self.kinds.iter().take(SHOWN).map(BoardErrorKind::to_string).collect();
        f.write_str(&shown.join("; "))?;
        match self.kinds.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}
