use std::str::FromStr;

use pipmill_rules::{Date, DateError, Month};

/// A date as it may be typed: `2027-01-04`, `today`, `tomorrow`, `yesterday`, `+7` or `-2`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum When {
    On(Date),
    FromToday(i32),
}

impl When {
    pub(crate) fn date(self, today: Date) -> Date {
        match self {
            Self::On(date) => date,
            Self::FromToday(days) => today + i64::from(days),
        }
    }

    /// Reads a day, or a month such as `2027-01` as its first day.
    pub(crate) fn month_or_day(text: &str) -> Result<Self, DateError> {
        text.parse().or_else(|_| text.parse().map(|month: Month| Self::On(month.first())))
    }
}

impl FromStr for When {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let days = match text.to_lowercase().as_str() {
            "yesterday" => Some(-1),
            "today" => Some(0),
            "tomorrow" => Some(1),
            signed => signed.parse().ok().filter(|_| signed.starts_with(['+', '-'])),
        };
        days.map_or_else(|| text.parse().map(Self::On), |days| Ok(Self::FromToday(days)))
    }
}
