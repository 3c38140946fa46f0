//! Every change but making and releasing days. Each is one transaction, and one entry in the history.

pub(crate) mod bank;
pub(crate) mod change;
pub(crate) mod correct;
pub(crate) mod import;
pub(crate) mod mend;
pub(crate) mod place;
pub(crate) mod record;
pub(crate) mod schedule;
mod tester_notes;
pub(crate) mod transaction;
pub(crate) mod undo;
pub(crate) mod undoable;
