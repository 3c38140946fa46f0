//! Looking at the calendar, and trying boards and games. Nothing here changes a day.

pub(crate) mod appraisal;
pub(crate) mod bank;
pub(crate) mod bounds;
pub(crate) mod candidates;
pub(crate) mod check;
pub(crate) mod collections;
pub(crate) mod days;
pub(crate) mod find;
pub(crate) mod inbox;
pub(crate) mod pictures;
pub(crate) mod played;
