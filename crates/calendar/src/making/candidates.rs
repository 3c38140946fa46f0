//! Other boards that a day could have.

use pipmill_data::{BoardRecord, Origin};
use pipmill_generator::NoBoard;
use pipmill_rules::{Date, Quoted};

use super::ids::{self, Named};
use super::maker::{Maker, NOT_FRESH, not_found};
use super::order::Order;
use crate::days::neighbours::Neighbours;
use crate::{Calendar, Refusal, Result};

/// The first `count` boards that the day could take, each with its id. It is refused if there are none.
pub fn find_candidates(
    calendar: &Calendar,
    date: Date,
    order: &Order,
    count: usize,
) -> Result<Vec<(String, BoardRecord)>> {
    let (maker, seed) = (Maker::new(calendar)?, calendar.seed()?);
    let tier = order.tier(calendar.schedule()?.1.tier(date))?;
    let current = calendar.board(date)?.map(|record| record.puzzle.difficulty.score);
    let (mut found, mut near_twins) = (Vec::new(), Vec::new());
    let (mut attempts, mut keys, mut misses) =
        (maker.attempts(&tier, date), Vec::new(), Vec::new());
    while found.len() < count
        && let Some(attempt) = attempts.next()
    {
        let Ok(record) = attempt.map_err(|miss| misses.push(miss)) else { continue };
        let compared = current.map(|current| record.puzzle.difficulty.score.cmp(&current));
        let key = record.puzzle.board.twin_key();
        if order.difficulty.is_some_and(|wished| compared != Some(wished)) {
            misses.push(NoBoard::Unwanted("none was easier, or harder, as asked"));
            continue;
        } else if keys.contains(&key) || !calendar.is_fresh(&record.puzzle.board)? {
            misses.push(NOT_FRESH);
            continue;
        }
        let fitted = maker.fit(calendar, date, record)?.map_err(|it| misses.push(it));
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
    if found.is_empty() && count > 0 { Err(not_found(&tier, &misses).into()) } else { Ok(found) }
}

/// The candidate that `id` names, as a curator's pick.
pub fn named_candidate(calendar: &Calendar, date: Date, id: &str) -> Result<BoardRecord> {
    let is_it = |made: String| made.eq_ignore_ascii_case(id);
    let record = match ids::read(id) {
        Some(Named::Attempt(attempt)) => {
            let made = Maker::new(calendar)?.attempt(date, attempt).ok();
            made.filter(|record| is_it(ids::of_attempt(record)))
        }
        Some(Named::Ordered(board, is_sketched))
            if is_it(ids::of_ordered(&calendar.seed()?, date, &board, is_sketched)) =>
        {
            let record = calendar.solved(&board, Some(calendar.source()?))?;
            Some(BoardRecord { sketched: is_sketched, ..record })
        }
        _ => None,
    };
    if let Some(id) = record
        .as_ref()
        .map(|it| calendar.store.banked_twin(it.puzzle.board.twin_key()))
        .transpose()?
        .flatten()
    {
        return Err(Refusal::AlreadyBanked(id).into());
    }
    match record {
        Some(record) if calendar.is_fresh(&record.puzzle.board)? => {
            Ok(BoardRecord { origin: Origin::Picked, ..record })
        }
        _ => Err(Refusal::NoSuchCandidate { date, id: Quoted::new(id) }.into()),
    }
}
