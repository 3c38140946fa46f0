//! The best score on a tray with every die known.
//!
//! Turns do not shift one another's dice, so each offers a fixed set of hands. What is left is to
//! match turns to boxes, which is solved backwards over the filled boxes, with the 64 top totals
//! side by side in a row.

use fearless_simd::{dispatch, i16x32, prelude::*};
use pipmill_rules::Face;
use pipmill_rules::pipfold::{
    BoxSet, Card, Game, Hand, Hold, JokerRule, ScoreBox, TOP_BONUS, TOP_TARGET, Tray, Turn,
};

use super::card_state::CardState;
use super::lattice::{HANDS, LATTICE};
use crate::Cpu;

/// The best to come for top totals 0 to 63, then 63's repeated so that adding points is a shift.
type Row = [i16; 96];

/// One way to end a turn.
#[derive(Clone, Copy)]
struct Ending {
    hand: Hand,
    score_box: ScoreBox,
    points: u8,
    is_pipfold: bool,
}

/// For each hand, the holds before a turn's second and third rolls, if any lead to it.
type Ways = [Option<[Option<Hold>; 2]>; HANDS];

/// What one turn of a tray offers.
struct Offer {
    /// For each hand within reach, by its number, the fewest holds that lead to it.
    ways: Ways,
    /// For each box, the best hand that is not five of a kind. More points there never hurt.
    plain: [Option<Ending>; 13],
    pipfolds: Vec<Hand>,
}

impl Offer {
    fn new(rows: &[[Face; 5]; 3]) -> Self {
        let mut ways: Ways = [None; HANDS];
        ways[LATTICE.number(Hand::from(rows[0]))] = Some([None; 2]);
        let mut latest = ways;
        for (roll, &row) in rows[1..].iter().enumerate() {
            let mut rolled: Ways = [None; HANDS];
            for (hand, way) in latest.into_iter().enumerate() {
                let Some(mut way) = way else { continue };
                for (hold, place) in LATTICE.holds(hand) {
                    way[roll] = Some(hold);
                    let next = LATTICE.rerolled(place, row);
                    rolled[next].get_or_insert(way);
                    ways[next].get_or_insert(way);
                }
            }
            latest = rolled;
        }
        let reached =
            LATTICE.hands.iter().zip(&ways).filter_map(|(&hand, way)| way.and(Some(hand)));
        let (pipfolds, others): (Vec<Hand>, Vec<Hand>) =
            reached.partition(|hand| hand.five_of_a_kind().is_some());
        let plain = ScoreBox::ALL.map(|score_box| {
            let ending = |&hand: &Hand| Ending {
                hand,
                score_box,
                points: score_box.points(hand),
                is_pipfold: false,
            };
            others.iter().map(ending).max_by_key(|ending| ending.points)
        });
        Self { ways, plain, pipfolds }
    }

    #[inline(always)]
    fn endings(&self, filled: BoxSet) -> impl Iterator<Item = Ending> {
        let plain = BoxSet::ALL.except(filled).iter().filter_map(|open| self.plain[open.index()]);
        plain.chain(self.pipfolds.iter().flat_map(move |&hand| {
            let boxes = JokerRule::Standard.boxes(filled, hand);
            boxes.map(move |(score_box, points)| Ending {
                hand,
                score_box,
                points,
                is_pipfold: true,
            })
        }))
    }
}

impl Ending {
    /// The state that it leads to and the points that it gains, the top bonus apart.
    #[inline(always)]
    fn from(self, state: CardState) -> (CardState, i16) {
        let bonus = if self.is_pipfold { state.pipfold_bonus() } else { 0 };
        (state.after(self.score_box, self.points).0, i16::from(self.points) + bonus as i16)
    }
}

#[inline(always)]
fn row_of(state: CardState) -> usize {
    usize::from(state.fifty) << 13 | state.filled.index()
}

#[inline(always)]
fn solve<S: Simd>(simd: S, offers: &[Offer; 13], rows: &mut [Row]) {
    for filled in BoxSet::every().rev() {
        for &fifty in CardState::fifties(filled) {
            let state = CardState { filled, top: 0, fifty };
            let Some(offer) = offers.get(filled.len()) else {
                rows[row_of(state)][usize::from(TOP_TARGET)..].fill(TOP_BONUS as i16);
                continue;
            };
            let mut best = [i16x32::splat(simd, 0); 2];
            offer.endings(filled).for_each(
                #[inline(always)]
                |ending| {
                    let (next, gain) = ending.from(state);
                    let shifted = &rows[row_of(next)][usize::from(next.top)..][..64];
                    for (best, later) in best.iter_mut().zip(shifted.chunks_exact(32)) {
                        *best = best.max(i16x32::from_slice(simd, later) + gain);
                    }
                },
            );
            let row = &mut rows[row_of(state)];
            best[0].store_slice(&mut row[..32]);
            best[1].store_slice(&mut row[32..64]);
            row[64..].fill(best[1][31]);
        }
    }
}

/// A game that nobody can beat on `tray`, and its card.
pub fn ceiling(cpu: Cpu, tray: &Tray) -> (Game, Card) {
    let offers = tray.turns().each_ref().map(Offer::new);
    let mut rows = vec![[0; 96]; 1 << 14];
    dispatch!(cpu.0, simd => solve(simd, &offers, &mut rows));

    let mut state = CardState::of(&Card::default());
    let game = Game(Vec::from(offers.map(|offer| {
        let best = offer.endings(state.filled).max_by_key(|ending| {
            let (next, gain) = ending.from(state);
            gain + rows[row_of(next)][usize::from(next.top)]
        });
        let best = best.expect("a card with an open box can end a turn");
        state = best.from(state).0;
        let way = offer.ways[LATTICE.number(best.hand)].into_iter().flatten();
        Turn { holds: way.flatten().collect(), score_box: best.score_box }
    })));
    let card = tray.replay(&game, |_, _| {}).expect("every ending offered is legal");
    (game, card)
}
