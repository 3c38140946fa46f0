//! Keeping only the rows that have certain values, as `--where` asks.

use crate::header::no_such_column;
use crate::{Row, bare};

/// The values that are wanted, and where a header has their columns.
#[derive(Default)]
pub(crate) struct Filter<'a> {
    /// Each heading, its column if there is one, and a value.
    wanted: Vec<(&'a str, Option<usize>, &'a str)>,
}

impl<'a> Filter<'a> {
    pub(crate) fn new<'h>(
        wanted: &'a [(String, String)],
        headings: impl Iterator<Item = &'h str>,
    ) -> Self {
        let headings = Vec::from_iter(headings.take_while(|_| !wanted.is_empty()).map(bare));
        let place = |(heading, value): &'a (String, String)| {
            (&**heading, headings.iter().position(|it| *it == bare(heading)), &**value)
        };
        Self { wanted: wanted.iter().map(place).collect() }
    }

    /// The headings to filter by that have no column.
    pub(crate) fn missing(&self) -> impl Iterator<Item = &'a str> {
        self.wanted.iter().filter(|(_, at, _)| at.is_none()).map(|&(heading, ..)| heading)
    }

    /// Refuses `headings` if they lack a column to filter by, since no row would be kept.
    pub(crate) fn check<'h>(&self, headings: impl Iterator<Item = &'h str>) -> Result<(), String> {
        self.missing().next().map_or(Ok(()), |heading| Err(no_such_column(heading, headings)))
    }

    /// Whether `row` has, in each column, one of the values that are wanted there. A broken row is
    /// kept, so that someone is told of it.
    pub(crate) fn keeps(&self, row: &Row) -> bool {
        let is_met = |column: Option<usize>| {
            let text = column.map_or("", |at| row.cell(at).text.trim());
            self.wanted
                .iter()
                .any(|&(_, at, value)| at == column && value.eq_ignore_ascii_case(text))
        };
        row.problem.is_some() || self.wanted.iter().all(|&(_, at, _)| is_met(at))
    }
}
