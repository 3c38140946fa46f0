//! Dates as spreadsheets spell them.

use pipmill_rules::{Date, Quoted, Weekday};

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
#[derive(Clone, Copy)]
struct Readings {
    day_first: Option<Date>,
    month_first: Option<Date>,
}

impl Readings {
    /// These readings, or only the one that `is_confirmed` where they differ.
    fn narrowed(self, is_confirmed: impl Fn(Date) -> bool) -> Self {
        let [day_first, month_first] =
            [self.day_first, self.month_first].map(|date| date.filter(|&date| is_confirmed(date)));
        if day_first.or(month_first).is_some() { Self { day_first, month_first } } else { self }
    }
}

/// Which way round a column's dates have been seen to be.
#[derive(Clone, Copy, Default)]
pub struct DateOrder {
    days_first: bool,
    months_first: bool,
}

impl DateOrder {
    /// Takes note of a date, if it can be read only one way.
    pub fn learn(&mut self, typed: &str) {
        readings(typed).into_iter().for_each(|readings| self.note(readings));
    }

    fn note(&mut self, Readings { day_first, month_first }: Readings) {
        self.days_first |= day_first.is_some() && month_first.is_none();
        self.months_first |= month_first.is_some() && day_first.is_none();
    }

    /// Reads a date. `04/01/2027` is settled by what else its row `confirms`, or by this order, or
    /// not at all.
    pub fn read(self, typed: &str, confirms: impl Fn(Date) -> bool) -> Result<Date, String> {
        self.settle(typed, readings(typed).map(|readings| readings.narrowed(confirms)))
    }

    fn settle(self, typed: &str, readings: Option<Readings>) -> Result<Date, String> {
        let Self { days_first, months_first } = self;
        let typed = || Quoted::new(typed.trim());
        match readings.map(|readings| (readings.day_first, readings.month_first)) {
            None | Some((None, None)) => {
                Err(format!("{} is not a date: write it as YYYY-MM-DD", typed()))
            }
            Some((Some(date), None) | (None, Some(date))) => Ok(date),
            Some((Some(one), Some(other))) if one == other || (days_first && !months_first) => {
                Ok(one)
            }
            Some((_, Some(other))) if months_first && !days_first => Ok(other),
            Some((Some(one), Some(other))) => Err(format!(
                "the date {} is ambiguous: it could be {one} or {other}; write it as YYYY-MM-DD",
                typed()
            )),
        }
    }
}

/// Whether a date could be either of two.
pub fn is_ambiguous(typed: &str) -> bool {
    let both = readings(typed).and_then(|date| date.day_first.zip(date.month_first));
    both.is_some_and(|(one, other)| one != other)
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
    // A time of day begins at most two digits before its colon.
    let typed = typed.split_once(':').map_or(&*typed, |(before, _)| {
        before.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).trim_end_matches(['t', ' '])
    });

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
        (None, &[(digits, 8)]) => Date::new(digits / 10_000, digits / 100 % 100, digits % 100),
        // A spreadsheet's own count of days, from a date cell that lost its format.
        (None, &[(serial, 5)] | &[(serial, 5), (0, _)]) => {
            Some(Date::MIN + (i64::from(serial) - 2))
        }
        (None, &[(first, _), (second, _), last]) => {
            let day_first = Date::new(year(last), second, first);
            return Some(Readings { day_first, month_first: Date::new(year(last), first, second) });
        }
        _ => None,
    };
    Some(Readings { day_first: plain, month_first: plain })
}
