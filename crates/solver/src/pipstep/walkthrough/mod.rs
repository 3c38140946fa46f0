//! A board's route, told as one player would tell it to another.
//!
//! Each sentence is chosen by a fact of the board, and states no more than that fact.
//! `tests/engines/walkthrough.rs` reads them back and checks each by a search of its own.

mod aim;
mod rolling;
mod shape;
mod words;

use pipmill_rules::pipstep::{Board, Explanation, Position, Roll};

use super::atlas::Atlas;
use super::legs::Fork;
use crate::Cpu;

/// One leg of the route, with all that there is to say about it.
struct Stage<'a> {
    board: &'a Board,
    /// How many legs come before it.
    number: usize,
    fork: Fork<'a>,
    landing: usize,
    /// The landing of the leg after it.
    next: Option<usize>,
    rolls: &'a [Roll],
    /// Where it begins, and the position after each roll.
    path: &'a [Position],
}

impl Stage<'_> {
    fn end(&self) -> Position {
        self.path[self.rolls.len()]
    }

    /// One of several ways to say a thing, so that neighbouring legs do not sound alike.
    fn vary<const N: usize>(&self, ways: [String; N]) -> String {
        ways[self.number % N].clone()
    }

    fn paragraph(&self) -> String {
        let mut sentences = self.aim();
        sentences.extend(self.sacrifice());
        sentences.extend(self.shape());
        sentences.extend(self.rolling(sentences.len() == 1));
        sentences.extend(self.other_way_in());
        sentences.join(" ")
    }
}

/// The grade of `board` and a walk-through of its route, or `None` if it is unsolvable.
pub fn explain(cpu: Cpu, board: &Board) -> Option<Explanation> {
    let atlas = Atlas::new(cpu, board)?;
    let route = atlas.routes(u64::MAX)?.first;
    let (legs, path) = (atlas.tours.follow(board, &route), board.positions(&route));
    let (mut paragraphs, mut made) = (Vec::new(), 0);
    for (number, &(fork, landing)) in legs.iter().enumerate() {
        let end = made + fork.rolls(landing) as usize;
        let next = legs.get(number + 1).map(|&(_, landing)| landing);
        let (rolls, path) = (&route.rolls()[made..end], &path[made..=end]);
        let stage = Stage { board, number, fork, landing, next, rolls, path };
        paragraphs.push(stage.paragraph());
        made = end;
    }
    let (home, par) = (words::directions(&route.rolls()[made..]), route.rolls().len());
    paragraphs.push(format!(
        "The flag is open, and any face will do. Roll {home}, and you're home on par, in {par}."
    ));
    Some(Explanation::new(atlas.tours.grade(board, &route), paragraphs))
}
