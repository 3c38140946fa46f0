//! Orders and searches, as a query or an edit gives them. A list has commas between its items.

use std::fmt::Display;
use std::str::FromStr;

use pipmill_pipeline::{Bounds, Error, Order, Result, Search};
use pipmill_rules::{Date, Face, Quoted};
use serde::Deserialize;

fn read<T, E: Display>(
    name: &str,
    text: &str,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    let read = Some(text.trim()).filter(|text| !text.is_empty()).map(parse).transpose();
    read.map_err(|why| Error::Input(format!("{name}: {why}")))
}

/// Any of a closed set of names.
fn names<T: FromStr>(name: &str, text: &str) -> Result<Vec<T>> {
    let parse = |word: &str| word.parse().map_err(|_| format!("{} is not one", Quoted::new(word)));
    text.split(',').filter_map(|word| read(name, word, parse).transpose()).collect()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Ordered {
    theme: String,
    idea: String,
    numbers: String,
    symmetric: bool,
    sketch: String,
}

impl Ordered {
    pub(crate) fn order(&self) -> Result<Order> {
        let digits =
            self.numbers.chars().filter(|&symbol| symbol != ',' && !symbol.is_whitespace());
        let numbers = digits.map(Face::from_digit).collect::<Option<_>>();
        let mut order = Order::default();
        order.numbers =
            numbers.ok_or_else(|| Error::Input("a chip's number is 1 to 6".to_owned()))?;
        (order.themes, order.idea) =
            (names("theme", &self.theme)?, names("idea", &self.idea)?.pop());
        (order.symmetric, order.sketch) =
            (self.symmetric, read("sketch", &self.sketch, str::parse)?);
        Ok(order)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sought {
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

impl Sought {
    pub(crate) fn search(self) -> Result<Search> {
        let bounds = |name, text: &str| read(name, text, Bounds::from_str);
        let mut search = Search::default();
        (search.ideas, search.themes) = (names("idea", &self.idea)?, names("theme", &self.theme)?);
        (search.size, search.chips) = (bounds("size", &self.size)?, bounds("chips", &self.chips)?);
        (search.par, search.rating) = (bounds("par", &self.par)?, bounds("rating", &self.rating)?);
        search.difficulty = read("difficulty", &self.difficulty, Bounds::of_difficulty)?;
        search.states = names("state", &self.state)?;
        search.sort = names("sort", &self.sort)?.pop().unwrap_or_default();
        (search.from, search.through, search.text) = (self.from, self.through, self.text);
        (search.reverse, search.limit) = (self.reverse, self.limit);
        Ok(search)
    }
}
