//! Replacing and swapping boards.

use std::ops::RangeInclusive;

use pipmill_data::BoardRecord;
use pipmill_rules::pipstep::{Board, Explanation, Puzzle};
use pipmill_rules::{Date, Face};
use pipmill_solver::pipstep::{explain, measures};
use serde::Serialize;

use super::{candidates, edit_days};
use crate::calendar::Calendar;
use crate::calendar::edit::{Edit, Label, edit};
use crate::{Change, Error, Finding, Grounds, Mill, Order, Refusal, Result};

/// What a board would be on a day, and what would be said against it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Appraisal {
    /// The board solved and scored, unless it is unsolvable.
    pub puzzle: Option<Puzzle>,
    /// The percentage of players that the fitted model in force expects to make par.
    pub par_rate: Option<u32>,
    /// Its legs and its walk-through, unless it is unsolvable.
    pub explanation: Option<Explanation>,
    /// The `[x, y]` of each wall without which par is the same.
    pub idle_walls: Vec<[u8; 2]>,
    /// The chips without which par is the same.
    pub idle_chips: Vec<Face>,
    /// Why `set` would refuse it.
    pub objections: Vec<Finding>,
    /// The same, as people should read them.
    pub grouped: Vec<Finding>,
}

/// Where a day's next board comes from.
#[derive(Clone, Debug)]
pub enum Replacement {
    /// An editor made it.
    Board(Board),
    /// It is the candidate with this id.
    Candidate(String),
    /// It has this id in the bank.
    Banked(u32),
}

/// What becomes of a board that an editor replaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Replaced {
    /// It is never offered or generated again.
    #[default]
    Rejected,
    /// It goes in the bank.
    Kept,
}

pub(crate) fn replace(
    mill: &Mill,
    date: Date,
    replacement: &Replacement,
    replaced: Replaced,
    grounds: &Grounds,
) -> Result<Change> {
    let action = match replacement {
        Replacement::Board(_) => format!("set {date}"),
        Replacement::Candidate(id) => format!("pick {date} {}", id.escape_debug()),
        Replacement::Banked(id) => format!("bank use {id} {date}"),
    };
    edit(mill, action, grounds, |edit| {
        edit.unlocked(date)?;
        let record = match replacement {
            Replacement::Board(board) => edit.record_for(board)?,
            Replacement::Candidate(id) => candidates::named(edit, date, id)?,
            &Replacement::Banked(id) => edit.withdraw(id, date)?,
        };
        put(edit, date, record, replaced)
    })
}

pub(crate) fn reroll(
    mill: &Mill,
    days: RangeInclusive<Date>,
    order: &Order,
    replaced: Replaced,
    grounds: &Grounds,
) -> Result<Change> {
    let is_range = days.start() != days.end();
    edit_days(mill, "reroll", days, true, grounds, |edit, date| {
        let is_chosen = edit.board(date)?.is_some_and(|old| old.origin.is_edited());
        if is_range && is_chosen && replaced == Replaced::Rejected {
            edit.notices.push(format!("this rejects the board that an editor chose for {date}"));
        }
        let (id, _) = match candidates::find(edit, date, order, None, 1) {
            Err(Error::Refused(Refusal::NotFound { .. })) if order.is_blank() => {
                return Err(Refusal::NoCandidates(date).into());
            }
            found => found?.remove(0),
        };
        // Taken by its id, and so as it was made, so that any renaming of its faces is reported.
        put(edit, date, candidates::named(edit, date, &id)?, replaced)
    })
}

fn put(edit: &mut Edit<'_>, date: Date, record: BoardRecord, replaced: Replaced) -> Result<()> {
    let (old, key) = (edit.board(date)?, record.puzzle.board.twin_key());
    if old.as_ref().is_some_and(|old| old.puzzle == record.puzzle) {
        return Ok(());
    }
    edit.place([(date, record)].into())?;
    match old.filter(|old| replaced == Replaced::Kept && old.puzzle.board.twin_key() != key) {
        Some(old) => {
            let label = Label::leaving(date, &old);
            edit.deposit(old, Some(&edit.schedule()?.1.tier(date).clone()), &label)
        }
        None => Ok(()),
    }
}

pub(crate) fn swap(mill: &Mill, one: Date, other: Date, grounds: &Grounds) -> Result<Change> {
    edit(mill, format!("swap {one} {other}"), grounds, |edit| {
        if one == other {
            return Err(Refusal::SameDay.into());
        }
        let moved = |from: Date| {
            edit.unlocked(from)?;
            edit.record_for(&edit.board_on(from)?.puzzle.board)
        };
        let placing = [(other, moved(one)?), (one, moved(other)?)];
        edit.place(placing.into())
    })
}

pub(crate) fn appraise(mill: &Mill, date: Date, board: &Board) -> Result<Appraisal> {
    Calendar::open(mill)?.read(|calendar| {
        calendar.check_day(date)?;
        let record = match calendar.handmade(board) {
            Err(Error::Refused(unsolvable)) => {
                let objections = vec![Finding::error("unsolvable", unsolvable)];
                return Ok(Appraisal {
                    grouped: objections.clone(),
                    objections,
                    ..Appraisal::default()
                });
            }
            other => other?,
        };
        let measures = measures(mill.engine.cpu(), &record.puzzle);
        let objections = calendar.objections(&[(date, record.clone())].into(), false)?;
        Ok(Appraisal {
            puzzle: Some(record.puzzle.clone()),
            par_rate: calendar.par_rate(&record.puzzle),
            explanation: explain(mill.engine.cpu(), board),
            idle_walls: measures.idle_walls.iter().map(|wall| [wall.x(), wall.y()]).collect(),
            idle_chips: measures.idle_chips.iter().collect(),
            grouped: Finding::grouped(&objections),
            objections,
        })
    })
}
