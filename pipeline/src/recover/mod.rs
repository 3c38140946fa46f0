//! Getting over a lost server, an old backup or a leaked seed.

mod adopt;
mod backup;
mod rotate;

pub use adopt::Adopted;
pub use backup::Restored;
pub use rotate::Rotated;
