//! Whether a calendar may release anything. It may if it has all that players have, and its seed has
//! not been replaced. Where it cannot tell, it may not.
//!
//! | Question | It knows if | Otherwise it learns from |
//! | --- | --- | --- |
//! | Do players have more? | it is no backup, and the note beside it is its own | their bundle |
//! | Is the seed retired? | it is no backup | that note, or the folder of backups |

pub(crate) mod blockers;
pub(crate) mod collections;
pub(crate) mod compare;
pub(crate) mod learnt;
pub(crate) mod places;
pub(crate) mod seeds;
pub(crate) mod seen;
pub(crate) mod wrong_database;
