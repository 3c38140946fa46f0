//! Boards and trays as players have them, or would.

use pipmill_calendar::{
    Calendar, DayName, Error, Mill, Result, Revision, released_board, released_tray,
};
use pipmill_data::Release;
use pipmill_publisher::documents::{CollectionIndex, Document, Index};
use pipmill_publisher::{Address, File};
use pipmill_rules::pipfold::Tray;
use pipmill_rules::pipstep::Board;
use pipmill_rules::{DailyGame, Date};
use pipmill_solver::Cpu;

/// A board as players were given it.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    /// The board.
    pub board: Board,
    /// The par that they were told; for imported history, the one that was proved.
    pub par: u32,
    /// The day's number.
    pub number: Option<u32>,
    pub(crate) cpu: Cpu,
}

/// The date of the day that players know by `number`.
pub fn date_of(mill: &Mill, number: u32) -> Result<Date> {
    let calendar = Calendar::open(mill)?;
    match calendar.past_board(DayName::Number(number))?.and_then(|past| past.date) {
        Some(date) => Ok(date),
        None => own_date(&calendar, number),
    }
}

/// The date of `number` by the calendar's count, unless the history has another number there.
fn own_date(calendar: &Calendar, number: u32) -> Result<Date> {
    let date = calendar.counted_date(number)?;
    match calendar.past_board(DayName::Date(date))? {
        Some(_) => Err(Error::Input(format!("no day has the number {number}, past days included"))),
        None => Ok(date),
    }
}

/// A day's board as players have it, or had it at an earlier `revision`.
pub fn played_board(mill: &Mill, name: DayName, revision: Option<u32>) -> Result<Played> {
    let (calendar, cpu) = (Calendar::open(mill)?, mill.engine.cpu());
    let asked = if let DayName::Number(number) = name { Some(number) } else { None };
    if let Some(past) = calendar.past_board(name)? {
        if revision.is_some_and(|revision| revision != 1) {
            return Err(Error::Input(
                "that day is imported history, which has one revision".to_owned(),
            ));
        }
        return Ok(Played { board: past.board, par: past.par, number: past.number.or(asked), cpu });
    }
    let date = match name {
        DayName::Date(date) => date,
        DayName::Number(number) => own_date(&calendar, number)?,
    };
    let (board, par) = match release(&calendar, date, DailyGame::Pipstep, revision)? {
        Some(release) => released_board(&release)?,
        None => calendar.board_on(date).map(|record| (record.puzzle.board, record.puzzle.par))?,
    };
    Ok(Played { board, par, number: calendar.header()?.number(date), cpu })
}

/// The dice on `date`.
pub fn played_tray(mill: &Mill, date: Date) -> Result<Tray> {
    let calendar = Calendar::open(mill)?;
    match release(&calendar, date, DailyGame::Pipfold, None)? {
        Some(release) => released_tray(&release),
        None => Ok(calendar.tray_on(date)?.solved.tray),
    }
}

/// The file at `address` with which the site's Pipstep page plays `board` as the board of `date`.
pub fn playtest_file(
    mill: &Mill,
    date: Date,
    board: &Board,
    address: Address,
) -> Result<Option<File>> {
    Calendar::open(mill)?.read(|calendar| {
        calendar.check_day(date)?;
        let text = if address == Address::Index {
            let (first, last) = (Some(date), Some(date));
            Index { first, last, solutions_through: None, ..calendar.preview_index()? }.to_json()
        } else if address == Address::Collections {
            CollectionIndex::default().to_json()
        } else if address == Address::Day(DailyGame::Pipstep, date) {
            calendar.board_release(date, &calendar.handmade(board)?)?.day.text
        } else {
            return Ok(None);
        };
        Ok(Some(File::new(address, text)))
    })
}

/// The release of a day at `revision`, or else the one that players have. A draft has none.
fn release(
    calendar: &Calendar,
    date: Date,
    game: DailyGame,
    revision: Option<u32>,
) -> Result<Option<Release>> {
    calendar.check_day(date)?;
    let found =
        calendar.release(date, game, revision.map_or(Revision::Live, Revision::Numbered))?;
    let latest = calendar.stored(date, game, Revision::Newest)?.map_or(1, |newest| newest.revision);
    if found.is_none() && revision.is_some_and(|wanted| wanted != latest) {
        let why = format!(": its latest is {latest}");
        return Err(Error::NoSuchDay { what: "such revision", date, why });
    }
    Ok(found)
}
