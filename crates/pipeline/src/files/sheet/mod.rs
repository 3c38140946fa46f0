//! The calendar as a spreadsheet: its cells, their stamps, and the damage that comes back.

pub(crate) mod cells;
pub(crate) mod damage;
pub(crate) mod rows;
pub(crate) mod stamp;
