//! The calendar as a spreadsheet, out and in.
//!
//! Each row carries a stamp of what its cells were when written. Reading compares three ways, so a
//! cell that the editor left alone never overwrites a newer edit.

pub(crate) mod cells;
pub(crate) mod read;
pub(crate) mod rows;
pub(crate) mod stamp;
pub(crate) mod write;
