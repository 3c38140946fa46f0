//! Annealing at a fixed heat: nudge one piece, and keep the change unless it costs too much.

use pipmill_rules::Band;
use pipmill_rules::pipstep::{Board, SquareSet, Tier};
use pipmill_solver::Cpu;

use super::cost::Goal;
use super::pieces::Pieces;
use crate::draws::Draws;

/// How many random boards are tried for a solvable one to start from.
const SCATTERS: u32 = 200;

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

    // A search that is stuck does better to start afresh than to go on.
    let (steps, mut best) = (50 << tier.size, current);
    let mut nudges = pieces.nudges(&current.board, current.idle_walls);
    for _ in 0..steps {
        if best.cost == 0 {
            break;
        }
        // Drawing the limit first lets costing stop as soon as it is passed.
        let limit = current.cost.saturating_add(draws.halvings() * 10 + draws.up_to(9));
        let Some(board) = nudges.draw(draws) else { continue };
        let moved = board.walls().except(current.board.walls());
        let suspects = moved.union(current.idle_walls);
        let Some(next) = goal.cost(board, limit, suspects) else { continue };
        (current, nudges) = (next, pieces.nudges(&next.board, next.idle_walls));
        if current.cost < best.cost {
            best = current;
        }
    }
    Some(best.board)
}
