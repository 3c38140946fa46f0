//! Values as a form or a query gives them. A list has commas between its items.

use std::fmt::Display;
use std::str::FromStr;

use pipmill_calendar::{Error, Order, Result};
use pipmill_rules::pipstep::Board;
use pipmill_rules::{Date, Face, Quoted, Schedule};
use serde::{Deserialize, Deserializer};

use crate::{Bounds, Search};

/// What someone typed, or why that is no such value. A slip in it does not make the whole request
/// unreadable, and so gets an error in the rules' own words.
#[derive(Clone, Debug)]
pub struct Typed<T>(Result<T, String>);

impl<T> Typed<T> {
    /// The value, unless it has a slip.
    pub fn read(self) -> Result<T> {
        self.0.map_err(Error::Input)
    }
}

impl<T> From<T> for Typed<T> {
    fn from(value: T) -> Self {
        Self(Ok(value))
    }
}

impl<'de> Deserialize<'de> for Typed<Board> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        Ok(Self(String::deserialize(value)?.parse::<Board>().map_err(|why| why.to_string())))
    }
}

impl<'de> Deserialize<'de> for Typed<Schedule> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let invalid = |why| format!("that is not a valid schedule: {why}");
        Ok(Self(String::deserialize(value)?.parse().map_err(invalid)))
    }
}

impl<'de> Deserialize<'de> for Typed<Order> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        Ok(Self(OrderQuery::deserialize(value)?.order()))
    }
}

impl<'de> Deserialize<'de> for Typed<Search> {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        Ok(Self(SearchQuery::deserialize(value)?.search()))
    }
}

fn read<T, E: Display>(
    name: &str,
    text: &str,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, String> {
    let read = Some(text.trim()).filter(|text| !text.is_empty()).map(parse).transpose();
    read.map_err(|why| format!("{name}: {why}"))
}

/// Any of a closed set of names.
fn names<T: FromStr>(name: &str, text: &str) -> Result<Vec<T>, String> {
    let parse = |word: &str| word.parse().map_err(|_| format!("{} is not one", Quoted::new(word)));
    text.split(',').filter_map(|word| read(name, word, parse).transpose()).collect()
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OrderQuery {
    theme: String,
    idea: String,
    numbers: String,
    symmetric: bool,
    sketch: String,
}

impl OrderQuery {
    fn order(&self) -> Result<Order, String> {
        let digits =
            self.numbers.chars().filter(|&symbol| symbol != ',' && !symbol.is_whitespace());
        let numbers = digits.map(Face::from_digit).collect::<Option<_>>();
        Ok(Order {
            numbers: numbers.ok_or("a chip's number is 1 to 6")?,
            themes: names("theme", &self.theme)?,
            idea: names("idea", &self.idea)?.pop(),
            symmetric: self.symmetric,
            sketch: read("sketch", &self.sketch, str::parse)?,
            difficulty: None,
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SearchQuery {
    idea: String,
    theme: String,
    state: String,
    size: String,
    chips: String,
    par: String,
    difficulty: String,
    rating: String,
    from: Option<Date>,
    through: Option<Date>,
    text: Option<String>,
    sort: String,
    reverse: bool,
    limit: Option<usize>,
}

impl SearchQuery {
    fn search(self) -> Result<Search, String> {
        let bounds = |name, text: &str| read(name, text, Bounds::from_str);
        Ok(Search {
            ideas: names("idea", &self.idea)?,
            themes: names("theme", &self.theme)?,
            size: bounds("size", &self.size)?,
            chips: bounds("chips", &self.chips)?,
            par: bounds("par", &self.par)?,
            rating: bounds("rating", &self.rating)?,
            difficulty: read("difficulty", &self.difficulty, Bounds::of_difficulty)?,
            states: names("state", &self.state)?,
            sort: names("sort", &self.sort)?.pop().unwrap_or_default(),
            from: self.from,
            through: self.through,
            text: self.text,
            reverse: self.reverse,
            limit: self.limit,
            spoilers: false,
        })
    }
}
