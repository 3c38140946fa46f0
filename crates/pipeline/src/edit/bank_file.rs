//! A designer's boards, for the bank: a list of codes or grids, or a table with notes and authors.

use pipmill_calendar::{Error, Result, Words};
use pipmill_rules::pipstep::Board;
use pipmill_tables::{Layout, Place, Row, Table, TableFile, Text, is_workbook};

use crate::Boards;
use crate::past::rows::{PAST_LAYOUT, board, words_in};

/// The most boards in one file. Each takes a few milliseconds to prove, with the calendar locked.
const MOST_BOARDS: usize = 5_000;

const LAYOUT: Layout = Layout {
    names: &["code", "note", "author", "size", "start", "die", "flag", "walls", "chips"],
    ..PAST_LAYOUT
};

/// A board, with any author and note.
type Parts = (Board, Option<String>, Option<String>);

/// One board in a file, or why it cannot be read.
pub(crate) struct Drawn {
    pub(crate) place: Place,
    pub(crate) parts: Result<Parts, String>,
}

/// The boards in a file.
pub(crate) struct BankFile {
    pub(crate) drawn: Vec<Drawn>,
    /// The headings that may have been meant for a note or an author.
    pub(crate) unread: Vec<String>,
}

/// Reads `bytes`, which `file` holds. It is a list if it begins with a board, and otherwise a table.
pub(crate) fn read_bank_file(file: &TableFile, bytes: Vec<u8>) -> Result<BankFile> {
    let text = if is_workbook(&bytes) { Vec::new() } else { bytes.clone() };
    let mut list = Boards::new(Text::of_bytes(file.path(), text)?);
    let (mut drawn, mut unread) = (Vec::new(), Vec::new());
    while drawn.len() <= MOST_BOARDS
        && let Some(board) = list.next()
    {
        match board {
            Ok(board) => drawn.push(Drawn { place: list.place(), parts: Ok((board, None, None)) }),
            Err(why) if !drawn.is_empty() || list.is_at_a_board() => return Err(why),
            Err(_) => break,
        }
    }
    if drawn.is_empty() {
        let table = file.read_from(bytes, &LAYOUT)?;
        if table.column("note").and(table.column("author")).is_none() {
            let is_read = |at| LAYOUT.names.iter().any(|name| table.column(name) == Some(at));
            let others = table.headings.iter().enumerate().filter(|&(at, _)| !is_read(at));
            unread.extend(others.map(|(_, heading)| heading.clone()).filter(|it| !it.is_empty()));
        }
        drawn.extend(
            table.rows.iter().map(|row| Drawn { place: row.place, parts: parts(&table, row) }),
        );
    }
    match drawn.len() {
        0 => Err(Error::Input(format!("{} has no boards", file.name()))),
        1..=MOST_BOARDS => Ok(BankFile { drawn, unread }),
        _ => Err(Error::Input(format!(
            "{} has too many boards: the limit is {MOST_BOARDS}",
            file.name()
        ))),
    }
}

fn parts(table: &Table, row: &Row) -> Result<Parts, String> {
    row.problem.as_ref().map_or(Ok(()), |flaw| Err(format!("it {flaw}")))?;
    let words =
        |name, words| words_in(table, row, name, words).map_err(|why| format!("{name}: {why}"));
    Ok((board(table, row)?, words("author", Words::Author)?, words("note", Words::Note)?))
}
