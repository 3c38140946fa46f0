//! How hard a board should feel to a person. This file is the whole model.
//!
//! It is a prediction, fitted to no players. Par carries the most weight, as it does in play data
//! from other puzzles; the other traits are what sets boards of equal par apart.

use pipmill_rules::Score;
use pipmill_rules::pipstep::{Board, Difficulty, Part, Position, Roll, SquareSet, Trait};

use super::atlas::Atlas;
use super::walks::{Steps, walks};
use crate::Cpu;

/// How many rolls ahead each of the simulated players can picture.
const SIGHTS: [u32; 3] = [3, 4, 5];

/// The points for `count` of a trait. The caps add up to 100.
fn part(name: Trait, count: u32) -> Part {
    // In tenths of a point.
    let (tenths, cap) = match name {
        Trait::Par => (15 * count.saturating_sub(6), 450),
        Trait::Stumbles => (5 * count, 220),
        Trait::LongestLeg => (15 * count.saturating_sub(3), 130),
        Trait::Detours => (15 * count, 100),
        // Doubling the rivals adds the same again, since a player tries only some of them.
        Trait::TemptingOrders => (15 * (count + 1).ilog2(), 100),
    };
    Part { name, count, points: Score::from_tenths(tenths.min(cap)) }
}

/// The difficulty of `board`, or `None` if it is unsolvable. Twins get the same answer.
pub fn difficulty(cpu: Cpu, board: &Board) -> Option<Difficulty> {
    let board = &board.twin_key().board();
    let atlas = Atlas::new(cpu, board)?;
    let route = board.positions(&atlas.routes(u64::MAX)?.first);
    let par = route.len() - 1;

    // A leg runs to the next chip, or to the flag.
    let ends = (1..=par).filter(|&at| at == par || route[at].done != route[at - 1].done);
    let (mut from, mut longest_leg, mut detours, mut stroll) = (0, 0, 0, 0);
    for end in ends {
        let (leg, goal) = (&route[from..=end], Steps::new(board, route[end].square));
        longest_leg = longest_leg.max(end - from);
        detours +=
            leg.windows(2).filter(|roll| goal.to(roll[1].square) > goal.to(roll[0].square)).count();
        stroll += goal.to(leg[0].square);
        from = end;
    }
    let tempting = walks(board).into_iter().filter(|&steps| steps <= stroll).count() - 1;

    let mut stumbles = 0;
    for (made, &position) in (0..).zip(&route[..par]) {
        let player = Player::new(board, position);
        for sight in SIGHTS {
            let liked = player.favourites(sight);
            let wrong = liked.iter().filter(|&&roll| !atlas.keeps_par(position, made, roll));
            stumbles += u32::from(2 * wrong.count() >= liked.len());
        }
    }

    Some(Difficulty::of(vec![
        part(Trait::Par, par as u32),
        part(Trait::Stumbles, stumbles),
        part(Trait::LongestLeg, longest_leg as u32),
        part(Trait::Detours, detours as u32),
        part(Trait::TemptingOrders, tempting as u32),
    ]))
}

/// Someone who takes the soonest chip that they can picture, and otherwise heads for the nearest.
/// They stumble where at least half of the rolls that they like best would cost them par.
struct Player<'a> {
    board: &'a Board,
    position: Position,
    /// The steps to the nearest chip still to collect, or to the flag once it is open.
    goal: Steps,
    is_flag_open: bool,
}

impl<'a> Player<'a> {
    fn new(board: &'a Board, position: Position) -> Self {
        let left = board.chips().filter(|chip| !position.done.contains(chip.face));
        let chips = SquareSet::from_iter(left.map(|chip| chip.square));
        let goals = if chips.is_empty() { chips.with(board.flag()) } else { chips };
        Self {
            board,
            position,
            goal: Steps::from_any(board, goals),
            is_flag_open: chips.is_empty(),
        }
    }

    fn favourites(&self, sight: u32) -> Vec<Roll> {
        let outlooks = Roll::ALL.map(|roll| self.outlook(self.position, roll, sight));
        let best = outlooks.into_iter().flatten().min();
        Roll::ALL.into_iter().filter(|&roll| outlooks[roll as usize] == best).collect()
    }

    /// How many rolls away the next goal seems by way of `roll`, or `None` if that is blocked.
    fn outlook(&self, from: Position, roll: Roll, sight: u32) -> Option<u32> {
        let to = self.board.roll(from, roll)?;
        if to.done != from.done || (self.is_flag_open && to.square == self.board.flag()) {
            return Some(1);
        }
        // What lies past the last roll pictured seems further off than anything in sight.
        let guessed = sight + self.goal.to(to.square);
        if sight == 1 {
            return Some(guessed + 1);
        }
        let onward = Roll::ALL.into_iter().filter(|&next| next != roll.reversed());
        let pictured = onward.filter_map(|next| self.outlook(to, next, sight - 1)).min();
        Some(pictured.unwrap_or(guessed) + 1)
    }
}
