//! Gathering a bundle's files from the calendar, a year at a time.

use std::collections::BTreeMap;

use pipmill_calendar::{Calendar, DAMAGED, Error, Finding, Result, Revision};
use pipmill_data::Release;
use pipmill_publisher::documents::{Corrections, Index};
use pipmill_publisher::{Address, BundleWriter, File, Folder, Site, SiteUrl, Tally};
use pipmill_rules::{Date, Month};
use serde_json::json;

/// Writes the bundle that `index` describes, and warns of each page that it left as it found it.
pub(crate) fn write_bundle(
    calendar: &Calendar,
    folder: &Folder,
    mut writer: BundleWriter<'_>,
    mut assets: Vec<File>,
    index: &Index,
    sharing: Option<(&SiteUrl, &Site)>,
) -> Result<(Tally, Vec<String>)> {
    let warn = |path: String| {
        format!(
            "{} is not the page that pipmill wrote, and was left as it is: make the change in \
             site/, which `pipmill site init` starts, and delete this file",
            folder.root().join(path).display()
        )
    };
    let today = calendar.mill.today;
    let latest = index.days().rfind(|&date| date <= today);
    sharing.iter().for_each(|(url, site)| url.add_previews(site, &mut assets, latest));
    let mut spared = writer.add_sparing(&assets)?;
    if assets.iter().any(|file| file.path == "pipstep/index.html") {
        // By these the site tells whether a player's progress on an earlier revision still stands.
        let boards = json!(calendar.corrected_boards(index.first.unwrap_or(Date::MAX))?);
        writer.add(&[File::new("pipstep/boards.json", format!("{boards}\n"))])?;
    }
    writer.add_collections(&calendar.collection_files(folder, index.preview)?)?;
    let days: Vec<Date> = index.days().collect();
    let mut years = days.chunk_by(|one, other| one.year() == other.year());
    let mut read_next =
        || years.next().map(|year| months(calendar, folder, year, index)).transpose();
    let mut next = read_next()?;
    while let Some(year) = next.take() {
        let (year, mut added) =
            (Vec::from_iter(year.iter().map(|(month, files)| (*month, &files[..]))), Ok(()));
        // Only this thread can read the calendar, and the others write meanwhile.
        next = rayon::in_place_scope(|scope| {
            scope.spawn(|_| added = writer.add_months(&year));
            read_next()
        })?;
        added?;
    }
    if let Some((url, site)) = sharing {
        spared.extend(writer.add_feed(url, site, index, today)?);
    }
    let warnings = spared.into_iter().map(warn).collect();
    let (corrections, _) = calendar.corrections(Some(folder))?;
    Ok((writer.finish(index, &Corrections { corrections })?, warnings))
}

/// The files of `days`, by month.
fn months(
    calendar: &Calendar,
    folder: &Folder,
    days: &[Date],
    index: &Index,
) -> Result<BTreeMap<Month, Vec<File>>> {
    let mut months = BTreeMap::<Month, Vec<File>>::new();
    for Release { date, game, day, solution, .. } in releases(calendar, folder, days, index)? {
        let files = months.entry(date.month()).or_default();
        files.push(File::new(Address::Day(game, date), day.text));
        if index.has_solutions(date) {
            files.push(File::new(Address::Solution(game, date), solution.text));
        }
    }
    Ok(months)
}

/// Both games on each of `days`, which follow one another. Only a preview has drafts among them.
fn releases(
    calendar: &Calendar,
    folder: &Folder,
    days: &[Date],
    index: &Index,
) -> Result<Vec<Release>> {
    let broken = |finding: Option<Finding>| Error::Disproved {
        what: DAMAGED,
        findings: Vec::from_iter(finding),
    };
    let last_released = calendar.released_through()?;
    let (released, drafts) =
        days.split_at(days.partition_point(|&date| Some(date) <= last_released));
    let mut releases = Vec::new();
    if let Some((&first, &last)) = released.first().zip(released.last()) {
        let which = if index.preview { Revision::Newest } else { Revision::Live };
        for (date, game, kept) in calendar.kept(first, last, which, Some(folder))? {
            let finding = kept.finding(date, game);
            releases.push(kept.release().ok_or_else(|| broken(finding))?);
        }
    }
    for &date in drafts {
        let board = calendar.load_board(date)?.map_err(|why| broken(Some(*why)))?;
        let tray = calendar.load_tray(date)?.map_err(|why| broken(Some(*why)))?;
        releases
            .extend([calendar.board_release(date, &board)?, calendar.tray_release(date, &tray)?]);
    }
    Ok(releases)
}
