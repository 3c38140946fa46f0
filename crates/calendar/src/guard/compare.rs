//! Whether what a published bundle gives players is this calendar's.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::Sighting;
use pipmill_hosting::{Deployed, Listings, Tag};
use pipmill_publisher::documents::{Document, Heading};
use pipmill_publisher::{Address, sha256};
use pipmill_rules::{Correction, DailyGame, Date};

use super::collections::other_collections;
use super::wrong_database::WrongDatabase;
use crate::{Calendar, RELEASE_AHEAD, Result, Revision};

/// After this many failed requests, a site is asked for no more days.
const MOST_FAILURES: usize = 3;

/// What a bundle's listings say of a day's file, where that is not what we gave players.
#[derive(Default)]
struct Claim {
    hash: Option<String>,
    revision: Option<u32>,
}

/// The game, day and hash of each file that we have given players.
type ReleasedFiles = BTreeSet<(DailyGame, Date, String)>;

/// What lies at a day's address.
enum AtAddress {
    /// That day's file, at this revision.
    Day(u32, Vec<u8>),
    Garbled(Vec<u8>),
    /// Nothing, in a folder. A site's "not found" may be a cache's, and counts as `Unknown`.
    Nothing,
    Unknown,
}

/// How `listings` contradict `calendar`, if they do. Mere damage is no contradiction, since the
/// next export mends it. Whatever shows that players have more is noted for later runs, and
/// whatever could not be read joins [`Listings::unread`].
pub fn wrong_database(
    listings: &mut Listings<'_>,
    calendar: Option<&Calendar>,
) -> Result<Option<WrongDatabase>> {
    let ours = calendar.map(Calendar::header).transpose()?.map(|header| header.id);
    match (&listings.index, ours) {
        (Some(index), _) if index.preview => return Ok(Some(WrongDatabase::Preview)),
        (Some(_), None) => return Ok(Some(WrongDatabase::NoDatabase)),
        (Some(index), Some(ours)) if index.calendar != ours => {
            return Ok(Some(WrongDatabase::OtherCalendar { theirs: index.calendar.clone(), ours }));
        }
        _ => {}
    }
    match calendar {
        Some(calendar) => {
            Ok(other_days(listings, calendar)?.or(other_collections(listings, calendar)?))
        }
        None => {
            let mut days = listings.place.days()?.into_iter();
            let has_days = listings.listed_days().next().is_some()
                || days
                    .any(|(game, date)| matches!(look(listings, game, date), AtAddress::Day(..)));
            Ok(has_days.then_some(WrongDatabase::NoDatabase))
        }
    }
}

/// How files that no listing names, such as a cut upload leaves, contradict `calendar`. This reads
/// every day, so it is for a calendar that is in doubt.
pub(crate) fn wrong_by_unlisted_files(
    listings: &mut Listings<'_>,
    calendar: &Calendar,
) -> Result<Option<WrongDatabase>> {
    let is_ours = |address: Address, tag: &Tag| {
        let ours = address.day().map(|(game, date)| calendar.revisions(date, game));
        ours.into_iter()
            .flatten()
            .flatten()
            .any(|ours| ours.released_on.is_some() && tag.is_of(ours.day.text.as_bytes()))
    };
    let (index, manifest) = (listings.index.as_ref(), listings.manifest.as_ref());
    let live = listings.place.live_days(index, manifest, calendar.mill.today, is_ours);
    let live = live.map_err(|why| listings.unread.push(why.to_string())).unwrap_or_default();
    let (mut mismatch, mut more) = (None, Vec::new());
    for (address, bytes) in live {
        let (Some((game, date)), Ok(heading)) = (address.day(), Heading::from_json(bytes)) else {
            continue;
        };
        let file = Sighting::new(date, game, heading.revision, listings.place);
        if heading.date == date && !calendar.has_given(&file)? {
            mismatch.get_or_insert(WrongDatabase::Disagrees(address));
            more.push(file);
        }
    }
    if listings.index.is_some() && !more.is_empty() {
        calendar.notice(more)?;
    }
    Ok(mismatch)
}

/// The first sign of a day that `calendar` never gave players.
fn other_days(listings: &mut Listings<'_>, calendar: &Calendar) -> Result<Option<WrongDatabase>> {
    let released = calendar.released_through()?;
    let (place, mut days) = (listings.place, Ok(Vec::new()));
    let given = rayon::in_place_scope(|scope| {
        scope.spawn(|_| days = place.days());
        calendar.store.release_hashes(Date::MIN, Date::MAX)
    });
    let given: ReleasedFiles = given?
        .into_iter()
        .filter(|ours| ours.exported)
        .map(|ours| (ours.game, ours.date, ours.day))
        .collect();
    let (mut mismatch, mut more) = (None, Vec::new());

    let last = listings.index.as_ref().and_then(|index| index.last);
    if let Some(last) = last.filter(|&last| Some(last) > released) {
        mismatch = Some(WrongDatabase::Ahead(last));
        // An index that names a day which is not there may only be damaged.
        if !matches!(look(listings, DailyGame::Pipstep, last), AtAddress::Nothing) {
            more.push(Sighting::new(last, DailyGame::Pipstep, 1, listings.place));
        }
    }
    for ((date, game), claim) in claims(listings, calendar, &given, days?)? {
        // Once there is a mismatch, only corrections have anything to add to it.
        if mismatch.is_some() && claim.revision.is_none() {
            continue;
        }
        if let Some(file) = other_file(listings, calendar, date, game, claim)? {
            more.push(file);
            mismatch.get_or_insert(if Some(date) > released {
                WrongDatabase::Ahead(date)
            } else {
                WrongDatabase::Disagrees(Address::Day(game, date))
            });
        }
    }

    // A folder with no index to name its calendar is ours only if it has a file of ours.
    let is_ours = || {
        !listings.place.is_folder()
            || listings.index.is_some()
            || listings.listed_days().any(|file| given.contains(&file))
    };
    if !more.is_empty() && is_ours() {
        calendar.notice(more)?;
    }
    Ok(mismatch)
}

/// The days that need a closer look, of those listed and the `days` that have a file. The
/// manifest spares reading those that it vouches for, which is nearly all of them.
fn claims(
    listings: &Listings<'_>,
    calendar: &Calendar,
    given: &ReleasedFiles,
    mut days: Vec<(DailyGame, Date)>,
) -> Result<BTreeMap<(Date, DailyGame), Claim>> {
    // With nothing to list the days, those being played and the next are asked for by name. A
    // bucket is always asked for the next, which another machine's cut upload may have left.
    let (today, is_unlisted) = (calendar.mill.today, listings.manifest.is_none());
    let playing = (today - 1).through(today + RELEASE_AHEAD).filter(|_| is_unlisted);
    let next = calendar.drafts(Date::MAX)?.next();
    let named = playing.chain(next.filter(|_| is_unlisted || !listings.place.is_site()));
    let named = named.filter(|_| listings.answered);
    days.extend(named.flat_map(|date| DailyGame::ALL.map(|game| (game, date))));
    let mut claims: BTreeMap<_, _> =
        days.into_iter().map(|(game, date)| ((date, game), Claim::default())).collect();
    for file in listings.listed_days() {
        let day = (file.1, file.0);
        if given.contains(&file) {
            claims.remove(&day);
        } else {
            claims.entry(day).or_default().hash = Some(file.2);
        }
    }
    // A cut upload may leave days that the index has dropped, and they cannot be adopted.
    let first =
        listings.index.as_ref().and_then(|index| index.first).min(Some(calendar.first_day()?));
    claims.retain(|&(date, _), _| Some(date) >= first);
    let ours = calendar.store.corrections()?.into_iter();
    let ours: BTreeSet<_> = ours.map(|made| (made.date, made.game, made.revision)).collect();
    for &Correction { date, game, revision, .. } in &listings.corrections {
        if !ours.contains(&(date, game, revision)) {
            let claim = claims.entry((date, game)).or_default();
            claim.revision = claim.revision.max(Some(revision));
        }
    }
    Ok(claims)
}

/// The file of a day that players have here, if `calendar` never gave it to them. The file is
/// believed if it can be read, and otherwise the listings are.
fn other_file(
    listings: &mut Listings<'_>,
    calendar: &Calendar,
    date: Date,
    game: DailyGame,
    claim: Claim,
) -> Result<Option<Sighting>> {
    let place = listings.place;
    let file = |revision, sha256| Sighting { sha256, ..Sighting::new(date, game, revision, place) };
    let is_damage = match look(listings, game, date) {
        AtAddress::Day(revision, bytes) => {
            let hash = Some(sha256(&bytes));
            let is_ours = calendar.has_given(&file(revision, hash.clone()))?
                || calendar.renders(date, game, &bytes)?;
            // Bytes that no manifest vouches for may be rot or a host's doing, so they stop
            // this run and are not held against later ones.
            return Ok((!is_ours)
                .then(|| file(revision, hash.filter(|hash| Some(hash) == claim.hash.as_ref()))));
        }
        AtAddress::Garbled(bytes) => claim.hash == Some(sha256(bytes)),
        AtAddress::Nothing => true,
        AtAddress::Unknown => false,
    };
    if let Some(corrected) = claim.revision.map(|revision| file(revision, None))
        && !calendar.has_given(&corrected)?
    {
        return Ok(Some(corrected));
    }
    // The manifest tells that the file is another, and not which revision: ours at the least.
    let ours = calendar.stored(date, game, Revision::Live)?.map_or(1, |ours| ours.revision);
    Ok(claim.hash.filter(|_| !is_damage).map(|hash| file(ours, Some(hash))))
}

fn look(listings: &mut Listings<'_>, game: DailyGame, date: Date) -> AtAddress {
    if listings.unread.len() >= MOST_FAILURES {
        return AtAddress::Unknown;
    }
    match (listings.fetch(Address::Day(game, date)), listings.place) {
        (Some(Some(bytes)), _) => match Heading::from_json(&bytes) {
            Ok(heading) if heading.date == date => AtAddress::Day(heading.revision, bytes),
            _ => AtAddress::Garbled(bytes),
        },
        (Some(None), Deployed::Folder(_)) => AtAddress::Nothing,
        _ => AtAddress::Unknown,
    }
}
