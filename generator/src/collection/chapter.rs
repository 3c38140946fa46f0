//! A chapter runs from easy to hard, and no board is like the one before it.
//!
//! Both hold after every board that is added. A new one goes where its difficulty puts it, unless it
//! would stand beside one like itself. It is then set aside, and the next is tried.

use pipmill_rules::Score;
use pipmill_rules::pipstep::{Board, Die, Puzzle, Tier};
use pipmill_solver::Cpu;

use super::Taken;
use super::supply::Supply;
use crate::Seed;

/// How many boards are looked at for one that suits a given place.
pub(super) const LOOKED_AT: usize = 40;

/// The search for one chapter's boards.
pub struct ChapterSearch<'a> {
    /// The instructions to use.
    pub cpu: Cpu,
    /// A seed of its own, from [`Seed::branch`].
    pub seed: Seed,
    /// What the boards must meet.
    pub tier: &'a Tier,
}

/// What a chapter is sorted by.
const fn hardness(puzzle: &Puzzle) -> (Score, u32) {
    (puzzle.difficulty.score, puzzle.par)
}

/// By how many tenths `puzzle` is easier than the board before it, or harder than the one after.
pub(super) fn out_of_order(puzzle: &Puzzle, [before, after]: [Option<&Puzzle>; 2]) -> u32 {
    let tenths = |puzzle: &Puzzle| puzzle.difficulty.score.tenths();
    let (own, least, most) = (tenths(puzzle), before.map(tenths), after.map(tenths));
    least.unwrap_or(own).saturating_sub(own) + own.saturating_sub(most.unwrap_or(own))
}

/// The first of `puzzles` with no `misfit`, or else the one with the least.
pub(super) fn best_fit(
    puzzles: impl Iterator<Item = Puzzle>,
    misfit: impl Fn(&Puzzle) -> u32,
) -> Option<Puzzle> {
    let mut tried = Vec::new();
    for puzzle in puzzles.take(LOOKED_AT) {
        if misfit(&puzzle) == 0 {
            return Some(puzzle);
        }
        tried.push(puzzle);
    }
    tried.into_iter().min_by_key(misfit)
}

/// `board` with its faces renamed, if it would start with the same top as one `beside` it.
pub(super) fn with_own_top(board: Board, beside: [Option<&Puzzle>; 2], tier: &Tier) -> Board {
    let is_free =
        |it: &Board| beside.iter().flatten().all(|other| other.board.die().top() != it.die().top());
    let dice = Die::ALL.into_iter().cycle().skip(board.die().index()).take(Die::ALL.len());
    dice.map(|die| board.renamed(die))
        .find(|it| is_free(it) && tier.is_kept_by(it))
        .unwrap_or(board)
}

impl ChapterSearch<'_> {
    /// Sorts `boards` from easy to hard. Equals keep their order.
    pub fn sort(boards: &mut [Puzzle]) {
        boards.sort_by_key(hardness);
    }

    /// Adds to `boards`, which are sorted, until there are `count` or the tier has no more. Each new
    /// board is one `step`.
    pub fn fill(&self, boards: &mut Vec<Puzzle>, count: usize, taken: &mut Taken, step: impl Fn()) {
        let old = Vec::from_iter(boards.iter().map(|puzzle| puzzle.board));
        let (mut supply, mut aside) = (Supply::new(self.cpu, &self.seed, self.tier), Vec::new());
        // In a narrow tier most boards are alike, and the search for others must end somewhere.
        let most_aside = count + LOOKED_AT;
        while boards.len() < count
            && aside.len() < most_aside
            && let Some(puzzle) =
                supply.next(count - boards.len(), |it| taken.insert(it.board.twin_key()))
        {
            match self.place_for(&puzzle, boards) {
                Some(place) => {
                    boards.insert(place, puzzle);
                    step();
                }
                None => aside.push(puzzle),
            }
        }
        for puzzle in aside {
            if boards.len() < count {
                let sorted = boards.partition_point(|other| hardness(other) <= hardness(&puzzle));
                boards.insert(self.place_for(&puzzle, boards).unwrap_or(sorted), puzzle);
                step();
            } else {
                taken.remove(&puzzle.board.twin_key());
            }
        }
        for place in 0..boards.len() {
            let (board, beside) = (boards[place].board, [place.wrapping_sub(1), place + 1]);
            if !old.contains(&board) {
                boards[place].board =
                    with_own_top(board, beside.map(|it| boards.get(it)), self.tier);
            }
        }
    }

    /// A board to stand between those `beside` it, unless the tier has no more.
    pub fn between(&self, beside: [Option<&Puzzle>; 2], taken: &Taken) -> Option<Puzzle> {
        let mut supply = Supply::new(self.cpu, &self.seed, self.tier);
        let fresh = || supply.next(LOOKED_AT, |it| !taken.contains(&it.board.twin_key()));
        let misfit =
            |it: &Puzzle| out_of_order(it, beside) + 10 * u32::from(self.is_like(it, beside));
        let best = best_fit(std::iter::from_fn(fresh), misfit)?;
        Some(Puzzle { board: with_own_top(best.board, beside, self.tier), ..best })
    }

    /// A place among `boards` that keeps them sorted, and puts `puzzle` beside nothing like it.
    fn place_for(&self, puzzle: &Puzzle, boards: &[Puzzle]) -> Option<usize> {
        let first = boards.partition_point(|other| hardness(other) < hardness(puzzle));
        let last = boards.partition_point(|other| hardness(other) <= hardness(puzzle));
        let beside = |place: usize| [place.wrapping_sub(1), place].map(|it| boards.get(it));
        (first..=last).rfind(|&place| !self.is_like(puzzle, beside(place)))
    }

    /// Whether it is a near-twin of a board `beside` it, or has its walls. A sketch's walls are meant
    /// to repeat.
    fn is_like(&self, Puzzle { board, .. }: &Puzzle, beside: [Option<&Puzzle>; 2]) -> bool {
        let others = || beside.into_iter().flatten().map(|other| other.board);
        let walls = board.wall_pattern().filter(|_| self.tier.decoration().is_empty());
        board.has_near_twin(others())
            || others().any(|other| walls.is_some() && other.wall_pattern() == walls)
    }
}
