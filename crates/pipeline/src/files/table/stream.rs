//! Tables too long to hold, such as logs. They are read a row at a time, and a broken row costs no
//! other: one that was cut off inside its quotes ends with its line.

use std::io::{BufRead, BufReader};

use csv_core::ReadRecordResult;
use flate2::bufread::MultiGzDecoder;
use pipmill_publisher::FileError;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::header::{Finder, HEADER_ROWS, listed};
use super::{Cell, Kind, LARGEST, Layout, Row, Table, TableFile, delimited, is_workbook, json};
use crate::files::input::{self, Window};
use crate::{Error, Result};

const GZIP: &[u8] = b"\x1f\x8b";
/// What a chat or a README puts round a table.
const FENCE: &str = "```";
/// In one row.
const MOST_CELLS: usize = 4096;

/// One row, and where its columns are.
#[derive(Clone, Copy)]
pub(crate) struct Streamed<'a> {
    pub(crate) row: &'a Row,
    columns: &'a [(&'static str, usize)],
    /// Whether the file ends in the middle of its line, as one that is being written may.
    pub(crate) is_cut: bool,
    /// Whether it has fewer cells than a CSV header: it was cut off, or its last cells are empty.
    is_short: bool,
}

impl<'a> Streamed<'a> {
    /// What it has in the column `name`, if it has that.
    pub(crate) fn cell(self, name: &str) -> Option<Cell<'a>> {
        self.columns.iter().find(|(known, _)| *known == name).map(|&(_, at)| self.row.cell(at))
    }

    /// Whether it stops short, in or before the column `name`.
    pub(crate) fn may_be_cut_in(self, name: &str) -> bool {
        self.is_short
            && self.columns.iter().any(|&(known, at)| known == name && self.row.len() <= at + 1)
    }

    /// What it has there as trimmed text, which is empty for a column that is not there.
    pub(crate) fn text(self, name: &str) -> &'a str {
        self.cell(name).map_or("", |cell| cell.text.trim())
    }
}

type Each<'a> = &'a mut dyn FnMut(Streamed<'_>) -> Result<()>;

impl TableFile {
    /// Shows `each` the rows that have anything in them. Only a workbook is held whole.
    pub(crate) fn stream(&self, layout: &Layout, each: Each<'_>) -> Result<()> {
        let finder = Finder::new(layout, &self.columns).map_err(Error::Input)?;
        let unreadable = || FileError::of("read", &self.path);
        let mut source = BufReader::new(input::open(&self.path)?);
        if source.fill_buf().map_err(unreadable())?.starts_with(GZIP) {
            source = BufReader::new(Box::new(MultiGzDecoder::new(source)));
        }
        if is_workbook(source.fill_buf().map_err(unreadable())?) || self.worksheet.is_some() {
            let bytes = input::up_to(LARGEST, source).map_err(unreadable())?;
            let table = Table::find(&self.name(), &bytes, &finder, self.worksheet.as_deref())?;
            let (mut rows, columns) = (table.rows.iter(), &table.columns[..]);
            return rows.try_for_each(|row| {
                each(Streamed { row, columns, is_cut: false, is_short: false })
            });
        }

        let mut window = Window::new(&self.path, input::decoded(source).map_err(unreadable())?);
        let refuse = |why: String| Error::Input(format!("{}: {why}", self.name()));
        if !pass_filler(&mut window, |symbol| symbol == '\n')? {
            Err(refuse("it is empty".to_owned()))
        } else if holds_json(window.ahead()?) {
            objects(window, &finder, each, &refuse)
        } else {
            records(window, &finder, each, &refuse)
        }
    }
}

/// Whether `text` opens as JSON, or has a line of it soon after a first that was cut off.
fn holds_json(text: &str) -> bool {
    let is_object = |line| json::first_object(line).0.is_ok_and(|object| !object.is_empty());
    json::is_json(text) || text.lines().take(HEADER_ROWS).any(is_object)
}

/// Moves past `is_filler`, comments and code fences. Says whether anything is left.
fn pass_filler(window: &mut Window, is_filler: impl Fn(char) -> bool) -> Result<bool> {
    while window.pass_while(&is_filler)? {
        let ahead = window.ahead()?;
        if !ahead.starts_with("//") && !ahead.starts_with(FENCE) {
            return Ok(true);
        }
        window.pass_line()?;
    }
    Ok(false)
}

/// Whether the line that `text` begins with is longer than a row may be.
fn is_overlong(text: &str) -> bool {
    memchr::memchr(b'\n', &text.as_bytes()[..text.len().min(Window::REACH)]).is_none()
}

fn overlong() -> String {
    format!("is longer than {} kB", Window::REACH >> 10)
}

/// JSON Lines, or an array. Each object is its own header.
fn objects(
    mut window: Window,
    finder: &Finder<'_>,
    each: Each<'_>,
    refuse: &dyn Fn(String) -> Error,
) -> Result<()> {
    let is_array = window.ahead()?.trim_start().starts_with('[');
    let is_filler = |next: char| next.is_whitespace() || next == '\u{feff}' || next == ',';
    let (mut keys, mut columns, mut row) = (Row::default(), None, Row::default());
    for item in 1.. {
        let is_bracket = |next: char| is_array && matches!(next, '[' | ']');
        if !pass_filler(&mut window, |next| is_filler(next) || is_bracket(next))? {
            break;
        }
        row.clear(window.line());
        row.place.item = is_array.then_some(item);
        let ahead = window.ahead()?;
        match json::first_object(ahead) {
            (Ok(object), length) => {
                if !object.keys().eq(keys.cells().map(|key| key.text)) {
                    keys.clear(0);
                    object.keys().for_each(|key| keys.push(Kind::Text, key));
                    columns = finder.columns(&keys);
                }
                object.values().for_each(|value| json::push(&mut row, value));
                row.flaw = columns.is_none().then(|| {
                    format!(
                        "lacks a key: a row must name {}. It has {}",
                        finder.rule(),
                        listed(&keys)
                    )
                });
                window.pass(length);
            }
            (Err(flaw), _) => {
                let mut values = Deserializer::from_str(ahead).into_iter::<IgnoredAny>();
                let length = (is_array && matches!(values.next(), Some(Ok(_))))
                    .then(|| values.byte_offset());
                match length {
                    Some(length) => window.pass(length),
                    // Nothing shows where the array's next item begins.
                    None if is_array && is_overlong(ahead) => {
                        return Err(refuse(format!("{} {flaw}", row.place)));
                    }
                    None => window.pass_line()?,
                }
                row.flaw = Some(flaw);
            }
        }
        each(Streamed {
            row: &row,
            columns: columns.as_deref().unwrap_or(&[]),
            is_cut: false,
            is_short: false,
        })?;
    }
    Ok(())
}

/// CSV. Logs that were joined end to end may change their header on the way.
fn records(
    mut window: Window,
    finder: &Finder<'_>,
    each: Each<'_>,
    refuse: &dyn Fn(String) -> Error,
) -> Result<()> {
    let mut splitter = Splitter::new(delimited::separator(window.ahead()?, finder));
    let (mut row, mut above) = (Row::default(), Vec::new());
    let (mut columns, mut width) = (Vec::new(), 0);
    while above.len() < HEADER_ROWS && window.pass_while(|next| next == '\n')? {
        row.clear(window.line());
        match splitter.split(window.ahead()?, &mut row) {
            Ok(length) => window.pass(length),
            Err(_) if width == 0 && is_overlong(window.ahead()?) => break,
            Err(flaw) => {
                row.flaw = Some(flaw);
                window.pass_line()?;
            }
        }
        // Looking for a header is slow, and no heading begins with a digit, as a day does.
        let is_numeric = |&(_, at): &(_, usize)| row.cell(at).text.starts_with(char::is_numeric);
        if let Some(named) =
            (!columns.iter().any(is_numeric)).then(|| finder.columns(&row)).flatten()
        {
            finder.check(&row, &named).map_err(refuse)?;
            (columns, width) = (named, row.len());
        } else if width == 0 {
            above.push(row.clone());
        } else if !row.is_blank() && row.cell(0).text != FENCE {
            delimited::check_width(&mut row, width);
            let (is_cut, is_short) = (window.passed_a_cut_line(), row.len() < width);
            each(Streamed { row: &row, columns: &columns, is_cut, is_short })?;
        }
    }
    if width == 0 { Err(refuse(finder.no_header(above.first()))) } else { Ok(()) }
}

struct Splitter {
    reader: csv_core::Reader,
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        let reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Self { reader, cells: vec![0; Window::REACH], ends: vec![0; MOST_CELLS] }
    }

    /// Puts the cells that `text` begins with in `row`, and gives their length. Otherwise says what
    /// is wrong with its first line.
    fn split(&mut self, text: &str, row: &mut Row) -> Result<usize, String> {
        const OPEN: &str = "opens a quote that is never closed";
        let within = &text.as_bytes()[..text.len().min(Window::REACH)];
        self.reader.reset();
        let (outcome, length, _, count) =
            self.reader.read_record(within, &mut self.cells, &mut self.ends);
        match outcome {
            ReadRecordResult::Record => {}
            _ if is_overlong(text) => return Err(overlong()),
            ReadRecordResult::OutputEndsFull => return Err(format!("has over {MOST_CELLS} cells")),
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
