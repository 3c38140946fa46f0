//! Getting corrections to players at once, the way the night does, and releasing no new day.

use std::path::PathBuf;

use pipmill_calendar::{
    Calendar, Change, EditOptions, Error, Fix, Mill, Refusal, Result, Writer, has_pages,
    is_released_bundle,
};
use pipmill_data::WhichNight;
use pipmill_hosting::Bucket;
use pipmill_publisher::Folder;
use pipmill_rules::Date;
use serde::Serialize;

use crate::export::checks::check_bucket;
use crate::export::run::{prepare_export, release_and_write};
use crate::recover::backup::back_up_between_nights;
use crate::upload::run::upload_export;
use crate::{ExportOptions, Exported, Settings, Uploaded};

/// Where the corrections went.
#[derive(Clone, Debug, Serialize)]
pub struct Published {
    /// The bundle's folder.
    pub out: String,
    /// What was written there.
    #[serde(flatten)]
    pub exported: Exported,
    /// What was sent on to the bucket. A dry run writes no bundle, and so has none to compare.
    pub uploaded: Option<Uploaded>,
}

/// Who is publishing.
#[derive(PartialEq)]
enum Sender {
    Operator,
    /// It faces the web, and so is not given the backups' password.
    Desk,
}

/// Carries the waiting corrections to the calendar's folder and bucket. Given the latest history entry
/// that an editor has `seen`, it refuses if a later one changed a day whose correction waits.
pub fn publish(
    mill: &Mill,
    settings: &Settings,
    catch_up: bool,
    seen: Option<u32>,
) -> Result<Published> {
    let check_fresh = |writer: &Writer| {
        let later = writer.unseen_entries(seen)?;
        let is_unseen = |date: &Date| {
            later
                .iter()
                .any(|it| it.after.boards.contains_key(date) || it.after.trays.contains_key(date))
        };
        let unseen = writer.waiting()?.into_iter().map(|(date, _)| date).find(is_unseen);
        unseen
            .map_or(Ok(()), |date| Err(Refusal::Stale(format!("the correction of {date}")).into()))
    };
    let sender = if seen.is_some() { Sender::Desk } else { Sender::Operator };
    Ok(publish_after(mill, settings, catch_up, sender, check_fresh)?.1)
}

/// Makes a correction, and carries it to players with any others that wait.
pub fn correct_and_publish(
    mill: &Mill,
    settings: &Settings,
    (date, fix): (Date, Fix),
    edit_options: &EditOptions,
    catch_up: bool,
) -> Result<(Change, Published)> {
    publish_after(mill, settings, catch_up, Sender::Operator, |writer| {
        writer.correct(date, &fix, edit_options)
    })
}

/// The checks come before `edit`, so that a refusal leaves no correction waiting.
fn publish_after<T>(
    mill: &Mill,
    settings: &Settings,
    catch_up: bool,
    sender: Sender,
    edit: impl FnOnce(&Writer) -> Result<T>,
) -> Result<(T, Published)> {
    let writer = Writer::open(mill)?;
    let (options, bucket) = as_each_night(&writer, settings)?;
    let options = ExportOptions { catch_up, release_through: Some(Date::MIN), ..options };
    check_bucket(bucket.as_ref(), Some(&writer))?;
    let destination = prepare_export(mill, &writer, &options, bucket.as_ref())?;
    let edited = edit(&writer)?;

    let (mut exported, events) = release_and_write(mill, &writer, destination, &options)?;
    exported.warnings.extend(events);
    let uploaded = upload_export(mill, &options.out, bucket.as_ref()).map_err(|why| {
        Error::Upload(format!(
            "the corrections are made, but players do not have them: {why}. `pipmill calendar \
             publish` tries again"
        ))
    })?;
    exported.warnings.extend(uploaded.iter().flat_map(|it| it.warnings.clone()));
    let waiting = writer.waiting_collections()?.into_iter();
    let waiting = waiting
        .map(|name| format!("the collection {name} is released, and waits for the next night"));
    exported.warnings.extend(waiting);
    // The bundle may be on the calendar's own disk, and be lost with it.
    if sender == Sender::Operator && exported.corrected > 0 {
        exported.warnings.extend(back_up_between_nights(writer, settings).1);
    }
    Ok((edited, Published { out: options.out.display().to_string(), exported, uploaded }))
}

/// The bundle and the bucket of the settings. Where those say nothing, the nights' own stand in, since a
/// night may have had them from its flags.
fn as_each_night(writer: &Writer, settings: &Settings) -> Result<(ExportOptions, Option<Bucket>)> {
    let usual = writer.routine(WhichNight::Usual)?;
    let (set, mut options) = (&settings.publish, ExportOptions::of(settings));
    options.out = bundle_folder(writer)?;
    let bucket = writer.usual_bucket()?;
    if bucket.is_none() && !is_released_bundle(&options.out) {
        return Err(Error::NoBundle(options.out.display().to_string()));
    }
    let pages =
        usual.as_ref().map(|usual| usual.pages).or_else(|| has_pages(&Folder::new(&options.out)));
    options.json_only = set.json_only.unwrap_or(pages == Some(false));
    options.keep_days = set.keep_days.or(usual.and_then(|usual| usual.keep_days));
    Ok((options, bucket))
}

/// The bundle's folder, by the settings or the nights. Where only `export` has run, it is wherever that
/// put it.
pub(crate) fn bundle_folder(calendar: &Calendar) -> Result<PathBuf> {
    let plain = calendar.mill.publishing.folder();
    let exported = calendar.own_folders()?.first().map(|folder| folder.root().to_owned());
    let exported = exported.filter(|_| !is_released_bundle(&plain));
    Ok(calendar.usual_folder()?.or(exported).unwrap_or(plain))
}
