//! Judging a board for a day, without putting it there.

use pipmill_calendar::{Calendar, Error, Finding, Mill, Result};
use pipmill_rules::pipstep::{Board, Explanation, Puzzle};
use pipmill_rules::{Date, Face};
use pipmill_solver::pipstep::{explain, measures};
use schemars::JsonSchema;
use serde::Serialize;

/// What a board would be on a day, and what would be said against it.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Appraisal {
    /// The board solved and scored, unless it is unsolvable.
    pub puzzle: Option<Puzzle>,
    /// The percentage of players that the fitted model in force expects to make par.
    pub par_rate: Option<u32>,
    /// Its legs and its walk-through, unless it is unsolvable.
    pub explanation: Option<Explanation>,
    /// The `[x, y]` of each wall without which par is the same, unless the walls are decoration.
    pub idle_walls: Vec<[u8; 2]>,
    /// The chips without which par is the same.
    pub idle_chips: Vec<Face>,
    /// Why `set` would refuse it.
    pub objections: Vec<Finding>,
    /// The objections, grouped as people should read them.
    pub grouped: Vec<Finding>,
}

/// Solves `board` and judges it for `date`. If it is `sketched`, its walls are decoration.
pub fn appraise(
    mill: &Mill,
    date: Date,
    board: &Board,
    sketched: Option<bool>,
) -> Result<Appraisal> {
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
            other => other?.decorated(sketched),
        };
        let measures = measures(mill.engine.cpu(), &record.puzzle);
        let is_decorated =
            record.sketched || !calendar.schedule()?.1.tier(date).decoration().is_empty();
        let idle_walls = measures.idle_walls.iter().filter(|_| !is_decorated);
        let objections = calendar.objections(&[(date, record.clone())].into(), false)?;
        Ok(Appraisal {
            puzzle: Some(record.puzzle.clone()),
            par_rate: calendar.par_rate(&record.puzzle),
            explanation: explain(mill.engine.cpu(), board),
            idle_walls: idle_walls.map(|wall| [wall.x(), wall.y()]).collect(),
            idle_chips: measures.idle_chips.iter().collect(),
            grouped: Finding::grouped(&objections),
            objections,
        })
    })
}
