//! What is claimed of the lessons. A trick is read off the squares that the die passes.

use pipmill_rules::pipstep::{Board, Idea, Trick};

use super::maze::Maze;
use crate::FalseClaim;

/// The largest board that no built-in weekday uses.
const LARGEST: u8 = 4;
const FEWEST_A_TRICK: usize = 3;
const HIGHEST_FIRST_PAR: u32 = 3;
const LONGEST_STEP: u32 = 3;
const LOWEST_LAST_PAR: u32 = 9;

const COURSE: [Trick; 7] = [
    Trick::Tip,
    Trick::Line,
    Trick::Turn,
    Trick::Detour,
    Trick::Choice,
    Trick::Order,
    Trick::Sacrifice,
];

/// The latest trick that `board` needs, unless it has no route or several at par.
pub fn trick(board: &Board) -> Option<Trick> {
    let maze = Maze::new(board);
    let proof = maze.prove().filter(|proof| proof.routes == 1)?;
    let (trail, mut begun, mut latest) = (maze.trail(&proof.route), 0, Trick::Tip);
    for leg in maze.grade(&proof.route)?.legs {
        let rolls = leg.route.rolls().len();
        let (columns, rows) = maze.span_of(&trail[begun..=begun + rolls]);
        let fitting = [
            (Trick::Line, rolls > 1),
            (Trick::Turn, columns > 1 && rows > 1),
            (Trick::Detour, leg.slack > 0),
            (Trick::Choice, leg.idea == Idea::Choice),
            (Trick::Order, leg.idea == Idea::Order),
            (Trick::Sacrifice, leg.idea == Idea::Sacrifice),
        ];
        latest = fitting.iter().filter(|it| it.1).map(|it| it.0).fold(latest, Trick::max);
        begun += rolls;
    }
    Some(latest)
}

/// Every way in which `lessons`, each a board and the trick of its chapter, are no course. Each
/// comes with its lesson's place, from 0.
pub fn check_lessons(lessons: &[(Board, Option<Trick>)]) -> Vec<(usize, FalseClaim)> {
    let (mut faults, mut highest) = (Vec::new(), 0);
    for (place, &(board, claimed)) in lessons.iter().enumerate() {
        let (par, needed) = (Maze::new(&board).par().unwrap_or(0), trick(&board));
        let most = if place == 0 { HIGHEST_FIRST_PAR } else { highest + LONGEST_STEP };
        let why = [
            needed.is_none().then(|| "it has no single best route".to_owned()),
            needed.zip(claimed).filter(|(needed, claimed)| needed != claimed).map(
                |(needed, claimed)| {
                    format!("its trick is {needed}, and its chapter's is {claimed}")
                },
            ),
            (board.size() > LARGEST).then(|| format!("it is larger than {LARGEST}×{LARGEST}")),
            (par > most).then(|| format!("its par is {par}, and the most at that point is {most}")),
            (place + 1 == lessons.len() && par < LOWEST_LAST_PAR)
                .then(|| format!("its par is {par}, and the last needs {LOWEST_LAST_PAR} or more")),
        ];
        faults.extend(why.into_iter().flatten().map(|why| (place, FalseClaim::WrongLesson(why))));
        highest = highest.max(par);
    }
    let chapters = || lessons.chunk_by(|one, next| one.1 == next.1);
    if !chapters().map(|chapter| chapter[0].1).eq(COURSE.map(Some))
        || chapters().any(|chapter| chapter.len() < FEWEST_A_TRICK)
    {
        let why = format!(
            "the chapters are not each trick in turn, with {FEWEST_A_TRICK} boards or more"
        );
        faults.push((0, FalseClaim::WrongLesson(why)));
    }
    faults
}
