//! Boards and trays as players have them, or would.

use pipmill_data::{DataError, Release, Store};
use pipmill_publisher::documents::{Document, Index, PipfoldDay, PipstepDay};
use pipmill_publisher::{Address, File};
use pipmill_rules::pipfold::Tray;
use pipmill_rules::pipstep::Board;
use pipmill_rules::{DailyGame, Date};

use super::view::{board_on, check_day, missing};
use crate::export::{board_release, preview_index};
use crate::{Error, Mill, Result};

/// A board as players were given it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The board.
    pub board: Board,
    /// The par that they were told.
    pub par: u32,
    /// The day's number.
    pub number: Option<u32>,
}

impl Mill {
    /// The date of the day that players know by `number`.
    pub fn date_of(&self, number: u32) -> Result<Date> {
        let header = self.open()?.header()?;
        Ok(header.launch + (i64::from(number) - i64::from(header.first_number)))
    }

    /// The board on `date` as players have it, or had it at an earlier `revision`.
    pub fn played_board(&self, date: Date, revision: Option<u32>) -> Result<Played> {
        let store = self.open()?;
        let (board, par) = match release(&store, date, DailyGame::Pipstep, revision)? {
            Some(release) => released_board(&release)?,
            None => {
                board_on(&store, date).map(|record| (record.puzzle.board, record.puzzle.par))?
            }
        };
        Ok(Played { board, par, number: store.header()?.number(date) })
    }

    /// The dice on `date`.
    pub fn played_tray(&self, date: Date) -> Result<Tray> {
        let store = self.open()?;
        match release(&store, date, DailyGame::Pipfold, None)? {
            Some(release) => released_tray(&release),
            None => Ok(store.tray(date)?.ok_or_else(|| missing("tray", date))?.solved.tray),
        }
    }

    /// The files with which the site's Pipstep page plays `board` as the board of `date`.
    pub fn playtest(&self, date: Date, board: &Board) -> Result<Vec<File>> {
        self.open()?.read(|store| {
            check_day(store, date)?;
            let record = self.handmade(board, store.header()?.schedule)?;
            let day = board_release(store, date, &record)?.day.text;
            let (first, last) = (Some(date), Some(date));
            let index = Index { first, last, solutions_through: None, ..preview_index(store)? };
            Ok(vec![
                File::new(Address::Index, index.to_json()),
                File::new(Address::Day(DailyGame::Pipstep, date), day),
            ])
        })
    }
}

/// The release of a day at `revision`, or else its latest. A draft has none.
fn release(
    store: &Store,
    date: Date,
    game: DailyGame,
    revision: Option<u32>,
) -> Result<Option<Release>> {
    check_day(store, date)?;
    let mut releases = store.releases(date, date)?;
    releases.retain(|release| release.game == game);
    let latest = releases.last().map_or(1, |release| release.revision);
    let wanted = revision.unwrap_or(latest);
    match releases.into_iter().find(|release| release.revision == wanted) {
        None if wanted != latest => Err(Error::NoSuchDay {
            what: "such revision",
            date,
            why: format!(": its latest is {latest}"),
        }),
        found => Ok(found),
    }
}

fn damaged(release: &Release, cause: impl ToString) -> Error {
    DataError::Damaged { date: release.date, game: release.game, cause: cause.to_string() }.into()
}

/// The board in a release, and its par.
pub(super) fn released_board(release: &Release) -> Result<(Board, u32)> {
    let day = PipstepDay::from_json(&release.day.text).map_err(|cause| damaged(release, cause))?;
    Ok((day.code.parse().map_err(|cause| damaged(release, cause))?, day.par))
}

pub(super) fn released_tray(release: &Release) -> Result<Tray> {
    Ok(PipfoldDay::from_json(&release.day.text).map_err(|cause| damaged(release, cause))?.tray())
}
