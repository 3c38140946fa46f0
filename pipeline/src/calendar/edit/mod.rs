//! Every change to a calendar. Nothing else can write to one.
//!
//! A [`Writer`] holds the lock, and makes and releases days. Any other change is an [`Edit`]: one
//! transaction, and one entry in the history.

mod adopt;
mod bundle;
mod change;
mod correct;
mod fill;
mod founding;
mod frame;
mod import;
mod mend;
mod place;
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

pub(crate) use bundle::Bundle;
use change::describe;
pub use change::{Change, Content, DayChange, HistoryEntry};
pub use correct::Fix;
pub use fill::Filled;
pub(crate) use founding::seed_or_random;
pub use founding::{Founded, Plan};
pub use frame::Grounds;
pub(crate) use frame::{Edit, edit};
pub(crate) use import::Taken;
pub use refusal::Refusal;
pub use restore::Restored;
pub(crate) use restore::restore;
pub use rotate::Rotated;
pub(crate) use settings::backlog;
pub(crate) use writer::Writer;

/// Some days, for a notice.
fn listed(days: &BTreeSet<Date>) -> String {
    days.iter().map(Date::to_string).collect::<Vec<_>>().join(", ")
}
