//! Whether the live site is up to date, and has our bytes.

use std::collections::BTreeMap;

use pipmill_publisher::{Address, sha256};
use pipmill_rules::Date;
use serde::Serialize;

use super::expected_through;
use crate::calendar::{Calendar, RELEASE_AHEAD};
use crate::{Deployed, Mill, Result};

/// What the live site holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Live {
    /// Its last day.
    pub last: Option<Date>,
    /// How many days it has after today.
    pub days_left: i64,
    /// Whether each of its days is our latest revision of that day.
    pub matches: bool,
}

pub(super) fn live(
    mill: &Mill,
    calendar: &Calendar,
    deployed: &Deployed,
    problems: &mut Vec<String>,
) -> Result<Option<Live>> {
    let published = match deployed.published() {
        Ok(published) => published,
        Err(why) => {
            problems.push(format!("{deployed} could not be reached: {why}"));
            return Ok(None);
        }
    };
    let expected = expected_through(mill, calendar.header()?.launch);
    let Some(index) = &published.index else {
        problems.extend(expected.map(|_| format!("{deployed} has no readable v1/index.json")));
        return Ok(None);
    };
    if index.last < expected {
        let last =
            index.last.map_or("no day".to_owned(), |last| format!("days only through {last}"));
        problems.push(format!("{deployed} has {last}: the upload has stopped"));
    }
    let difference = match deployed.mismatch(&published, Some(calendar))? {
        Some(mismatch) => Some(mismatch.to_string()),
        None => {
            let listed = published.manifest.as_ref().map(|manifest| &manifest.files);
            let mut days = latest_hashes(calendar, index.first, index.last)?.into_iter();
            let stale = days.find(|&(address, ref ours)| match address.day() {
                // The days being played are fetched, since an upload can lose a file.
                Some((_, date))
                    if (mill.today - 1..=mill.today + RELEASE_AHEAD).contains(&date) =>
                {
                    !deployed
                        .fetch(address)
                        .is_ok_and(|file| file.map(sha256).as_ref() == Some(ours))
                }
                _ => listed.and_then(|files| files.get(&address.to_string())) != Some(ours),
            });
            stale.map(|(address, _)| format!("lacks our latest {address}: upload the bundle again"))
        }
    };
    let days_left = index.last.map_or(0, |last| (last - mill.today).max(0));
    let live = Live { last: index.last, days_left, matches: difference.is_none() };
    problems.extend(difference.map(|difference| format!("{deployed} {difference}")));
    Ok(Some(live))
}

/// The hash of the latest exported revision of each day's file.
fn latest_hashes(
    calendar: &Calendar,
    first: Option<Date>,
    last: Option<Date>,
) -> Result<BTreeMap<Address, String>> {
    let Some((first, last)) = first.zip(last) else { return Ok(BTreeMap::new()) };
    let exported =
        calendar.release_hashes(first, last)?.into_iter().filter(|hashes| hashes.exported);
    Ok(exported.map(|hashes| (Address::Day(hashes.game, hashes.date), hashes.day)).collect())
}
