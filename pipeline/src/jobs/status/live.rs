//! Whether the live site is up to date, and has our bytes.

use pipmill_publisher::sha256;
use pipmill_rules::Date;
use serde::Serialize;

use super::{early, expected_through};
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
    let mut published = deployed.published();
    let mismatch = published.mismatch(Some(calendar))?;
    let expected = expected_through(mill, calendar.header()?.launch);
    problems.extend(published.unchecked(expected.is_some()));
    problems.extend(early(mill, deployed, deployed.solved_through(published.index.as_ref())));
    let Some(index) = &published.index else {
        problems.extend(mismatch.map(|mismatch| format!("{deployed} {mismatch}")));
        return Ok(None);
    };
    if index.last < expected {
        let last =
            index.last.map_or("no day".to_owned(), |last| format!("days only through {last}"));
        problems.push(format!("{deployed} has {last}: the upload has stopped"));
    }
    let difference = match mismatch {
        Some(mismatch) => Some(mismatch.to_string()),
        None => {
            let listed = published.manifest.as_ref().map(|manifest| &manifest.files);
            let (first, last) = index.first.zip(index.last).unwrap_or((Date::MAX, Date::MIN));
            let mut days = calendar.given_hashes(first, last)?.into_iter();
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
