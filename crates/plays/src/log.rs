//! What the rows of a log say. Whether it is true is not judged here.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use pipmill_calendar::Result;
use pipmill_calendar::disk::{KEY_MARK, start_of};
use pipmill_publisher::FileError;
use pipmill_rules::{Date, Quoted};
use pipmill_tables::{
    DateOrder, Kind, Layout, Streamed, TableError, TableFile, is_ambiguous, unescape, whole_number,
};
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

pub(crate) const LAYOUT: Layout = Layout {
    names: &["player", "date", "number", "route", "game", "revision", "seconds"],
    enough: &[
        &["player", "date", "route"],
        &["player", "date", "game"],
        &["player", "number", "route"],
        &["player", "number", "game"],
    ],
    rule: "player, date or number, and route or game (--column NAME=HEADING names another)",
    json: true,
};

/// The longest time that is believed, in seconds.
const LONGEST_PLAY: f64 = 86_400.0;

/// Why a row is no play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum BadRow {
    /// Its cells cannot be told apart, or it lacks a column.
    Malformed,
    /// It has no player, or one that a spreadsheet has damaged.
    BadPlayer,
    /// Its date or number cannot be read, or the two disagree.
    BadDay,
    /// Neither the calendar nor its history has that day and game.
    NoSuchDay,
    /// The day is still a draft.
    NotReleased,
    /// Players were never given that revision.
    NoSuchRevision,
    /// Its route has something other than rolls in it.
    BadRoute,
    /// Its game is not in the shape of one.
    BadGame,
    /// Its game breaks the rules.
    IllegalGame,
}

impl BadRow {
    pub(crate) fn because(self, why: impl ToString) -> RowError {
        (self, why.to_string())
    }
}

pub(crate) type RowError = (BadRow, String);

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
    let name = player_name(row.text("player"));
    // A spreadsheet writes long numbers so, and many players then share one.
    let is_rounded = name.contains("E+") && name.replace(',', ".").parse::<f64>().is_ok();
    let why = match row.cell("player").map(|cell| cell.kind) {
        _ if value_in(row, "player").is_none() => "it has no player",
        Some(Kind::Flag | Kind::Nested | Kind::Error) => "its player is neither text nor a number",
        _ if is_rounded => {
            "a spreadsheet has rounded its player's number: keep that column as text"
        }
        _ => return Ok(name),
    };
    Err(BadRow::BadPlayer.because(why))
}

/// What `row` has in the column `name`. Databases and data frames have their own words for nothing.
fn value_in<'a>(row: Streamed<'a>, name: &str) -> Option<&'a str> {
    let is_nothing = |text| matches!(text, "" | "NULL" | "null" | "\\N" | "NA" | "NaN" | "None");
    Some(row.text(name)).filter(|&text| !is_nothing(text))
}

/// The whole number in the column `name`, if anything is there.
pub(crate) fn number(row: Streamed<'_>, name: &str) -> Result<Option<u32>, String> {
    let read = |typed: &str| typed.parse().or_else(|_| whole_number(typed));
    value_in(row, name).map(read).transpose().map_err(|why| format!("{name}: {why}"))
}

/// The route and the game that a row has, either of which may be empty. A row with neither is a
/// give-up at Pipstep if it has that column.
pub(crate) fn route_and_game(row: Streamed<'_>) -> (Option<&str>, Option<&str>) {
    let [route, game] = ["route", "game"].map(|name| value_in(row, name).unwrap_or_default());
    // Many logs have a column that names the game.
    let has_route = row.cell("route").is_some();
    let game = if has_route && game.eq_ignore_ascii_case("pipstep") { "" } else { game };
    let is_pipstep = !route.is_empty() || (game.is_empty() && has_route);
    (is_pipstep.then_some(route), (!game.is_empty() || !is_pipstep).then_some(game))
}

/// Reads `83`, `83.4`, `83,4`, `1:23` or `0:01:23`.
pub(crate) fn seconds(row: Streamed<'_>) -> Result<Option<u32>, String> {
    let Some(typed) = value_in(row, "seconds") else {
        return Ok(None);
    };
    let add = |sum: f64, part: &str| {
        let part: f64 = part.parse().or_else(|_| part.replace(',', ".").parse()).ok()?;
        part.is_sign_positive().then_some(60.0 * sum + part)
    };
    match typed.split(':').try_fold(0.0, add) {
        Some(seconds) if seconds <= LONGEST_PLAY => Ok(Some(seconds.round() as u32)),
        _ => Err(format!("{} is not a number of seconds up to {LONGEST_PLAY}", Quoted::new(typed))),
    }
}

/// The dates of one log.
pub(crate) struct Dates<'a> {
    file: &'a TableFile,
    /// Whether days or months come first, once a row has raised the question.
    order: Option<DateOrder>,
}

impl<'a> Dates<'a> {
    pub(crate) const fn of(file: &'a TableFile) -> Self {
        Self { file, order: None }
    }

    /// The date in `row`, if it has one. `04/01/2027` is settled by what else the row `confirms`, or
    /// by any other row of a file that can be read twice.
    pub(crate) fn read(
        &mut self,
        row: Streamed<'_>,
        confirms: impl Fn(Date) -> bool,
    ) -> Result<Option<Date>, RowError> {
        let Some(typed) = value_in(row, "date") else {
            return Ok(None);
        };
        if let Ok(date) = typed.parse() {
            return Ok(Some(date));
        }
        if self.order.is_none() && is_ambiguous(typed) {
            let order = self.order.insert(DateOrder::default());
            if self.file.path().is_file() {
                // Whatever stops this reading will stop the other one, which tells of it.
                let read = self.file.stream(&LAYOUT, |row| {
                    order.learn(row.text("date"));
                    Ok::<_, TableError>(())
                });
                read.ok();
            }
        }
        let date = self.order.unwrap_or_default().read(typed, confirms);
        date.map(Some).map_err(|why| BadRow::BadDay.because(why))
    }
}

/// The logs in `folder` and below it, by name. Those that are hidden, empty or named as unfinished
/// are left out, and so is a key, which a refusal would quote.
pub(crate) fn logs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_unfinished = [".tmp", ".part", "~"].iter().any(|end| name.ends_with(end));
        entry.depth() == 0 || !(name.starts_with('.') || is_unfinished)
    };
    let mut logs = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|why| {
            let place = why.path().unwrap_or(folder).to_owned();
            FileError::of("list", &place)(
                why.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()),
            )
        })?;
        let is_log = entry.path().metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
            && !start_of(entry.path()).starts_with(KEY_MARK.as_bytes());
        logs.extend(is_log.then(|| entry.into_path()));
    }
    Ok(logs)
}
