//! The five cells of a row that an editor can change.

use pipmill_calendar::{Words, tidy_cell};
use pipmill_data::Marks;
use pipmill_rules::Quoted;
use pipmill_rules::pipstep::Board;
use pipmill_tables::{Cell, FALSE, TRUE};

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
    pub(crate) fn read(self, cell: Cell<'_>) -> Result<String, String> {
        let typed = cell.text.trim();
        match self {
            Self::Code if typed.is_empty() => Ok(String::new()),
            Self::Code => {
                let board = typed.trim_start_matches('\'').parse::<Board>();
                board.map(|board| board.code()).map_err(|why| why.to_string())
            }
            Self::Title => tidy_cell(Words::Title, cell).map(Option::unwrap_or_default),
            Self::Note => tidy_cell(Words::Note, cell).map(Option::unwrap_or_default),
            Self::Locked | Self::Approved => match &*typed.to_lowercase() {
                "yes" | "y" | "t" | "1" | "1.0" | "x" | "✓" | "✔" | "ja" | "oui" => {
                    Ok(flag(true))
                }
                "no" | "n" | "f" | "0" | "0.0" | "" | "-" | "nein" | "non" => Ok(flag(false)),
                word if TRUE.contains(&word) => Ok(flag(true)),
                word if FALSE.contains(&word) => Ok(flag(false)),
                _ => Err(format!("{} is neither yes nor no", Quoted::new(typed))),
            },
        }
    }

    pub(crate) const fn is_words(self) -> bool {
        matches!(self, Self::Title | Self::Note)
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
