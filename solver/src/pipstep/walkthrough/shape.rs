//! Why a leg is longer than it looks, and the detour or loop that it takes.

use std::collections::BTreeSet;

use pipmill_rules::pipstep::{Position, Roll};

use super::Stage;
use super::words::{count, lines};
use crate::pipstep::walks::Steps;

impl Stage<'_> {
    /// Nothing needs saying of a leg without slack.
    pub(super) fn shape(&self) -> Option<String> {
        let (chip, slack) = (self.landing / 2, self.fork.slack(self.landing));
        let (figure, steps) = ((slack > 0).then(|| self.figure())?, self.fork.steps(chip));
        if self.fork.soonest(chip) == steps {
            return Some(format!("That means {figure}."));
        }
        let (face, away) = (self.end().die.top(), count(steps, "step"));
        let tops: BTreeSet<_> = self.direct_ends().iter().map(|end| end.die.top()).collect();
        let trouble = match Vec::from_iter(tops)[..] {
            [only] => format!("going straight there lands a {only}"),
            _ => format!("no direct way lands a {face}"),
        };
        Some(format!("Its chip is {away} away, but {trouble}, so you need {figure}."))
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

    fn figure(&self) -> &'static str {
        // A shortest way never takes a roll back, so four rolls that return have gone round a block.
        let loops = self.path.windows(5).position(|run| run[0].square == run[4].square);
        match (loops, self.detours()) {
            (Some(_), _) => "a loop round a 2×2 square",
            (None, 0) => "the long way round the walls",
            (None, _) if self.fork.slack(self.landing) == 2 => "a detour",
            (None, _) => "a long detour",
        }
    }

    /// How often the leg steps aside, rolls on and steps back where no wall makes it.
    fn detours(&self) -> usize {
        let (mut at, mut detours) = (0, 0);
        let lines = Vec::from_iter(lines(self.rolls));
        for three in lines.windows(3) {
            at += three[0].len();
            let (from, to) = (self.path[at - 1].square, self.path[at + three[1].len() + 1].square);
            let needless = Steps::new(self.board, from).to(to) as usize == three[1].len();
            detours += usize::from(three[2][0] == three[0][0].reversed() && needless);
        }
        detours
    }
}
