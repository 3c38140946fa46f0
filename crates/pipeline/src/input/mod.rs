//! Schedules, games and boards, from files as people save them.

pub(crate) mod boards;
pub(crate) mod small_files;
