//! Setting and swapping boards.

use pipmill_data::DataError;
use pipmill_rules::pipstep::{Board, Puzzle};
use pipmill_rules::{Date, Face};
use pipmill_solver::pipstep::measures;
use serde::Serialize;

use super::judge::objections;
use super::view::{board_on, check_day};
use super::{Change, Grounds, Refusal};
use crate::{Error, Finding, Mill, Result};

/// What a board would be on a day, and what would be said against it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Appraisal {
    /// The board solved and scored, unless it is unsolvable.
    pub puzzle: Option<Puzzle>,
    /// The `[x, y]` of each wall without which par is the same.
    pub idle_walls: Vec<[u8; 2]>,
    /// The chips without which par is the same.
    pub idle_chips: Vec<Face>,
    /// Why `set` would refuse it.
    pub objections: Vec<Finding>,
}

impl Mill {
    /// Puts a board made by hand on a draft.
    pub fn set(&self, date: Date, board: &Board, grounds: &Grounds) -> Result<Change> {
        self.edit(format!("set {date}"), grounds, |edit| {
            edit.unlocked(date)?;
            let record = edit.record_for(board)?;
            let current = DataError::sound(edit.store.board(date))?;
            if current.is_some_and(|current| current.puzzle == record.puzzle) {
                return Ok(());
            }
            edit.place([(date, record)].into())
        })
    }

    /// Exchanges the boards of two drafts. Their trays, titles and notes stay.
    pub fn swap(&self, one: Date, other: Date, grounds: &Grounds) -> Result<Change> {
        self.edit(format!("swap {one} {other}"), grounds, |edit| {
            if one == other {
                return Err(Refusal::SameDay.into());
            }
            let moved = |from: Date| {
                edit.unlocked(from)?;
                edit.record_for(&board_on(edit.store, from)?.puzzle.board)
            };
            let placing = [(other, moved(one)?), (one, moved(other)?)];
            edit.place(placing.into())
        })
    }

    /// Solves `board` and judges it for `date`, changing nothing.
    pub fn appraise(&self, date: Date, board: &Board) -> Result<Appraisal> {
        self.open()?.read(|store| {
            check_day(store, date)?;
            let record = match self.handmade(board, store.header()?.schedule) {
                Err(Error::Refused(unsolvable)) => {
                    let objections = vec![Finding::error("unsolvable", unsolvable)];
                    return Ok(Appraisal { objections, ..Appraisal::default() });
                }
                other => other?,
            };
            let measures = measures(self.engine.cpu(), &record.puzzle);
            Ok(Appraisal {
                puzzle: Some(record.puzzle.clone()),
                idle_walls: measures.idle_walls.iter().map(|wall| [wall.x(), wall.y()]).collect(),
                idle_chips: measures.idle_chips.iter().collect(),
                objections: objections(store, &[(date, record)].into(), false)?,
            })
        })
    }
}
