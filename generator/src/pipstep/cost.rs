//! How far a board is from what the search wants. Cheap measures come first, and most boards are
//! dropped before the dear ones are taken.

use pipmill_rules::Band;
use pipmill_rules::pipstep::{Board, Idea, Puzzle, Sketch, Square, SquareSet, Tier};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::{self as solver, Outline};

use super::memory::{Key, Memory};

// What each shortcoming costs. Every 10 halves the chance that the search takes a change. These were
// tuned for the least work per board on the default schedule.
const SEALED_SQUARE: u32 = 85;
const TWO_ROLLS_OFF_PAR: u32 = 135;
const IDLE_CHIP: u32 = 115;
const LEG_TOO_DEEP: u32 = 25;
const NO_LEG_DEEP_ENOUGH: u32 = 30;
const TWO_ROLLS_TOO_MANY: u32 = 24;
const IDLE_WALL: u32 = 180;
const ROUTES_UNCOUNTED: u32 = 80;
const DOUBLING_OF_ROUTES: u32 = 22;
const LINE_NOT_SPANNED: u32 = 24;
const MISSING_THEME: u32 = 40;
const WRONG_FEEL: u32 = 12;
const UNSOLVABLE: u32 = u32::MAX;

/// What one attempt aims for.
pub(super) struct Goal<'a> {
    cpu: Cpu,
    tier: &'a Tier,
    par: Band<u32>,
    /// The squares that any decoration seals off by itself.
    outside: SquareSet,
    /// Of whichever board was flooded last.
    outline: Outline,
    verdicts: Memory<Verdict>,
    /// Of boards with a wall taken away. Wherever a wall moves to, the board without it is the same.
    pars: Memory<Option<u32>>,
}

/// A solvable board, and how far it is from the goal.
#[derive(Clone, Copy)]
pub(super) struct Costed {
    pub(super) board: Board,
    pub(super) cost: u32,
    pub(super) idle_walls: SquareSet,
}

/// A board's cost and its idle walls, or what the cost had come to when it passed a limit.
type Verdict = Result<(u32, SquareSet), u32>;

/// A cost that is being added up, and may not pass a limit.
struct Bill {
    cost: u32,
    limit: u32,
}

impl Bill {
    fn charge(&mut self, price: u32, times: u32) -> Result<(), u32> {
        self.cost = self.cost.saturating_add(price.saturating_mul(times));
        if self.cost <= self.limit { Ok(()) } else { Err(self.cost) }
    }

    fn affords(&self, price: u32) -> u32 {
        (self.limit - self.cost) / price
    }
}

/// The floor that a tier's decoration seals off.
pub(super) fn outside(tier: &Tier) -> SquareSet {
    let beyond = |it: Sketch| SquareSet::grid(it.size).except(it.walls).except(it.room());
    tier.sketch.map_or(SquareSet::EMPTY, beyond)
}

impl<'a> Goal<'a> {
    pub(super) fn new(cpu: Cpu, tier: &'a Tier, par: Band<u32>) -> Self {
        let (verdicts, pars) = (Memory::new(), Memory::new());
        let outside = outside(tier);
        Self { cpu, tier, par, outside, outline: Outline::new(cpu), verdicts, pars }
    }

    /// The cost of `board`, unless it is unsolvable or costs more than `limit`. The walls in
    /// `suspects` are the likeliest to be idle, and are tried first.
    pub(super) fn cost(&mut self, board: Board, limit: u32, suspects: SquareSet) -> Option<Costed> {
        let settles_it = |verdict: &Verdict| !verdict.is_err_and(|so_far| so_far <= limit);
        let key = Key::of(&board);
        let verdict = self.verdicts.recall(key).filter(settles_it).unwrap_or_else(|| {
            let verdict = self.add_up(board, key, Bill { cost: 0, limit }, suspects);
            self.verdicts.keep(key, verdict)
        });
        let (cost, idle_walls) = verdict.ok().filter(|&(cost, _)| cost <= limit)?;
        Some(Costed { board, cost, idle_walls })
    }

    fn add_up(&mut self, board: Board, key: Key, mut bill: Bill, suspects: SquareSet) -> Verdict {
        let tier = self.tier;
        if tier.use_space {
            bill.charge(SEALED_SQUARE, solver::sealed(&board).except(self.outside).len())?;
        }
        self.outline.flood(&board);
        let par = self.outline.par().ok_or(UNSOLVABLE)?;
        let nearest = par.clamp(self.par.least(), self.par.most());
        bill.charge(TWO_ROLLS_OFF_PAR, par.abs_diff(nearest) / 2)?;
        if tier.tight {
            bill.charge(IDLE_CHIP, self.outline.idle_chips().len())?;
        }
        if tier.has_brief() {
            self.charge_for_legs(&mut bill, par)?;
        }

        let mut idle_walls = SquareSet::EMPTY;
        if tier.tight {
            let added = board.walls().except(tier.decoration());
            let others = added.except(suspects);
            for wall in added.except(others).iter().chain(others.iter()) {
                if self.par_without(wall, &board, key) == Some(par) {
                    bill.charge(ROUTES_UNCOUNTED, idle_walls.is_empty().into())?;
                    idle_walls = idle_walls.with(wall);
                    bill.charge(IDLE_WALL, 1)?;
                }
            }
        }

        // Counting routes costs ten floods, and steers little while a wall is idle.
        if idle_walls.is_empty() {
            self.charge_for_routes(&mut bill, &board)?;
        }
        if bill.cost == 0 {
            bill.charge(WRONG_FEEL, (!self.feels_right(&board, par)).into())?;
        }
        Ok((bill.cost, idle_walls))
    }

    fn par_without(&mut self, wall: Square, board: &Board, key: Key) -> Option<u32> {
        let key = key.without_wall(wall);
        self.pars.recall(key).unwrap_or_else(|| {
            self.outline.flood(&board.without_wall(wall));
            self.pars.keep(key, self.outline.par())
        })
    }

    /// Charges leg by leg, so that mending one of two bad legs already counts for something.
    fn charge_for_legs(&self, bill: &mut Bill, par: u32) -> Result<(), u32> {
        let Self { tier, outline, .. } = self;
        let excess = |is: u32, most: Option<u32>| is.saturating_sub(most.unwrap_or(is)).div_ceil(2);
        let mut deepest = Idea::Plain;
        for leg in outline.legs() {
            let too_many = excess(leg.slack, tier.max_slack) + excess(leg.rolls, tier.max_leg);
            bill.charge(TWO_ROLLS_TOO_MANY, too_many)?;
            bill.charge(LEG_TOO_DEEP, tier.idea.is_some_and(|band| leg.idea > band.most()).into())?;
            deepest = deepest.max(leg.idea);
        }
        let too_shallow = tier.idea.is_some_and(|band| deepest < band.least());
        bill.charge(NO_LEG_DEEP_ENOUGH, too_shallow.into())?;
        // Without a sacrifice, the route is itself chip-by-chip play.
        if deepest == Idea::Sacrifice && tier.chip_by_chip {
            let too_many = excess(outline.chip_by_chip(), tier.most_chip_by_chip(par));
            bill.charge(TWO_ROLLS_TOO_MANY, too_many)?;
        }
        Ok(())
    }

    fn charge_for_routes(&self, bill: &mut Bill, board: &Board) -> Result<(), u32> {
        let allowed = self.tier.max_routes;
        let affordable = bill.affords(DOUBLING_OF_ROUTES).min(63);
        let most = allowed.saturating_mul(1 << affordable);
        let too_dear = bill.cost.saturating_add(DOUBLING_OF_ROUTES * (affordable + 1));
        let routes = solver::routes(self.cpu, board, most).ok_or(too_dear)?;
        let doublings = routes.count.div_ceil(allowed).checked_next_power_of_two();
        bill.charge(DOUBLING_OF_ROUTES, doublings.map_or(64, u64::ilog2))?;
        let (columns, rows) = solver::span(board, &routes.first);
        let least = self.tier.least_span_on(board, self.outside);
        let missed = least.saturating_sub(columns) + least.saturating_sub(rows);
        bill.charge(LINE_NOT_SPANNED, missed.into())?;
        if self.tier.themes.is_empty() {
            return Ok(());
        }
        let themes = solver::themes(board, &routes.first);
        let missing = self.tier.themes.iter().filter(|theme| !themes.contains(theme));
        bill.charge(MISSING_THEME, missing.count() as u32)
    }

    /// The dearest checks. The brief is checked again, by the route's own legs and not a tour's.
    fn feels_right(&self, board: &Board, par: u32) -> bool {
        let Self { cpu, tier, .. } = *self;
        let meets_brief = |it: &Puzzle| {
            tier.brief_breaches(it, &solver::grade_route(cpu, board, &it.route)).is_empty()
        };
        (!tier.above_walk || par > solver::walk(board))
            && solver::solve(cpu, board)
                .is_some_and(|it| tier.difficulty.contains(it.difficulty.score) && meets_brief(&it))
    }
}
