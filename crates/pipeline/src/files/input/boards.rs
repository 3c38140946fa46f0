//! A stream of boards: one code a line, or grids that each end in a line such as `die 5 6 4`.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use pipmill_publisher::FileError;
use pipmill_rules::pipstep::Board;

use super::{decoded, eight_bit, name, open};
use crate::files::table::Place;
use crate::{Error, Result};

/// The longest line, in bytes. The longest code has 59.
const LONGEST_LINE: usize = 4096;

/// The boards in a file, read one at a time in constant memory. Blank lines, lines that start
/// with `//` and a heading `code` are passed over.
pub struct Boards {
    path: PathBuf,
    reader: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    number: usize,
    /// Where the latest board began, and whether that line had only what a board's rows can.
    first: (usize, bool),
    /// Whether the last line ended in a carriage return, which a line feed may still complete.
    after_return: bool,
}

impl Boards {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        Self::reading(path, BufReader::with_capacity(1 << 16, open(path)?))
    }

    /// The boards in `bytes`, which came from `path`.
    pub(crate) fn in_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        Self::reading(path, io::Cursor::new(bytes))
    }

    fn reading(path: &Path, raw: impl BufRead + 'static) -> Result<Self> {
        let reader = decoded(raw).map_err(FileError::of("read", path))?;
        let reader = BufReader::with_capacity(1 << 16, reader);
        Ok(Self {
            path: path.to_owned(),
            reader,
            line: Vec::new(),
            number: 0,
            first: (0, false),
            after_return: false,
        })
    }

    /// Where the latest board began.
    pub(crate) fn place(&self) -> Place {
        Place { line: self.first.0 as u64, item: None }
    }

    /// Whether what began there was meant as a board, though it may have flaws.
    pub(crate) const fn is_at_a_board(&self) -> bool {
        self.first.1
    }

    /// Whether the next board may have to be waited for. That is the time to flush answers.
    pub fn is_drained(&self) -> bool {
        self.reader.buffer().trim_ascii().is_empty()
    }

    /// Reads a line, however it ends, or as much of it as shows it to be too long.
    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        self.number += 1;
        while self.line.len() <= LONGEST_LINE {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok(!self.line.is_empty());
            }
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let end = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|length| start + length);
            self.line.extend(&buffer[start..end.unwrap_or(buffer.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if end.is_some() {
                break;
            }
        }
        Ok(true)
    }

    fn read_board(&mut self) -> Result<Option<Board>> {
        let mut grid = Vec::new();
        while grid.len() <= 7
            && self.read_line().map_err(|why| FileError::of("read", &self.path)(why))?
        {
            if self.line.len() > LONGEST_LINE {
                return Err(self
                    .error(self.number, format!("the line is longer than {LONGEST_LINE} bytes")));
            }
            let line = eight_bit(&self.line);
            // A spreadsheet may add quotes, and separators for its empty cells.
            let line = line.trim_matches(|end: char| {
                end.is_whitespace() || matches!(end, '"' | '\'' | ',' | ';' | '\u{feff}')
            });
            if line.is_empty() || line.starts_with("//") || line.eq_ignore_ascii_case("code") {
                continue;
            }
            if grid.is_empty() {
                self.first =
                    (self.number, line.bytes().all(|byte| b"./#SF123456:".contains(&byte)));
                if line.contains('/') {
                    return self.parse(line);
                }
            }
            match line.split_at_checked(3).filter(|(word, _)| word.eq_ignore_ascii_case("die")) {
                Some((_, die)) => {
                    return self.parse(&format!(
                        "{}:{}",
                        grid.join("/"),
                        die.replace([':', '='], "")
                    ));
                }
                None if line.contains('/') => break,
                None => grid.push(line.to_owned()),
            }
        }
        if grid.is_empty() { Ok(None) } else { self.parse(&grid.join("/")) }
    }

    fn parse(&self, code: &str) -> Result<Option<Board>> {
        code.parse().map(Some).map_err(|flaws| self.error(self.first.0, flaws))
    }

    fn error(&self, line: usize, cause: impl std::fmt::Display) -> Error {
        Error::Input(format!("{}, line {line}: {cause}", name(&self.path)))
    }
}

impl Iterator for Boards {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        self.read_board().transpose()
    }
}
