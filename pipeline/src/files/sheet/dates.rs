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

/// Reads a column of dates. `04/01/2027` is settled by a row such as `13/01/2027`, or not at all.
pub(crate) fn read_column(column: &[&str]) -> Vec<Result<Date, String>> {
    let readings: Vec<Option<Readings>> = column.iter().map(|typed| readings(typed)).collect();
    let any = |only: fn(&Readings) -> bool| readings.iter().flatten().any(only);
    let days_first = any(|date| date.day_first.is_some() && date.month_first.is_none());
    let months_first = any(|date| date.month_first.is_some() && date.day_first.is_none());

    let settle = |(typed, readings): (&&str, &Option<Readings>)| {
        let typed = Quoted::new(typed.trim());
        match readings.map(|readings| (readings.day_first, readings.month_first)) {
            None | Some((None, None)) => {
                Err(format!("{typed} is not a date: write it as YYYY-MM-DD"))
            }
            Some((Some(date), None) | (None, Some(date))) => Ok(date),
            Some((Some(one), Some(other))) if one == other || (days_first && !months_first) => {
                Ok(one)
            }
            Some((_, Some(other))) if months_first && !days_first => Ok(other),
            Some((Some(one), Some(other))) => Err(format!(
                "the date {typed} is ambiguous: it could be {one} or {other}; write it as YYYY-MM-DD"
            )),
        }
    };
    column.iter().zip(&readings).map(settle).collect()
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
        let abbreviates = |name: &str| word.len() >= 3 && name.to_lowercase().starts_with(&word);
        if run[0].is_ascii_digit() {
            numbers.push((word.parse::<u32>().ok()?, word.len()));
        } else if let Some(named) = MONTHS.into_iter().position(abbreviates) {
            month = Some(named as u32 + 1);
        } else if run[0].is_alphabetic() {
            let filler = ["st", "nd", "rd", "th", "of"].contains(&&*word);
            (filler || Weekday::ALL.iter().any(|weekday| abbreviates(&weekday.to_string())))
                .then_some(())?;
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
