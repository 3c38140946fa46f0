//! The board code: rows joined by `/`, a colon, and the die's top, front and right.

use std::fmt;
use std::str::FromStr;

use super::{Board, BoardError, BoardErrorKind, Die, Setup, Sketch, Square, SquareSet};
use crate::{Face, Quoted};

impl Board {
    /// What a board code writes for `square`.
    pub fn symbol(&self, square: Square) -> char {
        Sketch::from(self).symbol(square)
    }

    /// The board code.
    pub fn code(&self) -> String {
        // Painting the few pieces onto empty rows is several times as fast as asking each square,
        // and printing is a large part of solving a file of boards.
        let width = usize::from(self.size()) + 1;
        let mut code = Vec::with_capacity(width * width);
        for _ in 0..self.size() {
            code.extend(&b"......./"[8 - width..]);
        }
        let mut paint = |square: Square, symbol: char| {
            code[usize::from(square.y()) * width + usize::from(square.x())] = symbol as u8;
        };
        self.walls().iter().for_each(|wall| paint(wall, '#'));
        self.chips().for_each(|chip| paint(chip.square, chip.face.digit()));
        paint(self.start(), 'S');
        paint(self.flag(), 'F');
        code.pop();
        let die = self.die();
        code.extend(
            [':', die.top().digit(), die.front().digit(), die.right().digit()].map(|c| c as u8),
        );
        String::from_utf8(code).expect("every symbol is ASCII")
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.code())
    }
}

/// Reads a board code. Letter case and spaces do not matter, and `…` is the three dots that an editor
/// has joined.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(code: &str) -> Result<Self, BoardError> {
        let (rows, die) = code.rsplit_once(':').unwrap_or((code, ""));
        let mut kinds = Vec::new();
        let grid = Sketch::read(rows, &mut kinds);
        if let Some(Sketch { start, flag, chips, .. }) = grid {
            kinds.extend(start.is_none().then_some(BoardErrorKind::NoStart));
            kinds.extend(flag.is_none().then_some(BoardErrorKind::NoFlag));
            kinds.extend((chips == [None; 6]).then_some(BoardErrorKind::NoChips));
        }
        let die = read_die(die).map_err(|flaw| kinds.push(flaw));
        match (grid, die) {
            (
                Some(Sketch { size, start: Some(start), flag: Some(flag), walls, chips }),
                Ok(die),
            ) if kinds.is_empty() => Self::new(Setup { size, start, die, flag, walls, chips }),
            _ => Err(BoardError { kinds }),
        }
    }
}

/// Reads a code's rows, which may also stand on lines of their own. A die after them is passed over.
impl FromStr for Sketch {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let rows = text.rsplit_once(':').map_or(text, |(rows, _)| rows).split(['/', '\n']);
        let rows = Vec::from_iter(rows.filter(|row| !row.trim().is_empty())).join("/");
        let mut kinds = Vec::new();
        Self::read(&rows, &mut kinds).filter(|_| kinds.is_empty()).ok_or(BoardError { kinds })
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        SquareSet::grid(self.size).iter().try_for_each(|square| {
            let between = if square.x() == 0 && square.y() > 0 { "/" } else { "" };
            write!(f, "{between}{}", self.symbol(square))
        })
    }
}

impl Sketch {
    fn symbol(&self, square: Square) -> char {
        match self.chips.iter().position(|&chip| chip == Some(square)) {
            Some(at) => Face::ALL[at].digit(),
            None if self.start == Some(square) => 'S',
            None if self.flag == Some(square) => 'F',
            None if self.walls.contains(square) => '#',
            None => '.',
        }
    }

    /// The pieces that the rows of a code hold, unless the rows are too many or too few.
    fn read(text: &str, kinds: &mut Vec<BoardErrorKind>) -> Option<Self> {
        let rows = text.bytes().filter(|&byte| byte == b'/').count() + 1;
        let Some(size) = u8::try_from(rows).ok().filter(|size| Board::SIZES.contains(size)) else {
            kinds.push(BoardErrorKind::Size(if text.trim().is_empty() { 0 } else { rows }));
            return None;
        };
        let mut grid = Self::blank(size);
        let (mut x, mut y) = (0, 0);
        for symbol in text.chars().chain(['/']) {
            match symbol {
                '.' => x += 1,
                '…' => x += 3,
                '/' => {
                    if x != rows {
                        kinds.push(BoardErrorKind::RowLength {
                            row: usize::from(y) + 1,
                            squares: x,
                            rows,
                        });
                    }
                    (x, y) = (0, y + 1);
                }
                _ if symbol.is_whitespace() => {}
                _ => {
                    if let Some(square) = u8::try_from(x).ok().and_then(|x| Square::new(x, y)) {
                        kinds.extend(grid.place(symbol, square).err());
                    }
                    x += 1;
                }
            }
        }
        Some(grid)
    }

    fn place(&mut self, symbol: char, square: Square) -> Result<(), BoardErrorKind> {
        let (row, column) = (usize::from(square.y()) + 1, usize::from(square.x()) + 1);
        let piece = match (symbol, Face::from_digit(symbol)) {
            ('#', _) => {
                self.walls = self.walls.with(square);
                return Ok(());
            }
            ('S' | 's', _) => &mut self.start,
            ('F' | 'f', _) => &mut self.flag,
            (_, Some(face)) => &mut self.chips[face.index()],
            (_, None) => return Err(BoardErrorKind::Symbol { row, column, symbol }),
        };
        piece
            .replace(square)
            .map_or(Ok(()), |_| Err(BoardErrorKind::Second { row, column, symbol }))
    }
}

fn read_die(text: &str) -> Result<Die, BoardErrorKind> {
    let mut faces = text.chars().filter(|c| !c.is_whitespace() && *c != ',').map(Face::from_digit);
    match [faces.next(), faces.next(), faces.next(), faces.next()] {
        [None, ..] => Err(BoardErrorKind::NoDie),
        [Some(Some(top)), Some(Some(front)), Some(Some(given)), None] => {
            match Die::with(top, front) {
                Some(die) if die.right() == given => Ok(die),
                Some(die) => Err(BoardErrorKind::WrongRight { die, given }),
                None => Err(BoardErrorKind::ImpossibleDie { top, front }),
            }
        }
        _ => Err(BoardErrorKind::DieFaces(Quoted::new(text.trim()))),
    }
}
