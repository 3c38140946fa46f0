//! Fast answers for both games: par, routes and difficulty for Pipstep; the optimal strategy, the
//! house players and the ceiling for Pipfold.
//!
//! Every answer is the same, to the bit, on every [`Cpu`] and with any number of threads.

mod cpu;
pub mod pipfold;
pub mod pipstep;

pub use cpu::Cpu;
