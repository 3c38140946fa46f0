//! Fast answers for both games: par, routes and difficulty for Pipstep; the optimal strategy, the
//! house players and the ceiling for Pipfold.
//!
//! Every answer is the same, to the bit, on every [`Cpu`] and with any number of threads.
//!
//! ```
//! use pipmill_solver::{Cpu, pipstep::solve};
//!
//! let board = ".#.../54F../.#S../...../.....:564".parse()?;
//! let puzzle = solve(Cpu::best(), &board).ok_or("unsolvable")?;
//! assert_eq!((puzzle.par, puzzle.routes), (11, 1));
//! assert_eq!(puzzle.route.to_string(), "ULRURDLLLRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cpu;
pub mod pipfold;
pub mod pipstep;

pub use cpu::Cpu;
