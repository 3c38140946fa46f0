//! Tables as people hand them over, and as we hand them back: CSV, workbooks and JSON.
//!
//! Each format yields [`Row`]s of typed cells. The header is then found, and the columns named, in
//! the same way for all of them.

mod bounds;
pub(crate) mod dates;
mod delimited;
mod header;
mod json;
mod row;
mod stream;
pub(crate) mod values;
mod workbook;
mod write;

use std::path::{Path, PathBuf};

use header::Finder;
pub(crate) use header::{Layout, bare, list_headings};
pub(crate) use row::{Cell, Kind, Place, Row};
pub(crate) use stream::Streamed;
pub(crate) use write::{Column, Format};

use super::input::{self, Encoded};
use crate::{Error, Result};

/// The largest table, in bytes. A century of days is under 6 MB.
pub(crate) const LARGEST: usize = 32 << 20;
/// These bound the memory that a table can take. A century is 36,525 rows of 12 cells.
const MOST_ROWS: usize = 100_000;
const MOST_CELLS: usize = 5_000_000;

fn too_large(limit: usize, unit: &str) -> String {
    format!("it is too large: the limit is {limit} {unit}")
}

/// A file that holds a table, and where in it things are.
///
/// ```
/// # use pipmill_pipeline::TableFile;
/// let file = TableFile::new("past.xlsx").worksheet("2026").column("par", "Best moves");
/// ```
#[derive(Clone, Debug, Default)]
pub struct TableFile {
    path: PathBuf,
    columns: Vec<(String, String)>,
    worksheet: Option<String>,
}

impl TableFile {
    /// The table at `path`, or on standard input for `-`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// Finds the column `name` under another heading. With an empty one, it is not read at all.
    #[must_use]
    pub fn column(mut self, name: &str, heading: &str) -> Self {
        self.columns.push((bare(name), heading.to_owned()));
        self
    }

    /// Reads this sheet of a workbook, where several hold such a table.
    #[must_use]
    pub fn worksheet(self, name: &str) -> Self {
        Self { worksheet: Some(name.to_owned()), ..self }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The same columns and worksheet, in another file.
    pub(crate) fn at(&self, path: PathBuf) -> Self {
        Self { path, ..self.clone() }
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> String {
        input::name(&self.path)
    }

    pub(crate) fn read(&self, layout: &Layout) -> Result<Table> {
        self.read_bytes(&self.bytes()?, layout)
    }

    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        input::bytes(&self.path, LARGEST)
    }

    /// The table in `bytes`, which are taken to be this file's.
    pub(crate) fn read_bytes(&self, bytes: &[u8], layout: &Layout) -> Result<Table> {
        let finder = Finder::new(layout, &self.columns).map_err(Error::Input)?;
        Table::find(&self.name(), bytes, &finder, self.worksheet.as_deref())
    }
}

/// A header, and the rows below it that have anything in them.
pub(crate) struct Table {
    pub(crate) headings: Vec<String>,
    /// Where each of the layout's columns is, for those that are there.
    columns: Vec<(&'static str, usize)>,
    pub(crate) rows: Vec<Row>,
    pub(crate) encoded: Encoded,
}

impl Table {
    /// The table in `bytes`, under the layout's own headings. Messages call it `name`.
    pub(crate) fn read(name: &str, bytes: &[u8], layout: &Layout) -> Result<Self> {
        Self::find(name, bytes, &Finder::new(layout, &[]).map_err(Error::Input)?, None)
    }

    fn find(name: &str, bytes: &[u8], finder: &Finder<'_>, sheet: Option<&str>) -> Result<Self> {
        input::check_size(name, bytes, LARGEST)?;
        let table = if is_workbook(bytes) {
            workbook::read(bytes, finder, sheet)
        } else if sheet.is_some() {
            Err("it is no workbook, so it has no worksheets to choose from".to_owned())
        } else {
            let text = input::text(name, bytes, LARGEST)?;
            let table = Self::in_text(unfenced(&text), finder);
            table.map(|table| Self { encoded: Encoded::of(bytes), ..table })
        };
        table.map_err(|why| Error::Input(format!("{name}: {why}")))
    }

    fn in_text(text: &str, finder: &Finder<'_>) -> Result<Self, String> {
        if text.bytes().filter(|byte| delimited::SEPARATORS.contains(byte)).count() > MOST_CELLS {
            Err(too_large(MOST_CELLS, "cells"))
        } else if text.trim().is_empty() {
            Err("it is empty".to_owned())
        } else if finder.takes_json() && json::is_json(text) {
            json::read(text, finder)
        } else {
            delimited::read(text, finder)
        }
    }

    /// Where the column `name` is, if the table has it.
    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().find_map(|&(known, at)| (known == name).then_some(at))
    }

    /// What `row` has in the column `name`, if the table has that.
    pub(crate) fn cell<'a>(&self, row: &'a Row, name: &str) -> Option<Cell<'a>> {
        self.column(name).map(|at| row.cell(at))
    }

    /// The same as trimmed text, which is empty for a column that is not there.
    pub(crate) fn text<'a>(&self, row: &'a Row, name: &str) -> &'a str {
        self.cell(row, name).map_or("", |cell| cell.text.trim())
    }
}

/// Whether a file begins as an archive does, or as the container of Excel's older formats.
pub(crate) fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(workbook::ARCHIVE) || start.starts_with(workbook::OLD_EXCEL)
}

/// `text` without the code fence that a chat or a README puts round it. Its lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let fenced = || {
        let inner = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
        Some(&inner[inner.find('\n')?..])
    };
    fenced().unwrap_or(text)
}
