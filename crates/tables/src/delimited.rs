//! CSV, with any of the usual separators. A broken row costs no other: one that was cut off inside
//! its quotes ends with its line.

use csv_core::ReadRecordResult;

use crate::header::{Finder, HEADER_ROWS};
use crate::limits::LONGEST_ROW;
use crate::text::is_overlong;
use crate::{Kind, Row, TableError, Text};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The columns of a spreadsheet, which may save them all.
const WIDEST_ROW: usize = 16_384;

pub(crate) struct CsvReader {
    parser: csv_core::Reader,
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl CsvReader {
    /// A reader for the text that begins with `start`. Its separator is the one that shows the most
    /// columns that we know, and then the most cells.
    pub(crate) fn new(start: &str, finder: &Finder<'_>) -> Self {
        let fit = |&separator: &u8| {
            let rows = Self::with(separator).first_rows(start);
            let header =
                rows.iter().find_map(|row| Some((finder.columns(row)?.len(), row.width())));
            header.unwrap_or((0, rows.first().map_or(0, Row::width)))
        };
        Self::with(SEPARATORS.into_iter().rev().max_by_key(fit).unwrap_or(b','))
    }

    fn with(separator: u8) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Self { parser, cells: vec![0; LONGEST_ROW], ends: vec![0; WIDEST_ROW] }
    }

    pub(crate) fn first_rows(mut self, mut text: &str) -> Vec<Row> {
        let next = || {
            let mut row = Row::default();
            text = text.trim_start_matches('\n');
            let length = self.split(text, &mut row).ok().or_else(|| text.find('\n'))?;
            text = &text[length..];
            Some(row)
        };
        std::iter::from_fn(next).take(HEADER_ROWS).collect()
    }

    /// Reads the next row into `row`, and says whether there was one.
    pub(crate) fn read(&mut self, text: &mut Text, row: &mut Row) -> Result<bool, TableError> {
        if !text.pass_while(|next| next == '\n')? {
            return Ok(false);
        }
        row.clear(text.line());
        match self.split(text.ahead()?, row) {
            Ok(length) => text.pass(length),
            Err(why) => {
                row.problem = Some(why);
                text.pass_line()?;
            }
        }
        Ok(true)
    }

    /// Puts the cells that `text` begins with in `row`, and gives their length. Otherwise says what
    /// is wrong with its first line.
    fn split(&mut self, text: &str, row: &mut Row) -> Result<usize, String> {
        const OPEN: &str = "opens a quote that is never closed";
        if is_overlong(text) {
            return Err(format!("is longer than {} kB", LONGEST_ROW >> 10));
        }
        let within = &text.as_bytes()[..text.len().min(LONGEST_ROW)];
        self.parser.reset();
        let (outcome, length, _, count) =
            self.parser.read_record(within, &mut self.cells, &mut self.ends);
        match outcome {
            ReadRecordResult::Record => {}
            ReadRecordResult::OutputEndsFull => return Err(format!("has over {WIDEST_ROW} cells")),
            _ => return Err(OPEN.to_owned()),
        }
        let mut from = 0;
        for &end in &self.ends[..count] {
            let cell = String::from_utf8_lossy(&self.cells[from..end]);
            // A cell may span lines only if its quotes are just as a writer would put them.
            let is_quoted = || {
                let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
                text[..length].contains(&quoted)
            };
            if cell.contains('\n') && !is_quoted() {
                return Err(OPEN.to_owned());
            }
            row.push(Kind::Untyped, &cell);
            from = end;
        }
        Ok(length)
    }
}

/// Notes it as the problem of `row` if it has anything beyond a header of this `width`.
pub(crate) fn check_width(row: &mut Row, width: usize) {
    if row.cells().skip(width).any(|beyond| !beyond.is_blank()) {
        let remedy = "put quotes round a text that holds the separator";
        row.problem = Some(format!("has more cells than the header: {remedy}"));
    }
}
