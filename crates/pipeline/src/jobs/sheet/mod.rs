//! The calendar as a spreadsheet, out and in.
//!
//! Each row carries a stamp of what its cells were when written. Reading compares three ways, so a
//! cell that the editor left alone never overwrites a newer edit.

mod read;
mod write;

pub(crate) use read::{apply_sheet, read_sheet};
pub use write::Sheeted;
pub(crate) use write::{sheet, write_sheet};
