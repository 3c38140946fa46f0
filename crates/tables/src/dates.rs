//! Dates as spreadsheets spell them.

use pipmill_rules::{Date, Quoted, Weekday};

use crate::times::{Clock, DAY, since_1970, split_clock};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// In bytes, with room for a weekday, a time and a zone.
const LONGEST_DATE: usize = 100;

/// What a date means if days come first, and if months do. Often the two are the same.
#[derive(Clone, Copy, Default)]
struct Readings {
    day_first: Option<Date>,
    month_first: Option<Date>,
    /// What `26-02-01` means if its year comes first. That is never taken on the column's word.
    year_first: Option<Date>,
    /// The next day, if it is a time in UTC that is midnight further east.
    local: Option<Date>,
    has_short_year: bool,
    clock: Option<Clock>,
}

impl Readings {
    fn only(date: Option<Date>) -> Self {
        Self { day_first: date, month_first: date, ..Self::default() }
    }

    /// These readings, or only the one that `is_confirmed` where they differ.
    fn narrowed(self, is_confirmed: impl Fn(Date) -> bool) -> Self {
        let confirmed = |date: Option<Date>| date.filter(|&date| is_confirmed(date));
        let (day_first, month_first) = (confirmed(self.day_first), confirmed(self.month_first));
        match confirmed(self.year_first).or(confirmed(self.local)) {
            _ if day_first.or(month_first).is_some() => {
                Self { day_first, month_first, year_first: None, local: None, ..self }
            }
            Some(other) => Self::only(Some(other)),
            None => self,
        }
    }
}

/// Which way round a column's dates have been seen to be.
#[derive(Clone, Copy, Default)]
pub struct DateOrder {
    days_first: bool,
    months_first: bool,
    /// Whether a year of two digits has been seen to come last.
    years_last: bool,
    /// The last date that was seen, with its day first.
    previous: Option<Date>,
}

impl DateOrder {
    /// Takes note of what a date shows of the order.
    pub fn learn(&mut self, typed: &str) {
        readings(typed).into_iter().for_each(|readings| self.note(readings));
    }

    fn note(
        &mut self,
        Readings { day_first, month_first, year_first, has_short_year, .. }: Readings,
    ) {
        self.days_first |= day_first.is_some() && month_first.is_none();
        self.months_first |= month_first.is_some() && day_first.is_none();
        // 13/02/27 and then 14/02/27 are a day apart, and not a year.
        let is_next = self.previous.zip(day_first).is_some_and(|(last, it)| (it - last).abs() == 1);
        let is_date = day_first.or(month_first).is_some();
        self.years_last |= has_short_year && is_date && (year_first.is_none() || is_next);
        self.previous = day_first;
    }

    /// Reads a date. `04/01/2027` is settled by what else its row `confirms`, or by this order, or
    /// not at all.
    pub fn read(self, typed: &str, confirms: impl Fn(Date) -> bool) -> Result<Date, String> {
        self.settle(typed, readings(typed).map(|readings| readings.narrowed(confirms)))
    }

    fn settle(self, typed: &str, readings: Option<Readings>) -> Result<Date, String> {
        let Self { days_first, months_first, years_last, .. } = self;
        let Readings { day_first, month_first, year_first, local, .. } =
            readings.unwrap_or_default();
        let typed = || Quoted::new(typed.trim());
        let (date, rival) = match (day_first, month_first) {
            (None, None) => {
                return Err(format!("{} is not a date: write it as YYYY-MM-DD", typed()));
            }
            (Some(date), None) | (None, Some(date)) => (date, None),
            (Some(date), _) if days_first && !months_first => (date, None),
            (_, Some(date)) if months_first && !days_first => (date, None),
            (Some(date), other) => (date, other),
        };
        let mut rivals = [year_first.filter(|_| !years_last), rival, local].into_iter().flatten();
        let Some(other) = rivals.find(|&other| other != date) else { return Ok(date) };
        let why =
            if Some(other) == local { ", since that time in UTC is a local midnight" } else { "" };
        Err(format!(
            "the date {} is ambiguous: it could be {date} or {other}{why}; write it as YYYY-MM-DD",
            typed()
        ))
    }
}

/// Whether the order of a date's parts is in doubt.
pub fn is_ambiguous(typed: &str) -> bool {
    let alone =
        |readings| DateOrder::default().settle(typed, Some(Readings { local: None, ..readings }));
    readings(typed)
        .is_some_and(|it| it.day_first.or(it.month_first).is_some() && alone(it).is_err())
}

/// The date in UTC, if `typed` is a time there that may be a local midnight of the day after.
pub fn utc_date(typed: &str) -> Option<Date> {
    readings(typed)?.local.map(|next| next - 1)
}

/// The milliseconds since 1970, if `typed` has both a date and a time of day. With no zone, it is UTC.
/// `04/01/2027 9:30` has them only if its row `confirms` one reading.
pub fn moment(typed: &str, confirms: impl Fn(Date) -> bool) -> Option<i64> {
    let readings = Readings { local: None, ..readings(typed)? };
    let Clock { since_midnight, offset } = readings.clock?;
    let date = DateOrder::default().settle(typed, Some(readings.narrowed(confirms))).ok()?;
    Some((date - Date::at_seconds(0)) * DAY + since_midnight - offset.unwrap_or(0))
}

/// Reads a column of dates. One such as `13/01/2027`, or one that its row `confirms`, shows the order.
pub fn read_column(
    column: &[&str],
    confirms: impl Fn(usize, Date) -> bool,
) -> Vec<Result<Date, String>> {
    let narrowed =
        |(row, typed): (usize, &&str)| Some(readings(typed)?.narrowed(|date| confirms(row, date)));
    let readings: Vec<Option<Readings>> = column.iter().enumerate().map(narrowed).collect();
    let mut order = DateOrder::default();
    readings.iter().flatten().for_each(|&readings| order.note(readings));
    column.iter().zip(readings).map(|(typed, readings)| order.settle(typed, readings)).collect()
}

fn abbreviates(word: &str, name: &str) -> bool {
    word.len() >= 3 && name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

fn month_named(word: &str) -> Option<u32> {
    (1..).zip(MONTHS).find_map(|(month, name)| abbreviates(word, name).then_some(month))
}

/// The weekday that `word` names in English, in full or by its first three letters or more.
pub fn weekday_named(word: &str) -> Option<Weekday> {
    Weekday::ALL.into_iter().find(|weekday| abbreviates(word, &weekday.to_string()))
}

/// Whether a word, in lower case, can be part of a date.
pub(crate) fn is_date_word(word: &str) -> bool {
    ["st", "nd", "rd", "th", "of"].contains(&word)
        || month_named(word).is_some()
        || weekday_named(word).is_some()
}

fn readings(typed: &str) -> Option<Readings> {
    let typed = Some(typed.trim()).filter(|typed| typed.len() <= LONGEST_DATE)?.to_lowercase();
    let (date, clock) = match since_1970(&typed) {
        Some(time) => (
            Readings::only(Some(Date::at_seconds(0) + time / DAY)),
            Some(Clock { since_midnight: time % DAY, offset: Some(0) }),
        ),
        None => {
            let (date, clock) = split_clock(&typed);
            (date.parse().ok().map(|it| Readings::only(Some(it))).or_else(|| spelled(date))?, clock)
        }
    };
    let is_doubtful = clock.is_some_and(Clock::may_be_midnight);
    let local = date.day_first.or(date.month_first).filter(|_| is_doubtful).map(|date| date + 1);
    Some(Readings { local, clock, ..date })
}

/// The readings of a date with no time, in lower case.
fn spelled(typed: &str) -> Option<Readings> {
    // A spreadsheet's own count of days and part of a day, from a date cell that lost its format.
    let (whole, part) = typed.split_once(['.', ',']).unwrap_or((typed, ""));
    if whole.len() == 5 && whole.bytes().chain(part.bytes()).all(|byte| byte.is_ascii_digit()) {
        return Some(Readings::only(Some(Date::MIN + (whole.parse::<i64>().ok()? - 2))));
    }

    let (mut numbers, mut month) = (Vec::new(), None);
    let runs: Vec<char> = typed.chars().collect();
    for run in runs.chunk_by(|one, other| {
        (one.is_ascii_digit(), one.is_alphabetic())
            == (other.is_ascii_digit(), other.is_alphabetic())
    }) {
        let word: String = run.iter().collect();
        if run[0].is_ascii_digit() {
            numbers.push((word.parse::<u32>().ok()?, word.len()));
        } else if let Some(named) = month_named(&word) {
            month = Some(named);
        } else if run[0].is_alphabetic() {
            is_date_word(&word).then_some(())?;
        }
    }

    let year = |(year, digits): (u32, usize)| if digits == 2 { 2000 + year } else { year };
    let plain = match (month, &numbers[..]) {
        (Some(month), &[(year, 4), (day, _)]) => Date::new(year, month, day),
        (Some(month), &[(day, _), last]) => Date::new(year(last), month, day),
        (None, &[(year, 4), (month, _), (day, _)]) => Date::new(year, month, day),
        // A data frame adds .0 to a column of numbers, once one of them is missing.
        (None, &[(digits, 8)] | &[(digits, 8), (0, 1)]) => {
            Date::new(digits / 10_000, digits / 100 % 100, digits % 100)
        }
        (None, &[(first, width), (second, _), last]) => {
            let has_short_year = last.1 == 2;
            let may_lead = has_short_year && width == 2;
            return Some(Readings {
                day_first: Date::new(year(last), second, first),
                month_first: Date::new(year(last), first, second),
                year_first: may_lead.then(|| Date::new(2000 + first, second, last.0)).flatten(),
                has_short_year,
                ..Readings::default()
            });
        }
        _ => None,
    };
    Some(Readings::only(plain))
}
