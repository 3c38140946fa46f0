//! Tables too long to hold, such as logs. They are read a row at a time.

use std::io::{BufRead, BufReader};

use flate2::bufread::MultiGzDecoder;

use crate::bytes::{open, read_all};
use crate::delimited::{CsvReader, check_width};
use crate::header::{Finder, HEADER_ROWS, headings_of};
use crate::json_rows::{JsonReader, is_json};
use crate::text::is_overlong;
use crate::{Cell, LARGEST_TABLE, Layout, Row, TableError, TableFile, Text, is_workbook};

const GZIP: &[u8] = b"\x1f\x8b";

/// One row, and where its columns are.
#[derive(Clone, Copy)]
pub struct Streamed<'a> {
    /// The row.
    pub row: &'a Row,
    columns: &'a [(&'static str, usize)],
    /// Whether the file ends in the middle of its line, as one that is being written may.
    pub is_cut: bool,
    /// Whether it has fewer cells than a CSV header: it was cut off, or its last cells are empty.
    is_short: bool,
}

impl<'a> Streamed<'a> {
    const fn whole(row: &'a Row, columns: &'a [(&'static str, usize)]) -> Self {
        Self { row, columns, is_cut: false, is_short: false }
    }

    /// What it has in the column `name`, if it has that.
    pub fn cell(self, name: &str) -> Option<Cell<'a>> {
        self.columns.iter().find(|(known, _)| *known == name).map(|&(_, at)| self.row.cell(at))
    }

    /// Whether it stops short, in or before the column `name`.
    pub fn may_be_cut_in(self, name: &str) -> bool {
        self.is_short
            && self.columns.iter().any(|&(known, at)| known == name && self.row.width() <= at + 1)
    }

    /// What it has there as trimmed text, which is empty for a column that is not there.
    pub fn text(self, name: &str) -> &'a str {
        self.cell(name).map_or("", |cell| cell.text.trim())
    }
}

impl TableFile {
    /// Shows `each` the rows that have anything in them. Only a workbook is held whole.
    pub fn stream<E: From<TableError>>(
        &self,
        layout: &Layout,
        mut each: impl FnMut(Streamed<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (finder, path) = (self.finder(layout)?, self.path());
        let mut source = BufReader::new(open(path)?);
        if source.fill_buf().map_err(TableError::reading(path))?.starts_with(GZIP) {
            source = BufReader::new(Box::new(MultiGzDecoder::new(source)));
        }
        let start = source.fill_buf().map_err(TableError::reading(path))?;
        if is_workbook(start) || self.worksheet.is_some() {
            let table = self.read_from(read_all(path, source, LARGEST_TABLE)?, layout)?;
            return table
                .rows
                .iter()
                .try_for_each(|row| each(Streamed::whole(row, &table.columns)));
        }
        let mut text = Text::new(path, source)?;
        if !text.pass_while(|next| next == '\n')? {
            Err(TableError::in_file(path, "it is empty").into())
        } else if is_json(text.ahead()?) {
            objects(text, &finder, each)
        } else {
            records(text, &finder, each)
        }
    }
}

/// JSON Lines, or an array. Each object is its own header.
fn objects<E: From<TableError>>(
    mut text: Text,
    finder: &Finder<'_>,
    mut each: impl FnMut(Streamed<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut json, mut row, mut columns) = (JsonReader::new(false), Row::default(), None);
    while json.read(&mut text, &mut row)? {
        if json.has_new_keys {
            columns = finder.columns(&json.keys);
        }
        if columns.is_none() && row.problem.is_none() {
            let (rule, keys) = (finder.layout.rule, headings_of(&json.keys));
            row.problem = Some(format!("lacks a key: a row must name {rule}. It has {keys}"));
        }
        each(Streamed::whole(&row, columns.as_deref().unwrap_or(&[])))?;
    }
    Ok(())
}

/// CSV. Logs that were joined end to end may change their header on the way.
fn records<E: From<TableError>>(
    mut text: Text,
    finder: &Finder<'_>,
    mut each: impl FnMut(Streamed<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let mut csv = CsvReader::new(text.ahead()?, finder);
    let (mut row, mut above) = (Row::default(), Vec::new());
    let (mut columns, mut width) = (Vec::new(), 0);
    // An endless line, as in /dev/zero, must not be waited out in the hope of a header.
    while (width > 0 || above.len() < HEADER_ROWS && !is_overlong(text.ahead()?))
        && csv.read(&mut text, &mut row)?
    {
        // Looking for a header is slow, and no heading begins with a digit, as a day does.
        let is_numeric = |&(_, at): &(_, usize)| row.cell(at).text.starts_with(char::is_numeric);
        if let Some(named) =
            (!columns.iter().any(is_numeric)).then(|| finder.columns(&row)).flatten()
        {
            finder.check(&row, &named).map_err(|why| TableError::in_file(text.path(), why))?;
            (columns, width) = (named, row.width());
        } else if width == 0 {
            above.push(row.clone());
        } else if !row.is_blank() {
            check_width(&mut row, width);
            let (is_cut, is_short) = (text.passed_a_cut_line(), row.width() < width);
            each(Streamed { row: &row, columns: &columns, is_cut, is_short })?;
        }
    }
    match width {
        0 => Err(TableError::in_file(text.path(), finder.no_header(above.first())).into()),
        _ => Ok(()),
    }
}
