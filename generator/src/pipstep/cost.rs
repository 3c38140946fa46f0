//! How far a board is from what the search wants. Cheap measures come first, and most boards are
//! dropped before the dear ones are taken.

use pipmill_rules::pipstep::{Board, Idea, SquareSet, Tier};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::{self as solver, Outline};

// What each flaw costs. The search accepts a rise of 10 half of the time, and of 20 a quarter of
// the time. These were tuned for the least work per board on the default schedule.
const SEALED_SQUARE: u32 = 85;
const TWO_ROLLS_OFF_PAR: u32 = 65;
const IDLE_CHIP: u32 = 70;
const IDLE_WALL: u32 = 85;
const DOUBLING_OF_ROUTES: u32 = 14;
const LINE_NOT_SPANNED: u32 = 25;
const WRONG_FEEL: u32 = 15;
const LEG_TOO_DEEP: u32 = 40;
const NO_LEG_DEEP_ENOUGH: u32 = 40;
const TWO_ROLLS_TOO_MANY: u32 = 40;

/// What one attempt aims for.
pub(super) struct Goal<'a> {
    pub(super) cpu: Cpu,
    pub(super) tier: &'a Tier,
    /// One par from the tier's band. Left free, nearly every board would land on the highest.
    pub(super) par: u32,
}

/// A solvable board, and how far it is from the goal.
#[derive(Clone, Copy)]
pub(super) struct Costed {
    pub(super) board: Board,
    pub(super) cost: u32,
    pub(super) idle_walls: SquareSet,
}

/// A cost that is being added up, and may not pass a limit.
struct Bill {
    cost: u32,
    limit: u32,
}

impl Bill {
    fn charge(&mut self, price: u32, times: u32) -> Option<()> {
        self.cost = self.cost.saturating_add(price.saturating_mul(times));
        (self.cost <= self.limit).then_some(())
    }

    fn affords(&self, price: u32) -> u32 {
        (self.limit - self.cost) / price
    }
}

impl Goal<'_> {
    /// The cost of `board`, unless it is unsolvable or costs more than `limit`. The walls in
    /// `suspects` are the likeliest to be idle, and are tried first.
    pub(super) fn cost(&self, board: Board, limit: u32, suspects: SquareSet) -> Option<Costed> {
        let Self { cpu, tier, .. } = *self;
        let mut bill = Bill { cost: 0, limit };
        if tier.use_space {
            bill.charge(SEALED_SQUARE, solver::sealed(&board).len())?;
        }
        let outline = Outline::new(cpu, &board);
        let par = outline.par()?;
        bill.charge(TWO_ROLLS_OFF_PAR, par.abs_diff(self.par) / 2)?;
        if tier.tight {
            bill.charge(IDLE_CHIP, outline.idle_chips().len())?;
        }
        if tier.has_brief() {
            self.charge_for_legs(&mut bill, &outline, par)?;
        }

        let mut idle_walls = SquareSet::EMPTY;
        if tier.tight {
            let others = board.walls().except(suspects);
            for wall in board.walls().except(others).iter().chain(others.iter()) {
                if solver::par(cpu, &board.without_wall(wall)) == Some(par) {
                    idle_walls = idle_walls.with(wall);
                    bill.charge(IDLE_WALL, 1)?;
                }
            }
        }

        let most = tier.max_routes.saturating_mul(1 << bill.affords(DOUBLING_OF_ROUTES).min(63));
        let routes = solver::routes(cpu, &board, most)?;
        let doublings = routes.count.div_ceil(tier.max_routes).checked_next_power_of_two()?.ilog2();
        bill.charge(DOUBLING_OF_ROUTES, doublings)?;
        let (columns, rows) = solver::span(&board, &routes.first);
        let least = tier.least_span(board.size());
        bill.charge(
            LINE_NOT_SPANNED,
            (least.saturating_sub(columns) + least.saturating_sub(rows)).into(),
        )?;

        if bill.cost == 0 {
            let faces_matter = !tier.above_walk || par > solver::walk(&board);
            let fits = faces_matter
                && tier.brief_breaches(par, &solver::grade(cpu, &board)?).is_empty()
                && tier.difficulty.contains(solver::difficulty(cpu, &board)?.score);
            bill.charge(WRONG_FEEL, (!fits).into())?;
        }
        Some(Costed { board, cost: bill.cost, idle_walls })
    }

    /// Charges leg by leg, so that mending one of two bad legs already counts for something.
    fn charge_for_legs(&self, bill: &mut Bill, outline: &Outline, par: u32) -> Option<()> {
        let tier = self.tier;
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
        Some(())
    }
}
