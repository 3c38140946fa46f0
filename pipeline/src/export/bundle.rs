//! Gathering a bundle's files from the calendar, a month at a time.

use std::collections::BTreeMap;

use pipmill_data::{Release, Store};
use pipmill_publisher::documents::{Correction, Corrections, Index};
use pipmill_publisher::{Address, BundleWriter, File, Tally};
use pipmill_rules::{DailyGame, Date};

use super::{board_release, tray_release};
use crate::proofs::{load_board, load_tray};
use crate::{Error, Finding, Result};

/// The index of the released days, from `earliest` on.
pub(super) fn released_index(store: &Store, earliest: Date) -> Result<Index> {
    let (header, last) = (store.header()?, store.released_through()?);
    Ok(Index {
        first: last.map(|last| earliest.min(last).max(header.first_day())),
        calendar: header.id,
        launch: header.launch,
        first_number: header.first_number,
        last,
        solutions_through: header.solutions_through,
        preview: false,
    })
}

/// The index of every day, drafts too.
pub(crate) fn preview_index(store: &Store) -> Result<Index> {
    let first = store.header()?.first_day();
    let last = store.last_day()?.filter(|&last| last >= first);
    let released = released_index(store, Date::MIN)?;
    Ok(Index {
        first: last.and(Some(first)),
        last,
        solutions_through: last,
        preview: true,
        ..released
    })
}

/// Writes the bundle that `index` describes.
pub(super) fn write(
    store: &Store,
    mut writer: BundleWriter<'_>,
    assets: &[File],
    index: &Index,
) -> Result<Tally> {
    writer.add(assets)?;
    let days: Vec<Date> = index.days().collect();
    for month in days.chunk_by(|one, other| one.month() == other.month()) {
        let mut files = Vec::new();
        for Release { date, game, day, solution, .. } in releases(store, month, index.preview)? {
            files.push(File::new(Address::Day(game, date), day.text));
            if index.has_solutions(date) {
                files.push(File::new(Address::Solution(game, date), solution.text));
            }
        }
        writer.add_month(month[0].month(), &files)?;
    }
    let corrections = store.corrections()?.into_iter().map(|made| Correction {
        date: made.date,
        game: made.game,
        revision: made.revision,
        reason: made.reason,
    });
    Ok(writer.finish(index, &Corrections { corrections: corrections.collect() })?)
}

/// The latest revision of both games on each of `days`, which follow one another.
fn releases(store: &Store, days: &[Date], preview: bool) -> Result<Vec<Release>> {
    let stored = store.releases(days[0], days[days.len() - 1])?.into_iter();
    let visible = stored.filter(|release| preview || release.released_on.is_some());
    let mut latest: BTreeMap<_, _> =
        visible.map(|release| ((release.date, release.game), release)).collect();

    let broken =
        |finding| Error::Disproved { what: "the calendar is damaged", findings: vec![finding] };
    let mut releases = Vec::new();
    for (date, game) in days.iter().flat_map(|&date| DailyGame::ALL.map(|game| (date, game))) {
        releases.push(match (latest.remove(&(date, game)), game) {
            (Some(release), _) if release.is_intact() => release,
            (None, DailyGame::Pipstep) if preview => {
                board_release(store, date, &load_board(store, date)?.map_err(|why| broken(*why))?)?
            }
            (None, DailyGame::Pipfold) if preview => {
                tray_release(store, date, &load_tray(store, date)?.map_err(|why| broken(*why))?)?
            }
            _ => {
                let message = "the released bytes are lost or altered: restore a backup";
                return Err(broken(Finding::error("release_changed", message).on(date, game)));
            }
        });
    }
    Ok(releases)
}
