//! The lessons: a few small boards for each trick, and then the next.

use pipmill_rules::pipstep::{Board, Idea, Puzzle, Theme, Tier, Trick};
use pipmill_rules::{Band, Date};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::grade_route;
use strum::VariantArray;

use super::Taken;
use super::chapter::{best_fit, out_of_order, with_own_top};
use crate::Seed;
use crate::pipstep::candidate;

/// How many boards each chapter has.
pub const LESSONS_A_TRICK: usize = 3;

/// Far more than any lesson takes, so that only one with no fresh board left fails.
const ATTEMPTS: u32 = 2000;

/// No built-in weekday is as small, so the lessons change no day.
const LARGEST: u8 = 4;

/// For each trick, its boards' size, chips, walls and par.
const COURSE: [[(u8, u32, u32, u32); LESSONS_A_TRICK]; 7] = [
    [(3, 1, 0, 2), (3, 2, 0, 3), (4, 3, 0, 4)],
    [(4, 1, 0, 3), (4, 1, 0, 4), (4, 2, 0, 6)],
    [(3, 1, 0, 3), (4, 1, 0, 5), (4, 2, 0, 6)],
    [(3, 1, 0, 5), (4, 1, 1, 6), (4, 2, 0, 8)],
    [(3, 2, 0, 4), (4, 2, 0, 6), (4, 2, 0, 8)],
    [(3, 2, 0, 5), (4, 2, 0, 7), (4, 3, 0, 9)],
    [(3, 2, 0, 6), (4, 2, 0, 8), (4, 3, 0, 10)],
];

/// The tricks, in the order in which they are taught.
pub const fn tricks() -> &'static [Trick] {
    Trick::VARIANTS
}

/// The board on which a chapter shows its trick. It is the same for every calendar, so that words can
/// be written for it.
pub fn example(trick: Trick) -> Board {
    let code = match trick {
        Trick::Tip => ".../S4F/...:123",
        Trick::Line => "..F/S.6/...:123",
        Trick::Turn => ".F./.2./S..:123",
        Trick::Detour => "S../1../F..:123",
        Trick::Choice => "..F/3S4/...:123",
        Trick::Order => "3../2../FS.:123",
        Trick::Sacrifice => ".../26F/.S.:123",
    };
    code.parse().expect("the tests prove each example")
}

fn tier(trick: Trick, (size, chips, walls, par): (u8, u32, u32, u32)) -> Tier {
    let idea = match trick {
        Trick::Tip | Trick::Line | Trick::Turn | Trick::Detour => Idea::Plain,
        Trick::Choice => Idea::Choice,
        Trick::Order => Idea::Order,
        Trick::Sacrifice => Idea::Sacrifice,
    };
    let [chips, walls, par] = [chips, walls, par].map(|only| Band::between(only, only));
    let mut tier = Tier::new(size, chips, walls, par);
    // A chip on the way to the flag is idle, and is just what a lesson needs. A wall must matter.
    (tier.above_walk, tier.use_space, tier.tight) = (false, false, walls.most() > 0);
    tier.idea = Some(Band::between(idea, idea));
    tier.max_slack = Some(if trick < Trick::Detour { 0 } else { 2 });
    tier.max_leg = Some(if trick == Trick::Tip { 1 } else { 5 });
    tier
}

/// A board for the lesson at `place`, counted from 0 through all the chapters, to stand between those
/// `beside` it in its chapter.
pub fn lesson(
    cpu: Cpu,
    seed: &Seed,
    place: usize,
    beside: [Option<&Puzzle>; 2],
    taken: &Taken,
) -> Option<Puzzle> {
    let (chapter, within) = (place / LESSONS_A_TRICK, place % LESSONS_A_TRICK);
    let trick = *tricks().get(chapter)?;
    let (size, chips, walls, par) = COURSE[chapter][within];
    let is_lesson = |Puzzle { board, route, themes, .. }: &Puzzle| {
        let key = board.twin_key();
        // Crossing the flag before it opens would be a second thing to learn on one board.
        let is_plain = within > 0 || !themes.contains(&Theme::ClosedFlag);
        is_plain
            && grade_route(cpu, board, route).trick() == trick
            && !taken.contains(&key)
            && key != example(trick).twin_key()
    };
    // Some lessons have only two or three puzzles on the smallest board.
    (size..=LARGEST).find_map(|size| {
        let (tier, date) = (tier(trick, (size, chips, walls, par)), Date::MIN + place as i64);
        let found =
            (0..ATTEMPTS).filter_map(|attempt| candidate(cpu, seed, date, &tier, attempt).ok());
        let best = best_fit(found.filter(is_lesson), |it| out_of_order(it, beside))?;
        Some(Puzzle { board: with_own_top(best.board, beside, &tier), ..best })
    })
}
