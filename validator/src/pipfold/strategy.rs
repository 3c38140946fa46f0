//! The optimal strategy by the book: for each hold, a list of what the other dice can bring.

use std::collections::BTreeMap;

use pipmill_rules::Face;
use pipmill_rules::pipfold::{Game, ScoreBox, Tray};
use rayon::prelude::*;

use super::replay::{Moment, Move, replay};
use super::scorer::{Dice, Sheet, all_alike, entry, holds, roll};
use crate::Fault;

/// Options this close are tied, and the first is the best.
const TIE: f64 = 1e-9;

/// The expected points to come from every sheet, under the standard joker rule.
pub struct PlainStrategy {
    hands: Vec<Dice>,
    holds: Vec<Vec<u8>>,
    /// For each hold, every hand that it can become and the chance of that.
    outcomes: Vec<Vec<(usize, f64)>>,
    /// For each hand, the holds that it allows.
    choices: Vec<Vec<usize>>,
    future: Vec<f64>,
}

/// For each hand, the boxes that may take it and the points in each.
type Entries = Vec<Vec<(usize, u32)>>;

impl PlainStrategy {
    /// Solves the whole game, which takes some seconds.
    pub fn solve() -> Self {
        let mut strategy = Self::unsolved();
        for boxes in (0..13).rev() {
            let sets = (0..1 << 13).into_par_iter().filter(|set: &usize| set.count_ones() == boxes);
            let solved: Vec<(usize, f64)> = sets
                .flat_map_iter(|filled| {
                    let (strategy, entries) = (&strategy, strategy.entries(filled));
                    // The empty hold is the first, and stands for the turn's first roll.
                    reachable(filled).map(move |sheet| {
                        (
                            sheet.number(),
                            strategy.hold_worth(0, &strategy.hands_worth(sheet, &entries, 2)),
                        )
                    })
                })
                .collect();
            for (number, future) in solved {
                strategy.future[number] = future;
            }
        }
        strategy
    }

    /// The expected score of an empty card.
    pub fn expected(&self) -> f64 {
        self.future[Sheet::default().number()]
    }

    fn unsolved() -> Self {
        let rows =
            || (0..7776).map(|row| [1, 6, 36, 216, 1296].map(|unit| Face::ALL[row / unit % 6]));
        let mut hands: Vec<Dice> = rows().map(|row| roll(&[], &row)).collect();
        hands.sort_unstable();
        hands.dedup();
        let mut all_holds: Vec<Vec<u8>> = hands.iter().flat_map(|&dice| holds(dice)).collect();
        all_holds.sort();
        all_holds.dedup();

        let outcomes_of = |held: &Vec<u8>| {
            let mut times = BTreeMap::new();
            for row in rows() {
                *times.entry(place(&hands, &roll(held, &row))).or_insert(0.0) += 1.0;
            }
            times.into_iter().map(|(hand, times)| (hand, times / 7776.0)).collect()
        };
        let choices_of =
            |&dice: &Dice| holds(dice).iter().map(|held| place(&all_holds, held)).collect();
        Self {
            outcomes: all_holds.iter().map(outcomes_of).collect(),
            choices: hands.iter().map(choices_of).collect(),
            future: vec![0.0; Sheet::COUNT],
            holds: all_holds,
            hands,
        }
    }

    fn entries(&self, filled: usize) -> Entries {
        let of =
            |dice| (0..13).filter_map(move |number| Some((number, entry(filled, dice, number)?)));
        self.hands.iter().map(|&dice| of(dice).collect()).collect()
    }

    fn box_worth(&self, sheet: Sheet, dice: Dice, (number, points): (usize, u32)) -> f64 {
        let (next, gain) = sheet.write(number, points, all_alike(dice));
        f64::from(gain) + self.future[next.number()]
    }

    /// What each hand is worth with `rolls_left`.
    fn hands_worth(&self, sheet: Sheet, entries: &Entries, rolls_left: usize) -> Vec<f64> {
        let best_box = |(&dice, entries): (&Dice, &Vec<_>)| {
            entries.iter().map(|&entry| self.box_worth(sheet, dice, entry)).fold(0.0, greater)
        };
        let scored: Vec<f64> = self.hands.iter().zip(entries).map(best_box).collect();
        let mut hands = scored.clone();
        for _ in 0..rolls_left {
            let holds: Vec<f64> =
                (0..self.holds.len()).map(|hold| self.hold_worth(hold, &hands)).collect();
            for ((worth, &scored), choices) in hands.iter_mut().zip(&scored).zip(&self.choices) {
                *worth = choices.iter().map(|&hold| holds[hold]).fold(scored, greater);
            }
        }
        hands
    }

    /// What a hold is worth, given what each hand is.
    fn hold_worth(&self, hold: usize, hands: &[f64]) -> f64 {
        self.outcomes[hold].iter().map(|&(hand, chance)| chance * hands[hand]).sum()
    }

    /// Every legal move and its worth: boxes in card order, then holds by fewest and lowest dice.
    fn moves(&self, now: Moment) -> Vec<(Move, f64)> {
        let (entries, hand) = (self.entries(now.sheet.filled), place(&self.hands, &now.dice));
        let score = |&entry: &(usize, u32)| {
            (Move::Score(entry.0), self.box_worth(now.sheet, now.dice, entry))
        };
        let mut moves: Vec<(Move, f64)> = entries[hand].iter().map(score).collect();
        if now.rolls_left > 0 {
            let hands = self.hands_worth(now.sheet, &entries, now.rolls_left - 1);
            moves.extend(self.choices[hand].iter().map(|&hold| {
                (Move::Hold(self.holds[hold].clone()), self.hold_worth(hold, &hands))
            }));
        }
        moves
    }

    fn best(moves: &[(Move, f64)]) -> &(Move, f64) {
        let most = moves.iter().map(|(_, worth)| *worth).fold(0.0, greater);
        moves.iter().find(|(_, worth)| *worth >= most - TIE).expect("an open card has a move")
    }

    /// Every move in `game` that is not the one Otis must make. An illegal game has no moves.
    pub fn otis_faults(&self, tray: &Tray, game: &Game) -> Vec<Fault> {
        let played = replay(tray, game).map_or(Vec::new(), |(_, played)| played);
        let fault = |(now, made): (Moment, Move)| {
            let moves = self.moves(now);
            let (best, most) = Self::best(&moves);
            let (_, worth) = moves.iter().find(|(legal, _)| *legal == made && made != *best)?;
            Some(Fault::WeakOtis {
                turn: now.turn,
                dice: digits(&now.dice),
                claimed: describe(&made),
                proved: describe(best),
                loss: (most - worth).max(0.0),
            })
        };
        played.into_iter().filter_map(fault).collect()
    }

    /// Plays `tray` as Otis must, and compares his score with the par claimed.
    pub fn par_fault(&self, tray: &Tray, claimed: u32) -> Option<Fault> {
        let (mut sheet, mut proved) = (Sheet::default(), 0);
        for (turn, rows) in (1..).zip(tray.turns()) {
            let mut now = Moment { turn, sheet, dice: roll(&[], &rows[0]), rolls_left: 2 };
            let number = loop {
                match &Self::best(&self.moves(now)).0 {
                    Move::Score(number) => break *number,
                    Move::Hold(held) => now.dice = roll(held, &rows[3 - now.rolls_left]),
                }
                now.rolls_left -= 1;
            };
            let (next, gain) = sheet.score(now.dice, number).expect("the best move is a legal one");
            (sheet, proved) = (next, proved + gain);
        }
        (proved != claimed).then_some(Fault::WrongTrayPar { claimed, proved })
    }
}

/// The sheets with these boxes filled that some game can lead to.
fn reachable(filled: usize) -> impl Iterator<Item = Sheet> {
    let mut tops = vec![0];
    for face in (1..=6).filter(|face| filled >> (face - 1) & 1 == 1) {
        tops = tops
            .iter()
            .flat_map(|top| (0..=5).map(move |dice| (top + dice * face).min(63)))
            .collect();
        tops.sort_unstable();
        tops.dedup();
    }
    let pipfold_filled = filled >> ScoreBox::Pipfold.index() & 1 == 1;
    Sheet::all_with(filled)
        .filter(move |sheet| tops.contains(&sheet.top) && (pipfold_filled || !sheet.fifty))
}

/// Much faster than `f64::max`, which must allow for NaN.
fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

fn place<T: Ord>(sorted: &[T], item: &T) -> usize {
    sorted.binary_search(item).expect("every hand and hold is listed")
}

fn digits(dice: &[u8]) -> String {
    dice.iter().map(u8::to_string).collect()
}

fn describe(made: &Move) -> String {
    match made {
        Move::Score(number) => format!("score {}", ScoreBox::ALL[*number]),
        Move::Hold(held) if held.is_empty() => "hold nothing".to_owned(),
        Move::Hold(held) => format!("hold {}", digits(held)),
    }
}
