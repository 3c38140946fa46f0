//! An editor's operations. The terminal, the spreadsheet and the desk all go through these.

mod boards;
mod candidates;
mod change;
mod correct;
mod edit;
mod history;
mod judge;
mod marks;
mod played;
mod refusal;
mod settings;
mod view;

pub use boards::Appraisal;
pub use candidates::{Candidate, Wish};
pub use change::{Change, Content, DayChange};
pub use correct::Fix;
pub(crate) use edit::Edit;
pub use edit::Grounds;
pub use history::HistoryEntry;
pub(crate) use marks::{Words, tidy};
pub use played::Played;
pub use refusal::Refusal;
pub use view::{BoardView, DayState, DayView, Outline, TrayView};
