//! The calendar's health, for people and monitors.

pub(crate) mod last_night;
pub(crate) mod live;
pub(crate) mod prometheus;
pub(crate) mod run;
