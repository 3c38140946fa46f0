//! Claims in, faults out.
//!
//! These proofs are plain on purpose, so that they can be checked by reading. They share
//! no table or search with the solver. From the rules they take only parsed values and the list of
//! gates: the validator turns its own die and scores its own card.
//!
//! ```
//! use pipmill_validator::pipstep::Claims;
//!
//! let board = ".#.../54F../.#S../...../.....:564".parse()?;
//! let claims = Claims { board: &board, par: 13, routes: None, route: None, walk: None, tier: None };
//! let fault = claims.check().remove(0).to_string();
//! assert_eq!(fault, "par is claimed to be 13, but ULRURDLLLRR finishes in 11");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod false_claim;
pub mod pipfold;
pub mod pipstep;

pub use false_claim::FalseClaim;
