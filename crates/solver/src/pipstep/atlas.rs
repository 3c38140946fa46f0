//! Following the routes that finish at par, and no others.
//!
//! A route from any position collects some chip next, in one of its key states, and then needs at
//! least what [`Tours::rest`] has for it. So the position can finish in `rolls` exactly if some open
//! key state is within `rolls - rest` of it. Every roll can be taken back, so that is the same as the
//! position being that near to the key state, which is one bit of that chip's flood.

use pipmill_rules::pipstep::{Board, Position, Roll, Route};

use super::flood::Wave;
use super::orientation::{EDGE_AFTER, odd_apart};
use super::tours::{Tours, keys_of, members};
use super::walks::Steps;
use super::{Review, Routes};
use crate::Cpu;

/// The key states that a position may head for next, as bits. Once the flag is open, just bit 0.
type Aims = u16;

/// A position on the way, and how many routes pass through it so far.
struct Stop {
    position: Position,
    ways: u64,
    aims: Aims,
}

/// Tells at once whether any position of a solvable board can still finish in time.
pub(super) struct Atlas<'a> {
    board: &'a Board,
    par: u32,
    pub(super) tours: Tours,
    waves: Vec<Wave>,
    from_flag: Steps,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(cpu: Cpu, board: &'a Board) -> Option<Self> {
        let mut waves = Vec::with_capacity(24);
        let tours = Tours::new(cpu, board, Some(&mut waves));
        Some(Self {
            board,
            par: tours.par()?,
            tours,
            waves,
            from_flag: Steps::new(board, board.flag()),
        })
    }

    /// Whether par can still be met after `roll`, with `made` rolls before it.
    pub(super) fn keeps_par(&self, from: Position, made: u32, roll: Roll) -> bool {
        let next = self.board.roll(from, roll);
        next.is_some_and(|next| self.aims(next, self.par - made - 1, Aims::MAX) != 0)
    }

    pub(super) fn review(&self, route: &Route) -> Review {
        let (mut position, mut made, mut lost_par_at) = (self.board.opening(), 0, None);
        for (place, &roll) in (1..).zip(route.rolls()) {
            let Some(next) = self.board.roll(position, roll) else { continue };
            if lost_par_at.is_none() && (made == self.par || !self.keeps_par(position, made, roll))
            {
                lost_par_at = Some(place);
            }
            (position, made) = (next, made + 1);
        }
        Review { lost_par_at, onward: self.onward(position) }
    }

    /// The first of the shortest routes that finish from a position that play has reached. There
    /// is one, since every roll can be taken back. Its length is odd or even by the colours of the
    /// square and the flag, so only every second length is tried.
    fn onward(&self, mut position: Position) -> Route {
        let mut rolls = u32::from(odd_apart(position.square, self.board.flag()));
        while self.aims(position, rolls, Aims::MAX) == 0 {
            rolls += 2;
        }
        let best_roll = |left: u32| {
            let from = position;
            let mut moves =
                Roll::ALL.into_iter().filter_map(|roll| Some((roll, self.board.roll(from, roll)?)));
            let (roll, next) = moves.find(|&(_, next)| self.aims(next, left, Aims::MAX) != 0)?;
            position = next;
            Some(roll)
        };
        (0..rolls).rev().map_while(best_roll).collect()
    }

    /// Those of `among` by way of which `position` finishes in `rolls`.
    #[inline(always)]
    fn aims(&self, position: Position, rolls: u32, among: Aims) -> Aims {
        let Tours { keys, rest, .. } = &self.tours;
        let left = self.tours.left(position.done);
        if left == 0 {
            return Aims::from(self.from_flag.to(position.square) <= rolls);
        }
        let mut aims = 0;
        for key in members(usize::from(among) & keys_of(left)) {
            let chip = key / 2;
            let spare = rolls.saturating_sub(rest[left & !(1 << chip)][key].into());
            let edge = EDGE_AFTER[usize::from(keys[chip][key % 2])][position.die.index()];
            aims |= Aims::from(self.near(position, chip, edge, spare)) << key;
        }
        aims
    }

    /// Whether the flood from `chip` had reached `position` after `rolls`, which has the
    /// parity of their distance.
    #[inline(always)]
    fn near(&self, position: Position, chip: usize, edge: u8, rolls: u32) -> bool {
        // Once the flood has stopped spreading, its last two waves take turns.
        let (after, last) = (rolls.saturating_sub(1) as usize, self.waves.len() - 2);
        let wave = &self.waves[after.min(last + after % 2)];
        (rolls > 0) & self.tours.flood.holds(wave, chip, position.square, edge)
    }

    /// Counts by position rather than by tour, so a chip collected by chance counts only once.
    /// Gives up as soon as there are more than `most`.
    pub(super) fn routes(&self, most: u64) -> Option<Routes> {
        let opening = Stop { position: self.board.opening(), ways: 1, aims: Aims::MAX };
        let (mut layer, mut next) = (vec![opening], Vec::<Stop>::new());
        let (mut first, mut count) = (Vec::with_capacity(self.par as usize), 0_u64);
        for rolls in (0..self.par).rev() {
            count = 0;
            for from in &layer {
                for roll in Roll::ALL {
                    let Some(position) = self.board.roll(from.position, roll) else { continue };
                    // A key state that is in time after a roll was in time before it, by way of that
                    // roll. So until a chip is collected, a route can only lose aims.
                    let among =
                        if position.done == from.position.done { from.aims } else { Aims::MAX };
                    let aims = self.aims(position, rolls, among);
                    if aims == 0 {
                        continue;
                    }
                    // Every stop leads on, and stops and rolls are tried in order. So the head of each
                    // layer follows from the head of the one before, along the first route.
                    if next.is_empty() {
                        first.push(roll);
                    }
                    count = count.saturating_add(from.ways);
                    match next.iter_mut().find(|known| known.position == position) {
                        Some(known) => known.ways = known.ways.saturating_add(from.ways),
                        None => next.push(Stop { position, ways: from.ways, aims }),
                    }
                }
            }
            if count > most {
                return None;
            }
            layer.clear();
            std::mem::swap(&mut layer, &mut next);
        }
        Some(Routes { count, first: first.into_iter().collect() })
    }
}
