//! The search for boards that meet a tier.

mod anneal;
mod cost;
mod opening;
mod sketch;

use pipmill_rules::Date;
use pipmill_rules::pipstep::{Breach, Puzzle, Tier};
use pipmill_solver::{Cpu, pipstep as solver};

use crate::Seed;
pub use opening::opening_die;

/// Why an attempt found no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Miss {
    /// It met no solvable board at all.
    #[error("no board with that size and those walls and chips was solvable")]
    Unsolvable,
    /// Its best board still breached the tier.
    #[error("the nearest board still broke a rule: {0}")]
    Breach(Breach),
}

/// One attempt at a board for `date`. It takes a bounded number of steps, and may miss.
pub fn candidate(
    cpu: Cpu,
    seed: &Seed,
    date: Date,
    tier: &Tier,
    attempt: u32,
) -> Result<Puzzle, Miss> {
    let mut draws = seed.draws("pipstep", date, attempt);
    let best = anneal::search(cpu, tier, &mut draws).ok_or(Miss::Unsolvable)?;
    let board = best.renamed(opening_die(seed, date));
    let puzzle = solver::solve(cpu, &board).ok_or(Miss::Unsolvable)?;
    // The search's cost only steers. The gates decide.
    match tier.breaches(&board, &solver::measures(cpu, &puzzle)).first() {
        Some(&breach) => Err(Miss::Breach(breach)),
        None => Ok(puzzle),
    }
}
