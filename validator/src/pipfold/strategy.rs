//! The optimal strategy: what each sheet has to come, worked out from the fullest ones back.

use pipmill_rules::pipfold::{Game, ScoreBox, Tray};
use rayon::prelude::*;

use super::replay::{Moment, Move, replay};
use super::scorer::{NOTHING, Sheet, roll};
use super::turn::{Entry, Turn, Worth, place};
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
    /// Solves the whole game, which takes about a second.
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
        let sheets = Vec::from_iter(reachable(filled).map(|sheet| (sheet, self.entries(sheet))));
        // Sheets on which every entry is worth the same have the same future, and need one turn.
        let alike = Vec::from_iter(sheets.chunk_by(|(_, one), (_, other)| one == other));
        let mut futures = Vec::new();
        for some in alike.chunks(AT_ONCE) {
            let mut entries = vec![[0.0; AT_ONCE]; self.turn.entries.len()];
            for (at, sheets) in some.iter().enumerate() {
                entries.iter_mut().zip(&sheets[0].1).for_each(|(all, &[worth])| all[at] = worth);
            }
            let hands = self.turn.hands_worth(&self.turn.scored(filled, &entries), 2);
            // The empty hold is the first, and stands for the turn's first roll.
            for (sheets, future) in some.iter().zip(self.turn.hold_worth(0, &hands)) {
                futures.extend(sheets.iter().map(|&(sheet, _)| (sheet, future)));
            }
        }
        futures
    }

    /// What each entry is worth on `sheet`, with all that follows; or 0 if its box is filled.
    fn entries(&self, sheet: Sheet) -> Vec<Worth<1>> {
        let worth = |&(number, points, all_alike): &Entry| {
            if sheet.filled >> number & 1 == 1 {
                return [0.0];
            }
            let (next, gain) = sheet.write(number, points, all_alike);
            [f64::from(gain) + self.future[next.number()]]
        };
        self.turn.entries.iter().map(worth).collect()
    }

    /// Every legal move and its worth: boxes in card order, then holds by fewest and lowest dice.
    fn moves(&self, Moment { sheet, dice, rolls_left, .. }: Moment) -> Vec<(Move, f64)> {
        let (turn, entries, mut moves) = (&self.turn, self.entries(sheet), Vec::new());
        for entry in turn.entries_of(dice, sheet.filled) {
            moves.push((Move::Score(turn.entries[entry].0), entries[entry][0]));
        }
        if rolls_left > 0 {
            let hands = turn.hands_worth(&turn.scored(sheet.filled, &entries), rolls_left - 1);
            for &hold in &turn.holds_of[place(&turn.hands, &dice)] {
                let [worth] = turn.hold_worth(hold, &hands);
                moves.push((Move::Hold(turn.holds[hold]), worth));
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
            let mut now = Moment { turn, sheet, dice: roll(NOTHING, &rows[0]), rolls_left: 2 };
            let number = loop {
                match &Self::best(&self.moves(now)).0 {
                    Move::Score(number) => break *number,
                    Move::Hold(held) => now.dice = roll(*held, &rows[3 - now.rolls_left]),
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
    dice.iter().filter(|&&die| die > 0).map(u8::to_string).collect()
}

fn describe(made: &Move) -> String {
    match made {
        Move::Score(number) => format!("score {}", ScoreBox::ALL[*number]),
        Move::Hold(NOTHING) => "hold nothing".to_owned(),
        Move::Hold(held) => format!("hold {}", digits(held)),
    }
}
