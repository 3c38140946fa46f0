//! The boards on offer for a day.

use pipmill_calendar::{Calendar, Error, Mill, Order, Refusal, Result, find_candidates};
use pipmill_rules::Date;
use schemars::JsonSchema;
use serde::Serialize;

use super::days::BoardView;

/// A board on offer for one day.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Candidate {
    /// What `pick` takes.
    pub id: String,
    /// The board.
    #[serde(flatten)]
    pub board: BoardView,
}

/// Up to `count` fresh boards that meet `order` within the tier of `date`, and clash with no other day.
pub fn candidates(
    mill: &Mill,
    date: Date,
    order: &Order,
    count: usize,
    spoilers: bool,
) -> Result<Vec<Candidate>> {
    let calendar = Calendar::open(mill)?;
    calendar.check_day(date)?;
    mill.observer.begin("Looking for boards", count);
    let found = match find_candidates(&calendar, date, order, count) {
        Err(Error::Refused(Refusal::NotFound { .. })) if order.is_modest() => Vec::new(),
        found => found?,
    };
    let (_, model) = calendar.model()?.unzip();
    let candidate = |(id, record)| {
        let mut board = BoardView::new(&calendar, date, record, model.as_ref(), spoilers);
        board.sketched = order.has_walls();
        Candidate { id, board }
    };
    Ok(found.into_iter().map(candidate).collect())
}
