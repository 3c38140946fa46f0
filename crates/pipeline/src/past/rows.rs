//! Another program's boards, read from a table. A bad row is noted, and the rest are read on.

use pipmill_calendar::{Words, tidy_cell};
use pipmill_publisher::documents::{ChipAt, DieFaces, Point};
use pipmill_rules::pipstep::{Board, BoardErrorKind, Die, Setup, Square};
use pipmill_rules::{Date, Quoted};
use pipmill_tables::{Layout, Place, Row, Table, bare, read_column, whole_number};
use serde::de::DeserializeOwned;

/// A board's fields in a bundle.
const FIELDS: [&str; 6] = ["size", "start", "die", "flag", "walls", "chips"];

pub(crate) const PAST_LAYOUT: Layout = Layout {
    names: &[
        "code", "par", "date", "number", "title", "size", "start", "die", "flag", "walls", "chips",
    ],
    enough: &[&["code"], &FIELDS],
    rule: "the column code, or all of size, start, die, flag, walls and chips \
        (--column NAME=HEADING names another)",
    json: true,
};

/// What one row says. Each part is `None` if it is left out, and an error if it cannot be read.
pub(crate) struct BoardRow {
    pub(crate) place: Place,
    pub(crate) board: Result<Board, String>,
    pub(crate) par: Result<Option<u32>, String>,
    pub(crate) date: Result<Option<Date>, String>,
    pub(crate) number: Result<Option<u32>, String>,
    pub(crate) title: Result<Option<String>, String>,
}

/// One for each of the table's rows. A row of totals is `None`.
pub(crate) fn board_rows(table: &Table) -> Vec<Option<BoardRow>> {
    let typed: Vec<&str> =
        table.rows.iter().map(|row| table.value(row, "date").unwrap_or_default()).collect();
    let rows = table.rows.iter().zip(read_column(&typed, |_, _| false));
    rows.map(|(row, date)| (!is_total(row)).then(|| board_row(table, row, date))).collect()
}

fn is_total(row: &Row) -> bool {
    let first = row.cells().find(|cell| !cell.is_blank());
    first
        .is_some_and(|first| ["total", "totals", "grandtotal", "sum"].contains(&&*bare(first.text)))
        && !row.cells().any(|cell| cell.text.contains(['/', '{']))
}

fn board_row(table: &Table, row: &Row, date: Result<Date, String>) -> BoardRow {
    let place = row.place;
    if let Some(flaw) = &row.problem {
        let (board, title) = (Err(format!("it {flaw}")), Ok(None));
        return BoardRow { place, board, par: Ok(None), date: Ok(None), number: Ok(None), title };
    }
    let given = |name| table.value(row, name);
    let whole =
        |name| given(name).map(whole_number).transpose().map_err(|why| format!("{name}: {why}"));
    let title = words_in(table, row, "title", Words::Title);
    BoardRow {
        place,
        board: board(table, row),
        par: whole("par"),
        date: given("date").map(|_| date).transpose(),
        number: whole("number"),
        title,
    }
}

/// The text in the column `name`, unless it is a spelling of nothing.
pub(crate) fn words_in(
    table: &Table,
    row: &Row,
    name: &str,
    words: Words,
) -> Result<Option<String>, String> {
    let cell = table.cell(row, name).filter(|cell| cell.value().is_some() || cell.is_error());
    cell.map_or(Ok(None), |cell| tidy_cell(words, cell))
}

pub(crate) fn board(table: &Table, row: &Row) -> Result<Board, String> {
    let has_fields = FIELDS.iter().all(|name| table.column(name).is_some())
        && table.text(row, "start").starts_with(['{', '[']);
    let code = table.value(row, "code").unwrap_or_default().trim_start_matches('\'');
    if code.is_empty() {
        let is_meant = has_fields || table.column("code").is_none();
        return if is_meant { from_fields(table, row) } else { Err("it has no code".to_owned()) };
    }
    let board = code.parse().map_err(|why| format!("{} is no board: {why}", Quoted::new(code)))?;
    match has_fields.then(|| from_fields(table, row)) {
        Some(Ok(other)) if other != board => {
            Err(format!("its code is {board}, but its other fields make {other}"))
        }
        _ => Ok(board),
    }
}

fn from_fields(table: &Table, row: &Row) -> Result<Board, String> {
    let (point, chip) = (r#"{"x": 0, "y": 2}"#, r#"[{"x": 0, "y": 2, "face": 5}]"#);
    let square = |name: &str, Point { x, y }: Point| {
        Square::new(x, y).ok_or(format!("{name}: the square ({x}, {y}) is off the board"))
    };
    let size = whole_number(table.text(row, "size")).map_err(|why| format!("size: {why}"))?;
    let size = u8::try_from(size).map_err(|_| BoardErrorKind::Size(size as usize).to_string())?;
    let start = square("start", field(table, row, "start", point)?)?;
    let flag = square("flag", field(table, row, "flag", point)?)?;

    let DieFaces { top, front, right } =
        field(table, row, "die", r#"{"top": 5, "front": 6, "right": 4}"#)?;
    let die =
        Die::with(top, front).ok_or(BoardErrorKind::ImpossibleDie { top, front }.to_string())?;
    if die.right() != right {
        return Err(BoardErrorKind::WrongRight { die, given: right }.to_string());
    }

    // Some languages write an empty list as null.
    let walls: Option<Vec<Point>> = field(table, row, "walls", &format!("[{point}]"))?;
    let walls =
        walls.into_iter().flatten().map(|wall| square("walls", wall)).collect::<Result<_, _>>()?;
    let mut chips = [None; 6];
    for ChipAt { at, face } in field::<Vec<ChipAt>>(table, row, "chips", chip)? {
        if chips[face.index()].replace(square("chips", at)?).is_some() {
            return Err(format!("chips: two have the number {face}"));
        }
    }
    Board::new(Setup { size, start, die, flag, walls, chips }).map_err(|why| why.to_string())
}

fn field<T: DeserializeOwned>(
    table: &Table,
    row: &Row,
    name: &str,
    like: &str,
) -> Result<T, String> {
    let text = table.value(row, name).unwrap_or("null");
    serde_json::from_str(text)
        .map_err(|_| format!("{name}: {} is not like {like}", Quoted::new(text)))
}
