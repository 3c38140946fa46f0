//! One module for each command, or family of commands: its options, its call and its words.

pub(crate) mod audit;
pub(crate) mod bank;
pub(crate) mod calendar;
pub(crate) mod collection;
mod context;
mod correct;
pub(crate) mod desk;
pub(crate) mod editors;
pub(crate) mod export;
pub(crate) mod fill;
mod find;
#[cfg(feature = "server")]
pub(crate) mod host;
pub(crate) mod import;
pub(crate) mod manual;
pub(crate) mod nightly;
mod options;
mod order;
pub(crate) mod pipfold;
pub(crate) mod pipstep;
#[cfg(feature = "server")]
pub(crate) mod players;
pub(crate) mod plays;
mod print;
pub(crate) mod recover;
pub(crate) mod schedule;
pub(crate) mod serve;
pub(crate) mod settings;
pub(crate) mod sheet;
pub(crate) mod site;
pub(crate) mod status;
pub(crate) mod upload;

pub(crate) use context::{Context, Globals, Verdict};
use options::{Columns, Day, DayOrMore, Days, Why, WhyAndForce, one_of};
