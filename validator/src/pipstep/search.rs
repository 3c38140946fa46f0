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

/// A place and the chips that are done, and how the search first came there.
#[derive(Clone, Copy)]
struct Visit {
    place: u16,
    done: u8,
    rolls: u32,
    /// How many sequences of that many rolls lead here.
    ways: u64,
    /// The visit before, and the roll from it.
    came_by: Option<(u32, Roll)>,
}

impl Maze {
    /// Visits the states nearest first, counting the ways to each and remembering the first.
    pub(super) fn prove(&self) -> Option<Proof> {
        let (places, moves) = self.places();
        let is_finished =
            |it: &Visit| self.finished(State { done: it.done, ..places[usize::from(it.place)] });
        let mut visits = vec![Visit { place: 0, done: 0, rolls: 0, ways: 1, came_by: None }];
        let mut visit_to = vec![None; (usize::from(self.chips) + 1) * places.len()];
        visit_to[0] = Some(0);
        let mut at = 0;
        // Every way into a layer is counted by the time that a state in it is taken up.
        while !is_finished(visits.get(at)?) {
            let from = visits[at];
            for (roll, place) in Roll::ALL.into_iter().zip(moves[usize::from(from.place)]) {
                let (done, rolls) = (from.done | places[place].done, from.rolls + 1);
                let known =
                    *visit_to[usize::from(done) * places.len() + place].get_or_insert_with(|| {
                        let came_by = Some((at as u32, roll));
                        visits.push(Visit { place: place as u16, done, rolls, ways: 0, came_by });
                        visits.len() as u32 - 1
                    });
                let visit = &mut visits[known as usize];
                visit.ways = visit.ways.saturating_add(from.ways * u64::from(visit.rolls == rolls));
            }
            at += 1;
        }

        let par = visits[at].rolls;
        let finishes = || visits.iter().filter(|it| it.rolls == par && is_finished(it));
        let routes = finishes().fold(0, |routes, visit| visit.ways.saturating_add(routes));
        let steps = std::iter::successors(finishes().next()?.came_by, |&(at, _)| {
            visits[at as usize].came_by
        });
        let backwards: Vec<Roll> = steps.map(|(_, roll)| roll).collect();
        Some(Proof { par, routes, route: backwards.into_iter().rev().collect() })
    }
}
