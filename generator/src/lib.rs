//! Seeded content: fair trays, and the search for good boards.
//!
//! Each tray and board is a pure function of its arguments. No clock, thread or float takes part.
//!
//! ```
//! use pipmill_generator::{Seed, pipstep::candidate};
//! use pipmill_rules::{Schedule, Weekday};
//! use pipmill_solver::Cpu;
//!
//! let tier = "size = 5\nchips = 2\nwalls = 3\npar = [9, 12]\n";
//! let week = Weekday::ALL.map(|day| format!("[{day}]\n{tier}").to_lowercase());
//! let schedule: Schedule = week.concat().parse()?;
//!
//! // An attempt may miss, so take the first that does not.
//! let (seed, date) = (Seed::new("a secret"), "2027-01-04".parse()?);
//! let attempt = |number| candidate(Cpu::best(), &seed, date, schedule.tier(date), number).ok();
//! let puzzle = (0..100).find_map(attempt).ok_or("no board")?;
//! assert!((9..=12).contains(&puzzle.par) && puzzle.routes == 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod collection;
mod draws;
mod no_board;
pub mod pipfold;
pub mod pipstep;
mod seed;
pub mod trial;

pub use no_board::NoBoard;
pub use seed::Seed;

/// Stored with each day. It rises whenever the same seed and schedule would give other content.
pub const VERSION: u32 = 3;
