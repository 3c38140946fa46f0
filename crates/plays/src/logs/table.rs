//! What the rows of a table of plays say.

use std::borrow::Cow;

use pipmill_rules::{DailyGame, Date, Quoted};
use pipmill_tables::{
    DateOrder, Kind, Layout, Streamed, TableError, TableFile, is_ambiguous, moment, unescape,
    utc_date, whole_number,
};
use unicode_normalization::UnicodeNormalization;

use crate::claim::{BadRow, Claim, Moves, RowError};

pub(crate) const LAYOUT: Layout = Layout {
    names: &["player", "date", "number", "route", "game", "revision", "seconds", "time"],
    enough: &[
        &["player", "date", "route"],
        &["player", "date", "game"],
        &["player", "number", "route"],
        &["player", "number", "game"],
    ],
    rule: "player, date or number, and route or game (--column NAME=HEADING names another, as in \
        route=properties.route)",
    json: true,
};

/// The longest time that is believed, in seconds.
const LONGEST_PLAY: f64 = 86_400.0;

/// A player's name as it is hashed.
pub(crate) fn player_name(typed: &str) -> Cow<'_, str> {
    let name = unescape(typed.trim());
    // A data frame writes a column of numbers so, once one of them is missing.
    let name = name.strip_suffix(".0").filter(|it| it.parse::<u64>().is_ok()).unwrap_or(name);
    if name.is_ascii() {
        name.into()
    } else {
        name.replace('\u{a0}', " ").nfc().collect::<String>().into()
    }
}

pub(crate) fn player(row: Streamed<'_>) -> Result<Cow<'_, str>, RowError> {
    if let Some(flaw) = &row.row.problem {
        return Err(BadRow::Malformed.because(format!("it {flaw}")));
    }
    let why = match row.cell("player").filter(|cell| cell.value().is_some()) {
        None => "it has no player",
        Some(cell) if matches!(cell.kind, Kind::Flag | Kind::Nested) || cell.is_error() => {
            "its player is neither text nor a number"
        }
        Some(cell) if cell.is_rounded() => {
            "a spreadsheet has rounded its player's number: keep that column as text"
        }
        Some(cell) => return Ok(player_name(cell.text)),
    };
    Err(BadRow::BadPlayer.because(why))
}

/// The whole number in the column `name`, if anything is there.
pub(crate) fn number(row: Streamed<'_>, name: &str) -> Result<Option<u32>, String> {
    let read = |typed: &str| typed.parse().or_else(|_| whole_number(typed));
    row.value(name).map(read).transpose().map_err(|why| format!("{name}: {why}"))
}

/// The games that a row is about, each with its moves, which may be none. A row with neither a route
/// nor a game is a give-up at Pipstep if its file has that column.
pub(crate) fn games(row: Streamed<'_>) -> impl Iterator<Item = (DailyGame, &str)> {
    let [route, game] = ["route", "game"].map(|name| row.value(name).unwrap_or_default());
    // Many logs have a column that names the game.
    let is_named = game.eq_ignore_ascii_case("pipstep");
    let has_column = |name| row.cell(name).is_some();
    let has_route = has_column("route")
        || (row.omitted.contains(&"route") && (is_named || !has_column("game")));
    let game = if has_route && is_named { "" } else { game };
    let is_pipstep = !route.is_empty() || (game.is_empty() && has_route);
    let pipfold = (!game.is_empty() || !is_pipstep).then_some((DailyGame::Pipfold, game));
    is_pipstep.then_some((DailyGame::Pipstep, route)).into_iter().chain(pipfold)
}

/// What `row` says of one of its [`games`], but for its seconds. The puzzle is that of `date`.
pub(crate) fn claim(
    row: Streamed<'_>,
    date: Option<Date>,
    game: DailyGame,
    typed: &str,
) -> Result<Claim, RowError> {
    let revision = number(row, "revision").map_err(|why| BadRow::NoSuchRevision.because(why))?;
    let column = if game == DailyGame::Pipstep { "route" } else { "game" };
    let is_route = |text: &str| text.len() > 4 && text.bytes().all(|it| b"UDLR".contains(&it));
    let doubt = if row.may_be_cut_in(column) {
        Some("it has fewer cells than the header, so it may be cut off and no give-up")
    } else if row.omitted.contains(&column) && row.row.cells().any(|cell| is_route(cell.text)) {
        Some("its route seems to be under another key, so it may be no give-up")
    } else {
        None
    };
    let is_near = |played: Date| date.is_some_and(|date| (played - date).abs() <= 1);
    Ok(Claim {
        time: row.value("time").and_then(|typed| moment(typed, is_near)),
        doubt: doubt.map(|why| BadRow::Malformed.because(why)),
        ..Claim::of(Moves::parse(game, typed)?, revision)
    })
}

pub(crate) fn seconds(row: Streamed<'_>) -> Result<Option<u32>, String> {
    let Some(cell) = row.cell("seconds").filter(|cell| cell.value().is_some()) else {
        return Ok(None);
    };
    match cell.seconds()? {
        seconds @ ..=LONGEST_PLAY => Ok(Some(seconds.round() as u32)),
        _ => Err(format!("{} is over {LONGEST_PLAY} seconds", Quoted::new(cell.text))),
    }
}

/// The dates of one log.
pub(crate) struct Dates<'a> {
    file: &'a TableFile,
    /// The order of their parts, once a row has raised the question.
    order: Option<DateOrder>,
}

impl<'a> Dates<'a> {
    pub(crate) const fn of(file: &'a TableFile) -> Self {
        Self { file, order: None }
    }

    /// The date in `row`, if it has one, and why only a finish on it can be believed, if that is so.
    /// `04/01/2027` is settled by what else the row `confirms`, or by any other row of a file that can
    /// be read twice.
    pub(crate) fn read(
        &mut self,
        row: Streamed<'_>,
        confirms: impl Fn(Date) -> bool,
    ) -> Result<(Option<Date>, Option<RowError>), RowError> {
        let Some(typed) = row.value("date") else { return Ok((None, None)) };
        if let Ok(date) = typed.parse() {
            return Ok((Some(date), None));
        }
        if self.order.is_none() && is_ambiguous(typed) {
            let order = self.order.insert(DateOrder::default());
            if self.file.path().is_file() {
                let learn = |row: Streamed<'_>| {
                    order.learn(row.value("date").unwrap_or_default());
                    Ok::<_, TableError>(())
                };
                // Whatever stops this reading will stop the other one, which tells of it.
                self.file.open().and_then(|again| again.stream(&LAYOUT, learn)).ok();
            }
        }
        match self.order.unwrap_or_default().read(typed, confirms) {
            Ok(date) => Ok((Some(date), None)),
            Err(why) => match utc_date(typed) {
                Some(date) => Ok((Some(date), Some(BadRow::WrongDay.because(why)))),
                None => Err(BadRow::BadDay.because(why)),
            },
        }
    }
}
