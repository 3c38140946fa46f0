//! Other boards that a day could have.

use std::cmp::Ordering;

use pipmill_data::{BoardRecord, Origin};
use pipmill_rules::{Date, Quoted};
use serde::Serialize;

use super::ids::{self, Named};
use crate::calendar::edit::Edit;
use crate::calendar::{Calendar, Maker, Misses, Neighbours};
use crate::{BoardView, Error, Mill, Order, Refusal, Result, Wish};

/// A board on offer for one day.
#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    /// What `pick` takes.
    pub id: String,
    /// The board.
    #[serde(flatten)]
    pub board: BoardView,
}

pub(crate) fn candidates(
    mill: &Mill,
    date: Date,
    wish: Wish,
    order: &Order,
) -> Result<Vec<Candidate>> {
    let calendar = Calendar::open(mill)?;
    calendar.check_day(date)?;
    let mut asked = order.clone();
    asked.themes.extend(wish.theme);
    mill.observer.begin("Looking for boards", wish.count);
    let found = match find(&calendar, date, &asked, wish.difficulty, wish.count) {
        Err(Error::Refused(Refusal::NotFound { .. })) if asked.is_a_wish() => Vec::new(),
        found => found?,
    };
    let (_, model) = calendar.model()?.unzip();
    let candidate = |(id, record)| {
        let mut board = BoardView::new(&calendar, date, record, model.as_ref(), wish.spoilers);
        board.sketched = order.has_walls();
        Candidate { id, board }
    };
    Ok(found.into_iter().map(candidate).collect())
}

/// The first `count` boards that the day could take, each with its id. It is refused if there are none.
pub(super) fn find(
    calendar: &Calendar,
    date: Date,
    order: &Order,
    difficulty: Option<Ordering>,
    count: usize,
) -> Result<Vec<(String, BoardRecord)>> {
    let (maker, seed) = (Maker::new(calendar)?, calendar.seed()?);
    let tier = order.tier(calendar.schedule()?.1.tier(date))?;
    let current = calendar.board(date)?.map(|record| record.puzzle.difficulty.score);
    let (mut found, mut near_twins) = (Vec::new(), Vec::new());
    let (mut attempts, mut keys, mut misses) =
        (maker.attempts(&tier, date), Vec::new(), Misses::default());
    while found.len() < count
        && let Some(attempt) = attempts.next()
    {
        let Ok(record) = attempt.map_err(|miss| misses.miss(miss)) else { continue };
        let compared = current.map(|current| record.puzzle.difficulty.score.cmp(&current));
        let key = record.puzzle.board.twin_key();
        if difficulty.is_some_and(|wished| compared != Some(wished)) {
            misses.note("none was easier, or harder, as asked");
            continue;
        } else if keys.contains(&key) || !calendar.is_fresh(&record.puzzle.board)? {
            misses.note("the boards found are in use, or had been rejected");
            continue;
        }
        let fitted = maker.fit(calendar, date, record)?.map_err(|it| misses.obstacle(it));
        let Some(record) = fitted.ok().filter(|it| tier.is_kept_by(&it.puzzle.board)) else {
            continue;
        };
        let board = record.puzzle.board;
        let id = match order.is_blank() {
            true => ids::of_attempt(&record),
            false => ids::of_ordered(&seed, date, &board, order.has_walls()),
        };
        keys.push(key);
        if Neighbours::stored(calendar).has_near_twin(date, &board)? {
            near_twins.push((id, record));
        } else {
            found.push((id, record));
            calendar.mill.observer.step();
        }
    }
    // A scarce tier may have nothing but near-twins left.
    found.extend(near_twins.into_iter().take(count - found.len()));
    if found.is_empty() && count > 0 { Err(misses.refusal(&tier).into()) } else { Ok(found) }
}

/// The candidate that `id` names, as a curator's pick.
pub(super) fn named(edit: &Edit<'_>, date: Date, id: &str) -> Result<BoardRecord> {
    let is_it = |made: String| made.eq_ignore_ascii_case(id);
    let record = match ids::read(id) {
        Some(Named::Attempt(attempt)) => {
            let made = Maker::new(edit)?.attempt(date, attempt).ok();
            made.filter(|record| is_it(ids::of_attempt(record)))
        }
        Some(Named::Ordered(board, is_sketched))
            if is_it(ids::of_ordered(&edit.seed()?, date, &board, is_sketched)) =>
        {
            let record = edit.solved(&board, Some(edit.source()?))?;
            Some(BoardRecord { sketched: is_sketched, ..record })
        }
        _ => None,
    };
    if let Some(id) =
        record.as_ref().map(|it| edit.banked_twin(&it.puzzle.board)).transpose()?.flatten()
    {
        return Err(Refusal::AlreadyBanked(id).into());
    }
    match record {
        Some(record) if edit.is_fresh(&record.puzzle.board)? => {
            Ok(BoardRecord { origin: Origin::Picked, ..record })
        }
        _ => Err(Refusal::NoSuchCandidate { date, id: Quoted::new(id) }.into()),
    }
}
