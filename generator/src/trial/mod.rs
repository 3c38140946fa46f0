//! Trying a schedule's tiers before any day depends on them.
//!
//! Every search here has a fixed seed and is bounded by attempts, not by time, so only the
//! timings vary.

mod check;
mod demand;
mod remedy;
mod sample;

pub use check::{TierCheck, check_tier};
pub use demand::Demand;
pub use remedy::{Loosening, Remedy};
pub use sample::{Question, stock_below};
