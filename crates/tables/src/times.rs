//! Times of day, counts since 1970, and lengths of time.

use pipmill_rules::Quoted;

use crate::{Cell, Kind};

/// In milliseconds, as all times here are.
pub(crate) const DAY: i64 = 24 * HOUR;
const HOUR: i64 = 60 * MINUTE;
const MINUTE: i64 = 60_000;

/// A time of day.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub(crate) since_midnight: i64,
    /// How far its zone is ahead of UTC, if it says.
    pub(crate) offset: Option<i64>,
}

impl Clock {
    /// Reads `9:30`, `09:30:00.5z`, `9:30 pm` or `09:30:00 gmt+0100`, in lower case.
    fn read(typed: &str) -> Option<Self> {
        let is_figure = |symbol: char| symbol.is_ascii_digit() || matches!(symbol, ':' | '.');
        let rest = typed.trim_start_matches(is_figure);
        let mut parts = typed[..typed.len() - rest.len()].split(':');
        let hour: u8 = parts.next()?.parse().ok().filter(|&hour| hour < 24)?;
        let minute: u8 = parts.next()?.parse().ok().filter(|&minute| minute < 60)?;
        let second: f64 = parts.next().unwrap_or("0").parse().ok().filter(|&it| it < 61.0)?;
        let (hour, zone) = match rest.trim_start().split_at_checked(2) {
            Some(("am", zone)) => (hour % 12, zone),
            Some(("pm", zone)) => (hour % 12 + 12, zone),
            _ => (hour, rest),
        };
        let since_midnight =
            i64::from(hour) * HOUR + i64::from(minute) * MINUTE + (second * 1000.0).round() as i64;
        Some(Self { since_midnight, offset: offset(zone.trim()) })
    }

    /// Whether it is in UTC, and is just when the next day begins in some zone further east.
    pub(crate) fn may_be_midnight(self) -> bool {
        let ahead = DAY - self.since_midnight;
        self.offset == Some(0) && ahead <= 14 * HOUR && ahead % (15 * MINUTE) == 0
    }
}

fn offset(zone: &str) -> Option<i64> {
    let after_name = ["z", "utc", "gmt"].iter().find_map(|name| zone.strip_prefix(name));
    let signed = after_name.unwrap_or(zone).split(' ').next()?.replace(':', "");
    if !signed.starts_with(['+', '-']) {
        return after_name.map(|_| 0);
    }
    let figure = i64::from(signed.parse::<i16>().ok()?);
    Some(if signed.len() <= 3 {
        figure * HOUR
    } else {
        figure / 100 * HOUR + figure % 100 * MINUTE
    })
}

/// What stands before the time of day in `typed`, which is in lower case, and that time.
pub(crate) fn split_clock(typed: &str) -> (&str, Option<Clock>) {
    let Some((before, _)) = typed.split_once(':') else { return (typed, None) };
    let date = before.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    (date.trim_end_matches(['t', ' ']), Clock::read(&typed[date.len()..]))
}

/// Reads a count since 1970. Its length shows whether it is of seconds, or of their thousandths,
/// millionths or billionths.
pub(crate) fn since_1970(typed: &str) -> Option<i64> {
    let (whole, fraction) = typed.split_once('.').unwrap_or((typed, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    let is_count =
        matches!(whole.len(), 10 | 13 | 16 | 19) && digits().all(|it| it.is_ascii_digit());
    let of_milliseconds = digits().chain(*b"000").take(13);
    is_count.then(|| of_milliseconds.fold(0, |sum, digit| 10 * sum + i64::from(digit - b'0')))
}

impl Cell<'_> {
    /// Reads a length of time as seconds: `83`, `83.4`, `83,4`, `1:23` or `0:01:23`.
    pub fn seconds(self) -> Result<f64, String> {
        let typed = self.text.trim();
        let may_be_thousands = match typed.split_once([',', '.']) {
            // Programs write such times as 83.412, and nobody plays for 83,412 seconds.
            Some((whole, rest)) => {
                let is_digit = whole.len() == 1 && whole != "0";
                rest.len() == 3 && (is_digit || typed.contains(',')) && !typed.contains(':')
            }
            None => false,
        };
        if may_be_thousands && self.kind != Kind::Number {
            return Err(format!("{} is ambiguous: write it with digits alone", Quoted::new(typed)));
        }
        let add = |sum: f64, part: &str| {
            let part: f64 = part.parse().or_else(|_| part.replace(',', ".").parse()).ok()?;
            (part.is_sign_positive() && part.is_finite()).then_some(60.0 * sum + part)
        };
        let seconds = typed.split(':').try_fold(0.0, add);
        seconds.ok_or_else(|| format!("{} is not a number of seconds", Quoted::new(typed)))
    }
}
