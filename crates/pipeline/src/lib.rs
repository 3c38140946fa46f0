//! The jobs: fill, release, audit, curate, import, learn and recover. Each is a method of [`Mill`].
//!
//! A day flows one way: generator, validator, data, publisher. Only this crate opens transactions
//! or takes locks, and it never prints.
//!
//! ```
//! use pipmill_pipeline::{ExportOptions, Mill, Plan};
//! use pipmill_rules::{Schedule, Weekday};
//!
//! let tier = "size = 5\nchips = 2\nwalls = 3\npar = [9, 12]\n";
//! let week = Weekday::ALL.map(|day| format!("[{day}]\n{tier}").to_lowercase());
//! let schedule: Schedule = week.concat().parse()?;
//!
//! let (folder, today) = (tempfile::tempdir()?, "2027-01-04".parse()?);
//! let mill = Mill::new(folder.path().join("pipmill.db"), today);
//! mill.generate(Some(&Plan::new(schedule)), Some(today + 7))?;
//! let exported = mill.export(&ExportOptions::new(folder.path().join("public")))?;
//! assert_eq!(exported.last, Some(today + 3));
//! assert!(folder.path().join("public/v1/pipstep/2027-01-04.json").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calendar;
mod engine;
mod error;
mod files;
mod finding;
mod jobs;
pub mod json;
mod learning;
mod mill;
mod settings;
mod trial;

pub use calendar::edit::{
    Change, Content, DayChange, Filled, Fix, Founded, Grounds, HistoryEntry, Plan, Refusal,
    Restored, Rotated,
};
pub use calendar::{DayName, DayState, Mismatch, Unmet};
pub use engine::Engine;
pub use error::Error;
pub use files::bucket::Bucket;
pub use files::deployed::Deployed;
pub use files::input;
pub use files::last_run::{LastBackup, LastRun};
pub use files::plays::log::BadRow;
pub use files::privacy::is_private;
pub use files::table::error::TableError;
pub use files::table::file::TableFile;
pub use files::table::text::Text;
pub use finding::{Finding, Severity};
pub use jobs::audit::{Audit, Scope};
pub use jobs::check::{CheckedGame, CheckedRoute, Traced};
pub use jobs::curate::{
    Appraisal, BankedView, Candidate, Deposit, Order, Replaced, Replacement, Wish,
};
pub use jobs::export::{ExportOptions, Exported};
pub use jobs::find::{BoardState, Bounds, Found, Scored, Search, Sort};
pub use jobs::nightly::{Night, NightOptions};
pub use jobs::past::{FileAudit, FileSummary, ImportOptions, Imported, PastBoardView, PastDay};
pub use jobs::pictures::{Pictured, Printed};
pub use jobs::played::Played;
pub use jobs::plays::{
    BadLine, BadRows, BoardPlays, Fitted, Forgotten, HeldOut, Lapse, PlaysImported, PlaysReport,
    Slip, TrayPlays, Trend, Week, WeekdayRating,
};
pub use jobs::publish::Published;
pub use jobs::recover::{Adopted, Backups};
pub use jobs::sheet::Sheeted;
pub use jobs::status::{Live, SiteState, Status};
pub use jobs::upload::{UploadOptions, Uploaded};
pub use jobs::view::{BoardView, DayView, Outline, TrayView};
pub use mill::{Mill, Observer, Unobserved};
pub use pipmill_data::{Marks, Origin};
pub use pipmill_generator::Seed;
pub use pipmill_publisher::{SiteUrl, Tally};
pub use settings::{Setting, SettingSource, Settings};
pub use trial::{Loosening, Remedy, ScheduleCheck, TierCheck};

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;
