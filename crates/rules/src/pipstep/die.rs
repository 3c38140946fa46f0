use std::fmt;

use crate::Face;

/// Tipping the die onto the next square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Roll {
    Up,
    Down,
    Left,
    Right,
}

impl Roll {
    /// In the order in which tied routes are ranked.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The roll that takes this one back.
    pub const fn reversed(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }
}

/// A side of the die as it lies. The front looks down the board, at the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    Top,
    Front,
    Right,
    Left,
    Back,
    Bottom,
}

/// One of the 24 ways in which a right-handed die can lie.
///
/// ```text
///      +-------+
///     /  top  /|        U: the front comes up     D: the back comes up
///    +-------+ | right  L: the right comes up     R: the left comes up
///    | front |/
///    +-------+
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die {
    top: Face,
    front: Face,
    right: Face,
}

impl Die {
    /// Top 1, front 2, right 3: the orientation that makes the die right-handed.
    pub const STANDARD: Self = Self { top: Face::One, front: Face::Two, right: Face::Three };

    /// Every orientation, ordered by top face and then by front face.
    pub const ALL: [Self; 24] = {
        let mut all = [Self::STANDARD; 24];
        // Whatever rolling can reach is an orientation, and five rounds reach them all.
        let mut tries = 0;
        while tries < 5 * 24 * 4 {
            let die = all[tries / 4 % 24].rolled(Roll::ALL[tries % 4]);
            all[die.index()] = die;
            tries += 1;
        }
        all
    };

    /// The die showing these faces, if a right-handed die can.
    pub fn new(top: Face, front: Face, right: Face) -> Option<Self> {
        Self::with(top, front).filter(|die| die.right == right)
    }

    /// The die with this top and front, unless they are the same or opposite faces.
    pub fn with(top: Face, front: Face) -> Option<Self> {
        Self::ALL[top.index() * 4..][..4].iter().copied().find(|die| die.front == front)
    }

    /// The face on top.
    pub const fn top(self) -> Face {
        self.top
    }

    /// The face that looks down the board.
    pub const fn front(self) -> Face {
        self.front
    }

    /// The face on the right.
    pub const fn right(self) -> Face {
        self.right
    }

    /// The die after one roll.
    #[inline]
    pub const fn rolled(self, roll: Roll) -> Self {
        let Self { top, front, right } = self;
        match roll {
            Roll::Up => Self { top: front, front: top.opposite(), right },
            Roll::Down => Self { top: front.opposite(), front: top, right },
            Roll::Left => Self { top: right, front, right: top.opposite() },
            Roll::Right => Self { top: right.opposite(), front, right: top },
        }
    }

    /// The face on `side`.
    pub const fn face(self, side: Side) -> Face {
        match side {
            Side::Top => self.top,
            Side::Front => self.front,
            Side::Right => self.right,
            Side::Left => self.right.opposite(),
            Side::Back => self.front.opposite(),
            Side::Bottom => self.top.opposite(),
        }
    }

    /// The side that carries `face`.
    pub const fn side(self, face: Face) -> Side {
        let sides = [Side::Top, Side::Front, Side::Right, Side::Left, Side::Back, Side::Bottom];
        let mut at = 0;
        while self.face(sides[at]).pips() != face.pips() {
            at += 1;
        }
        sides[at]
    }

    /// Its place in [`Die::ALL`].
    pub const fn index(self) -> usize {
        let (top, front) = (self.top.index(), self.front.index());
        // The front is never the top or the bottom, so those two are not counted.
        top * 4 + front - (front > top) as usize - (front > 5 - top) as usize
    }
}

/// Top, front and right as three digits.
impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.top, self.front, self.right)
    }
}
