//! Setting and swapping boards.

use pipmill_rules::pipstep::{Board, Explanation, Puzzle};
use pipmill_rules::{Date, Face};
use pipmill_solver::pipstep::{explain, measures};
use serde::Serialize;

use crate::calendar::Calendar;
use crate::calendar::edit::edit;
use crate::{Change, Error, Finding, Grounds, Mill, Refusal, Result};

/// What a board would be on a day, and what would be said against it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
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
}

pub(crate) fn set(mill: &Mill, date: Date, board: &Board, grounds: &Grounds) -> Result<Change> {
    edit(mill, format!("set {date}"), grounds, |edit| {
        edit.unlocked(date)?;
        let record = edit.record_for(board)?;
        let current = edit.board(date)?;
        if current.is_some_and(|current| current.puzzle == record.puzzle) {
            return Ok(());
        }
        edit.place([(date, record)].into())
    })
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
                return Ok(Appraisal { objections, ..Appraisal::default() });
            }
            other => other?,
        };
        let measures = measures(mill.engine.cpu(), &record.puzzle);
        Ok(Appraisal {
            puzzle: Some(record.puzzle.clone()),
            par_rate: calendar.par_rate(&record.puzzle),
            explanation: explain(mill.engine.cpu(), board),
            idle_walls: measures.idle_walls.iter().map(|wall| [wall.x(), wall.y()]).collect(),
            idle_chips: measures.idle_chips.iter().collect(),
            objections: calendar.objections(&[(date, record)].into(), false)?,
        })
    })
}
