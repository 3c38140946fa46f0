//! The jobs, as functions over a calendar. Only `nightly` runs other jobs.

pub(crate) mod alerts;
pub(crate) mod audit;
pub(crate) mod check;
pub(crate) mod curate;
pub(crate) mod export;
pub(crate) mod fill;
pub(crate) mod find;
pub(crate) mod nightly;
pub(crate) mod past;
pub(crate) mod pictures;
pub(crate) mod played;
pub(crate) mod plays;
pub(crate) mod publish;
pub(crate) mod recover;
pub(crate) mod sheet;
pub(crate) mod status;
pub(crate) mod upload;
pub(crate) mod view;
