//! An export and a preview, step by step.

use pipmill_calendar::lock::{self, Lock};
use pipmill_calendar::{
    Calendar, DAMAGED, Error, Finding, Mill, Places, RELEASE_AHEAD, Result, Seen, Writer,
};
use pipmill_hosting::Bucket;
use pipmill_publisher::{BundleWriter, File, Folder, SiteUrl, Tally, played_file};
use pipmill_rules::{CollectionName, Date};
use serde::Serialize;

use super::assets::assets;
use super::bundle::write_bundle;
use super::checks::{
    check_clock, check_folder, check_live, check_preview, check_private, check_unreleased,
    confirm_far_release,
};
use super::options::ExportOptions;
use crate::DayView;
use crate::browse::days::days_of;
use crate::site::choice::{Chosen, choose_site, list_mistakes, site_to_preview};

/// What an export did.
#[derive(Clone, Debug, Serialize)]
pub struct Exported {
    /// The calendar's launch date.
    pub launch: Date,
    /// How many days it released.
    pub released: usize,
    /// In a dry run, those days.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub would_release: Option<Vec<DayView>>,
    /// How many corrections it carried to players.
    pub corrected: usize,
    /// The collections of which it carried a new revision.
    pub collections: Vec<CollectionName>,
    /// The bundle's last day.
    pub last: Option<Date>,
    /// The last day that has its solutions.
    pub solutions_through: Option<Date>,
    /// What it did with files.
    pub files: Tally,
    /// Why days or collections that were due are not released. If there is any, the bundle is incomplete.
    pub held_back: Vec<Finding>,
    /// What someone should know, though the bundle is sound.
    pub warnings: Vec<String>,
}

/// A folder that has passed every check, and is ours to write in.
pub(crate) struct Destination {
    folder: Folder,
    /// Unless the pages are left out.
    site: Option<Chosen>,
    assets: Vec<File>,
    warnings: Vec<String>,
    _lock: Option<Lock>,
}

/// Releases the days that are due, and brings the bundle up to date.
pub fn export(mill: &Mill, options: &ExportOptions) -> Result<Exported> {
    confirm_far_release(mill, options)?;
    let writer = Writer::open(mill)?;
    let last = writer.last_day()?;
    if let Some(date) = options.release_through.filter(|&date| Some(date) > last) {
        let why = format!(": make it first with `pipmill generate --through {date}`");
        return Err(Error::NoSuchDay { what: "day", date, why });
    }
    let destination = prepare_export(mill, &writer, options, None)?;
    let (mut exported, events) = release_and_write(mill, &writer, destination, options)?;
    exported.warnings.extend(events);
    Ok(exported)
}

/// Writes every day and every solution to a folder of its own, and releases nothing.
pub fn preview(mill: &Mill, options: &ExportOptions) -> Result<Exported> {
    Calendar::open(mill)?;
    let folder = Folder::new(&options.out);
    check_preview(mill, &folder)?;
    if !mill.dry_run {
        folder.create_private()?;
    }
    // It changes nothing, but must not show half of someone's edit.
    let _locks = (lock::calendar(mill)?, lock::folder(mill, &folder)?);
    check_unreleased(&folder)?;
    let calendar = Calendar::open(mill)?;
    let (site, review) = (!options.json_only).then(|| site_to_preview(mill, &folder)).unzip();
    let review = review.unwrap_or_default();
    if !review.mistakes.is_empty() {
        return Err(Error::Input(format!("the site has mistakes:{}", list_mistakes(&review))));
    }
    let assets = assets(&mill.engine, &folder, site.as_ref());
    let mut writer = BundleWriter::new(&folder, mill.dry_run)?;
    writer.make_way_for(&assets)?;
    let index = calendar.preview_index()?;
    writer.announce(&index)?;
    let (files, mut warnings) = write_bundle(&calendar, &folder, writer, assets, &index, None)?;
    warnings.extend(review.warnings.iter().map(ToString::to_string));
    Ok(Exported {
        launch: index.launch,
        released: 0,
        would_release: None,
        corrected: 0,
        collections: Vec::new(),
        last: index.last,
        solutions_through: index.solutions_through,
        files,
        held_back: Vec::new(),
        warnings,
    })
}

/// Makes every check that can refuse an export, before anything is generated or written.
pub(crate) fn prepare_export(
    mill: &Mill,
    calendar: &Calendar,
    options: &ExportOptions,
    bucket: Option<&Bucket>,
) -> Result<Destination> {
    let mut warnings = Vec::from_iter(check_clock(mill, calendar, options)?);
    warnings.extend(check_live(options, Some(calendar))?);
    let folder = Folder::new(&options.out);
    check_private(mill, &folder)?;
    let (out, deployed) = (Some(options.out.clone()), options.deployed.clone());
    calendar.look_at_players(&Places { folder: out, bucket: bucket.cloned(), deployed })?;
    // Before the folder is created, so that a refusal leaves nothing behind.
    if let Err(blocked) = calendar.check_can_release(options.earliest(mill.today)) {
        // A folder of another calendar is the likelier cause, and has the plainer remedy.
        return check_folder(&folder, Some(calendar)).and(Err(blocked));
    }
    let lock = lock::folder(mill, &folder)?;
    check_folder(&folder, Some(calendar))?;
    let site = (!options.json_only).then(|| choose_site(calendar, Some(&folder))).transpose()?;
    let is_reporting = mill.publishing.reports_plays;
    let site = site.map(|chosen| Chosen { site: chosen.site.reporting(is_reporting), ..chosen });
    warnings.extend(site.iter().flat_map(|chosen| chosen.warnings.clone()));
    let mut assets = assets(&mill.engine, &folder, site.as_ref().map(|chosen| &chosen.site));
    assets.extend(is_reporting.then(played_file));
    BundleWriter::new(&folder, true)?.make_way_for(&assets)?;
    Ok(Destination { folder, site, assets, warnings, _lock: lock })
}

/// Releases what is due and writes the bundle. Beside what it did, it gives the warnings that
/// `status` could not find out for itself afterwards.
pub(crate) fn release_and_write(
    mill: &Mill,
    writer: &Writer,
    destination: Destination,
    options: &ExportOptions,
) -> Result<(Exported, Vec<String>)> {
    let Destination { folder, site, assets, mut warnings, _lock } = destination;
    let due = options.release_through.unwrap_or(mill.today + RELEASE_AHEAD);
    let earliest = options.earliest(mill.today);
    let released = writer.release_due(due, options.needs_approval(writer)?, earliest, &folder)?;
    let noted = writer.note_as_current();
    warnings.extend(released.damage.iter().map(|finding| format!("{DAMAGED}: {finding}")));

    let index = writer.released_index(earliest)?;
    if released.held_back.is_empty() && due >= index.launch && index.last < Some(due) {
        warnings.push(format!("the calendar does not reach {due}: run `pipmill generate`"));
    }
    mill.observer.begin("Writing the bundle", 0);
    let known = mill.publishing.site_url.clone();
    options.site_url.iter().try_for_each(|site| writer.remember_site(site.as_ref()))?;
    let (url, files) = (writer.site_url()?, BundleWriter::new(&folder, mill.dry_run)?);
    if let (None, None, Some(was)) = (&url, &options.site_url, SiteUrl::of_bundle(&folder)) {
        warnings.push(format!(
            "this calendar knows no site's address, so the feed and the pictures are taken down: \
             pass --site-url {was} to keep them"
        ));
    }
    if options.json_only
        && matches!(&options.site_url, Some(Some(url)) if Some(url) != known.as_ref())
    {
        warnings.push(
            "the address is remembered, but --json-only writes no feed or picture".to_owned(),
        );
    }
    let sharing = url.as_ref().zip(site.as_ref().map(|chosen| &chosen.site));
    let (files, mut events) = write_bundle(writer, &folder, files, assets, &index, sharing)?;
    let kept =
        site.and_then(|chosen| chosen.sources).map(|files| writer.remember_site_files(&files));
    let kept = kept.unwrap_or(Ok(())).and_then(|()| writer.remember_reporting());
    events.extend(kept.err().map(|why| format!("the site could not be remembered: {why}")));
    events.extend(released.early_solutions.map(|last| {
        format!(
            "solutions were out through {last}, which is not over yet. They are withdrawn until \
             it is, but players may have seen them"
        )
    }));
    let noted = noted.and_then(|()| Seen::note_folder(mill, folder.root()));
    events.extend(noted.err().map(|why| format!("what players have could not be noted: {why}")));
    let shown = || match released.days[..] {
        [] => Ok(Vec::new()),
        ref days => days_of(writer, days[0], days[days.len() - 1], false),
    };
    let exported = Exported {
        launch: index.launch,
        released: released.days.len(),
        would_release: mill.dry_run.then(shown).transpose()?,
        corrected: released.corrections,
        collections: released.collections,
        last: index.last,
        solutions_through: index.solutions_through,
        files,
        held_back: released.held_back,
        warnings,
    };
    Ok((exported, events))
}
