//! The machine's clock, which no content depends on.

use std::time::{SystemTime, UNIX_EPOCH};

use pipmill_rules::Date;

/// The seconds since 1970.
pub(crate) fn seconds() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

/// The UTC date at so many of those.
pub(crate) fn date_at(seconds: u64) -> Date {
    Date::new(1970, 1, 1).expect("it is a date") + (seconds / 86_400) as i64
}
