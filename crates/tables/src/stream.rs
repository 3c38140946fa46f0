//! Tables too long to hold, such as logs. They are read a row at a time.

use std::collections::BTreeSet;
use std::io::{BufReader, Cursor, Read};

use crate::bytes::{check_text, open, read_all};
use crate::delimited::{CsvReader, check_width};
use crate::filter::Filter;
use crate::header::{Finder, HEADER_ROWS, has, headings_of, no_such_column};
use crate::json_rows::{JsonReader, is_json};
use crate::limits::LONGEST_ROW;
use crate::text::{is_overlong, unmarked};
use crate::{
    Cell, LARGEST_TABLE, Layout, Row, TableError, TableFile, Text, is_workbook, plain_line_ends,
};

/// One row, and where its columns are.
#[derive(Clone, Copy)]
pub struct Streamed<'a> {
    /// The row.
    pub row: &'a Row,
    columns: &'a [(&'static str, usize)],
    /// The columns that other JSON objects of its file have, and that it has no key for.
    pub omitted: &'a [&'static str],
    /// Whether the file ends in the middle of its line, as one that is being written may.
    pub is_cut: bool,
    /// Whether it has fewer cells than a CSV header: it was cut off, or its last cells are empty.
    is_short: bool,
}

impl<'a> Streamed<'a> {
    const fn whole(row: &'a Row, columns: &'a [(&'static str, usize)]) -> Self {
        Self { row, columns, omitted: &[], is_cut: false, is_short: false }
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

    /// The [value](Cell::value) that it has in the column `name`, if any.
    pub fn value(self, name: &str) -> Option<&'a str> {
        self.cell(name)?.value()
    }
}

/// A file that is open, and whose start can be looked at before it is read.
pub struct Opened<'a> {
    file: &'a TableFile,
    /// Its first 64 kB, as text. A workbook has none.
    pub start: String,
    /// All of its bytes, without gzip or UTF-16.
    pub bytes: Box<dyn Read>,
    is_workbook: bool,
}

impl TableFile {
    /// Opens it, unless it is in a format that is not read.
    pub fn open(&self) -> Result<Opened<'_>, TableError> {
        let (path, mut first) = (self.path(), Vec::new());
        let mut rest = unmarked(open(path)?);
        let read = rest.by_ref().take(LONGEST_ROW as u64).read_to_end(&mut first);
        read.map_err(TableError::reading(path))?;
        let is_workbook = is_workbook(&first);
        let text = if is_workbook { &[][..] } else { &first };
        check_text(path, text)?;
        let start = plain_line_ends(&String::from_utf8_lossy(text));
        Ok(Opened {
            file: self,
            start,
            bytes: Box::new(Cursor::new(first).chain(rest)),
            is_workbook,
        })
    }
}

impl Opened<'_> {
    /// All of its bytes, unless they are more than a table's.
    pub fn read_all(self) -> Result<Vec<u8>, TableError> {
        read_all(self.file.path(), self.bytes, LARGEST_TABLE)
    }

    /// Whether it begins as a table with this `layout` does. In CSV, the header must come before the
    /// first line that `is_foreign`.
    pub fn is_table(
        &self,
        layout: &Layout,
        is_foreign: impl Fn(&str) -> bool,
    ) -> Result<bool, TableError> {
        let finder = self.file.finder(layout)?;
        if is_json(&self.start) {
            let names = self.first_names(&finder)?;
            return Ok(finder.lacking(|name| names.contains(name)).is_none());
        }
        let above =
            String::from_iter(self.start.split_inclusive('\n').take_while(|it| !is_foreign(it)));
        let rows = CsvReader::new(&above, &finder).first_rows(&above);
        Ok(self.is_workbook || rows.iter().any(|row| finder.columns(row).is_some()))
    }

    /// The columns that the JSON objects at its start have among them.
    fn first_names(&self, finder: &Finder<'_>) -> Result<BTreeSet<&'static str>, TableError> {
        let mut text = Text::of_bytes(self.file.path(), self.start.clone().into())?;
        let mut json = JsonReader::new(self.file.paths(), false);
        let (mut names, mut row) = (BTreeSet::new(), Row::default());
        // The last may be cut off, and any other fault is met again when all are read.
        while json.read(&mut text, &mut row).unwrap_or(false) {
            names.extend(finder.named_in(&json.keys).iter().map(|&(name, _)| name));
        }
        Ok(names)
    }

    /// Shows `each` the rows that have anything in them. Only a workbook is held whole.
    pub fn stream<E: From<TableError>>(
        self,
        layout: &Layout,
        mut each: impl FnMut(Streamed<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (file, finder) = (self.file, self.file.finder(layout)?);
        if self.is_workbook || file.worksheet.is_some() {
            let table = file.read_from(self.read_all()?, layout)?;
            return table
                .rows
                .iter()
                .try_for_each(|row| each(Streamed::whole(row, &table.columns)));
        }
        let names = is_json(&self.start).then(|| self.first_names(&finder)).transpose()?;
        let mut text = Text::new(file.path(), BufReader::new(self.bytes))?;
        match names {
            _ if !text.pass_while(|next| next == '\n')? => {
                Err(TableError::in_file(file.path(), "it is empty").into())
            }
            Some(names) => objects(file, text, &finder, names, each),
            None => records(file, text, &finder, each),
        }
    }
}

/// JSON Lines, or an array. Each object is its own header, and may leave out one of the `names`
/// that others have, since many programs write no key for a null.
fn objects<E: From<TableError>>(
    file: &TableFile,
    mut text: Text,
    finder: &Finder<'_>,
    mut names: BTreeSet<&'static str>,
    mut each: impl FnMut(Streamed<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut json, mut row) = (JsonReader::new(file.paths(), false), Row::default());
    let (mut columns, mut omitted, mut filter) = (Vec::new(), Vec::new(), Filter::default());
    let mut unseen = Vec::from_iter(file.wanted.iter().map(|(heading, _)| heading));
    let mut is_enough = false;
    while json.read(&mut text, &mut row)? {
        if json.has_new_keys {
            (columns, filter) =
                (finder.named_in(&json.keys), Filter::new(&file.wanted, json.keys.texts()));
            names.extend(columns.iter().map(|&(name, _)| name));
            omitted = names.iter().copied().filter(|name| !has(&columns, name)).collect();
            is_enough = finder.lacking(|name| names.contains(name)).is_none();
            unseen.retain(|&heading| filter.missing().any(|missing| missing == heading));
        }
        if !filter.keeps(&row) {
            continue;
        } else if !is_enough && row.problem.is_none() {
            let (rule, keys) = (finder.layout.rule, headings_of(&json.keys));
            row.problem = Some(format!("lacks a key: a row must name {rule}. It has {keys}"));
        }
        each(Streamed { omitted: &omitted, ..Streamed::whole(&row, &columns) })?;
    }
    match unseen.first().filter(|_| json.keys.width() > 0) {
        Some(heading) => {
            Err(TableError::in_file(file.path(), no_such_column(heading, json.keys.texts())).into())
        }
        None => Ok(()),
    }
}

/// CSV. Logs that were joined end to end may change their header on the way.
fn records<E: From<TableError>>(
    file: &TableFile,
    mut text: Text,
    finder: &Finder<'_>,
    mut each: impl FnMut(Streamed<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let mut csv = CsvReader::new(text.ahead()?, finder);
    let (mut row, mut above) = (Row::default(), Vec::new());
    let (mut columns, mut width, mut filter) = (Vec::new(), 0, Filter::default());
    // An endless line, as in /dev/zero, must not be waited out in the hope of a header.
    while (width > 0 || above.len() < HEADER_ROWS && !is_overlong(text.ahead()?))
        && csv.read(&mut text, &mut row)?
    {
        // Looking for a header is slow, and no heading begins with a digit, as a day does.
        let is_numeric = |&(_, at): &(_, usize)| row.cell(at).text.starts_with(char::is_numeric);
        if let Some(named) =
            (!columns.iter().any(is_numeric)).then(|| finder.columns(&row)).flatten()
        {
            filter = Filter::new(&file.wanted, row.texts());
            let checked = finder.check(&row, &named).and(filter.check(row.texts()));
            checked.map_err(|why| TableError::in_file(text.path(), why))?;
            (columns, width) = (named, row.width());
        } else if width == 0 {
            above.push(row.clone());
        } else if !row.is_blank() && filter.keeps(&row) {
            check_width(&mut row, width);
            let (is_cut, is_short) = (text.passed_a_cut_line(), row.width() < width);
            each(Streamed { is_cut, is_short, ..Streamed::whole(&row, &columns) })?;
        }
    }
    match width {
        0 => Err(TableError::in_file(text.path(), finder.no_header(above.first())).into()),
        _ => Ok(()),
    }
}
