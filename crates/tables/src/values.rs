//! What spreadsheets make of text, and whole numbers as they come back from one.

use pipmill_rules::Quoted;
use unicode_normalization::UnicodeNormalization;

use crate::dates::is_date_word;
use crate::{Cell, Kind};

/// What spreadsheets call true.
pub const TRUE: [&str; 3] = ["true", "wahr", "vrai"];
/// What spreadsheets call false.
pub const FALSE: [&str; 3] = ["false", "falsch", "faux"];

/// The error values that are refused even in a cell that a workbook marks as text.
const ERRORS: [&str; 8] =
    ["#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!"];

/// What stands for no value between brackets, in any case: `(not set)`, `<NA>`.
const NOTHING_IN_BRACKETS: [&str; 9] =
    ["null", "none", "nil", "na", "not set", "unknown", "undefined", "blank", "empty"];

/// The largest par or number.
const LARGEST_NUMBER: f64 = 1e9;

/// Whether `text` is what a database, a data frame or a program writes for no value.
fn is_nothing(text: &str) -> bool {
    let inner = text.strip_prefix(['(', '<', '[', '{']);
    let inner = inner.and_then(|rest| rest.strip_suffix([')', '>', ']', '}']));
    let zeros = inner.unwrap_or(text);
    // Case matters, since Nan and Nil are names.
    matches!(text, "" | "-" | "\\N" | "NULL" | "Null" | "null" | "None" | "none" | "nil")
        || matches!(text, "NA" | "N/A" | "n/a" | "#N/A" | "NaN" | "nan" | "NaT")
        || matches!(text, "undefined" | "unknown" | "anonymous" | "not set" | "[object Object]")
        || inner
            .is_some_and(|it| NOTHING_IN_BRACKETS.iter().any(|word| it.eq_ignore_ascii_case(word)))
        || (zeros.len() >= 8 && zeros.bytes().all(|byte| matches!(byte, b'0' | b'-')))
}

/// The runs of letters in `text` that cannot be part of a number, a date or a time.
pub(crate) fn plain_words(text: &str) -> impl Iterator<Item = &str> {
    let is_notation = |word: &str| {
        let word = word.to_lowercase();
        // An exponent, the T and Z of an ISO time, or a half of the day.
        ["e", "t", "z", "a", "p", "am", "pm"].contains(&&*word) || is_date_word(&word)
    };
    text.split(|symbol: char| !symbol.is_alphabetic())
        .filter(move |word| !word.is_empty() && !is_notation(word))
}

/// Whether a spreadsheet could take `text` for a number, a date, a time, true or false.
pub(crate) fn is_value(text: &str) -> bool {
    let is_named = |word: &&str| text.eq_ignore_ascii_case(word);
    (text.contains(char::is_numeric) && plain_words(text).next().is_none())
        || TRUE.iter().chain(&FALSE).any(is_named)
}

/// Whether `text` is what a failed formula shows: `#NAME?`, `#DIV/0!` and their like in any
/// language, or LibreOffice's `Err:509`.
fn is_error_value(text: &str) -> bool {
    let is_shouted = |name: &str| {
        name.contains(char::is_uppercase)
            && !name.contains(|symbol: char| symbol.is_lowercase() || symbol.is_whitespace())
    };
    let is_code = |code: &str| code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit());
    match text.strip_prefix('#') {
        Some("N/A" | "NV" | "N/D" | "N/B") => true,
        Some(name) => name.strip_suffix(['!', '?']).is_some_and(is_shouted),
        None => text.strip_prefix("Err:").is_some_and(is_code),
    }
}

pub(crate) fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Whether a spreadsheet might not leave `text` as it is. Some take a first apostrophe away.
fn needs_escape(text: &str) -> bool {
    text.starts_with('\'') || is_formula(text) || is_value(text) || is_error_value(text)
}

/// `text` with an apostrophe before it, where that is needed to keep it text.
pub(crate) fn escape(text: &str) -> String {
    if needs_escape(text) { format!("'{text}") } else { text.to_owned() }
}

/// `text` without the apostrophe that writing a table would have put there. `'Tis` keeps its own.
pub fn unescape(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_escape(rest)).unwrap_or(text)
}

impl<'a> Cell<'a> {
    /// Its trimmed text, unless that is a spelling of nothing.
    pub fn value(self) -> Option<&'a str> {
        Some(self.text.trim()).filter(|text| !is_nothing(text))
    }

    /// Whether it holds what a failed formula shows.
    pub fn is_error(self) -> bool {
        match self.kind {
            Kind::Error => true,
            Kind::Text => ERRORS.contains(&self.text.trim()),
            _ => is_error_value(self.text.trim()),
        }
    }

    /// Whether it holds a long number that has lost its last digits, as `1.23457E+15` has.
    pub fn is_rounded(self) -> bool {
        let text = self.text.trim();
        let has_exponent = text.contains(['e', 'E']) && text.contains(['.', ',', '+']);
        // A spreadsheet keeps 15 digits. One or two zeros after them are too often chance.
        let lost = text.get(15..).filter(|rest| rest.len() >= 3);
        (has_exponent && text.replace(',', ".").parse::<f64>().is_ok())
            || (lost.is_some_and(|rest| rest.bytes().all(|byte| byte == b'0'))
                && text.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// The text that someone typed here, unless a spreadsheet has made something else of it.
    pub fn typed_text(self) -> Result<&'a str, String> {
        let (text, quoted) = (self.text.trim(), Quoted::new(self.text.trim()));
        let made = match self.kind {
            _ if self.is_error() => {
                return Err(format!(
                    "{quoted} is a spreadsheet's error, from text that it took for a formula: type \
                     the text again, with ' before it"
                ));
            }
            // A cell's format, which may show 0.5 as 50% or 1/2, is not known here.
            Kind::Number if !text.bytes().all(|byte| byte.is_ascii_digit()) => "a number",
            Kind::Date => "a date or a time",
            Kind::Flag => "true or false",
            Kind::Nested => return Err(format!("{quoted} is not text")),
            _ => return Ok(unescape(text)),
        };
        Err(format!("the cell holds {made} ({quoted}), not text: type it again, with ' before it"))
    }
}

/// Reads `12`, `#12`, `12.0` or `1.2E+01`. `1.000` and `1,000` could each be one or a thousand.
pub fn whole_number(typed: &str) -> Result<u32, String> {
    let quoted = Quoted::new(typed);
    let plain: String = typed.nfkc().take(40).collect();
    let plain = plain.trim_start_matches(['\'', '#']).replace(',', ".");
    if plain.split_once('.').is_some_and(|(_, rest)| rest.len() == 3 && rest.parse::<u16>().is_ok())
    {
        return Err(format!("{quoted} is ambiguous: write it with digits alone"));
    }
    match plain.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && (0.0..=LARGEST_NUMBER).contains(&number) => {
            Ok(number as u32)
        }
        _ => Err(format!("{quoted} is not a whole number from 0 to {LARGEST_NUMBER}")),
    }
}
