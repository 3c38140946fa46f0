//! Annealing at a fixed heat: nudge one piece, and keep the change unless it costs too much.
//!
//! Annealing keeps a change that raises the cost by `rise` with the chance `exp(-rise / heat)`. That
//! is the same as first drawing an allowance whose chance of being at least `rise` is that much, and
//! keeping any change within it. Ours is 10 for each head before a coin's first tail, plus 0 to 9: it
//! is at least 10 half of the time, at least 20 a quarter of the time, and so on. So no float is
//! needed, and a board can be dropped as soon as its cost passes the limit, with most of it unmeasured.
//!
//! The heat never falls, since the search wants no lowest cost, only a cost of 0, and stops there.

use pipmill_rules::Band;
use pipmill_rules::pipstep::{Board, SquareSet, Tier};
use pipmill_solver::Cpu;

use super::cost::Goal;
use super::nudges::Nudges;
use super::pieces::Pieces;
use crate::draws::Draws;

/// How many random boards are tried for a solvable one to start from.
const SCATTERS: u32 = 200;

/// How many nudges in a row may bring no better board, before it is doubled for each row.
const PATIENCE: u32 = 24;

/// A board that meets `tier`, or else the nearest that was found. Its par is in `par`, and is odd or
/// even like the highest there.
pub(super) fn search(
    cpu: Cpu,
    tier: &Tier,
    par: Band<u32>,
    pieces: &Pieces,
    draws: &mut Draws,
) -> Option<Board> {
    let mut goal = Goal::new(cpu, tier, par);
    let mut current = (0..SCATTERS).find_map(|_| {
        let board = pieces.scatter(draws)?;
        // The colours of the start and the flag settle whether par is odd or even.
        let (start, flag) = (board.start(), board.flag());
        let odd = u32::from(start.x() + start.y() + flag.x() + flag.y()) % 2;
        (odd == par.most() % 2).then(|| goal.cost(board, u32::MAX, SquareSet::EMPTY))?
    })?;

    // A search that is stuck does better to start afresh than to go on. The best cost is a whole
    // number that must fall within each spell of patience, so the search ends.
    let (patience, mut best, mut stuck) = (PATIENCE << tier.size, current, 0);
    let mut nudges = Nudges::new(pieces, &current.board, current.idle_walls);
    while best.cost > 0 && stuck < patience {
        stuck += 1;
        let limit = current.cost.saturating_add(draws.halvings() * 10 + draws.up_to(9));
        let Some(board) = nudges.draw(draws) else { continue };
        let moved = board.walls().except(current.board.walls());
        let suspects = moved.union(current.idle_walls);
        let Some(next) = goal.cost(board, limit, suspects) else { continue };
        (current, nudges) = (next, Nudges::new(pieces, &next.board, next.idle_walls));
        if current.cost < best.cost {
            (best, stuck) = (current, 0);
        }
    }
    Some(best.board)
}
