//! Whether the week really gets harder from Monday to Sunday.

use pipmill_rules::Weekday;
use schemars::JsonSchema;
use serde::Serialize;

use crate::figures::logits;
use crate::statistics::rasch::Rated;
use crate::statistics::regression::{Prior, regress};

/// The ratings by weekday.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Week {
    /// It rises if every step does, and falls if any does.
    pub trend: Trend,
    /// The weekdays that have plays, from Monday on.
    pub weekdays: Vec<WeekdayRating>,
}

/// The mean rating of one weekday.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct WeekdayRating {
    /// The weekday.
    pub weekday: Weekday,
    /// How many of its boards have plays.
    pub boards: usize,
    /// In logits, from the plays alone.
    pub rating: f64,
    /// Its standard error, which allows for how much boards of one weekday differ.
    pub error: f64,
    /// How it stands to the weekday before, if there is one.
    pub step: Option<Trend>,
}

/// Which way ratings go.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Trend {
    /// Down, by over two standard errors.
    Falls,
    /// Chance could explain the difference.
    Unclear,
    /// Up, by over two standard errors.
    Rises,
}

impl Week {
    /// There is none unless two weekdays have plays.
    pub(crate) fn of(boards: &[(Weekday, Rated)]) -> Option<Self> {
        let on = |weekday: Weekday| Weekday::ALL.map(|it| f64::from(it == weekday)).to_vec();
        let seen =
            Vec::from_iter(boards.iter().map(|(weekday, rated)| rated.observed(on(*weekday))));
        let means = regress(&seen, &[Prior::Within(20.0); 7], 0.0);

        let mut weekdays = Vec::<WeekdayRating>::new();
        for (at, weekday) in Weekday::ALL.into_iter().enumerate() {
            let boards = boards.iter().filter(|(on, _)| *on == weekday).count();
            let (rating, error) = (logits(means.weights[at]), logits(means.errors[at]));
            let step = weekdays.last().map(|before| {
                match (rating - before.rating) / error.hypot(before.error) {
                    2.0.. => Trend::Rises,
                    ..-2.0 => Trend::Falls,
                    _ => Trend::Unclear,
                }
            });
            weekdays.extend((boards > 0).then_some(WeekdayRating {
                weekday,
                boards,
                rating,
                error,
                step,
            }));
        }
        Some(Self { trend: weekdays.iter().filter_map(|day| day.step).min()?, weekdays })
    }
}
