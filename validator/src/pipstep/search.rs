//! Plain breadth-first search.

use pipmill_rules::pipstep::{Roll, Route};

use super::maze::{Maze, State};

/// What the search proves of a solvable board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The fewest rolls that finish.
    pub par: u32,
    /// How many roll sequences finish at par.
    pub routes: u64,
    /// The first of them in the order `U D L R`.
    pub route: Route,
}

/// A state, and how the search first came to it.
struct Visit {
    state: State,
    rolls: u32,
    /// How many sequences of that many rolls lead here.
    ways: u64,
    /// The visit before, and the roll from it.
    came_by: Option<(u32, Roll)>,
}

impl Maze {
    fn state_count(&self) -> usize {
        (usize::from(self.chips) + 1) * self.cell_count() * 24
    }

    fn number(&self, state: State) -> usize {
        (usize::from(state.done) * self.cell_count() + usize::from(state.cell)) * 24
            + usize::from(state.lie)
    }

    /// Visits the states nearest first, counting the ways to each and remembering the first.
    pub(super) fn prove(&self) -> Option<Proof> {
        let mut visits = vec![Visit { state: self.opening, rolls: 0, ways: 1, came_by: None }];
        let mut visit_to = vec![None; self.state_count()];
        let mut at = 0;
        // Every way into a layer is counted by the time that a state in it is taken up.
        while !self.finished(visits.get(at)?.state) {
            let Visit { state, rolls, ways, .. } = visits[at];
            for roll in Roll::ALL {
                let Some(state) = self.roll(state, roll as usize) else { continue };
                let place = *visit_to[self.number(state)].get_or_insert_with(|| {
                    visits.push(Visit {
                        state,
                        rolls: rolls + 1,
                        ways: 0,
                        came_by: Some((at as u32, roll)),
                    });
                    visits.len() as u32 - 1
                });
                let visit = &mut visits[place as usize];
                if visit.rolls == rolls + 1 {
                    visit.ways = visit.ways.saturating_add(ways);
                }
            }
            at += 1;
        }

        let par = visits[at].rolls;
        let finishes = || visits.iter().filter(|it| it.rolls == par && self.finished(it.state));
        let routes = finishes().fold(0, |routes, visit| visit.ways.saturating_add(routes));
        let steps = std::iter::successors(finishes().next()?.came_by, |&(at, _)| {
            visits[at as usize].came_by
        });
        let backwards: Vec<Roll> = steps.map(|(_, roll)| roll).collect();
        Some(Proof { par, routes, route: backwards.into_iter().rev().collect() })
    }
}
