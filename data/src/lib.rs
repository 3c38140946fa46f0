//! The calendar and players' results in SQLite. All of the project's SQL is here, and none of its
//! decisions: the pipeline says what to store and when a transaction begins.
//!
//! ```
//! use pipmill_data::{NewCalendar, Store};
//! use pipmill_rules::{Schedule, Weekday};
//!
//! let tier = "size = 5\nchips = 2\nwalls = 3\npar = [9, 12]\n";
//! let week = Weekday::ALL.map(|day| format!("[{day}]\n{tier}").to_lowercase());
//! let schedule: Schedule = week.concat().parse()?;
//!
//! let launch = "2027-01-04".parse()?;
//! let (id, secret, schedule) = ("example", "a secret", &schedule);
//! let store =
//!     Store::create(NewCalendar { id, secret, schedule, launch, first_number: 1, created_on: launch })?;
//! assert_eq!(store.header()?.number(launch + 6), Some(7));
//! assert_eq!(store.released_through()?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bank;
mod boards;
mod collection_files;
mod collections;
mod columns;
mod error;
mod header;
mod history;
mod marks;
mod models;
mod old_history;
mod past;
mod plays;
mod publishing;
mod releases;
mod seal;
mod sightings;
mod store;
mod strays;
mod trays;
mod unmet;
mod views;

pub use bank::{BankChange, Banked};
pub use boards::{BoardRecord, Credit, Origin};
pub use collection_files::ExportedCollection;
pub use collections::{ChapterRecord, Collected, CollectionRecord, CollectionRows};
pub use error::DataError;
pub use header::{Header, NewCalendar, Source};
pub use history::{Entry, EntryState, Snapshot};
pub use marks::{Marks, TesterNote};
pub use past::PastBoard;
pub use plays::{CountingRule, Intake, IntakeCounts, Play, PlayedPuzzle, Plays, Tries, Try};
pub use publishing::{KeptFiles, Routine, Safeguards, WhichNight};
pub use releases::{Hashed, Release, ReleaseHashes};
pub use sightings::Sighting;
pub use store::Store;
pub use trays::TrayRecord;
pub use views::Listed;

type Result<T> = std::result::Result<T, DataError>;
