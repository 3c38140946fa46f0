//! Finding the header, whatever stands above it, and the columns in it.

use pipmill_rules::Quoted;

use crate::{Cell, Row};

/// How far down the header may be.
pub(crate) const HEADER_ROWS: usize = 50;
/// How many of a file's own headings a message repeats.
const HEADINGS_SHOWN: usize = 12;

/// The columns that one kind of table has.
pub struct Layout {
    /// All that are read.
    pub names: &'static [&'static str],
    /// A row is the header if it has every name in one of these sets.
    pub enough: &'static [&'static [&'static str]],
    /// That rule, in words that follow "a row must name".
    pub rule: &'static str,
    /// Whether the table may also be JSON.
    pub json: bool,
}

/// A heading without its case, spaces, quotes or other decoration.
pub fn bare(heading: &str) -> String {
    // This is a byte order mark, to a spreadsheet that opened the file as Windows-1252.
    let heading = heading.trim_start_matches("ï»¿");
    let plain: String = heading.chars().filter(|symbol| symbol.is_alphanumeric()).collect();
    // A heading such as `#` is nothing but decoration.
    if plain.is_empty() { heading.trim().to_owned() } else { plain.to_lowercase() }
}

pub(crate) fn has(columns: &[(&str, usize)], name: &str) -> bool {
    columns.iter().any(|(found, _)| *found == name)
}

/// A layout, under the headings that one file gives its columns.
pub(crate) struct Finder<'a> {
    pub(crate) layout: &'a Layout,
    /// The user's own: a column's name, and its heading as typed.
    chosen: &'a [(String, String)],
    /// The name and the bare heading of each column that is read.
    headings: Vec<(&'static str, String)>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(layout: &'a Layout, chosen: &'a [(String, String)]) -> Result<Self, String> {
        for (at, (name, _)) in chosen.iter().enumerate() {
            if !layout.names.contains(&name.as_str()) {
                let (name, known) = (Quoted::new(name), layout.names.join(", "));
                return Err(format!("{name} is none of the columns that are read: {known}"));
            } else if chosen[..at].iter().any(|(earlier, _)| earlier == name) {
                return Err(format!("the column {name} is given two headings"));
            }
        }
        let headings = layout.names.iter().filter_map(|&name| {
            let own = chosen.iter().find(|(column, _)| column == name);
            let is_taken = || chosen.iter().any(|(_, heading)| bare(heading) == bare(name));
            let heading = own.map(|(_, heading)| bare(heading));
            let heading = heading.or_else(|| (!is_taken()).then(|| bare(name)))?;
            (!heading.is_empty()).then_some((name, heading))
        });
        Ok(Self { layout, chosen, headings: headings.collect() })
    }

    /// The columns that `row` names, if that is enough for a header.
    pub(crate) fn columns(&self, row: &Row) -> Option<Vec<(&'static str, usize)>> {
        let columns = self.named_in(row);
        self.lacking(|name| has(&columns, name)).is_none().then_some(columns)
    }

    pub(crate) fn named_in(&self, row: &Row) -> Vec<(&'static str, usize)> {
        let named = |(at, cell): (usize, Cell<'_>)| {
            let heading = bare(cell.text);
            let names = self.headings.iter().filter(move |(_, headings)| *headings == heading);
            names.map(move |&(name, _)| (name, at))
        };
        row.cells().enumerate().flat_map(named).collect()
    }

    /// A name that is not there, from the set that lacks the fewest.
    pub(crate) fn lacking(&self, is_there: impl Fn(&str) -> bool) -> Option<&'static str> {
        let is_absent = |name: &&&str| !is_there(name);
        let sets = self.layout.enough.iter().map(|names| names.iter().filter(is_absent));
        sets.min_by_key(|absent| absent.clone().count())?.next().copied()
    }

    /// Says that there is no header. `first` is the row that was most likely meant as one.
    pub(crate) fn no_header(&self, first: Option<&Row>) -> String {
        let chosen = self.chosen.iter().filter(|(_, heading)| !heading.is_empty());
        let chosen =
            chosen.map(|(name, heading)| format!(", with {name} as {}", Quoted::new(heading)));
        let found = first.map(|row| {
            let columns = self.named_in(row);
            let lacking = self.lacking(|name| has(&columns, name));
            let hint = lacking.map(|name| format!(", and has no {name}"));
            format!(". It begins with {}{}", headings_of(row), hint.unwrap_or_default())
        });
        let (rule, chosen) = (self.layout.rule, chosen.collect::<String>());
        format!("no header was found: a row must name {rule}{chosen}{}", found.unwrap_or_default())
    }

    pub(crate) fn check(&self, header: &Row, columns: &[(&str, usize)]) -> Result<(), String> {
        if header.cells().any(|cell| cell.text.contains('\0')) {
            let why = "its header has NUL bytes, as UTF-16 does with no byte order mark";
            return Err(format!("{why}: save it as UTF-8"));
        }
        let count = |name: &str| columns.iter().filter(|(found, _)| *found == name).count();
        if let Some((_, heading)) = self.headings.iter().find(|(name, _)| count(name) > 1) {
            return Err(format!("two columns are called {heading}: rename or delete one"));
        }
        match self.chosen.iter().find(|(name, heading)| !heading.is_empty() && count(name) == 0) {
            Some((_, heading)) => Err(no_such_column(heading, header.texts())),
            None => Ok(()),
        }
    }
}

pub(crate) fn no_such_column<'a>(heading: &str, headings: impl Iterator<Item = &'a str>) -> String {
    format!("no column is called {}: it has {}", Quoted::new(heading), list_headings(headings))
}

pub(crate) fn headings_of(row: &Row) -> String {
    list_headings(row.texts())
}

/// The first few of a file's headings, for a message.
pub fn list_headings<'a>(headings: impl Iterator<Item = &'a str>) -> String {
    let mut quoted = headings.map(str::trim).filter(|text| !text.is_empty()).map(Quoted::new);
    let shown: Vec<String> =
        quoted.by_ref().take(HEADINGS_SHOWN).map(|text| text.to_string()).collect();
    shown.join(", ") + if quoted.next().is_some() { " and more" } else { "" }
}
