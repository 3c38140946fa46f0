//! Every change to a calendar. Nothing else can write to one.
//!
//! A [`Writer`] holds the lock, and makes and releases days. Any other change is an [`Edit`]: one
//! transaction, and one entry in the history.

mod adopt;
mod bank;
mod bundle;
mod change;
mod correct;
mod fill;
mod finish;
mod founding;
mod frame;
mod import;
mod mend;
mod overrule;
mod place;
mod record;
mod refusal;
mod release;
mod restore;
mod rotate;
mod rows;
mod settings;
mod undo;
mod writer;

use std::collections::BTreeSet;

use pipmill_rules::Date;

pub(crate) use bank::Label;
pub(crate) use bundle::Bundle;
use change::describe;
pub use change::{Change, Content, DayChange, HistoryEntry};
pub use correct::Fix;
pub use fill::Filled;
use founding::random_seed;
pub(crate) use founding::seed_or_random;
pub use founding::{Founded, Plan};
pub use frame::Grounds;
pub(crate) use frame::{Edit, edit};
pub(crate) use import::Taken;
pub use refusal::Refusal;
pub use restore::Restored;
pub(crate) use restore::restore;
pub use rotate::Rotated;
pub(super) use rows::revisions_in;
pub(crate) use settings::backlog;
pub(crate) use writer::Writer;

/// Some days, for a notice. Three or more in a row are given as a range.
pub(crate) fn listed(days: &BTreeSet<Date>) -> String {
    let days = Vec::from_iter(days.iter().copied());
    let runs = days.chunk_by(|&day, &next| next - day == 1).map(|run| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.iter().map(Date::to_string).collect::<Vec<_>>().join(", "),
    });
    runs.collect::<Vec<_>>().join(", ")
}
