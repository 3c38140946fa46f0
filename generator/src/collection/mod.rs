//! Boards with no date: a collection's chapters, and the lessons.
//!
//! Each function is given the puzzles that are `taken`, makes no twin of any, and adds its own.

mod chapter;
mod lessons;
mod supply;

use std::collections::BTreeSet;

use pipmill_rules::pipstep::TwinKey;

pub use chapter::ChapterSearch;
pub use lessons::{LESSONS_A_TRICK, example, lesson, tricks};

/// The puzzles that are spoken for.
pub type Taken = BTreeSet<TwinKey>;
