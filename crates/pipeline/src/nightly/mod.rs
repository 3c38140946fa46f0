//! The job that cron runs.

pub(crate) mod options;
pub(crate) mod outcome;
pub(crate) mod run;
