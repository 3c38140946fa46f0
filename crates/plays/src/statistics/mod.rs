//! The statistics of players' results. It knows nothing of days or files.
//!
//! Floats are used freely here, since none decides content: an adopted model is whole numbers. Sums
//! are still taken in a fixed order, so the number of threads changes no figure.

pub(crate) mod contest;
pub(crate) mod curves;
pub(crate) mod players;
pub(crate) mod rasch;
pub(crate) mod regression;
