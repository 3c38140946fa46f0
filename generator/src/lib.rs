//! Seeded content: fair trays, and the search for good boards.
//!
//! Everything here is a pure function of its arguments. No clock, thread or float takes part.

mod draws;
pub mod pipfold;
pub mod pipstep;
mod seed;

pub use seed::Seed;

/// Stored with each day. It rises whenever the same seed and schedule would give other content.
pub const VERSION: u32 = 2;
