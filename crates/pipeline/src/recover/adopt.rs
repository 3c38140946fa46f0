//! Going on from what players have.

use std::fs;

use pipmill_calendar::{
    Bundle, EditOptions, Error, Mill, Places, Plan, Result, Seen, Transaction, Writer, absolute,
    disk, require,
};
use pipmill_hosting::{Deployed, HostError, download};
use pipmill_publisher::{Address, FileError, Folder, SiteUrl};
use pipmill_rules::{DailyGame, Date};
use serde::Serialize;
use tempfile::TempDir;

use super::seed::after_new_seed;
use crate::Settings;
use crate::audit::adoption::prove_for_adoption;

/// What an adoption did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Adopted {
    /// The calendar's public name.
    pub calendar: String,
    /// The folder, bucket or address that was adopted, if any was.
    pub from: Option<String>,
    /// How many days were taken over.
    pub days: usize,
    /// The last day released.
    pub released_through: Option<Date>,
    /// What the operator should know.
    pub notices: Vec<String>,
    /// What must still be done before anything is released.
    pub to_do: Vec<String>,
}

const ALL_THAT_IS_LOST: &str = "a bundle holds only what players have, so this calendar starts \
    without the old seed, drafts, their titles, notes and approvals, the bank, the schedule, the \
    history and the plays. Nor does it hold the settings or site/, without which the next night \
    publishes the plain pages. `pipmill restore` brings those back from a backup: run it, and adopt again";
const LATER_EDITS: &str = "a bundle has no drafts, so make again any edits to them since this copy of the calendar was made";

/// Proves the bundle at `place`, or else wherever the calendar is published, and takes over its released
/// days, byte for byte. If there is no calendar, one is created by `plan`.
pub fn adopt(
    mill: &Mill,
    settings: &Settings,
    place: Option<&Deployed>,
    plan: &Plan,
    options: &EditOptions,
) -> Result<Adopted> {
    let existed = disk::exists(&mill.database)?;
    let writer = if existed { Writer::open(mill)? } else { Writer::create(mill, plan)?.0 };
    let mut places =
        place.map_or_else(|| writer.live_places(&Places::default()), |it| Ok(vec![it.clone()]))?;
    // A folder on this machine may be behind what is live.
    places.sort_by_key(|place| place.is_folder());
    let (place, folder, _download) = first_with_a_bundle(mill, &places)?;
    let bundle = Bundle::open(folder, &writer.header()?)?;
    let mut findings = prove_for_adoption(mill, &bundle)?;
    // Where two machines have published, a true file may be unlike the manifest.
    findings.retain(|finding| !(options.force && finding.kind == "wrong_hash"));
    require("the bundle fails its audit", findings)?;

    let (seed, mut taken) = (writer.header()?.seed, Default::default());
    let mut adopted = take(&writer, "adopt", options, |edit| {
        edit.adopt(&bundle).map(|all| taken = all)?;
        match edit.site_url()? {
            None => writer.remember_site(SiteUrl::of_bundle(&bundle.folder).as_ref()),
            Some(_) => Ok(()),
        }
    })?;
    // The file appears only once it is whole, so a failure leaves no stranger's calendar.
    if !existed && !mill.dry_run && !writer.save(false)?.1 {
        return Err(Error::Exists(mill.database.clone()));
    }
    clear_away(&writer, place, &taken.overruled)?;
    if let Deployed::Folder(folder) = place {
        adopted
            .notices
            .extend(Seen::note_folder(mill, folder.root()).err().map(|it| it.to_string()));
    }
    (adopted.from, adopted.days) = (Some(place.to_string()), taken.days);
    let lost =
        if existed { (taken.days > 0).then_some(LATER_EDITS) } else { Some(ALL_THAT_IS_LOST) };
    adopted.notices.extend(lost.map(str::to_owned));
    let mut adopted = conclude(&writer, adopted)?;
    adopted.to_do.extend(bundle.has_stray_solution.then(|| {
        format!(
            "{place} has the solution of a correction whose day never arrived: after the next \
             night, run `pipmill upload --repair`"
        )
    }));
    if writer.header()?.seed != seed {
        adopted.to_do.extend(after_new_seed(writer, settings).1);
    }
    Ok(adopted)
}

/// The first of `places` that has a bundle and can be read, and the folder that holds it or its copy.
fn first_with_a_bundle<'a>(
    mill: &Mill,
    places: &'a [Deployed],
) -> Result<(&'a Deployed, Folder, Option<TempDir>)> {
    let mut errors = Vec::new();
    for place in places {
        let (folder, copy) = match place {
            Deployed::Folder(folder) => (folder.clone(), None),
            _ => match downloaded(mill, place) {
                Ok(copy) => (Folder::new(copy.path()), Some(copy)),
                Err(unread @ Error::Unreadable { .. }) => {
                    errors.push(unread);
                    continue;
                }
                Err(other) => return Err(other),
            },
        };
        let here = Deployed::Folder(folder.clone());
        if folder.read(&Address::Index.to_string())?.is_some() || !here.days()?.is_empty() {
            return Ok((place, folder, copy));
        }
        errors.push(Error::NothingToAdopt(place.to_string()));
    }
    Err(errors.into_iter().next().expect("there is always a place"))
}

/// A copy of the bundle at `place`, in a folder that vanishes.
fn downloaded(mill: &Mill, place: &Deployed) -> Result<TempDir> {
    mill.observer.begin("Fetching the bundle", 0);
    let unreadable = |HostError { why, .. }| Error::Unreadable { place: place.to_string(), why };
    let copy = TempDir::new().map_err(FileError::of("write in", &std::env::temp_dir()))?;
    for (path, bytes) in download(place, mill.today).map_err(unreadable)? {
        let path = copy.path().join(path);
        let folder = fs::create_dir_all(path.parent().unwrap_or(copy.path()));
        folder.and_then(|()| fs::write(&path, bytes)).map_err(FileError::of("write", &path))?;
    }
    Ok(copy)
}

/// Deletes from our own folders the files that were `overruled`, and the listings that name them. They
/// would otherwise pass for days that players have. The next export writes what belongs there.
fn clear_away(writer: &Writer, adopted: &Deployed, overruled: &[(Date, DailyGame)]) -> Result<()> {
    if overruled.is_empty() || writer.mill.dry_run {
        return Ok(());
    }
    let is_adopted = |folder: &Folder| match adopted {
        Deployed::Folder(it) => absolute(it.root()) == absolute(folder.root()),
        _ => false,
    };
    let files = overruled
        .iter()
        .flat_map(|&(date, game)| [Address::Day(game, date), Address::Solution(game, date)]);
    for folder in writer.own_folders()?.iter().filter(|folder| !is_adopted(folder)) {
        for address in files.clone().chain([Address::Corrections, Address::Index]) {
            disk::remove(&folder.root().join(address.to_string()))?;
        }
    }
    Ok(())
}

/// Declares that players never got the days that this calendar is waiting to adopt.
pub fn adopt_nothing(mill: &Mill, options: &EditOptions) -> Result<Adopted> {
    let writer = Writer::open(mill)?;
    conclude(&writer, take(&writer, "adopt nothing", options, |edit| edit.adopt_nothing())?)
}

fn take(
    writer: &Writer,
    action: &str,
    options: &EditOptions,
    adopt: impl FnOnce(&mut Transaction<'_>) -> Result<()>,
) -> Result<Adopted> {
    Ok(Adopted {
        notices: writer.edit(action, options, adopt)?.notices,
        calendar: writer.header()?.id,
        released_through: writer.released_through()?,
        ..Adopted::default()
    })
}

/// Notes that the calendar is now the current one, and says what still blocks a release.
fn conclude(writer: &Writer, adopted: Adopted) -> Result<Adopted> {
    let mut to_do = Vec::from_iter(writer.note_as_current().err().map(|why| why.to_string()));
    to_do.extend(writer.to_do()?);
    let damage = writer.released_damage(Date::MIN, None)?.fatal;
    to_do.extend(damage.iter().map(|finding| format!("this bundle could not mend {finding}")));
    Ok(Adopted { to_do, ..adopted })
}
