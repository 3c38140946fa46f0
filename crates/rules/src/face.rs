use std::fmt;

use serde::{Deserialize, Serialize};

/// The number on one face of a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Face {
    One = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
}

impl Face {
    /// One to six.
    pub const ALL: [Self; 6] =
        [Self::One, Self::Two, Self::Three, Self::Four, Self::Five, Self::Six];

    /// The face with this many pips.
    pub const fn new(pips: u8) -> Option<Self> {
        match pips {
            1..=6 => Some(Self::ALL[pips as usize - 1]),
            _ => None,
        }
    }

    /// The face written as this digit.
    pub fn from_digit(digit: char) -> Option<Self> {
        Self::new(digit.to_digit(10)? as u8)
    }

    /// 1 to 6.
    pub const fn pips(self) -> u8 {
        self as u8
    }

    /// `'1'` to `'6'`.
    pub const fn digit(self) -> char {
        (b'0' + self.pips()) as char
    }

    /// 0 to 5, for tables.
    pub const fn index(self) -> usize {
        self as usize - 1
    }

    /// The face on the other side of the die: the two add up to 7.
    pub const fn opposite(self) -> Self {
        Self::ALL[5 - self.index()]
    }

    /// `⚀` to `⚅`.
    pub const fn symbol(self) -> char {
        ['⚀', '⚁', '⚂', '⚃', '⚄', '⚅'][self.index()]
    }
}

impl From<Face> for u8 {
    fn from(face: Face) -> Self {
        face.pips()
    }
}

impl TryFrom<u8> for Face {
    type Error = String;

    fn try_from(pips: u8) -> Result<Self, String> {
        Self::new(pips).ok_or_else(|| format!("a die shows 1 to 6, not {pips}"))
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pips().fmt(f)
    }
}
