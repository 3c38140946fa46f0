//! What one run has learnt of what players have.

use pipmill_data::Sighting;

/// What this run has learnt of players. It counts even where it cannot be noted.
#[derive(Default)]
pub(crate) struct Learnt {
    pub(super) sightings: Vec<Sighting>,
    /// Whether a bundle that they have was read in full, and holds nothing that we lack.
    pub(super) is_compared: bool,
    /// Why each place that was tried could not show what players have.
    pub(super) obstacles: Vec<String>,
    /// Whether the operator has said that players never got the days in `pipmill.db.seen`.
    pub(super) ignores_the_note: bool,
}
