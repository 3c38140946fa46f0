//! Collections. Editors work on the rows of one, and players get the file of each revision that an
//! export has carried. A change that they would see makes the rows a draft of the next revision.

pub(crate) mod curate;
pub(crate) mod export;
pub(crate) mod lessons;
pub(crate) mod make;
pub(crate) mod proofs;
pub(crate) mod render;
pub(crate) mod rows;
pub(crate) mod state;
pub(crate) mod weekdays;
