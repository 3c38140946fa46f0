//! The time, and which dates are open. A date is open while it is that date anywhere.

use pipmill_rules::{Date, seconds_now};
use serde::Serialize;
use utoipa::ToSchema;

use crate::api_error::{Answer, ApiError};

pub(crate) const HOUR: i64 = 3600;
pub(crate) const DAY: i64 = 24 * HOUR;
/// The furthest time zones from UTC.
const FURTHEST_EAST: i64 = 14 * HOUR;
const FURTHEST_WEST: i64 = -12 * HOUR;

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    stopped_at: Option<i64>,
}

/// Whether a date takes results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Early,
    Open,
    Closed,
}

fn epoch() -> Date {
    Date::new(1970, 1, 1).expect("it is a date")
}

impl Clock {
    /// The system's clock, or one that stands at noon UTC on `today`.
    pub(crate) fn new(today: Option<Date>) -> Self {
        Self { stopped_at: today.map(Date::noon) }
    }

    /// Seconds since 1970.
    pub(crate) fn now(self) -> i64 {
        self.stopped_at.unwrap_or_else(|| seconds_now() as i64)
    }

    fn date_at(self, offset: i64) -> Date {
        epoch() + (self.now() + offset).div_euclid(DAY)
    }

    pub(crate) fn today(self) -> Date {
        self.date_at(0)
    }

    /// The latest date that is over everywhere.
    pub(crate) fn last_closed(self) -> Date {
        self.date_at(FURTHEST_WEST) - 1
    }

    pub(crate) fn open_dates(self) -> impl Iterator<Item = Date> {
        self.date_at(FURTHEST_WEST).through(self.date_at(FURTHEST_EAST))
    }

    pub(crate) fn phase(self, date: Date) -> Phase {
        if date <= self.last_closed() {
            Phase::Closed
        } else if date <= self.date_at(FURTHEST_EAST) {
            Phase::Open
        } else {
            Phase::Early
        }
    }

    pub(crate) fn require_open(self, date: Date) -> Answer<()> {
        let (kind, why) = match self.phase(date) {
            Phase::Open => return Ok(()),
            Phase::Early => ("early", "has not begun anywhere"),
            Phase::Closed => ("closed", "is over everywhere"),
        };
        Err(ApiError::forbidden(kind, format!("{date} {why}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_open_for_fifty_hours() {
        let date = Date::new(2027, 1, 4).unwrap();
        let midnight = (date - epoch()) * DAY;
        let phase = |second| Clock { stopped_at: Some(midnight + second) }.phase(date);
        let edges = [-14 * HOUR - 1, -14 * HOUR, 36 * HOUR - 1, 36 * HOUR];
        assert_eq!(edges.map(phase), [Phase::Early, Phase::Open, Phase::Open, Phase::Closed]);
    }
}
