//! Legs and their ideas, read off the table of distances between key states.

use pipmill_rules::pipstep::{Board, Grade, Idea, Leg, Route};

use super::flood::NEVER;
use super::tours::{OPENING, Tours, chain, keys_of, members};

/// Where a leg begins: a key state or the opening, and the set of chips still open.
#[derive(Clone, Copy)]
pub(super) struct Fork<'a> {
    pub(super) tours: &'a Tours,
    from: usize,
    pub(super) left: usize,
}

impl<'a> Fork<'a> {
    pub(super) const fn opening(tours: &'a Tours) -> Self {
        Self { tours, from: OPENING, left: tours.every_chip() }
    }

    /// Where the next leg begins, if this one ends in the key state `landing`.
    pub(super) const fn after(self, landing: usize) -> Self {
        Self { from: landing, left: self.left & !(1 << (landing / 2)), ..self }
    }

    /// The key states that collect an open chip.
    pub(super) fn landings(self) -> impl Iterator<Item = usize> {
        members(keys_of(self.left))
    }

    /// The fewest rolls to `landing`.
    pub(super) fn rolls(self, landing: usize) -> u32 {
        self.tours.between[landing][self.from].into()
    }

    /// The fewest rolls that collect `chip`.
    pub(super) fn soonest(self, chip: usize) -> u32 {
        self.rolls(2 * chip).min(self.rolls(2 * chip + 1))
    }

    pub(super) fn steps(self, chip: usize) -> u32 {
        self.tours.steps(self.from, chip)
    }

    /// The fewest rolls that finish.
    pub(super) fn rest(self) -> u32 {
        self.tours.rest[self.left][self.from].into()
    }

    pub(super) fn slack(self, landing: usize) -> u32 {
        self.rolls(landing) - self.steps(landing / 2)
    }

    pub(super) fn idea(self, landing: usize) -> Idea {
        let rolls = self.rolls(landing);
        let rivals = self.landings().filter(|&rival| rival != landing);
        match rivals.map(|rival| self.rolls(rival)).min() {
            _ if self.soonest(landing / 2) < rolls => Idea::Sacrifice,
            Some(rival) if rival < rolls => Idea::Order,
            Some(rival) if rival == rolls => Idea::Choice,
            _ => Idea::Plain,
        }
    }
}

impl Tours {
    /// Where each leg of a shortest tour begins, and its landing.
    pub(super) fn tour(&self) -> impl Iterator<Item = (Fork<'_>, usize)> {
        let mut next = Fork::opening(self);
        std::iter::from_fn(move || {
            let fork = next;
            let leads_on = |&to: &usize| fork.rolls(to) + fork.after(to).rest() == fork.rest();
            let landing = fork.landings().find(leads_on)?;
            next = fork.after(landing);
            Some((fork, landing))
        })
    }

    /// Each fork on `route` and the landing that it takes there. The route must finish at par.
    pub(super) fn follow(&self, board: &Board, route: &Route) -> Vec<(Fork<'_>, usize)> {
        let (mut fork, mut legs) = (Fork::opening(self), Vec::new());
        for position in board.positions(route) {
            if let Some(chip) = members(fork.left & !self.left(position.done)).next() {
                let second = usize::from(self.keys[chip][1]) == position.die.index();
                let landing = 2 * chip + usize::from(second);
                legs.push((fork, landing));
                fork = fork.after(landing);
            }
        }
        legs
    }

    pub(super) fn grade(&self, board: &Board, route: &Route) -> Grade {
        let mut rolls = route.rolls().iter().copied();
        let legs = self.follow(board, route).into_iter().map(|(fork, landing)| {
            let route = rolls.by_ref().take(fork.rolls(landing) as usize).collect();
            Leg::new(self.faces[landing / 2], route, fork.slack(landing), fork.idea(landing))
        });
        Grade::new(legs.collect(), self.chip_by_chip())
    }

    /// Held–Karp again, with every leg left out that is not the soonest way to its chip.
    pub(super) fn chip_by_chip(&self) -> u32 {
        let soonest_ways: [[u16; 16]; 16] = std::array::from_fn(|landing| {
            let (own, other) = (self.between[landing], self.between[landing ^ 1]);
            std::array::from_fn(|from| if own[from] <= other[from] { own[from] } else { NEVER })
        });
        let mut rest = [self.rest[0]; 64];
        chain(self.cpu, self.chips, &soonest_ways, &mut rest);
        rest[self.every_chip()][OPENING].into()
    }
}
