//! The boards in the bank, and the days that each would fit.

use pipmill_calendar::{Calendar, Mill, Result, in_parallel};
use pipmill_data::Banked;
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Difficulty, Idea, Route, Theme};
use pipmill_solver::pipstep::{grade_route, solve};
use schemars::JsonSchema;
use serde::Serialize;

/// A board in the bank.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct BankedView {
    /// What `bank use` takes.
    pub id: u32,
    /// The board.
    pub code: Board,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How many routes finish at par.
    pub routes: u64,
    /// How hard it should feel, and why.
    pub difficulty: Difficulty,
    /// What a player must see to make par.
    pub idea: Idea,
    /// Whether the generator made it.
    pub generated: bool,
    /// The name of the tier that it was made for.
    pub tier: Option<String>,
    /// Whose it is.
    pub author: String,
    /// Never exported.
    pub note: Option<String>,
    /// The unlocked drafts that would take it without force.
    pub fits: Vec<Date>,
    /// A best route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
    /// The ideas that the route turns on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub themes: Option<Vec<Theme>>,
}

/// The boards in the bank, oldest first.
pub fn bank(mill: &Mill, spoilers: bool) -> Result<Vec<BankedView>> {
    let (bank, openings) = Calendar::open(mill)?.read(|it| Ok((it.bank()?, it.openings()?)))?;
    let cpu = mill.engine.cpu();
    let view = |Banked { id, board, source, tier, author, note, sketched, .. }| {
        let puzzle = solve(cpu, &board)?;
        Some(BankedView {
            id,
            code: board,
            par: puzzle.par,
            routes: puzzle.routes,
            idea: grade_route(cpu, &board, &puzzle.route).idea,
            generated: source.is_some(),
            tier,
            author,
            note,
            fits: openings.for_puzzle(&puzzle, sketched),
            difficulty: puzzle.difficulty,
            route: spoilers.then_some(puzzle.route),
            themes: spoilers.then_some(puzzle.themes),
        })
    };
    Ok(in_parallel(bank, view).flatten().collect())
}
