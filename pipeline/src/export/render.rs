//! A stored day as the bytes that players get.

use pipmill_data::{BoardRecord, Hashed, Release, Store, TrayRecord};
use pipmill_publisher::documents::{Document, Heading, PipfoldDay, PipstepDay};
use pipmill_rules::{DailyGame, Date};

use crate::{Error, Result};

pub(crate) fn heading(store: &Store, date: Date, revision: u32) -> Result<Heading> {
    let unnumbered =
        || Error::NoSuchDay { what: "number", date, why: ": it is before the launch".to_owned() };
    let number = store.header()?.number(date).ok_or_else(unnumbered)?;
    Ok(Heading { date, number, revision, title: store.marks(date)?.title })
}

pub(crate) fn board_release(store: &Store, date: Date, record: &BoardRecord) -> Result<Release> {
    let files = PipstepDay::with_solution(heading(store, date, record.revision)?, &record.puzzle);
    Ok(release(date, DailyGame::Pipstep, record.revision, &files))
}

pub(crate) fn tray_release(store: &Store, date: Date, record: &TrayRecord) -> Result<Release> {
    let files = PipfoldDay::with_solution(heading(store, date, record.revision)?, &record.solved);
    Ok(release(date, DailyGame::Pipfold, record.revision, &files))
}

fn release(
    date: Date,
    game: DailyGame,
    revision: u32,
    files: &(impl Document, impl Document),
) -> Release {
    let (day, solution) = (Hashed::new(files.0.to_json()), Hashed::new(files.1.to_json()));
    Release { date, game, revision, released_on: None, day, solution }
}
