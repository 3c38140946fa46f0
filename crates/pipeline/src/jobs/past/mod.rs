//! Another program's boards: auditing a file of them, importing it as history, and looking one up.

mod audit;
mod import;
mod order;
mod survey;
mod view;

pub use audit::FileAudit;
pub(crate) use audit::audit_file;
pub(crate) use import::import;
pub use import::{ImportOptions, Imported};
pub use survey::FileSummary;
pub(crate) use view::past_day;
pub use view::{PastBoardView, PastDay};
