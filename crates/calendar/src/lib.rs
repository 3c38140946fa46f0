//! The calendar: each day's state, edits and their history, the bank, collections, releases and
//! recovery.
//!
//! A [`Calendar`] reads it. A [`Writer`] holds the lock, and makes and releases days. Any other change
//! runs in a [`Transaction`], and is one entry in the history. The store never leaves this crate.
//!
//! Each folder adds its own methods to those three.
//!
//! ```text
//! days/         which days there are, and judging and proving them
//! making/       creating a calendar; making its days and their candidates
//! edit/         the steps that edits are made of, the history, and undo
//! collections/  making and curating them, and keeping the files that players have
//! releases/     releasing days, and keeping the bytes that players have
//! guard/        whether it may release at all
//! recovery/     adopting a bundle, restoring a backup, and taking a new seed
//! files/        the files beside the calendar, and the rules for writing any file
//! ```

mod calendar;
mod collections;
mod days;
mod edit;
mod engine;
mod error;
mod files;
mod finding;
mod finding_groups;
mod guard;
mod making;
mod mill;
mod observer;
mod parallel;
mod recovery;
mod refusal;
mod releases;
mod words;
mod writer;

pub use calendar::Calendar;
pub use collections::curate::Replacement;
pub use collections::proofs::prove_collection;
pub use collections::state::{CollectionState, CollectionSummary, EditedCollection};
pub use days::bank::Openings;
pub use days::past::DayName;
pub use days::proofs::{Depth, Prover, require, wrong_legs};
pub use days::state::{DayState, RELEASE_AHEAD, SOLUTIONS_BEHIND, is_over};
pub use edit::bank::Label;
pub use edit::change::{Change, Content, DayChange, HistoryEntry};
pub use edit::correct::Fix;
pub use edit::import::ImportedBoards;
pub use edit::schedule::backlog_warning;
pub use edit::transaction::{EditOptions, Transaction};
pub use engine::Engine;
pub use error::{Error, Result};
pub use files::backups::{BackupFolder, Backups, Latest, hold_settings_of};
pub use files::last_run::{LastBackup, LastRun};
pub use files::paths::{absolute, beside, home};
pub use files::privacy::{
    Private, Reach, has_pages, is_exported, is_in_v1, is_private, is_released_bundle,
};
pub use files::secret::random_secret;
pub use files::{disk, lock};
pub use finding::{Finding, Severity};
pub use guard::compare::wrong_database;
pub use guard::places::Places;
pub use guard::seen::Seen;
pub use guard::wrong_database::WrongDatabase;
pub use making::candidates::{find_candidates, named_candidate};
pub use making::create::{Created, Plan, seed_or_random};
pub use making::fill::Filled;
pub use making::maker::DISAGREEMENT;
pub use making::order::Order;
pub use making::trial::{ScheduleCheck, check_schedule, unmet_tiers};
pub use making::unmet_tier::UnmetTier;
pub use mill::{Mill, Publishing};
pub use observer::{Observer, Unobserved};
pub use parallel::{in_parallel, in_steps};
pub use recovery::adopt::Adoption;
pub use recovery::bundle::{Bundle, LiveFile};
pub use recovery::restore::{Restored, Restoring};
pub use recovery::rotate::Rotated;
pub use refusal::Refusal;
pub use releases::documents::{about_file, load_collection, load_document, load_index};
pub use releases::fields::prove_board_fields;
pub use releases::ledger::{DAMAGED, Damage};
pub use releases::release::Released;
pub use releases::render::differences;
pub use releases::revisions::{Kept, Revision, released_board, released_tray};
pub use words::{Words, at_most, composed, tidy, tidy_cell};
pub use writer::Writer;
