//! Reading all of a table at once, whatever its format.

use std::collections::{BTreeMap, BTreeSet};

use crate::delimited::{CsvReader, check_width};
use crate::filter::Filter;
use crate::header::Finder;
use crate::json_rows::{JsonReader, is_json};
use crate::limits::{MOST_CELLS, MOST_ROWS, too_large};
use crate::{
    Cell, Kind, LARGEST_TABLE, Layout, Row, Table, TableError, TableFile, Text, is_workbook,
    read_bytes, workbook,
};

impl TableFile {
    /// Reads the table that has this `layout`.
    pub fn read(&self, layout: &Layout) -> Result<Table, TableError> {
        self.read_from(read_bytes(self.path(), LARGEST_TABLE)?, layout)
    }

    /// Reads the table in `bytes`, which are taken to be this file's.
    pub fn read_from(&self, bytes: Vec<u8>, layout: &Layout) -> Result<Table, TableError> {
        let mut table = self.read_unfiltered(bytes, layout)?;
        let headings = || table.headings.iter().map(String::as_str);
        let filter = Filter::new(&self.wanted, headings());
        filter.check(headings()).map_err(|why| TableError::in_file(self.path(), why))?;
        table.rows.retain(|row| filter.keeps(row));
        Ok(table)
    }

    fn read_unfiltered(&self, bytes: Vec<u8>, layout: &Layout) -> Result<Table, TableError> {
        let (finder, refuse) = (self.finder(layout)?, |why| TableError::in_file(self.path(), why));
        if is_workbook(&bytes) {
            return workbook::read(&bytes, &finder, self.worksheet.as_deref()).map_err(refuse);
        } else if self.worksheet.is_some() {
            return Err(refuse("it is no workbook, so it has no worksheets to choose from".into()));
        }
        let mut text = Text::of_bytes(self.path(), bytes)?;
        let table = if !text.pass_while(|next| next == '\n')? || text.ahead()?.trim().is_empty() {
            Err("it is empty".to_owned())
        } else if layout.json && is_json(text.ahead()?) {
            of_objects(JsonReader::new(self.paths(), true), &mut text, &finder)?
        } else {
            of_records(CsvReader::new(text.ahead()?, &finder), &mut text, &finder)
        };
        Ok(Table { encoded: text.encoded, ..table.map_err(refuse)? })
    }
}

fn of_records(mut csv: CsvReader, text: &mut Text, finder: &Finder<'_>) -> Result<Table, String> {
    let mut next = || {
        let mut row = Row::default();
        let is_read = csv.read(text, &mut row).map_err(|why| why.to_string())?;
        match &row.problem {
            // With a quote left open, no later row can be trusted either.
            Some(why) => Err(format!("{} {why}", row.place)),
            None => Ok(is_read.then_some(row)),
        }
    };
    let found = Table::among(std::iter::from_fn(|| next().transpose()), finder)?;
    let mut table = found.map_err(|first| finder.no_header(first.as_ref()))?;
    table.rows.iter_mut().for_each(|row| check_width(row, table.headings.len()));
    Ok(table)
}

/// The header is every key that any object has.
fn of_objects(
    mut json: JsonReader<'_>,
    text: &mut Text,
    finder: &Finder<'_>,
) -> Result<Result<Table, String>, TableError> {
    let mut object = Row::default();
    let (mut header, mut known, mut rows) = (Row::default(), BTreeSet::new(), Vec::new());
    while json.read(text, &mut object)? {
        for key in json.keys.cells().filter(|key| known.insert(key.text.to_owned())) {
            header.push(Kind::Text, key.text);
        }
        let values = BTreeMap::from_iter(json.keys.texts().zip(object.cells()));
        let mut row = Row::on(object.place.line);
        for key in header.cells() {
            let value = values.get(key.text).unwrap_or(&Cell { kind: Kind::Text, text: "" });
            row.push(value.kind, value.text);
        }
        // Unlike a blank line, an object with nothing in it stands for a row.
        row.problem = object.problem.take().or(row.is_blank().then(|| "has no values".to_owned()));
        rows.push(row);
        if rows.len() > MOST_ROWS {
            return Ok(Err(too_large(MOST_ROWS, "rows")));
        } else if rows.len() * header.width() > MOST_CELLS {
            return Ok(Err(too_large(MOST_CELLS, "cells")));
        }
    }
    if rows.windows(2).any(|pair| pair[0].place == pair[1].place) {
        (1..).zip(&mut rows).for_each(|(item, row)| row.place.item = Some(item));
    }
    if finder.columns(&header).is_none() {
        return Ok(Err(match rows.first() {
            None => "it is an empty array".to_owned(),
            Some(Row { problem: Some(why), place, .. }) => format!("{place} {why}"),
            Some(_) => finder.no_header(Some(&header)),
        }));
    }
    let found = Table::among([header].into_iter().chain(rows).map(Ok), finder);
    Ok(found.and_then(|found| found.map_err(|first| finder.no_header(first.as_ref()))))
}
