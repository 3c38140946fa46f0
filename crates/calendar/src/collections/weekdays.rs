//! How much of each weekday's stock of boards the collections take. Small boards are scarce, and none
//! is used twice.

use pipmill_data::Collected;
use pipmill_generator::trial::stock_below;
use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::{Board, Puzzle, Tier};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::{grade_route, measures, solve};

use crate::{Calendar, Mill, Refusal, Result, in_parallel};

/// Collections may have one in so many of a weekday's boards.
const SHARE: u64 = 4;

/// Whether `board`, which has this `par`, meets `tier`.
pub(crate) fn meets(cpu: Cpu, board: &Board, par: u32, tier: &Tier) -> bool {
    might_meet(board, par, tier) && solve(cpu, board).is_some_and(|it| puzzle_meets(cpu, &it, tier))
}

fn might_meet(board: &Board, par: u32, tier: &Tier) -> bool {
    board.size() == tier.size && tier.par.contains(par)
}

fn puzzle_meets(cpu: Cpu, puzzle: &Puzzle, tier: &Tier) -> bool {
    let Puzzle { board, par, route, difficulty, .. } = puzzle;
    might_meet(board, *par, tier)
        && tier.difficulty.contains(difficulty.score)
        && tier.brief_breaches(puzzle, &grade_route(cpu, board, route)).is_empty()
        && tier.breaches(board, &measures(cpu, puzzle)).is_empty()
}

struct Weekday {
    tier: Tier,
    /// How many of its boards the other collections have.
    others: u64,
    /// The most that one more is known to be allowed.
    allowed: u64,
}

/// The weekdays' tiers, as one collection finds them.
pub(crate) struct WeekdayShares {
    mill: Mill,
    weekdays: Vec<Weekday>,
}

impl WeekdayShares {
    /// Counts what every collection but `name` has.
    pub(crate) fn beside(calendar: &Calendar, name: CollectionName) -> Result<Self> {
        let (cpu, mut boards) = (calendar.mill.engine.cpu(), Vec::<Collected>::new());
        for other in calendar.store.collections()?.into_keys().filter(|&other| other != name) {
            boards.extend(calendar.collection(other)?.boards.into_values());
        }
        let mut weekdays = Vec::<Weekday>::new();
        for tier in calendar.schedule()?.1.tiers().take(7) {
            if !weekdays.iter().any(|earlier| earlier.tier.asks_the_same(tier)) {
                let others = in_parallel(&boards, |it| meets(cpu, &it.board, it.par, tier))
                    .filter(|&fits| fits)
                    .count();
                weekdays.push(Weekday { tier: tier.clone(), others: others as u64, allowed: 0 });
            }
        }
        Ok(Self { mill: calendar.mill.clone(), weekdays })
    }

    /// Refuses, before any is made, too many boards of a weekday's very tier. Each chapter is given by
    /// its tier and the number that it lacks.
    pub(crate) fn check_planned(&mut self, chapters: &[(Option<&Tier>, usize)]) -> Result<()> {
        self.check(|weekday| {
            let same =
                chapters.iter().filter(|it| it.0.is_some_and(|it| it.asks_the_same(weekday)));
            same.map(|it| it.1).sum()
        })
    }

    /// Refuses too many boards that a weekday could have had, whatever tier they were made for.
    pub(crate) fn check_made(&mut self, puzzles: &[Puzzle]) -> Result<()> {
        let cpu = self.mill.engine.cpu();
        self.check(|tier| {
            in_parallel(puzzles, |it| puzzle_meets(cpu, it, tier)).filter(|&fits| fits).count()
        })
    }

    fn check(&mut self, count: impl Fn(&Tier) -> usize) -> Result<()> {
        for Weekday { tier, others, allowed } in &mut self.weekdays {
            let own = count(tier) as u64;
            if own <= *allowed {
                continue;
            }
            self.mill.observer.begin("Counting a weekday's boards", 0);
            if let Some(stock) = stock_below(self.mill.engine.cpu(), tier, SHARE * (own + *others))
            {
                let (weekday, most) = (&tier.name, stock / SHARE);
                let others = if *others > 0 {
                    format!(", and other collections have {others}")
                } else {
                    String::new()
                };
                return Err(Refusal::Collection(format!(
                    "the tier {weekday:?} holds about {stock} boards, and collections may use up a \
                     quarter of them, which is {most}. This one would take {own}{others}. Ask for \
                     fewer, or for boards that no weekday takes, such as another size"
                ))
                .into());
            }
            *allowed = own;
        }
        Ok(())
    }
}
