use std::fmt;

use super::Roll;

/// A square, counted from the top left: `x` to the right, `y` down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square `(x, y)`, if the largest board has it.
    pub const fn new(x: u8, y: u8) -> Option<Self> {
        if x < 7 && y < 7 { Some(Self(y * 8 + x)) } else { None }
    }

    /// The column, from 0.
    pub const fn x(self) -> u8 {
        self.0 % 8
    }

    /// The row, from 0.
    pub const fn y(self) -> u8 {
        self.0 / 8
    }

    /// Its bit in a [`SquareSet`]: `8 * y + x`.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The next square in the direction of `roll`, if the largest board has it.
    pub const fn towards(self, roll: Roll) -> Option<Self> {
        let (x, y) = (self.x(), self.y());
        match roll {
            Roll::Up => Self::new(x, y.wrapping_sub(1)),
            Roll::Down => Self::new(x, y + 1),
            Roll::Left => Self::new(x.wrapping_sub(1), y),
            Roll::Right => Self::new(x + 1, y),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of squares as a bitboard. Rows are 8 bits wide, so a step off the side lands on a spare
/// bit rather than on the next row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SquareSet(u64);

impl SquareSet {
    /// No squares.
    pub const EMPTY: Self = Self(0);

    /// Every square of a board with `size` rows, up to 7.
    pub const fn grid(size: u8) -> Self {
        let size = if size < 7 { size } else { 7 };
        let columns = 0x0101_0101_0101_0101 * ((1 << size) - 1);
        Self(columns & ((1 << (8 * size)) - 1))
    }

    /// The squares whose [`Square::index`] bits are set.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::grid(7).0)
    }

    /// The bitboard.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether `square` is in the set.
    pub const fn contains(self, square: Square) -> bool {
        self.0 & (1 << square.0) != 0
    }

    /// The set and `square`.
    pub const fn with(self, square: Square) -> Self {
        Self(self.0 | (1 << square.0))
    }

    /// The set but for `square`.
    pub const fn without(self, square: Square) -> Self {
        Self(self.0 & !(1 << square.0))
    }

    /// The squares that are not also in `other`.
    pub const fn except(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The squares that are in either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Those of its squares that can be walked to from `square` without leaving it.
    #[inline]
    pub const fn joined_to(self, square: Square) -> Self {
        let (mut before, mut reach) = (0, 1 << square.0);
        while reach != before {
            before = reach;
            reach = (reach | reach << 8 | reach >> 8 | reach << 1 | reach >> 1) & self.0;
        }
        Self(reach)
    }

    /// Whether a walk can go round in it. Squares that are all joined need one link fewer than
    /// their number, and any more close a loop.
    pub(super) const fn has_loop(self) -> bool {
        (self.0 & self.0 >> 1).count_ones() + (self.0 & self.0 >> 8).count_ones() >= self.len()
    }

    /// How many columns, and how many rows, it touches.
    pub fn span(self) -> (u8, u8) {
        let lines =
            |(xs, ys): (u8, u8), square: Square| (xs | 1 << square.x(), ys | 1 << square.y());
        let (columns, rows) = self.iter().fold((0, 0), lines);
        (columns.count_ones() as u8, rows.count_ones() as u8)
    }

    /// How many squares.
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The squares in reading order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Square> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| Square(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(first)
        })
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, Self::with)
    }
}
