//! The five cells of a row that an editor can change.

use pipmill_data::Marks;
use pipmill_publisher::sha256;
use pipmill_rules::pipstep::Board;
use pipmill_rules::{Date, Quoted};

use crate::files::words::{Words, tidy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Field {
    Code,
    Title,
    Note,
    Locked,
    Approved,
}

/// A row's editable cells in their one spelling, by [`Field`].
pub(crate) type Cells = [String; 5];

impl Field {
    pub(crate) const ALL: [Self; 5] =
        [Self::Code, Self::Title, Self::Note, Self::Locked, Self::Approved];

    /// What an editor typed, in its one spelling.
    pub(crate) fn read(self, typed: &str) -> Result<String, String> {
        let words = |words| {
            tidy(words, unguard(typed.trim()))
                .map(Option::unwrap_or_default)
                .map_err(|why| why.to_string())
        };
        match self {
            Self::Code if typed.trim().is_empty() => Ok(String::new()),
            Self::Code => {
                let board = typed.trim().trim_start_matches('\'').parse::<Board>();
                board.map(|board| board.code()).map_err(|flaws| flaws.to_string())
            }
            Self::Title => words(Words::Title),
            Self::Note => words(Words::Note),
            Self::Locked | Self::Approved => match typed.trim().to_lowercase().as_str() {
                "yes" | "y" | "true" | "t" | "1" | "1.0" | "x" | "✓" | "✔" | "ja" | "oui"
                | "wahr" | "vrai" => Ok(flag(true)),
                "no" | "n" | "false" | "f" | "0" | "0.0" | "" | "-" | "nein" | "non" | "falsch"
                | "faux" => Ok(flag(false)),
                _ => Err(format!("{} is neither yes nor no", Quoted::new(typed))),
            },
        }
    }
}

pub(crate) fn flag(set: bool) -> String {
    if set { "yes" } else { "no" }.to_owned()
}

pub(crate) fn cells(board: Option<Board>, marks: &Marks) -> Cells {
    let text = |text: &Option<String>| text.clone().unwrap_or_default();
    let code = board.map(|board| board.code()).unwrap_or_default();
    [code, text(&marks.title), text(&marks.note), flag(marks.locked), flag(marks.approved)]
}

/// Whether a spreadsheet would run `text` as a formula, or turn it into a number or a date.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    let numeric = bare.starts_with(|first: char| first.is_ascii_digit())
        && !bare.contains(char::is_alphabetic);
    numeric || bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// `text` with an apostrophe before it, where that is needed to keep it text.
pub(crate) fn guard(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|_| needs_guard(text)).unwrap_or(text)
}

/// What a row's cells were when the sheet was written: a short hash of its date and of each.
pub(crate) struct Stamp(String);

impl Stamp {
    const PART: usize = 6;

    fn part(text: &str) -> String {
        sha256(text)[..Self::PART].to_owned()
    }

    pub(crate) fn write(date: Date, cells: &Cells) -> String {
        // The letter keeps a spreadsheet from taking it for a number.
        format!(
            "s{}{}",
            Self::part(&date.to_string()),
            cells.each_ref().map(|cell| Self::part(cell)).concat()
        )
    }

    /// The stamp in a cell, if it is whole and belongs to `date`.
    pub(crate) fn read(date: Date, typed: &str) -> Option<Self> {
        let typed = typed.trim().to_lowercase();
        let parts = typed.strip_prefix('s')?.strip_prefix(&Self::part(&date.to_string()))?;
        (parts.len() == Self::PART * Field::ALL.len() && parts.is_ascii())
            .then(|| Self(parts.to_owned()))
    }

    /// Whether `field` held `text` when the sheet was written.
    pub(crate) fn had(&self, field: Field, text: &str) -> bool {
        self.0[field as usize * Self::PART..][..Self::PART] == Self::part(text)
    }
}
