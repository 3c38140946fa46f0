//! Gathering a bundle's files from the calendar, a month at a time.

use std::collections::BTreeMap;

use pipmill_data::Release;
use pipmill_publisher::documents::{Correction, Corrections, Index};
use pipmill_publisher::{Address, BundleWriter, File, Tally};
use pipmill_rules::{DailyGame, Date};

use crate::calendar::Calendar;
use crate::{Error, Finding, Result};

/// Writes the bundle that `index` describes.
pub(super) fn write(
    calendar: &Calendar,
    mut writer: BundleWriter<'_>,
    assets: &[File],
    index: &Index,
) -> Result<Tally> {
    writer.add(assets)?;
    let days: Vec<Date> = index.days().collect();
    for month in days.chunk_by(|one, other| one.month() == other.month()) {
        let mut files = Vec::new();
        for Release { date, game, day, solution, .. } in releases(calendar, month, index.preview)? {
            files.push(File::new(Address::Day(game, date), day.text));
            if index.has_solutions(date) {
                files.push(File::new(Address::Solution(game, date), solution.text));
            }
        }
        writer.add_month(month[0].month(), &files)?;
    }
    let corrections = calendar.corrections()?.into_iter().map(|made| Correction {
        date: made.date,
        game: made.game,
        revision: made.revision,
        reason: made.reason,
    });
    Ok(writer.finish(index, &Corrections { corrections: corrections.collect() })?)
}

/// The latest revision of both games on each of `days`, which follow one another.
fn releases(calendar: &Calendar, days: &[Date], preview: bool) -> Result<Vec<Release>> {
    let stored = calendar.releases(days[0], days[days.len() - 1])?.into_iter();
    let visible = stored.filter(|release| preview || release.released_on.is_some());
    let mut latest: BTreeMap<_, _> =
        visible.map(|release| ((release.date, release.game), release)).collect();

    let broken =
        |finding| Error::Disproved { what: "the calendar is damaged", findings: vec![finding] };
    let mut releases = Vec::new();
    for (date, game) in days.iter().flat_map(|&date| DailyGame::ALL.map(|game| (date, game))) {
        releases.push(match (latest.remove(&(date, game)), game) {
            (Some(release), _) if release.is_intact() => release,
            (None, DailyGame::Pipstep) if preview => calendar
                .board_release(date, &calendar.load_board(date)?.map_err(|why| broken(*why))?)?,
            (None, DailyGame::Pipfold) if preview => calendar
                .tray_release(date, &calendar.load_tray(date)?.map_err(|why| broken(*why))?)?,
            _ => {
                let message = "the released bytes are lost or altered: restore a backup";
                return Err(broken(Finding::error("release_changed", message).on(date, game)));
            }
        });
    }
    Ok(releases)
}
