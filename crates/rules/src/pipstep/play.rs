use super::{Board, Chip, ChipSet, Die, Roll, Route, Square};

/// The most rolls over par that still earn two stars.
pub(super) const TWO_STARS_OVER_PAR: u32 = 3;

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Where the die is.
    pub square: Square,
    /// How it lies.
    pub die: Die,
    /// The chips collected so far.
    pub done: ChipSet,
}

/// How a route ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The rolls that counted.
    pub rolls: u32,
    /// The places in the route, from 1, of rolls that a wall or the edge blocked.
    pub blocked: Vec<usize>,
    /// Why the route is unfinished. Empty if it is finished.
    pub shortfalls: Vec<Shortfall>,
    /// 1 to 3, or 0 if the route is unfinished.
    pub stars: u8,
}

/// One reason why a route is unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Shortfall {
    /// The die never stopped on this chip with its number on top.
    #[error("the chip {} at {} was never collected", .0.face, .0.square)]
    ChipLeft(Chip),
    /// The die ended somewhere else.
    #[error("the die ends at {end}, and the flag is at {flag}")]
    OffFlag {
        /// Where the die ended.
        end: Square,
        /// Where the flag is.
        flag: Square,
    },
}

impl Outcome {
    /// Whether the route ended on the open flag.
    pub fn finished(&self) -> bool {
        self.shortfalls.is_empty()
    }

    /// The stars for finishing so many rolls over par.
    pub const fn stars_for(over_par: u32) -> u8 {
        match over_par {
            0 => 3,
            1..=TWO_STARS_OVER_PAR => 2,
            _ => 1,
        }
    }
}

impl Board {
    /// The position before the first roll.
    pub fn opening(&self) -> Position {
        Position { square: self.start(), die: self.die(), done: ChipSet::EMPTY }
    }

    /// The position after `roll`, or `None` if it is blocked.
    #[inline(always)]
    pub fn roll(&self, from: Position, roll: Roll) -> Option<Position> {
        let square = self.step(from.square, roll)?;
        let die = from.die.rolled(roll);
        let collects = self.0.chips[die.top().index()] == Some(square);
        let done = if collects { from.done.with(die.top()) } else { from.done };
        Some(Position { square, die, done })
    }

    /// Whether the die is on the flag with every chip done.
    pub fn is_finished(&self, position: Position) -> bool {
        position.square == self.flag() && self.chips().all(|chip| position.done.contains(chip.face))
    }

    /// The opening, then the position after each roll of `route` that is not blocked.
    pub fn positions(&self, route: &Route) -> Vec<Position> {
        let mut positions = vec![self.opening()];
        for &roll in route.rolls() {
            positions.extend(self.roll(positions[positions.len() - 1], roll));
        }
        positions
    }

    /// Plays `route`. Reaching the open flag within `par` ends the game at once.
    pub fn play(&self, route: &Route, par: u32) -> Outcome {
        let (mut position, mut rolls, mut blocked) = (self.opening(), 0, Vec::new());
        for (place, &roll) in (1..).zip(route.rolls()) {
            if rolls <= par && self.is_finished(position) {
                break;
            }
            match self.roll(position, roll) {
                Some(next) => (position, rolls) = (next, rolls + 1),
                None => blocked.push(place),
            }
        }
        let left = self.chips().filter(|chip| !position.done.contains(chip.face));
        let mut shortfalls: Vec<Shortfall> = left.map(Shortfall::ChipLeft).collect();
        if position.square != self.flag() {
            shortfalls.push(Shortfall::OffFlag { end: position.square, flag: self.flag() });
        }
        let stars =
            if shortfalls.is_empty() { Outcome::stars_for(rolls.saturating_sub(par)) } else { 0 };
        Outcome { rolls, blocked, shortfalls, stars }
    }

    /// The line that a player shares after finishing. It lists the chips in reading order, so it
    /// gives nothing of the route away.
    pub fn share_line(&self, outcome: &Outcome, par: u32, number: Option<u32>) -> Option<String> {
        let number = number.map(|number| format!(" #{number}")).unwrap_or_default();
        let stars = "⭐".repeat(outcome.stars.into());
        let chips: String = self
            .chips_in_reading_order()
            .iter()
            .flat_map(|chip| [chip.face.symbol(), ' '])
            .collect();
        let rolls = outcome.rolls;
        outcome.finished().then(|| format!("Pipstep{number} {stars} {rolls}/{par} 🎯 {chips}✅"))
    }
}
