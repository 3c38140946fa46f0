//! Replacing and swapping boards.

use pipmill_calendar::{
    Error, Label, Order, Refusal, Result, Transaction, find_candidates, named_candidate,
};
use pipmill_data::BoardRecord;
use pipmill_rules::Date;

/// Puts the board that `find` gives on an unlocked draft. With `keep`, the old one goes in the bank.
pub(crate) fn replace(
    edit: &mut Transaction<'_>,
    date: Date,
    keep: Option<bool>,
    find: impl FnOnce(&mut Transaction<'_>) -> Result<BoardRecord>,
) -> Result<()> {
    edit.unlocked(date)?;
    let record = find(edit)?;
    let (old, key) = (edit.board(date)?, record.puzzle.board.twin_key());
    if old
        .as_ref()
        .is_some_and(|old| (&old.puzzle, old.sketched) == (&record.puzzle, record.sketched))
    {
        return Ok(());
    }
    edit.place([(date, record)].into())?;
    let Some(old) = old.filter(|old| keep == Some(true) && old.puzzle.board.twin_key() != key)
    else {
        return Ok(());
    };
    let (label, (_, schedule)) = (Label::leaving(date, &old), edit.schedule()?);
    edit.deposit(old, Some(schedule.tier(date)), &label)
}

/// Puts the first candidate on a draft, which may be one day of a range.
pub(crate) fn reroll(
    edit: &mut Transaction<'_>,
    date: Date,
    order: &Order,
    keep: Option<bool>,
    is_in_a_range: bool,
) -> Result<()> {
    let is_chosen = edit.board(date)?.is_some_and(|old| old.origin.is_edited());
    if is_in_a_range && is_chosen && keep != Some(true) {
        edit.notices.push(format!("this rejects the board that an editor chose for {date}"));
    }
    let (id, _) = match find_candidates(edit, date, order, 1) {
        Err(Error::Refused(Refusal::NotFound { .. })) if order.is_blank() => {
            return Err(Refusal::NoCandidates(date).into());
        }
        found => found?.remove(0),
    };
    // Taken by its id, and so as it was made, so that any renaming of its faces is reported.
    replace(edit, date, keep, |edit| named_candidate(edit, date, &id))
}

pub(crate) fn swap(edit: &mut Transaction<'_>, one: Date, other: Date) -> Result<()> {
    if one == other {
        return Err(Refusal::SameDay.into());
    }
    let moved = |from: Date| {
        edit.unlocked(from)?;
        edit.record_for(&edit.board_on(from)?.puzzle.board)
    };
    let placing = [(other, moved(one)?), (one, moved(other)?)];
    edit.place(placing.into())
}
