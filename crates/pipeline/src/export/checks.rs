//! What can refuse an export before anything is written.

use pipmill_calendar::{
    Calendar, Error, Finding, Mill, Private, RELEASE_AHEAD, Reach, Refusal, Result, Seen,
    WrongDatabase, disk, is_in_v1, wrong_database,
};
use pipmill_hosting::{Bucket, Deployed, Listings, why_behind};
use pipmill_publisher::Folder;
use pipmill_rules::Date;

use super::options::ExportOptions;
use crate::site::folder::check_apart;
use crate::upload::requests::bucket_client;

/// A longer silence than this looks more like a wrong clock than a missed night.
const LONGEST_SILENCE: i64 = 14;
/// Releasing more days ahead than this looks more like a slip than a plan.
const FURTHEST_UNASKED: i64 = 14;

/// Refuses a clock that has leapt ahead, or a date ahead of the clock that players live by. One that has gone back gives a warning.
pub(crate) fn check_clock(
    mill: &Mill,
    calendar: &Calendar,
    options: &ExportOptions,
) -> Result<Option<String>> {
    let (header, today) = (calendar.header()?, mill.today);
    let (last, since) = match header.exported_on {
        Some(date) => (date, format!("the last export, on {date}")),
        None => (header.created_on, format!("the calendar's creation, on {}", header.created_on)),
    };
    if today - last > LONGEST_SILENCE && !options.catch_up {
        return Err(Error::CatchUp { today, last, since });
    }
    let clock = Date::today();
    // An import sets the launch by itself, and its file may stop short of the old game's last day.
    let is_backlog =
        header.exported_on.is_none() && today == clock && today - header.launch > LONGEST_SILENCE;
    if is_backlog && !options.catch_up && calendar.first_past_date()?.is_some() {
        return Err(Error::AfterImport { launch: header.launch, days: today - header.launch });
    }
    if today > clock && !options.catch_up && calendar.runs_by_the_clock()? {
        return Err(Error::AheadOfTheClock { today, clock });
    }
    let warning = || format!("today is {today}, which is before {since}: check the clock");
    Ok((header.exported_on > Some(today)).then(warning))
}

/// Asks whoever is at the terminal before days far ahead are released. It must come before the lock
/// is taken, or a question that nobody answers would stop the nights.
pub(crate) fn confirm_far_release(mill: &Mill, options: &ExportOptions) -> Result<()> {
    if mill.dry_run || !mill.observer.can_ask() || !disk::exists(&mill.database)? {
        return Ok(());
    }
    let calendar = Calendar::open(mill)?;
    check_clock(mill, &calendar, options)?;
    let today =
        if calendar.runs_by_the_clock()? { mill.today.min(Date::today()) } else { mill.today };
    let last = options.release_through.unwrap_or(mill.today + RELEASE_AHEAD);
    let (ahead, days) = (last - today, calendar.drafts(last)?.count());
    drop(calendar);
    let question = format!(
        "This releases {days} days, through {last}, which is {ahead} days ahead. Players can then \
         fetch them, and that cannot be undone. Go on?"
    );
    match ahead <= FURTHEST_UNASKED || days == 0 || mill.observer.confirm(&question) {
        true => Ok(()),
        false => Err(Refusal::Unconfirmed.into()),
    }
}

/// Refuses a bucket that has no credentials, or that another database wrote. One that cannot be
/// read stops no release here, since the upload checks it again before it sends anything.
pub(crate) fn check_bucket(bucket: Option<&Bucket>, calendar: Option<&Calendar>) -> Result<()> {
    let Some(bucket) = bucket else { return Ok(()) };
    bucket_client(bucket)?;
    check_listings(&mut Listings::of(&Deployed::from(bucket)), calendar)
}

/// Refuses an output folder that leads to the database, that has anything private in it, or that
/// is part of another bundle's `v1`.
pub(crate) fn check_private(mill: &Mill, folder: &Folder) -> Result<()> {
    if is_in_v1(folder.root()) {
        return Err(Error::among_documents(folder.root()));
    }
    check_apart(mill, folder.root())?;
    let reach = [Reach::of(folder.root())];
    Private::Calendar.check(&mill.database, &reach)?;
    match &reach[0].findings(&mill.database)[..] {
        [] => Ok(()),
        found => Err(Error::Exposed(format!(
            "uploading {} would give secrets away, so nothing was written:{}",
            folder.root().display(),
            Finding::list(found)
        ))),
    }
}

/// Refuses a folder for a preview if it is any part of a released bundle, or leads to the database.
pub(crate) fn check_preview(mill: &Mill, folder: &Folder) -> Result<()> {
    check_unreleased(folder)?;
    check_apart(mill, folder.root())?;
    Private::Preview.check_outside_site(mill, folder.root())?;
    let reach = [Reach::of(folder.root())];
    reach[0].check_preview(&Seen::bundles(mill))?;
    Private::Calendar.check(&mill.database, &reach)
}

/// Refuses a folder that holds a bundle, unless that is a preview.
pub(crate) fn check_unreleased(folder: &Folder) -> Result<()> {
    let place = Deployed::Folder(folder.clone());
    let is_preview = place.index().is_some_and(|index| index.preview);
    if is_preview || Folder::new(folder.root().join("v1")).list()?.is_empty() {
        return Ok(());
    }
    Err(Error::wrong_database(&place, WrongDatabase::Released))
}

/// Refuses an output folder that another database wrote.
pub(crate) fn check_folder(folder: &Folder, calendar: Option<&Calendar>) -> Result<()> {
    let place = Deployed::Folder(folder.clone());
    let mut published = Listings::of(&place);
    if let Some(why) = published.unread.pop() {
        return Err(Error::Input(why));
    }
    check_listings(&mut published, calendar)
}

/// Refuses a live site that another database wrote. What was seen of it counts, and what was not
/// gives a warning, as does a site that has fallen behind.
pub(crate) fn check_live(
    options: &ExportOptions,
    calendar: Option<&Calendar>,
) -> Result<Option<String>> {
    let Some(live) = &options.deployed else { return Ok(None) };
    let mut published = Listings::of(live);
    check_listings(&mut published, calendar)?;
    let released = calendar.map(Calendar::released_through).transpose()?.flatten();
    // Tonight's day may be released already, by an earlier run whose upload is still to come.
    let due =
        released.zip(calendar).map(|(last, it)| last.min(it.mill.today + (RELEASE_AHEAD - 1)));
    let late = published.index.as_ref().filter(|index| index.last < due);
    let behind = late.map(|index| why_behind(live, index, released));
    Ok(behind.or(published.unchecked(released.is_some())))
}

/// Refuses listings that another database wrote.
fn check_listings(published: &mut Listings<'_>, calendar: Option<&Calendar>) -> Result<()> {
    match wrong_database(published, calendar)? {
        Some(mismatch) => Err(Error::wrong_database(published.place, mismatch)),
        None => Ok(()),
    }
}
