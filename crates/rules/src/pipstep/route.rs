use std::fmt::{self, Write};
use std::str::FromStr;

use super::Roll;

/// Rolls in order, written with the letters `U D L R`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route(Vec<Roll>);

/// A character in a route that is no roll.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("character {place} of the route is {symbol:?}, which is none of U D L R")]
pub struct RouteError {
    place: usize,
    symbol: char,
}

impl Route {
    /// The rolls.
    pub fn rolls(&self) -> &[Roll] {
        &self.0
    }
}

impl FromIterator<Roll> for Route {
    fn from_iter<I: IntoIterator<Item = Roll>>(rolls: I) -> Self {
        Self(rolls.into_iter().collect())
    }
}

/// Reads the letters in either case, with any spaces or commas between them.
impl FromStr for Route {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        (1..)
            .zip(text.chars())
            .filter(|&(_, symbol)| !symbol.is_whitespace() && symbol != ',')
            .map(|(place, symbol)| {
                let letter = symbol.to_ascii_uppercase();
                let roll = Roll::ALL.into_iter().find(|roll| roll.letter() == letter);
                roll.ok_or(RouteError { place, symbol })
            })
            .collect()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|roll| f.write_char(roll.letter()))
    }
}
