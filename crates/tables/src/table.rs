//! A table that is held whole.

use crate::header::{Finder, HEADER_ROWS};
use crate::limits::{MOST_CELLS, MOST_ROWS, too_large};
use crate::{Cell, Encoded, Row};

/// A header, and the rows below it that have anything in them.
pub struct Table {
    /// The header's cells.
    pub headings: Vec<String>,
    /// Where each of the layout's columns is, for those that are there.
    pub(crate) columns: Vec<(&'static str, usize)>,
    /// The rows.
    pub rows: Vec<Row>,
    /// What its file's encoding shows.
    pub encoded: Encoded,
    /// Who last saved it, if it is a workbook that says so.
    pub saved_by: Option<String>,
}

impl Table {
    /// The table among `rows`, if one of the first is a header. Otherwise the first row, if any.
    pub(crate) fn among(
        rows: impl Iterator<Item = Result<Row, String>>,
        finder: &Finder<'_>,
    ) -> Result<Result<Self, Option<Row>>, String> {
        let (mut rows, mut first) = (rows, None);
        for row in rows.by_ref().take(HEADER_ROWS) {
            let header = row?;
            if let Some(columns) = finder.columns(&header) {
                finder.check(&header, &columns)?;
                let headings = header.cells().map(|cell| cell.text.trim().to_owned()).collect();
                let mut table = Self {
                    headings,
                    columns,
                    rows: Vec::new(),
                    encoded: Encoded::Unicode,
                    saved_by: None,
                };
                return table.fill(rows, finder).map(|()| Ok(table));
            }
            first.get_or_insert(header);
        }
        Ok(Err(first))
    }

    fn fill(
        &mut self,
        rows: impl Iterator<Item = Result<Row, String>>,
        finder: &Finder<'_>,
    ) -> Result<(), String> {
        let mut cells = 0;
        for row in rows {
            let row = row?;
            cells += row.width();
            // Files that were joined end to end repeat their header.
            match finder.columns(&row) {
                _ if cells > MOST_CELLS => return Err(too_large(MOST_CELLS, "cells")),
                Some(again) if again == self.columns => {}
                Some(_) => {
                    return Err(format!("{} is a second header, with other columns", row.place));
                }
                None if row.is_blank() => {}
                None if self.rows.len() == MOST_ROWS => return Err(too_large(MOST_ROWS, "rows")),
                None => self.rows.push(row),
            }
        }
        Ok(())
    }

    /// Where the column `name` is, if the table has it.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().find_map(|&(known, at)| (known == name).then_some(at))
    }

    /// What `row` has in the column `name`, if the table has that.
    pub fn cell<'a>(&self, row: &'a Row, name: &str) -> Option<Cell<'a>> {
        self.column(name).map(|at| row.cell(at))
    }

    /// The [value](Cell::value) that `row` has in the column `name`, if any.
    pub fn value<'a>(&self, row: &'a Row, name: &str) -> Option<&'a str> {
        self.cell(row, name)?.value()
    }

    /// What `row` has in the column `name`, as trimmed text. It is empty if there is no such column.
    pub fn text<'a>(&self, row: &'a Row, name: &str) -> &'a str {
        self.cell(row, name).map_or("", |cell| cell.text.trim())
    }
}
