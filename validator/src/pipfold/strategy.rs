//! The optimal strategy: what each sheet has to come, worked out from the fullest ones back.

use pipmill_rules::pipfold::{Game, ScoreBox, Tray};
use rayon::prelude::*;

use super::replay::{Moment, Move, replay};
use super::scorer::{Sheet, roll};
use super::turn::{Entry, Turn, Worth, best, place};
use crate::FalseClaim;

/// Options this close are tied, and the first is the best.
const TIE: f64 = 1e-9;

/// How many sheets are worked out together.
const AT_ONCE: usize = 16;

/// The expected points to come from every sheet, under the standard joker rule.
pub struct PlainStrategy {
    turn: Turn,
    future: Vec<f64>,
}

impl PlainStrategy {
    /// Solves the whole game, which takes a second or two.
    pub fn solve() -> Self {
        let mut strategy = Self { turn: Turn::new(), future: vec![0.0; Sheet::COUNT] };
        for boxes in (0..13).rev() {
            let sets = (0..1 << 13).into_par_iter().filter(|set: &usize| set.count_ones() == boxes);
            let solved: Vec<_> = sets.map(|filled| strategy.futures(filled)).collect();
            for (sheet, future) in solved.into_iter().flatten() {
                strategy.future[sheet.number()] = future;
            }
        }
        strategy
    }

    /// The expected score of an empty card.
    pub fn expected(&self) -> f64 {
        self.future[Sheet::default().number()]
    }

    /// What is to come from each sheet with these boxes filled, once all fuller ones are known.
    fn futures(&self, filled: usize) -> Vec<(Sheet, f64)> {
        let (entries, mut futures) = (self.entries(filled), Vec::new());
        for some in Vec::from_iter(reachable(filled)).chunks(AT_ONCE) {
            let sheets: [Sheet; AT_ONCE] = std::array::from_fn(|at| some[at.min(some.len() - 1)]);
            let hands = self.turn.hands_worth(&self.scored(sheets, &entries), 2);
            // The empty hold is the first, and stands for the turn's first roll.
            futures.extend(some.iter().copied().zip(self.turn.hold_worth(0, &hands)));
        }
        futures
    }

    /// For each hand, the entries that it may make.
    fn entries(&self, filled: usize) -> Vec<Vec<usize>> {
        (0..self.turn.hands.len()).map(|hand| self.turn.entries_of(hand, filled)).collect()
    }

    fn entry_worth(&self, sheet: Sheet, (number, points, all_alike): Entry) -> f64 {
        let (next, gain) = sheet.write(number, points, all_alike);
        f64::from(gain) + self.future[next.number()]
    }

    /// What each hand is worth in the best of its `entries`, on sheets with the same boxes filled.
    fn scored<const N: usize>(&self, sheets: [Sheet; N], entries: &[Vec<usize>]) -> Vec<Worth<N>> {
        let worth = |&entry: &Entry| {
            let is_open = sheets[0].filled >> entry.0 & 1 == 0;
            if is_open { sheets.map(|sheet| self.entry_worth(sheet, entry)) } else { [0.0; N] }
        };
        let worths = Vec::from_iter(self.turn.entries.iter().map(worth));
        entries.iter().map(|entries| best([0.0; N], &worths, entries)).collect()
    }

    /// Every legal move and its worth: boxes in card order, then holds by fewest and lowest dice.
    fn moves(&self, Moment { sheet, dice, rolls_left, .. }: Moment) -> Vec<(Move, f64)> {
        let (turn, mut moves) = (&self.turn, Vec::new());
        let hand = place(&turn.hands, &dice);
        for entry in turn.entries_of(hand, sheet.filled).into_iter().map(|at| turn.entries[at]) {
            moves.push((Move::Score(entry.0), self.entry_worth(sheet, entry)));
        }
        if rolls_left > 0 {
            let scored = self.scored([sheet], &self.entries(sheet.filled));
            let hands = turn.hands_worth(&scored, rolls_left - 1);
            for &hold in &turn.holds_of[hand] {
                let [worth] = turn.hold_worth(hold, &hands);
                moves.push((Move::Hold(turn.holds[hold].clone()), worth));
            }
        }
        moves
    }

    fn best(moves: &[(Move, f64)]) -> &(Move, f64) {
        let most = moves.iter().map(|(_, worth)| *worth).fold(0.0, f64::max);
        moves.iter().find(|(_, worth)| *worth >= most - TIE).expect("an open card has a move")
    }

    /// Every move in `game` that is not the one Otis must make. An illegal game has no moves.
    pub fn check_otis(&self, tray: &Tray, game: &Game) -> Vec<FalseClaim> {
        let played = replay(tray, game).map_or(Vec::new(), |(_, played)| played);
        let fault = |(now, made): (Moment, Move)| {
            let moves = self.moves(now);
            let (best, most) = Self::best(&moves);
            let (_, worth) = moves.iter().find(|(legal, _)| *legal == made && made != *best)?;
            Some(FalseClaim::WeakOtis {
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
    pub fn check_par(&self, tray: &Tray, claimed: u32) -> Option<FalseClaim> {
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
        (proved != claimed).then_some(FalseClaim::WrongTrayPar { claimed, proved })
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
