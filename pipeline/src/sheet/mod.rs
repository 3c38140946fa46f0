//! The calendar as a spreadsheet, out and in.
//!
//! Each row carries a stamp of what its cells were when written. Reading compares three ways, so a
//! cell that the editor left alone never overwrites a newer edit.

mod cells;
mod dates;
mod read;
mod table;
mod write;

pub use write::Sheeted;
