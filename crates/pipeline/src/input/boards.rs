//! A stream of boards: one code a line, or grids that each end in a line such as `die 5 6 4`.

use pipmill_calendar::{Error, Result};
use pipmill_rules::pipstep::Board;
use pipmill_tables::{Place, Text, file_name};

/// The longest line, in bytes. The longest code has 59.
const LONGEST_LINE: usize = 4096;

/// The boards in a file, read one at a time in constant memory. Blank lines, lines that start
/// with `//` and a heading `code` are passed over.
pub struct Boards {
    text: Text,
    /// Where the latest board began, and whether that line had only what a board's rows can.
    first: (u64, bool),
}

impl Boards {
    /// The boards in `text`.
    pub const fn new(text: Text) -> Self {
        Self { text, first: (0, false) }
    }

    /// Where the latest board began.
    pub(crate) fn place(&self) -> Place {
        Place { line: self.first.0, item: None }
    }

    /// Whether what began there was meant as a board, though it may have flaws.
    pub(crate) const fn is_at_a_board(&self) -> bool {
        self.first.1
    }

    /// Whether the next board may have to be waited for. That is the time to flush answers.
    pub fn is_drained(&self) -> bool {
        self.text.is_drained()
    }

    fn read_board(&mut self) -> Result<Option<Board>> {
        let mut grid = Vec::new();
        while grid.len() <= 7 {
            let number = self.text.line();
            let Some(line) = self.text.next_line(LONGEST_LINE)? else { break };
            if line.len() > LONGEST_LINE {
                return Err(
                    self.error(number, format!("the line is longer than {LONGEST_LINE} bytes"))
                );
            }
            // Nearly every line is a plain code, and looking it over takes as long as solving it.
            if grid.is_empty()
                && let Ok(board) = line.parse()
            {
                self.first = (number, true);
                return Ok(Some(board));
            }
            // A spreadsheet may add quotes, and separators for its empty cells.
            let line = line.trim_matches(|end: char| {
                end.is_whitespace() || matches!(end, '"' | '\'' | ',' | ';' | '\u{feff}')
            });
            if line.is_empty() || line.starts_with("//") || line.eq_ignore_ascii_case("code") {
                continue;
            }
            if grid.is_empty() {
                self.first = (number, line.bytes().all(|byte| b"./#SF123456:".contains(&byte)));
                if line.contains('/') {
                    return line.parse().map(Some).map_err(|why| self.error(number, why));
                }
            }
            match line.split_at_checked(3).filter(|(word, _)| word.eq_ignore_ascii_case("die")) {
                Some((_, die)) => {
                    let code = format!("{}:{}", grid.join("/"), die.replace([':', '='], ""));
                    return self.parse(&code);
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

    fn error(&self, line: u64, cause: impl std::fmt::Display) -> Error {
        Error::Input(format!("{}, line {line}: {cause}", file_name(self.text.path())))
    }
}

impl Iterator for Boards {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        self.read_board().transpose()
    }
}
