//! A board as a picture, and days as a page to print.

use std::path::Path;

use pipmill_calendar::disk::{self, Readers};
use pipmill_calendar::{
    Calendar, DayName, Error, Mill, Private, Result, Seen, is_exported, is_over,
};
use pipmill_publisher::documents::Heading;
use pipmill_publisher::{Picture, Printout, Site, marked_private};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use pipmill_solver::pipstep::solve;

use super::days::days_of;
use super::played::played_board;
use crate::site::choice::{Chosen, choose_site};

/// The most days on one page: 106 sheets, and some 10 MB.
const MOST_PRINTED: i64 = 366;

/// The board to draw.
#[derive(Clone, Copy, Debug)]
pub enum Pictured {
    /// This one.
    Board(Board),
    /// A day's, as players have it.
    Day(DayName),
}

/// A page of boards and their answers.
#[derive(Clone, Debug)]
pub struct Printed {
    /// Its first day.
    pub from: Date,
    /// Its last.
    pub through: Date,
    /// Whether it has a board or an answer that players do not have yet.
    pub is_private: bool,
    /// The page, which needs no other file.
    pub html: String,
}

/// What players do not have yet is for its owner alone, and goes in no bundle.
pub(crate) fn write(mill: &Mill, path: &Path, bytes: &[u8], is_private: bool) -> Result<()> {
    if is_private {
        Seen::check_private(mill, Private::Spoiler, path)?;
    } else if is_exported(path) {
        return Err(Error::among_documents(path));
    }
    let readers = if is_private { Readers::Owner } else { Readers::Anyone };
    if mill.dry_run { disk::check_output(path) } else { disk::write(path, bytes, readers) }
}

fn extension(path: &Path) -> Option<String> {
    path.extension().map(|extension| extension.to_string_lossy().to_lowercase())
}

/// Whether players lack the board of a day, or `with_answer` its solution.
fn is_private(calendar: &Calendar, name: DayName, with_answer: bool) -> Result<bool> {
    if calendar.past_board(name)?.is_some() {
        return Ok(false);
    }
    let date = calendar.own_date(name)?;
    Ok(!calendar.is_released(date)? || with_answer && !is_over(date, calendar.mill.today))
}

/// Draws a board to `path`, as SVG or PNG by its extension.
pub fn draw(mill: &Mill, pictured: Pictured, with_route: bool, path: &Path) -> Result<()> {
    let (board, is_private) = match pictured {
        Pictured::Board(board) => (board, false),
        Pictured::Day(name) => (
            played_board(mill, name, None)?.board,
            is_private(&Calendar::open(mill)?, name, with_route)?,
        ),
    };
    let puzzle = solve(mill.engine.cpu(), &board);
    if with_route && puzzle.is_none() {
        return Err(Error::Input(format!(
            "the board {board} is unsolvable, so it has no route to draw"
        )));
    }
    let route = puzzle.as_ref().map(|puzzle| &puzzle.route).filter(|_| with_route);
    let picture = Picture::of_board(&board, puzzle.as_ref().map(|puzzle| puzzle.par), route);
    let bytes = match extension(path).as_deref() {
        Some("svg") => Ok(picture.svg().into_bytes()),
        Some("png") => picture
            .png()
            .ok_or("this pipmill was built without the feature `pictures`, so name it .svg"),
        _ => Err("name it .svg or .png"),
    };
    let bytes =
        bytes.map_err(|why| Error::Input(format!("{} cannot be drawn: {why}", path.display())))?;
    write(mill, path, &if is_private { marked_private(&bytes) } else { bytes }, is_private)
}

/// Refuses a name for a page to print that promises another kind of file.
pub(crate) fn check_page_name(path: &Path) -> Result<()> {
    if !matches!(extension(path).as_deref(), Some("pdf" | "png" | "svg")) {
        return Ok(());
    }
    let advice = "name it .html, and let a browser print it or save it as PDF";
    Err(Error::Input(format!("{} would hold a web page: {advice}", path.display())))
}

/// The site whose name, logo and words a printed page gets.
pub(crate) fn site_to_print(calendar: &Calendar) -> Result<Site> {
    let Chosen { site, warnings, .. } = choose_site(calendar, None)?;
    warnings.iter().for_each(|warning| calendar.mill.observer.warn(warning));
    Ok(site)
}

/// Makes a page that prints the boards from `from` to `through`, and writes it to any `path`.
pub fn print(mill: &Mill, from: Date, through: Date, path: Option<&Path>) -> Result<Printed> {
    if through - from >= MOST_PRINTED {
        return Err(Error::Input(format!("at most {MOST_PRINTED} days are printed at a time")));
    }
    path.map_or(Ok(()), check_page_name)?;
    let calendar = Calendar::open(mill)?;
    let (days, mut page) =
        (calendar.read(|it| days_of(it, from, through, true))?, Printout::default());
    let Some((from, through)) =
        days.first().zip(days.last()).map(|(first, last)| (first.date, last.date))
    else {
        return Err(calendar.check_day(from).err().unwrap_or(Error::missing("day", from)));
    };
    for day in days {
        let (date, board) =
            (day.date, day.pipstep.ok_or_else(|| Error::missing("board", day.date))?);
        let heading = Heading {
            date,
            number: day.number.unwrap_or_default(),
            revision: board.revision,
            title: day.marks.title,
        };
        let is_private = is_private(&calendar, DayName::Date(date), true)?;
        page.add(heading, board.code, board.route.unwrap_or_default(), is_private);
    }
    let (html, is_private) = (page.html(&site_to_print(&calendar)?), page.is_private());
    path.iter().try_for_each(|path| write(mill, path, html.as_bytes(), is_private))?;
    Ok(Printed { from, through, is_private, html })
}
