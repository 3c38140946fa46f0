//! The rules of both games, and of the calendar.

mod boards;
mod cards;
mod dates;
mod games;
mod gates;
mod play;
mod schedules;
mod sketches;
mod twins;

use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Square};

/// Par 11, by one route.
const EXAMPLE: &str = ".#.../54F../.#S../...../.....:564";

fn board(code: &str) -> Board {
    code.parse().unwrap()
}

fn square(x: u8, y: u8) -> Square {
    Square::new(x, y).unwrap()
}

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

fn refusal<T: std::str::FromStr<Err: ToString>>(text: &str) -> String {
    text.parse::<T>().err().unwrap_or_else(|| panic!("{text:?} was accepted")).to_string()
}
