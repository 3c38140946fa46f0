//! The jobs: fill, release, audit, curate and recover. Each is a method of [`Mill`].
//!
//! A day flows one way: generator, validator, data, publisher. Only this crate opens transactions
//! or takes locks, and it never prints.

mod audit;
mod curate;
mod deployed;
mod disk;
mod engine;
mod error;
mod export;
mod fill;
mod finding;
mod founding;
pub mod input;
mod lock;
mod mill;
mod neighbours;
mod nightly;
mod proofs;
mod recover;
mod sheet;
mod status;

pub use audit::{Audit, Scope};
pub use curate::{
    Appraisal, BoardView, Candidate, Change, Content, DayChange, DayState, DayView, Fix, Grounds,
    HistoryEntry, Outline, Played, Refusal, TrayView, Wish,
};
pub use deployed::{Deployed, Mismatch};
pub use engine::Engine;
pub use error::Error;
pub use export::{ExportOptions, Exported};
pub use fill::{Filled, Unmet};
pub use finding::{Finding, Severity};
pub use founding::{Founded, Plan};
pub use mill::{Mill, Observer, Unobserved};
pub use nightly::{Backups, LastRun, Night};
pub use pipmill_data::{Marks, Origin};
pub use pipmill_generator::Seed;
pub use recover::{Adopted, Restored, Rotated};
pub use sheet::Sheeted;
pub use status::{Live, Status};

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;
