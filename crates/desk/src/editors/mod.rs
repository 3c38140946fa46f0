//! Who may use a desk that has an address: the list of them, and signing in.

mod door;
pub(crate) mod roster;
pub(crate) mod sign_in;
