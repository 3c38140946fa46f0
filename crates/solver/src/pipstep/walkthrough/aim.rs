//! Which chip is next, and what is wrong with the ones that look better.

use pipmill_rules::Face;
use pipmill_rules::pipstep::Side;

use super::Stage;
use super::words::{place, so_many_rolls};
use crate::pipstep::legs::Fork;
use crate::pipstep::tours::members;

/// The most rolls in which a chip is easy enough to see to be called tempting.
const IN_SIGHT: u32 = 5;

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
        let next = ["On to", "Next comes", "Now for"].map(|lead| format!("{lead} the {face}"));
        let lead = if first { format!("Start with the {face}") } else { self.vary(next) };
        let mut sentences = vec![match others().map(|other| fork.steps(other)).min() {
            None if first => format!("There is just one chip, the {face}."),
            None => format!("That leaves the {face}."),
            _ if sooner.is_some() || nearer.is_some() => format!("{lead}."),
            Some(steps) if steps > fork.steps(chip) => format!("{lead}, the nearest chip."),
            Some(_) => format!("{lead}, the quickest to collect."),
        }];
        sentences.extend(sooner.map(|other| self.against_sooner(other)));
        sentences.extend(nearer.map(|other| self.against_nearer(other, sooner.is_some())));
        sentences
    }

    fn against_sooner(&self, other: usize) -> String {
        let (face, soonest) = (self.face(other), self.fork.soonest(other));
        let (rolls, over) = (so_many_rolls(soonest), self.price(other));
        if over == 0 {
            format!("Taking the {face} in {rolls} would make par too.")
        } else if soonest == self.fork.rolls(self.landing) {
            format!(
                "The {face} is just as quick, at {rolls}, but that way ends {over} over par at best."
            )
        } else if soonest > IN_SIGHT {
            format!(
                "The {face} could be had sooner, in {rolls}, but that way ends {over} over par at best."
            )
        } else {
            self.vary([
                format!("The {face} is tempting, only {rolls} away, but grab it now and you finish at least {over} over par."),
                format!("You could have the {face} in {rolls}, but leave it: that costs you {over} more in the end."),
            ])
        }
    }

    fn against_nearer(&self, other: usize, again: bool) -> String {
        let (face, soonest) = (self.face(other), self.fork.soonest(other));
        let (rolls, and) = (so_many_rolls(soonest), if again { "And the" } else { "The" });
        match self.price(other) {
            _ if soonest > self.fork.rolls(self.landing) => {
                format!(
                    "{and} {face} is nearer, but it takes {rolls} to get there the right way up."
                )
            }
            0 => format!("{and} {face} is nearer, and taking it in {rolls} would make par too."),
            over => format!(
                "{and} {face} is nearer, but taking it in {rolls} ends {over} over par at best."
            ),
        }
    }

    /// The chip's other landing has the die spun half round. This gives a number that tells the two
    /// apart, where it is after this leg, and where after the other. The next chip's is best, unless
    /// it is underneath in both.
    fn telltale(&self) -> (Face, &'static str, &'static str) {
        let die = self.end().die;
        let next = self.next.map(|landing| self.face(landing / 2));
        let face = next.filter(|&face| die.side(face) != Side::Bottom).unwrap_or(die.front());
        (face, place(die.side(face)), place(die.side(face.opposite())))
    }

    /// Why not to land on the chip the quick way, if there is one.
    pub(super) fn sacrifice(&self) -> Option<String> {
        let (fork, other) = (self.fork, self.landing ^ 1);
        let (rolls, face) = (fork.rolls(self.landing), self.end().die.top());
        let quickly = (fork.rolls(other) < rolls).then(|| so_many_rolls(fork.rolls(other)))?;
        let (telltale, good, bad) = self.telltale();
        Some(match finish_by(fork, other) - fork.rest() {
            0 => format!("Landing the {face} in {quickly} would make par too."),
            over => format!(
                "Here's the trick: you can land the {face} in {quickly}, but that leaves the {telltale} {bad} and ends {over} over par. Take {rolls} instead, to have it {good}."
            ),
        })
    }

    /// What is wrong with landing on the chip the other way, if that is as quick and loses par.
    pub(super) fn other_way_in(&self) -> Option<String> {
        let (fork, other) = (self.fork, self.landing ^ 1);
        let (telltale, good, bad) = self.telltale();
        let matters =
            fork.rolls(other) == fork.rolls(self.landing) && finish_by(fork, other) > fork.rest();
        matters.then(|| {
            self.vary([
                format!("Check that the {telltale} is now {good}: another way in is just as quick, but leaves it {bad} and loses par."),
                format!("The way in matters here: this one leaves the {telltale} {good}. Another is just as quick, but leaves it {bad}, and par is gone."),
            ])
        })
    }
}
