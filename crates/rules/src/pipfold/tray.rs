use std::fmt::{self, Write};
use std::str::FromStr;

use crate::Face;

/// A day's fixed dice: 13 turns of 3 rows of 5. Written as 195 digits.
///
/// A turn's first roll is its first row. A reroll of k dice takes the first k of its next row.
#[derive(Clone, PartialEq, Eq)]
pub struct Tray([[[Face; 5]; 3]; 13]);

/// Why a text is no tray.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what is wrong")]
pub enum TrayError {
    #[error("die {place} of the tray is {symbol:?}, which is no face from 1 to 6")]
    Symbol { place: usize, symbol: char },
    #[error("a tray has 195 dice (13 turns of 3 rows of 5), and this has {0}")]
    Length(usize),
}

impl Tray {
    /// The tray with these rows.
    pub const fn new(turns: [[[Face; 5]; 3]; 13]) -> Self {
        Self(turns)
    }

    /// The tray filled in reading order by 195 calls of `die`.
    pub fn from_fn(mut die: impl FnMut() -> Face) -> Self {
        use std::array::from_fn;
        Self(from_fn(|_| from_fn(|_| from_fn(|_| die()))))
    }

    /// Each turn's three rows.
    pub const fn turns(&self) -> &[[[Face; 5]; 3]; 13] {
        &self.0
    }

    /// All 195 dice in reading order.
    pub fn dice(&self) -> &[Face] {
        self.0.as_flattened().as_flattened()
    }
}

/// Reads the digits, with any white space between them.
impl FromStr for Tray {
    type Err = TrayError;

    fn from_str(text: &str) -> Result<Self, TrayError> {
        let dice: Vec<Face> = (1..)
            .zip(text.chars().filter(|symbol| !symbol.is_whitespace()))
            .map(|(place, symbol)| {
                Face::from_digit(symbol).ok_or(TrayError::Symbol { place, symbol })
            })
            .collect::<Result<_, _>>()?;
        if dice.len() != 195 {
            return Err(TrayError::Length(dice.len()));
        }
        let mut dice = dice.into_iter();
        Ok(Self::from_fn(|| dice.next().expect("the dice were counted")))
    }
}

impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.dice().iter().try_for_each(|die| f.write_char(die.digit()))
    }
}

impl fmt::Debug for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
