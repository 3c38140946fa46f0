//! The search for boards that meet a tier.

mod anneal;
mod cost;
mod memory;
mod opening;
mod sketch;

use pipmill_rules::pipstep::{Board, Breach, ChipSet, Measures, Puzzle, SquareSet, Tier};
use pipmill_rules::{Band, Date};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::{self as solver, Routes};

use crate::Seed;
pub use opening::opening_die;

/// Low pars are the hardest to meet, and would be rare if every miss drew a new one.
const ATTEMPTS_AT_ONE_PAR: u32 = 6;

/// Why an attempt found no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Miss {
    /// It met no board that is solvable with legs such as the tier asks for.
    #[error("no board with that size and those walls and chips was solvable as the tier asks")]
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
    // Left free, nearly every board would have the highest par in the band.
    let most = seed.draws("par", date, attempt / ATTEMPTS_AT_ONE_PAR).within(tier.par);
    let par = Band::between(tier.par.least() + (most - tier.par.least()) % 2, most);
    let best = anneal::search(cpu, tier, par, None, &mut seed.draws("pipstep", date, attempt));
    let puzzle = judge(cpu, tier, best.ok_or(Miss::Unsolvable)?)?;
    Ok(Puzzle { board: puzzle.board.renamed(opening_die(seed, date)), ..puzzle })
}

/// One attempt at another board for `tier` with the start, the flag and the par of `model`. How
/// soon these repeat tells how many boards a tier holds.
pub fn sibling(cpu: Cpu, seed: &Seed, tier: &Tier, model: &Puzzle, attempt: u32) -> Option<Puzzle> {
    let (par, mut draws) =
        (Band::between(model.par, model.par), seed.draws("sibling", Date::MIN, attempt));
    let best = anneal::search(cpu, tier, par, Some(&model.board), &mut draws);
    judge(cpu, tier, best?).ok().filter(|puzzle| puzzle.par == model.par)
}

/// The search's cost only steers. The gates and the brief decide.
fn judge(cpu: Cpu, tier: &Tier, board: Board) -> Result<Puzzle, Miss> {
    let passes = |measures: Measures| match tier.breaches(&board, &measures).first() {
        Some(&breach) => Err(Miss::Breach(breach)),
        None => Ok(()),
    };
    // Most attempts miss, and on what the route alone shows. The rest is assumed at first.
    let Routes { count, first } = solver::routes(cpu, &board, u64::MAX).ok_or(Miss::Unsolvable)?;
    passes(Measures {
        par: first.rolls().len() as u32,
        routes: count,
        walk: solver::walk(&board),
        span: solver::span(&board, &first),
        idle_walls: SquareSet::EMPTY,
        idle_chips: ChipSet::EMPTY,
        sealed: SquareSet::EMPTY,
        difficulty: tier.difficulty.least(),
    })?;
    let puzzle = solver::solve(cpu, &board).ok_or(Miss::Unsolvable)?;
    passes(solver::measures(cpu, &puzzle))?;
    let grade = solver::grade(cpu, &board).ok_or(Miss::Unsolvable)?;
    tier.brief_breaches(&puzzle, &grade).is_empty().then_some(puzzle).ok_or(Miss::Unsolvable)
}
