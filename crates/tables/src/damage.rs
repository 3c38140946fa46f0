//! Telling what a spreadsheet did to a title or a note from what an editor did.
//!
//! A stamp shows that a cell has changed, and the calendar still has what it was. If the change is
//! one that saving makes by itself, then nobody may have meant it.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, MACINTOSH, SHIFT_JIS, UTF_8, WINDOWS_1252};
use pipmill_rules::Quoted;

use crate::values::{is_value, plain_words};
use crate::{Encoded, Kind};

/// Why the change from `was` to `is`, in a cell of that `kind`, cannot be trusted, if it cannot.
pub fn done_by_saving(was: &str, is: &str, kind: Kind, encoded: Encoded) -> Option<String> {
    let why = match encoded {
        _ if is.is_empty() => return None,
        Encoded::CodePage | Encoded::Ascii if has_lost_letters(was, is, encoded) => {
            "the file is not Unicode, so saving it may have changed letters. Save it as CSV UTF-8"
        }
        Encoded::Unicode if has_lost_letters(was, is, encoded) || is_misread(was, is) => {
            "its letters were garbled by a program that took the file for another encoding. Write \
             it afresh and open it as UTF-8"
        }
        _ if kind != Kind::Text && is_respelled(was, is) => {
            "a spreadsheet took it for a number or a date. Type it again with ' before it"
        }
        _ => return None,
    };
    Some(format!(
        "{} has become {}: {why}, or use an .xlsx workbook",
        Quoted::new(was),
        Quoted::new(is)
    ))
}

/// Whether `is` is `was` but for its tabs, control characters and no-break spaces. Spreadsheets drop
/// those or make plain spaces of them, and no editor can see them.
pub fn looks_the_same(was: &str, is: &str) -> bool {
    const UNSEEN: [char; 7] =
        ['\u{a0}', '\u{202f}', '\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'];
    let is_unseen =
        |symbol: char| (symbol.is_control() && symbol != '\n') || UNSEEN.contains(&symbol);
    let is_gap = |symbol: char| is_unseen(symbol) || symbol.is_whitespace();
    // Text that has been through a web page gains no-break spaces.
    let is = &*is.replace('\u{a0}', " ");
    let mut pieces = was.split(is_unseen).map(str::trim);
    let rest =
        pieces.try_fold(is, |rest, piece| rest.trim_start_matches(is_gap).strip_prefix(piece));
    rest.is_some_and(|rest| rest.chars().all(is_gap))
}

fn has_lost_letters(was: &str, is: &str, encoded: Encoded) -> bool {
    if was.is_ascii() {
        return false;
    }
    // A wrong encoding keeps the ASCII, and puts at most a character for each byte of the rest.
    let mut after = is.chars();
    let keeps_ascii = was.chars().filter(char::is_ascii).all(|kept| after.any(|is| is == kept));
    let length = is.chars().count();
    let fits = keeps_ascii && (was.chars().count()..=was.len()).contains(&length);
    let unknowns = |text: &str| text.matches(['?', '\u{fffd}']).count();
    let others = |text: &str| text.chars().filter(|symbol| !symbol.is_ascii()).count();
    match encoded {
        Encoded::CodePage => true,
        Encoded::Ascii => fits,
        Encoded::Unicode => {
            let is_byte_by_byte = others(is) == was.bytes().filter(|byte| !byte.is_ascii()).count();
            fits && (is_byte_by_byte
                || (unknowns(is) > unknowns(was) && only_lost_letters(was, is)))
        }
    }
}

/// Whether `is` is `was` saved in one encoding and opened in another, where its length does not
/// give that away.
fn is_misread(was: &str, is: &str) -> bool {
    let western = [(WINDOWS_1252, MACINTOSH), (MACINTOSH, WINDOWS_1252)];
    let eastern = [GBK, BIG5, SHIFT_JIS, EUC_KR].map(|opened| (UTF_8, opened));
    let gives_it = |(saved, opened): (&'static Encoding, &'static Encoding)| {
        opened.decode_without_bom_handling(&saved.encode(was).0).0 == is
    };
    western.into_iter().chain(eastern).any(gives_it)
}

/// Whether `is` has no ASCII that `was` lacks, other than question marks in place of letters.
fn only_lost_letters(was: &str, is: &str) -> bool {
    let ascii = |text: &str| text.replace(|symbol: char| !symbol.is_ascii() || symbol == '?', "");
    let whole = |text: &str| {
        text.chars().filter(|&symbol| !symbol.is_ascii() && symbol != '\u{fffd}').count()
    };
    ascii(was) == ascii(is) && whole(is) < whole(was)
}

/// Whether `is` could be how a spreadsheet spells a value that it read from `was`.
///
/// `March 8` to `08-Mar` changes the shape, and `007` to `7` keeps the digits that count: both are
/// respellings. `March 8` to `March 9` does neither, so it is an edit.
fn is_respelled(was: &str, is: &str) -> bool {
    // One word that we do not know may be a month or a currency in the spreadsheet's language.
    let [had, has] = [was, is].map(|text| plain_words(text).take(2).collect::<Vec<_>>());
    let could_be_value = is_value(was) || (was.contains(char::is_numeric) && had.len() == 1);
    if !could_be_value || is.starts_with('\'') {
        return false;
    }
    let digits = |text: &str| text.replace(|symbol| !('1'..='9').contains(&symbol), "");
    if is_value(is) {
        return shape(was) != shape(is) || digits(was) == digits(is);
    }
    // `3 mars` to `03-mars`
    let stem = |words: &[&str]| words.concat().to_lowercase().chars().take(3).collect::<String>();
    has.len() == 1
        && stem(&had) == stem(&has)
        && digits(was) == digits(is)
        && is.starts_with(|first: char| first.is_ascii_digit())
        && (is.starts_with('0') || is.contains('-'))
}

/// `text` with each run of digits as `9`, and each run of letters as `a`.
fn shape(text: &str) -> Vec<char> {
    let class = |symbol: char| match symbol {
        _ if symbol.is_numeric() => '9',
        _ if symbol.is_alphabetic() => 'a',
        other => other,
    };
    let mut shape: Vec<char> = text.chars().map(class).collect();
    shape.dedup();
    shape
}
