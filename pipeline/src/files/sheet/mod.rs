//! The calendar as a spreadsheet: its cells, their stamps, and the spellings that come back.

pub(crate) mod cells;
pub(crate) mod dates;
pub(crate) mod table;
