//! Stamps, by which a row that comes back shows what was changed in it.

use pipmill_publisher::sha256;
use pipmill_rules::Date;

use super::cells::{Cells, Field};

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
