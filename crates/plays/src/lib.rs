//! Learning from players: importing their plays, rating each day by them, and fitting a model.

mod boards;
mod claim;
mod counting;
mod editions;
mod figures;
mod fit;
mod forget;
mod import;
mod logs;
mod moves;
mod problems;
mod rated;
mod reading;
mod replay;
mod report;
mod statistics;
mod store;
mod tally;
mod trays;
mod week;

pub use boards::{BoardPlays, Slip};
pub use claim::BadRow;
pub use fit::{Fitted, HeldOut, fit};
pub use forget::{Forgotten, clear, forget};
pub use import::{import, import_tonight};
pub use problems::problems;
pub use rated::day_ratings;
pub use report::{PlaysReport, day_report, report};
pub use store::copy_plays;
pub use tally::{BadLine, BadRows, PlaysImported};
pub use trays::{Lapse, TrayPlays};
pub use week::{Trend, Week, WeekdayRating};
