//! Whether players have the latest corrections.

use pipmill_calendar::{Calendar, Mill, Result};
use pipmill_hosting::Deployed;
use pipmill_publisher::{Address, Folder};
use pipmill_rules::Correction;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::publish::bundle_folder;

/// For how many days a correction is followed once it is published. After that, `status` tells.
const DAYS_FOLLOWED: i64 = 1;

/// How far a correction has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// It can still be undone.
    Waiting,
    /// It is released, and has not been seen where players would get it.
    Published,
    /// It has been seen there.
    Arrived,
}

/// A correction on its way to players.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Delivery {
    /// The correction.
    #[serde(flatten)]
    pub correction: Correction,
    /// How far it has got.
    pub stage: Stage,
}

/// The latest corrections, as a look at the site finds them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Deliveries {
    /// Where it looked: at the site that players load or, if its address is not known, at the bucket or
    /// the folder.
    pub place: String,
    /// Whether that is the site itself.
    pub is_site: bool,
    /// Those that wait, and those that were published lately.
    pub corrections: Vec<Delivery>,
}

/// The corrections that wait or were published lately, as far as the calendar alone can tell.
pub(crate) fn fresh_corrections(calendar: &Calendar) -> Result<Vec<Delivery>> {
    let delivery = |(correction, waits)| Delivery {
        correction,
        stage: if waits { Stage::Waiting } else { Stage::Published },
    };
    let since = calendar.mill.today - DAYS_FOLLOWED;
    Ok(calendar.corrections_since(since)?.into_iter().map(delivery).collect())
}

/// Looks for the latest corrections where players would get them.
pub fn deliveries(mill: &Mill) -> Result<Deliveries> {
    let calendar = Calendar::open(mill)?;
    let site = calendar.site_url()?.map(|url| Deployed::from(&*url.to_string()));
    let (bucket, folder) = (calendar.usual_bucket()?, bundle_folder(&calendar)?);
    let place = mill.publishing.live_site().or(site).or(bucket.as_ref().map(Deployed::from));
    let place = place.unwrap_or(Deployed::Folder(Folder::new(folder)));

    let mut corrections = fresh_corrections(&calendar)?;
    let is_published = |delivery: &Delivery| delivery.stage == Stage::Published;
    if let Some(index) = corrections.iter().any(is_published).then(|| place.index()).flatten() {
        // A bundle that keeps only its latest days has nowhere to put an older day's.
        corrections.retain(|it| !is_published(it) || index.first <= Some(it.correction.date));
        for delivery in corrections.iter_mut().filter(|it| is_published(it)) {
            if revision_at(&place, &delivery.correction)
                >= Some(delivery.correction.revision.into())
            {
                delivery.stage = Stage::Arrived;
            }
        }
    }
    Ok(Deliveries { place: place.to_string(), is_site: place.is_site(), corrections })
}

/// The revision that `place` has of the day that was corrected.
fn revision_at(place: &Deployed, &Correction { date, game, .. }: &Correction) -> Option<u64> {
    let file = place.fetch(Address::Day(game, date)).ok()??;
    serde_json::from_slice::<Value>(&file.bytes).ok()?["revision"].as_u64()
}
