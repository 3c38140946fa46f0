//! Which chip is next, and what is wrong with the ones that look better.

use pipmill_rules::Face;
use pipmill_rules::pipstep::Side;

use super::Stage;
use super::words::{count, place};
use crate::pipstep::legs::Fork;
use crate::pipstep::tours::members;

/// The fewest rolls that finish by a shortest way to `landing`, with whatever that way collects.
fn finish_by(fork: Fork<'_>, landing: usize) -> u32 {
    let on_the_way = fork.landings().filter(|&stop| {
        stop / 2 != landing / 2
            && fork.rolls(stop) + fork.after(stop).rolls(landing) == fork.rolls(landing)
    });
    let by_way_of = |stop| fork.rolls(stop) + finish_by(fork.after(stop), landing);
    on_the_way.map(by_way_of).fold(fork.rolls(landing) + fork.after(landing).rest(), u32::min)
}

impl Stage<'_> {
    fn face(&self, chip: usize) -> Face {
        self.fork.tours.faces[chip]
    }

    /// How far over par a player must finish who collects `chip` as soon as it can be done.
    fn price(&self, chip: usize) -> u32 {
        let fork = self.fork;
        let soonest = [2 * chip, 2 * chip + 1]
            .into_iter()
            .filter(|&landing| fork.rolls(landing) == fork.soonest(chip));
        soonest.map(|landing| finish_by(fork, landing)).fold(u32::MAX, u32::min) - fork.rest()
    }

    pub(super) fn aim(&self) -> Vec<String> {
        let (fork, chip) = (self.fork, self.landing / 2);
        let others = || members(fork.left & !(1 << chip));
        let sooner = others()
            .min_by_key(|&other| (fork.soonest(other), fork.steps(other)))
            .filter(|&other| fork.soonest(other) <= fork.rolls(self.landing));
        let nearer = others()
            .min_by_key(|&other| (fork.steps(other), fork.soonest(other)))
            .filter(|&other| fork.steps(other) < fork.steps(chip) && Some(other) != sooner);

        let (face, first) = (self.face(chip), self.number == 0);
        let lead = match self.number {
            0 => format!("Start with the {face}"),
            number => [
                format!("On to the {face}"),
                format!("Next comes the {face}"),
                format!("Now for the {face}"),
            ][number % 3]
                .clone(),
        };
        let mut sentences = vec![match others().map(|other| fork.steps(other)).min() {
            None if first => format!("There is just one chip, the {face}."),
            None => format!("That leaves the {face}."),
            _ if sooner.is_some() || nearer.is_some() => format!("{lead}."),
            Some(steps) if steps > fork.steps(chip) => format!("{lead}, the nearest chip."),
            Some(_) => format!("{lead}, the quickest to collect."),
        }];
        sentences.extend(sooner.map(|other| self.against_sooner(other)));
        sentences.extend(nearer.map(|other| self.against_nearer(other)));
        sentences.extend(self.against_other_landing());
        sentences
    }

    fn against_sooner(&self, other: usize) -> String {
        let (face, soonest) = (self.face(other), self.fork.soonest(other));
        let rolls = count(soonest, "roll");
        match (self.price(other), soonest == self.fork.rolls(self.landing)) {
            (0, _) => format!("Taking the {face} in {rolls} would make par too."),
            (over, true) => format!(
                "The {face} is just as quick, at {rolls}, but that way ends {over} over par at best."
            ),
            (over, false) if self.number % 2 == 0 => format!(
                "The {face} is tempting, only {rolls} away, but grab it now and you finish at least {over} over par."
            ),
            (over, false) => format!(
                "You could have the {face} in {rolls}, but leave it: that costs you {over} more in the end."
            ),
        }
    }

    fn against_nearer(&self, other: usize) -> String {
        let (face, soonest) = (self.face(other), self.fork.soonest(other));
        let rolls = count(soonest, "roll");
        match self.price(other) {
            _ if soonest > self.fork.rolls(self.landing) => {
                format!(
                    "The {face} is nearer, but it takes {rolls} to land there with the right face up."
                )
            }
            0 => format!("The {face} is nearer, and taking it in {rolls} would make par too."),
            over => format!(
                "The {face} is nearer, but taking it in {rolls} ends {over} over par at best."
            ),
        }
    }

    /// The chip's other landing has the die spun half round, which matters if it is as soon.
    fn against_other_landing(&self) -> Option<String> {
        let (fork, other) = (self.fork, self.landing ^ 1);
        let (rolls, quick) = (fork.rolls(self.landing), fork.rolls(other));
        let over = (quick <= rolls).then(|| finish_by(fork, other) - fork.rest())?;

        // The next chip's number tells the landings apart, unless it is underneath in both.
        let die = self.end().die;
        let next = self.next.map(|landing| self.face(landing / 2));
        let cue = next.filter(|&face| die.side(face) != Side::Bottom).unwrap_or(die.front());
        let (good, bad) = (place(die.side(cue)), place(die.side(cue.opposite())));
        let (face, quickly) = (die.top(), count(quick, "roll"));
        match (quick < rolls, over) {
            (false, 0) => None,
            (false, _) => Some(format!(
                "There are two ways to land the {face} in {quickly}, and you want the one that leaves the {cue} {good}."
            )),
            (true, 0) => Some(format!("Landing the {face} in {quickly} would make par too.")),
            (true, _) => Some(format!(
                "Here is the trick: you can land the {face} in {quickly}, but that leaves the {cue} {bad} and ends {over} over par. Spend {rolls}, and have it {good}."
            )),
        }
    }
}
