//! The rules and notation of Pipstep and Pipfold, and the calendar's dates, tiers and gates.
//!
//! Nothing here searches or does I/O. A value that exists is legal: a [`pipstep::Board`] has one
//! start and one flag, a [`pipfold::Tray`] has 195 dice, a [`Date`] is a real day.
//!
//! ```
//! use pipmill_rules::pipstep::Board;
//!
//! let board: Board = ".#.../54F../.#S../...../.....:564".parse()?;
//! let outcome = board.play(&"ULRURDLLLRR".parse()?, 11);
//! assert_eq!((outcome.finished(), outcome.stars), (true, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod as_text;
mod band;
mod collection;
mod correction;
mod date;
mod face;
mod json_schema;
pub mod pipfold;
pub mod pipstep;
mod quoted;
mod schedule;
mod score;
mod toml_error;

use schemars::JsonSchema;

pub use band::Band;
pub use collection::{ChapterPlan, CollectionName, CollectionPlan};
pub use correction::Correction;
pub use date::{Date, DateError, Month, Weekday, seconds_now};
pub use face::Face;
pub use quoted::Quoted;
pub use schedule::{LONGEST_TITLE, Schedule};
pub use score::{Score, rounded};
pub use toml_error::TomlError;

/// One of the two daily games.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    JsonSchema,
    serde::Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum DailyGame {
    /// The rolling-die puzzle.
    Pipstep,
    /// The five-dice scorecard game.
    Pipfold,
}

impl DailyGame {
    /// Both games.
    pub const ALL: [Self; 2] = [Self::Pipstep, Self::Pipfold];
}
