//! Claims in, faults out.
//!
//! These proofs are slow and plain on purpose, so that they can be checked by reading. They share
//! no table or search with the solver. From the rules they take only parsed values and the list of
//! gates: the validator turns its own die and scores its own card.

mod fault;
pub mod pipfold;
pub mod pipstep;

pub use fault::Fault;
