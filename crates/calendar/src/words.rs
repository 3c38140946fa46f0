//! Titles, notes and reasons, as they are stored.

use std::collections::BTreeSet;

use pipmill_rules::{Date, LONGEST_TITLE, Schedule};
use pipmill_tables::{Cell, plain_line_ends};
use unicode_normalization::UnicodeNormalization;

use crate::Refusal;

/// The kinds of text that an editor writes.
#[derive(Clone, Copy)]
pub enum Words {
    /// A title, which players see.
    Title,
    /// What a chapter opens with.
    Opening,
    /// A private note.
    Note,
    /// What a tester says of a day.
    TesterNote,
    /// Why an edit was made.
    Reason,
    /// Whose a board is.
    Author,
}

/// `text` trimmed, composed and with plain line ends.
pub fn composed(text: &str) -> String {
    // Some editors save an accent apart from its letter, which must not count as a change.
    let text: String = text.nfc().filter(|&symbol| symbol != '\0').collect();
    plain_line_ends(text.trim())
}

/// `text` as it is stored: [`composed`], within its limit, and `None` if nothing is left.
pub fn tidy(words: Words, text: &str) -> Result<Option<String>, Refusal> {
    let (what, most) = match words {
        Words::Title => ("title", LONGEST_TITLE),
        Words::Opening => ("chapter's text", 600),
        Words::Note => ("note", 10_000),
        Words::TesterNote => ("tester's note", 2_000),
        Words::Reason => ("reason", 2_000),
        Words::Author => ("name", 200),
    };
    let text = composed(text);
    match text.chars().count() {
        0 => Ok(None),
        length if length > most => Err(Refusal::TooLong { what, most, length }),
        _ => Ok(Some(text)),
    }
}

/// The title that `schedule` gives to `date`, as it is stored.
pub(crate) fn scheduled_title(schedule: &Schedule, date: Date) -> Option<String> {
    schedule.title(date).map(composed).filter(|title| !title.is_empty())
}

/// What was typed in `cell`, as it is stored.
pub fn tidy_cell(words: Words, cell: Cell<'_>) -> Result<Option<String>, String> {
    tidy(words, cell.typed_text()?).map_err(|why| why.to_string())
}

/// The first `most` of `items`, and then a count of any others.
pub fn at_most(most: usize, mut items: Vec<String>) -> Vec<String> {
    if items.len() > most {
        let more = items.split_off(most).len();
        items.push(format!("and {more} more"));
    }
    items
}

/// Some days, for a notice. Three or more in a row are given as a range.
pub(crate) fn listed(days: &BTreeSet<Date>) -> String {
    let days = Vec::from_iter(days.iter().copied());
    let runs = days.chunk_by(|&day, &next| next - day == 1).map(|run| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.iter().map(Date::to_string).collect::<Vec<_>>().join(", "),
    });
    runs.collect::<Vec<_>>().join(", ")
}
