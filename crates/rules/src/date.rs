//! Calendar dates. This is the only file that knows of chrono.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use chrono::{DateTime, Datelike, NaiveDate, TimeDelta, Utc};
use schemars::JsonSchema;

use crate::Quoted;

/// A day of the calendar, with no time zone. Written `2027-01-04`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(NaiveDate);

/// Why a text is no date.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    /// It is not `YYYY-MM-DD`.
    #[error("{0} is not a date: write it as YYYY-MM-DD, such as 2027-01-04")]
    Shape(Quoted),
    /// It is not `YYYY-MM`.
    #[error("{0} is not a month: write it as YYYY-MM, such as 2027-01")]
    MonthShape(Quoted),
    /// The month does not exist, or is too short.
    #[error("{0} is not a day of the calendar: there is no such month, or no such day in it")]
    NoSuchDay(Quoted),
    /// The year is outside the range that we support.
    #[error("{0} is out of range: dates run from {min} to {max}", min = Date::MIN, max = Date::MAX)]
    OutOfRange(Quoted),
}

/// The seconds since the start of 1970, by the system clock. No content depends on them.
pub fn seconds_now() -> u64 {
    Utc::now().timestamp().try_into().unwrap_or(0)
}

impl Date {
    /// The earliest date.
    pub const MIN: Self = Self(NaiveDate::from_ymd_opt(1900, 1, 1).unwrap());
    /// The latest date. Years keep to four digits, so dates sort as text.
    pub const MAX: Self = Self(NaiveDate::from_ymd_opt(9999, 12, 31).unwrap());

    /// The date with this year, month and day, if there is one.
    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let date = Self(NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)?);
        (Self::MIN..=Self::MAX).contains(&date).then_some(date)
    }

    /// Today in UTC, by the system clock.
    pub fn today() -> Self {
        Self(Utc::now().date_naive()).clamp(Self::MIN, Self::MAX)
    }

    /// The UTC date at so many seconds after the start of 1970.
    pub fn at_seconds(seconds: u64) -> Self {
        Self(DateTime::UNIX_EPOCH.date_naive()) + (seconds / 86_400) as i64
    }

    /// The seconds from the start of 1970 to its noon in UTC, where `--today` stops a clock.
    pub fn noon(self) -> i64 {
        (self - Self::at_seconds(0)) * 86_400 + 43_200
    }

    /// The year.
    pub fn year(self) -> u32 {
        self.0.year().unsigned_abs()
    }

    /// The day of the month, from 1.
    pub fn day(self) -> u32 {
        self.0.day()
    }

    /// The month that the date falls in.
    pub fn month(self) -> Month {
        Month(self - i64::from(self.0.day0()))
    }

    /// The day of the week.
    pub fn weekday(self) -> Weekday {
        Weekday::ALL[self.0.weekday().num_days_from_monday() as usize]
    }

    /// This date and those after it, up to and including `last`.
    pub fn through(self, last: Self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..=last - self).map(move |days| self + days)
    }
}

/// Adds days, stopping at [`Date::MIN`] and [`Date::MAX`].
impl Add<i64> for Date {
    type Output = Self;

    fn add(self, days: i64) -> Self {
        Self(self.0 + TimeDelta::days(days.clamp(Self::MIN - self, Self::MAX - self)))
    }
}

impl Sub<i64> for Date {
    type Output = Self;

    fn sub(self, days: i64) -> Self {
        self.add(days.saturating_neg())
    }
}

/// The days from `earlier` to this date.
impl Sub for Date {
    type Output = i64;

    fn sub(self, earlier: Self) -> i64 {
        (self.0 - earlier.0).num_days()
    }
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let number = |digits: &[u8]| {
            digits
                .iter()
                .try_fold(0, |sum, &digit| Some(10 * sum + char::from(digit).to_digit(10)?))
        };
        let parts = || match *text.as_bytes() {
            [y1, y2, y3, y4, b'-', m1, m2, b'-', d1, d2] => {
                Some((number(&[y1, y2, y3, y4])?, number(&[m1, m2])?, number(&[d1, d2])?))
            }
            _ => None,
        };
        let (year, month, day) = parts().ok_or_else(|| DateError::Shape(Quoted::new(text)))?;
        Self::new(year, month, day).ok_or_else(|| match Self::new(year, 1, 1) {
            Some(_) => DateError::NoSuchDay(Quoted::new(text)),
            None => DateError::OutOfRange(Quoted::new(text)),
        })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A month of one year. Written `2027-01`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(Date);

impl Month {
    /// Its first day.
    pub fn first(self) -> Date {
        self.0
    }

    /// Its last day.
    pub fn last(self) -> Date {
        self.0 + i64::from(self.0.0.num_days_in_month() - 1)
    }

    /// 1 for January, 12 for December.
    pub fn number(self) -> u32 {
        self.0.0.month()
    }
}

impl FromStr for Month {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        format!("{text}-01").parse().map(Self).map_err(|_| DateError::MonthShape(Quoted::new(text)))
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.0.0.year(), self.number())
    }
}

/// A day of the week.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, JsonSchema, strum::Display,
)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Weekday {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Weekday {
    /// Monday to Sunday.
    pub const ALL: [Self; 7] = [
        Self::Monday,
        Self::Tuesday,
        Self::Wednesday,
        Self::Thursday,
        Self::Friday,
        Self::Saturday,
        Self::Sunday,
    ];
}
