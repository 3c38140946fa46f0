//! The validator on its own, against answers known from elsewhere.

mod pipfold;
mod pipstep;
