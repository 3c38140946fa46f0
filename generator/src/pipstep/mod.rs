//! The search for boards that meet a tier.

mod anneal;
mod cost;
mod memory;
mod nudges;
mod opening;
mod pieces;

use pipmill_rules::pipstep::{Board, Breach, ChipSet, Die, Measures, Puzzle, SquareSet, Tier};
use pipmill_rules::{Band, Date};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::{self as solver, Routes};

use crate::{NoBoard, Seed};
use opening::any_die;
pub use opening::opening_die;
use pieces::Pieces;

/// Low pars are the hardest to meet, and would be rare if every miss drew a new one.
const ATTEMPTS_AT_ONE_PAR: u32 = 6;

/// The attempts that leave a sketch's walls as they are. Later ones add a few, since an open floor
/// may have no board with one route.
const ATTEMPTS_AS_SKETCHED: u32 = 384;

/// One attempt at a board for `date`. It takes a bounded number of steps, and may miss.
pub fn candidate(
    cpu: Cpu,
    seed: &Seed,
    date: Date,
    tier: &Tier,
    attempt: u32,
) -> Result<Puzzle, NoBoard> {
    // Left free, nearly every board would have the highest par in the band.
    let most = seed.draws("par", date, attempt / ATTEMPTS_AT_ONE_PAR).within(tier.par);
    let par = Band::between(tier.par.least() + (most - tier.par.least()) % 2, most);
    let mut draws = seed.draws("pipstep", date, attempt);
    // A board with numbers to keep cannot be renamed afterwards, so its die comes first.
    let die = (!tier.kept_numbers().is_empty()).then(|| any_die(seed, date, &mut draws));
    let mut pieces = Pieces::new(tier, die.unwrap_or(Die::STANDARD), &mut draws);
    if let Some(added) = added_walls(tier, attempt) {
        pieces = pieces.adding(added);
    }
    let best = anneal::search(cpu, tier, par, &pieces, &mut draws);
    let puzzle = judge(cpu, tier, best.ok_or(NoBoard::Unsolvable)?)?;
    let die = die.unwrap_or_else(|| opening_die(seed, date));
    Ok(Puzzle { board: puzzle.board.renamed(die), ..puzzle })
}

/// How many walls an attempt adds to a sketch's: enough to make up the tier's count if the sketch
/// has under half of it, and otherwise none for as long as there is hope.
fn added_walls(tier: &Tier, attempt: u32) -> Option<u32> {
    let (sketched, least) = (tier.decoration().len(), tier.walls.least());
    match sketched {
        0 => None,
        _ if 2 * sketched < least => Some(least - sketched),
        _ => (attempt >= ATTEMPTS_AS_SKETCHED).then_some(1 + attempt % 2),
    }
}

/// One attempt at another board for `tier` with the start, the flag and the par of `model`. How
/// soon these repeat tells how many boards a tier holds.
pub fn sibling(cpu: Cpu, seed: &Seed, tier: &Tier, model: &Puzzle, attempt: u32) -> Option<Puzzle> {
    let (par, mut draws) =
        (Band::between(model.par, model.par), seed.draws("sibling", Date::MIN, attempt));
    let die = if tier.kept_numbers().is_empty() { Die::STANDARD } else { model.board.die() };
    let mut pieces = Pieces::new(tier, die, &mut draws).ending_like(&model.board);
    if !tier.decoration().is_empty() {
        pieces = pieces.adding(model.board.walls().except(tier.decoration()).len());
    }
    let best = anneal::search(cpu, tier, par, &pieces, &mut draws);
    judge(cpu, tier, best?).ok().filter(|puzzle| puzzle.par == model.par)
}

/// The search's cost only steers. The gates and the brief decide.
fn judge(cpu: Cpu, tier: &Tier, board: Board) -> Result<Puzzle, NoBoard> {
    let passes = |measures: Measures| match tier.breaches(&board, &measures).first() {
        Some(&breach) => Err(NoBoard::Breach(breach)),
        None => Ok(()),
    };
    // Most attempts miss, and on what the route alone shows. The rest is assumed at first.
    let Routes { count, first } =
        solver::routes(cpu, &board, u64::MAX).ok_or(NoBoard::Unsolvable)?;
    passes(Measures {
        par: first.rolls().len() as u32,
        routes: count,
        walk: solver::walk(&board),
        span: solver::span(&board, &first),
        idle_walls: SquareSet::EMPTY,
        idle_chips: ChipSet::EMPTY,
        sealed: cost::outside(tier),
        difficulty: tier.difficulty.least(),
    })?;
    let puzzle = solver::solve(cpu, &board).ok_or(NoBoard::Unsolvable)?;
    let measures = solver::measures(cpu, &puzzle);
    passes(measures)?;
    // The gates pass over a sketched board's walls, but one that the search has added must matter.
    if let Some(idle) = measures.idle_walls.except(tier.decoration()).iter().find(|_| tier.tight) {
        return Err(NoBoard::Breach(Breach::IdleWall(idle)));
    }
    let grade = solver::grade_route(cpu, &board, &puzzle.route);
    tier.brief_breaches(&puzzle, &grade).first().map_or(Ok(puzzle), |&it| Err(NoBoard::Breach(it)))
}
