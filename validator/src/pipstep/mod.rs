//! Proofs for Pipstep, by breadth-first search over every square, orientation and set of chips.

mod cube;
mod legs;
mod lessons;
mod maze;
mod par;
mod search;
mod themes;

use pipmill_rules::Score;
use pipmill_rules::pipstep::{Board, Grade, Measures, Puzzle, Route, Theme, Tier};

use crate::FalseClaim;
pub use lessons::{check_lessons, trick};
use maze::Maze;
pub use search::Proof;

/// What is claimed of a board. Whatever is `None` is not claimed, and so not checked.
#[derive(Clone, Copy, Debug)]
pub struct Claims<'a> {
    /// The board.
    pub board: &'a Board,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How many roll sequences finish at par.
    pub routes: Option<u64>,
    /// One of them.
    pub route: Option<&'a Route>,
    /// What par would be if any face counted.
    pub walk: Option<u32>,
    /// The tier whose gates it passes, and its recorded difficulty. A tier's brief is judged apart,
    /// from the board's [`grade`].
    pub tier: Option<(&'a Tier, Score)>,
}

impl<'a> Claims<'a> {
    /// All that `puzzle` claims, and that it meets `tier`.
    pub fn of(puzzle: &'a Puzzle, tier: Option<&'a Tier>) -> Self {
        Self {
            board: &puzzle.board,
            par: puzzle.par,
            routes: Some(puzzle.routes),
            route: Some(&puzzle.route),
            walk: Some(puzzle.walk),
            tier: tier.map(|tier| (tier, puzzle.difficulty.score)),
        }
    }

    /// Every claim that is false.
    pub fn check(&self) -> Vec<FalseClaim> {
        let (maze, claimed) = (Maze::new(self.board), self.par);
        let Some(proof) = maze.prove() else { return vec![FalseClaim::Unsolvable { claimed }] };
        let (mut faults, proved) = (Vec::new(), proof.par);
        if claimed > proved {
            faults.push(FalseClaim::ParTooHigh { claimed, proved, shorter: proof.route.clone() });
        }
        if claimed < proved {
            faults.push(FalseClaim::ParTooLow { claimed, proved });
        }
        if let Some(claimed) = self.routes.filter(|&claimed| claimed != proof.routes) {
            faults.push(FalseClaim::WrongRoutes { claimed, proved: proof.routes });
        }
        if let Some(route) = self.route
            && let Err(reason) = maze.replay(route, proved)
        {
            faults.push(FalseClaim::BrokenRoute { route: route.clone(), reason });
        }
        if let Some((claimed, proved)) = self.walk.zip(maze.with_any_face().par())
            && claimed != proved
        {
            faults.push(FalseClaim::WrongWalk { claimed, proved });
        }
        if let Some((tier, difficulty)) = self.tier {
            let measures = measures(self.board, &proof, difficulty);
            faults.extend(tier.breaches(self.board, &measures).into_iter().map(FalseClaim::Gate));
        }
        faults
    }
}

/// The fewest rolls that finish `board`, or `None` if it is unsolvable.
pub fn par(board: &Board) -> Option<u32> {
    Maze::new(board).par()
}

/// The par and routes of `board`, or `None` if it is unsolvable.
pub fn prove(board: &Board) -> Option<Proof> {
    Maze::new(board).prove()
}

/// The grade of `board` by the legs of `route`, or `None` if the board is unsolvable.
pub fn grade(board: &Board, route: &Route) -> Option<Grade> {
    Maze::new(board).grade(route)
}

/// The themes of `route`, which finishes `board`.
pub fn themes(board: &Board, route: &Route) -> Vec<Theme> {
    Maze::new(board).themes(route)
}

/// What the gates need to know of a proved board. Difficulty is taken as given.
pub fn measures(board: &Board, proof: &Proof, difficulty: Score) -> Measures {
    let maze = Maze::new(board);
    let idle = |square| maze.cleared(square).par() == Some(proof.par);
    Measures {
        par: proof.par,
        routes: proof.routes,
        walk: maze.with_any_face().par().unwrap_or(proof.par),
        idle_walls: board.walls().iter().filter(|&wall| idle(wall)).collect(),
        idle_chips: board.chips().filter(|chip| idle(chip.square)).map(|chip| chip.face).collect(),
        sealed: maze.sealed(),
        span: maze.span(&proof.route),
        difficulty,
    }
}
