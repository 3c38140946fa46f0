//! Why a leg is longer than it looks, and the detour or loop that it takes.

use std::collections::BTreeSet;

use pipmill_rules::pipstep::{Position, Roll};

use super::Stage;
use super::words::lines;
use crate::pipstep::walks::Steps;

impl Stage<'_> {
    /// Nothing needs saying of a leg without slack.
    pub(super) fn shape(&self) -> Option<String> {
        let (chip, slack) = (self.landing / 2, self.fork.slack(self.landing));
        let figure = (slack > 0).then(|| self.figure(slack))?;
        if self.fork.soonest(chip) < self.fork.rolls(self.landing) {
            return Some(format!("That means {figure}."));
        }
        let face = self.end().die.top();
        let tops: BTreeSet<_> = self.direct_ends().iter().map(|end| end.die.top()).collect();
        let trouble = match Vec::from_iter(tops)[..] {
            [only] => self.vary([
                format!("Head straight for the {face} and you arrive with a {only} on top"),
                format!("The direct way to the {face} lands a {only}"),
            ]),
            _ => format!("No direct way to the {face} brings it up"),
        };
        Some(format!("{trouble}, so spend {slack} extra rolls on {figure}."))
    }

    /// How the die can arrive on the chip in the fewest steps.
    fn direct_ends(&self) -> BTreeSet<Position> {
        let to_chip = Steps::new(self.board, self.end().square);
        let mut reached = BTreeSet::from([self.path[0]]);
        for left in (0..to_chip.to(self.path[0].square)).rev() {
            let moves =
                reached.iter().flat_map(|&from| Roll::ALL.map(|roll| self.board.roll(from, roll)));
            reached = moves.flatten().filter(|to| to_chip.to(to.square) == left).collect();
        }
        reached
    }

    fn figure(&self, slack: u32) -> &'static str {
        // A shortest way never takes a roll back, so four rolls that return have gone round a block.
        let loops = self.path.windows(5).any(|run| run[0].square == run[4].square);
        match (loops, slack) {
            (true, 4) => "a loop round a 2×2 square",
            (true, _) => "a longer way, with a loop round a 2×2 square",
            _ if !self.steps_aside() => "the long way round the walls",
            (_, 2) => "a detour",
            _ => "a wide detour",
        }
    }

    /// Whether the leg steps aside, rolls on and steps back where no wall makes it.
    fn steps_aside(&self) -> bool {
        let mut at = 0;
        Vec::from_iter(lines(self.rolls)).windows(3).any(|three| {
            at += three[0].len();
            let (from, to) = (self.path[at - 1].square, self.path[at + three[1].len() + 1].square);
            let needless = Steps::new(self.board, from).to(to) as usize == three[1].len();
            three[2][0] == three[0][0].reversed() && needless
        })
    }
}
