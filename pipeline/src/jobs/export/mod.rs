//! Releasing days and writing the bundle. A day is committed as released before any file of it
//! is written, so nothing that players can see is ever unrecorded.

mod assets;
mod bundle;

use std::path::PathBuf;

use pipmill_publisher::{BundleWriter, File, Folder, Tally};
use pipmill_rules::Date;
use serde::Serialize;

use crate::calendar::edit::Writer;
use crate::calendar::{Calendar, RELEASE_AHEAD};
use crate::files::lock::{self, Lock};
use crate::{Deployed, Error, Finding, Mill, Mismatch, Result};

/// A longer silence than this looks more like a wrong clock than a missed night.
const LONGEST_SILENCE: i64 = 14;

/// Where and how to write the bundle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportOptions {
    /// The folder.
    pub out: PathBuf,
    /// The last day to release, in place of today + 3.
    pub release_through: Option<Date>,
    /// Whether to go on although the last export was more than 14 days ago.
    pub catch_up: bool,
    /// Whether to leave the pages out.
    pub json_only: bool,
    /// How many days before today the bundle keeps. All, unless given.
    pub keep_days: Option<u32>,
    /// The live site, to check that it is this calendar's.
    pub deployed: Option<Deployed>,
}

impl ExportOptions {
    /// The whole bundle, in `out`.
    pub fn new(out: impl Into<PathBuf>) -> Self {
        let out = out.into();
        Self {
            out,
            release_through: None,
            catch_up: false,
            json_only: false,
            keep_days: None,
            deployed: None,
        }
    }
}

/// What an export did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exported {
    /// The calendar's launch date.
    pub launch: Date,
    /// How many days it released.
    pub released: usize,
    /// How many corrections it carried to players.
    pub corrected: usize,
    /// The bundle's last day.
    pub last: Option<Date>,
    /// The last day that has its solutions.
    pub solutions_through: Option<Date>,
    /// What it did with files.
    pub files: Tally,
    /// Why days that were due are not released. If there is any, the bundle is incomplete.
    pub held_back: Vec<Finding>,
    /// What someone should know, though the bundle is sound.
    pub warnings: Vec<String>,
}

/// A folder that has passed every check, and is ours to write in.
pub(crate) struct Destination {
    folder: Folder,
    assets: Vec<File>,
    warnings: Vec<String>,
    _lock: Option<Lock>,
}

pub(crate) fn export(mill: &Mill, options: &ExportOptions) -> Result<Exported> {
    let calendar = Writer::open(mill)?;
    let last = calendar.last_day()?;
    if let Some(date) = options.release_through.filter(|&date| Some(date) > last) {
        let why = format!(": make it first with `pipmill generate --through {date}`");
        return Err(Error::NoSuchDay { what: "day", date, why });
    }
    let destination = prepare(mill, &calendar, options)?;
    publish(mill, &calendar, destination, options)
}

pub(crate) fn preview(mill: &Mill, options: &ExportOptions) -> Result<Exported> {
    let (calendar, folder) = (Writer::open(mill)?, Folder::new(&options.out));
    let _lock = lock::folder(mill, &folder)?;
    let place = Deployed::Folder(folder.clone());
    let is_preview =
        place.published().is_ok_and(|found| found.index.is_some_and(|index| index.preview));
    if !is_preview && folder.list()?.iter().any(|path| path.starts_with("v1/")) {
        return Err(place.refuse(Mismatch::Released));
    }
    let assets = assets::assets(&mill.engine, &folder, options.json_only);
    let mut writer = BundleWriter::new(&folder, mill.dry_run)?;
    writer.make_way_for(&assets)?;
    let index = calendar.preview_index()?;
    writer.announce(&index)?;
    let files = bundle::write(&calendar, writer, &assets, &index)?;
    Ok(Exported {
        launch: index.launch,
        released: 0,
        corrected: 0,
        last: index.last,
        solutions_through: index.solutions_through,
        files,
        held_back: Vec::new(),
        warnings: Vec::new(),
    })
}

/// Makes every check that can refuse an export, before anything is generated or written.
pub(crate) fn prepare(
    mill: &Mill,
    calendar: &Calendar,
    options: &ExportOptions,
) -> Result<Destination> {
    let header = calendar.header()?;
    let (last, since) = match header.exported_on {
        Some(date) => (date, format!("the last export, on {date}")),
        None => (header.created_on, format!("the calendar's creation, on {}", header.created_on)),
    };
    if mill.today - last > LONGEST_SILENCE && !options.catch_up {
        return Err(Error::CatchUp { today: mill.today, last, since });
    }

    let mut warnings = Vec::from_iter(check_live(options, Some(calendar))?);
    if header.exported_on > Some(mill.today) {
        warnings.push(format!("today is {}, which is before {since}: check the clock", mill.today));
    }
    let folder = Folder::new(&options.out);
    let lock = lock::folder(mill, &folder)?;
    check_folder(&folder, Some(calendar))?;
    let assets = assets::assets(&mill.engine, &folder, options.json_only);
    BundleWriter::new(&folder, true)?.make_way_for(&assets)?;
    Ok(Destination { folder, assets, warnings, _lock: lock })
}

pub(crate) fn publish(
    mill: &Mill,
    calendar: &Writer,
    destination: Destination,
    options: &ExportOptions,
) -> Result<Exported> {
    let Destination { folder, assets, mut warnings, _lock } = destination;
    let due = options.release_through.unwrap_or(mill.today + RELEASE_AHEAD);
    let released = calendar.release(due)?;

    let earliest = options.keep_days.map_or(Date::MIN, |days| mill.today - i64::from(days));
    let index = calendar.released_index(earliest)?;
    if released.held_back.is_empty() && due >= index.launch && index.last < Some(due) {
        warnings.push(format!("the calendar does not reach {due}: run `pipmill generate`"));
    }
    mill.observer.begin("Writing the bundle", 0);
    let files =
        bundle::write(calendar, BundleWriter::new(&folder, mill.dry_run)?, &assets, &index)?;
    Ok(Exported {
        launch: index.launch,
        released: released.days,
        corrected: released.corrections,
        last: index.last,
        solutions_through: index.solutions_through,
        files,
        held_back: released.held_back,
        warnings,
    })
}

/// Refuses an output folder that another database wrote.
pub(crate) fn check_folder(folder: &Folder, calendar: Option<&Calendar>) -> Result<()> {
    let place = Deployed::Folder(folder.clone());
    let published = place.published().map_err(Error::Input)?;
    place.mismatch(&published, calendar)?.map_or(Ok(()), |mismatch| Err(place.refuse(mismatch)))
}

/// Refuses a live site that another database wrote. One that cannot be checked gives a warning.
pub(crate) fn check_live(
    options: &ExportOptions,
    calendar: Option<&Calendar>,
) -> Result<Option<String>> {
    let Some(live) = &options.deployed else { return Ok(None) };
    let published = match live.published() {
        Ok(published) => published,
        Err(why) => {
            return Ok(Some(format!("{live} could not be reached, so it was not checked: {why}")));
        }
    };
    if let Some(mismatch) = live.mismatch(&published, calendar)? {
        return Err(live.refuse(mismatch));
    }
    let expected = calendar.map(Calendar::released_through).transpose()?.flatten().is_some();
    let absent = expected && published.index.is_none();
    Ok(absent.then(|| format!("{live} has no readable v1/index.json, so it was not checked")))
}
