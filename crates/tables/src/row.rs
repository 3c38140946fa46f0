//! A row of cells, and where it stands in its file.

use std::fmt;

use csv::StringRecord;

/// What a file says a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A cell of a CSV file, which says nothing.
    Untyped,
    /// Text.
    Text,
    /// A number.
    Number,
    /// Its text is `YYYY-MM-DD` and any time of day, or a length of time such as `0:01:23`.
    Date,
    /// Its text is `true` or `false`.
    Flag,
    /// A formula's failure, such as `#NAME?`.
    Error,
    /// A formula whose result the file does not hold.
    Uncomputed,
    /// Its text is a JSON array or object.
    Nested,
}

/// One cell of a row.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    /// What its file says that it is.
    pub kind: Kind,
    /// What it holds, as text.
    pub text: &'a str,
}

impl Cell<'_> {
    /// Whether it holds nothing but spaces.
    pub fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }
}

/// Where a row begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// From 1. In a workbook, this is the row.
    pub line: u64,
    /// Which of the file's JSON values it is, from 1, if they share lines.
    pub item: Option<u64>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        self.item.map_or(Ok(()), |item| write!(f, ", item {item}"))
    }
}

/// One row of a table.
#[derive(Clone, Default)]
pub struct Row {
    /// Where it begins in its file.
    pub place: Place,
    /// One buffer for all the cells, which takes a sixth of the memory of a string each.
    texts: StringRecord,
    kinds: Vec<Kind>,
    /// Why its cells cannot be trusted to be in their columns.
    pub problem: Option<String>,
}

impl Row {
    pub(crate) fn on(line: u64) -> Self {
        Self { place: Place { line, item: None }, ..Self::default() }
    }

    /// Makes it an empty row on `line`, and keeps its buffers.
    pub(crate) fn clear(&mut self, line: u64) {
        self.texts.clear();
        self.kinds.clear();
        (self.place, self.problem) = (Place { line, item: None }, None);
    }

    /// Adds a cell.
    pub fn push(&mut self, kind: Kind, text: &str) {
        self.texts.push_field(text);
        self.kinds.push(kind);
    }

    /// Adds a cell that may be empty.
    pub fn push_any(&mut self, kind: Kind, value: Option<impl ToString>) {
        self.push(kind, &value.map(|value| value.to_string()).unwrap_or_default());
    }

    /// How many cells it has.
    pub fn width(&self) -> usize {
        self.kinds.len()
    }

    /// A cell past the row's end is empty.
    pub fn cell(&self, at: usize) -> Cell<'_> {
        let kind = self.kinds.get(at).copied().unwrap_or(Kind::Text);
        Cell { kind, text: self.texts.get(at).unwrap_or_default() }
    }

    /// Its cells, from the left.
    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        (0..self.width()).map(|at| self.cell(at))
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter()
    }

    /// Puts another cell in the place of the one `at` that column.
    pub(crate) fn replace(&mut self, at: usize, kind: Kind, text: &str) {
        let texts =
            (0..).zip(self.texts()).map(|(place, old)| if place == at { text } else { old });
        (self.texts, self.kinds[at]) = (texts.collect(), kind);
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.problem.is_none() && self.cells().all(Cell::is_blank)
    }
}
