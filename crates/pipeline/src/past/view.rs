//! Looking at one past board.

use pipmill_calendar::{Calendar, DayName, Mill, Refusal, Result};
use pipmill_data::PastBoard;
use pipmill_rules::pipstep::{Board, Difficulty, Explanation, Route, Theme};
use pipmill_rules::{Date, Weekday};
use pipmill_solver::pipstep::{explain, solve};
use serde::Serialize;

/// A day of the imported history. In JSON it has the fields of a day of the calendar, as far as
/// they apply.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PastDay {
    /// The date, if its file gave one.
    pub date: Option<Date>,
    /// Its day of the week.
    pub weekday: Option<Weekday>,
    /// The number that players saw, if that is known.
    pub number: Option<u32>,
    /// Always `history`.
    state: &'static str,
    /// Its title.
    pub title: Option<String>,
    /// Its board.
    pub pipstep: PastBoardView,
    /// Always null, since history has no trays.
    pipfold: (),
}

/// A past board and its figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PastBoardView {
    /// The board.
    pub code: Board,
    /// The fewest rolls that finish.
    pub par: u32,
    /// The par that players were told.
    pub claimed_par: Option<u32>,
    /// How many routes finish at par.
    pub routes: u64,
    /// What par would be if any face counted.
    pub walk: u32,
    /// How hard it should feel, and why.
    pub difficulty: Difficulty,
    /// The percentage of players that the fitted model in force expects to make par.
    pub par_rate: Option<u32>,
    /// A best route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
    /// The ideas that the route turns on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub themes: Option<Vec<Theme>>,
    /// The route's legs, and its walk-through.
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
}

/// One day of the imported history, if that has it.
pub fn past_day(mill: &Mill, name: DayName, spoilers: bool) -> Result<Option<PastDay>> {
    let calendar = Calendar::open(mill)?;
    let Some(past) = calendar.past_board(name)? else { return Ok(None) };
    let PastBoard { date, number, board, claimed_par, title, .. } = past;
    let puzzle = solve(mill.engine.cpu(), &board).ok_or(Refusal::Unsolvable(board))?;
    let pipstep = PastBoardView {
        code: board,
        par: puzzle.par,
        claimed_par,
        routes: puzzle.routes,
        walk: puzzle.walk,
        par_rate: calendar.par_rate(&puzzle),
        difficulty: puzzle.difficulty,
        route: spoilers.then_some(puzzle.route),
        themes: spoilers.then_some(puzzle.themes),
        explanation: spoilers.then(|| explain(mill.engine.cpu(), &board)).flatten(),
    };
    let weekday = date.map(Date::weekday);
    Ok(Some(PastDay { date, weekday, number, state: "history", title, pipstep, pipfold: () }))
}
