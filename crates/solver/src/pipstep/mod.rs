//! Pipstep: par, routes, legs, difficulty, walk-throughs, and the measures that the gates need.
//!
//! A chip can be collected in only two states, so par is a shortest tour through at most twelve
//! key states. One flood finds the distances between them all, and Held–Karp finds the tour.
//! `docs/solving.md` takes a small board through each step.

mod atlas;
mod difficulty;
mod flood;
mod halves;
mod legs;
mod orientation;
mod outline;
mod themes;
mod tours;
mod walks;
mod walkthrough;

use pipmill_rules::pipstep::{Board, ChipSet, Grade, Measures, Model, Puzzle, Route, SquareSet};

use crate::Cpu;
use atlas::Atlas;
pub use difficulty::difficulty;
pub use outline::{LegOutline, Outline};
pub use themes::themes;
use tours::Tours;
pub use walks::{sealed, span, walk};
pub use walkthrough::explain;

/// What one flood tells of a solvable board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Survey {
    /// The fewest rolls that finish.
    pub par: u32,
    /// The chips without which par is the same.
    pub idle_chips: ChipSet,
}

/// The routes that finish at par.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routes {
    /// How many there are.
    pub count: u64,
    /// The first of them in the order `U D L R`.
    pub first: Route,
}

/// How a player's route stands against par.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The place in the route, from 1, of the first roll after which par is out of reach.
    pub lost_par_at: Option<usize>,
    /// A shortest way to finish from the route's end: the first in the order `U D L R`.
    pub onward: Route,
}

/// The fewest rolls that finish `board`, or `None` if it is unsolvable.
pub fn par(cpu: Cpu, board: &Board) -> Option<u32> {
    Tours::new(cpu, board, None).par()
}

/// Par and the idle chips, which come at no further cost.
pub fn survey(cpu: Cpu, board: &Board) -> Option<Survey> {
    let tours = Tours::new(cpu, board, None);
    Some(Survey { par: tours.par()?, idle_chips: tours.idle_chips() })
}

/// Counts the routes that finish at par, unless there are none or more than `most`.
pub fn routes(cpu: Cpu, board: &Board, most: u64) -> Option<Routes> {
    Atlas::new(cpu, board)?.routes(most)
}

/// Everything that we claim of `board`, or `None` if it is unsolvable.
pub fn solve(cpu: Cpu, board: &Board) -> Option<Puzzle> {
    let Routes { count, first } = routes(cpu, board, u64::MAX)?;
    Some(Puzzle {
        board: *board,
        par: first.rolls().len() as u32,
        routes: count,
        walk: walk(board),
        difficulty: difficulty(cpu, board)?,
        themes: themes(board, &first),
        route: first,
    })
}

/// The grade of `board` by the legs of its route, or `None` if it is unsolvable.
pub fn grade(cpu: Cpu, board: &Board) -> Option<Grade> {
    let atlas = Atlas::new(cpu, board)?;
    Some(atlas.tours.grade(board, &atlas.routes(u64::MAX)?.first))
}

/// Grades a board by a `route` that is known to finish at par, which is several times as quick as
/// [`grade`].
pub fn grade_route(cpu: Cpu, board: &Board, route: &Route) -> Grade {
    Tours::new(cpu, board, None).grade(board, route)
}

/// Where `route` lost par and how best to go on, or `None` if `board` is unsolvable. Blocked rolls
/// do nothing. All others are played, even if the game would have ended.
pub fn review(cpu: Cpu, board: &Board, route: &Route) -> Option<Review> {
    Some(Atlas::new(cpu, board)?.review(route))
}

/// What the gates need to know of a solved board.
pub fn measures(cpu: Cpu, puzzle: &Puzzle) -> Measures {
    let board = &puzzle.board;
    let idle = |&wall: &_| par(cpu, &board.without_wall(wall)) == Some(puzzle.par);
    Measures {
        par: puzzle.par,
        routes: puzzle.routes,
        walk: puzzle.walk,
        idle_walls: board.walls().iter().filter(idle).collect::<SquareSet>(),
        idle_chips: survey(cpu, board).map_or(ChipSet::EMPTY, |survey| survey.idle_chips),
        sealed: sealed(board),
        span: span(board, &puzzle.route),
        difficulty: puzzle.difficulty.score,
    }
}

/// The par rate of `puzzle` by `model`, for a caller that has not graded it.
pub fn par_rate(cpu: Cpu, model: &Model, puzzle: &Puzzle) -> Option<u32> {
    Some(model.par_rate(puzzle, &grade(cpu, &puzzle.board)?))
}
