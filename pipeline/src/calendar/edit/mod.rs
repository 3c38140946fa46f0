//! Every change to a calendar. Nothing else can write to one.
//!
//! A [`Writer`] holds the lock, and makes and releases days. Any other change is an [`Edit`]: one
//! transaction, and one entry in the history.

mod adopt;
mod change;
mod correct;
mod fill;
mod founding;
mod frame;
mod place;
mod refusal;
mod release;
mod rotate;
mod settings;
mod undo;
mod writer;

pub(crate) use change::describe;
pub use change::{Change, Content, DayChange};
pub use correct::Fix;
pub use fill::Filled;
pub(crate) use founding::seed_or_random;
pub use founding::{Founded, Plan};
pub use frame::Grounds;
pub(crate) use frame::{Edit, edit};
pub use refusal::Refusal;
pub use rotate::Rotated;
pub(crate) use writer::Writer;
