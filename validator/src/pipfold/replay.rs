use pipmill_rules::Face;
use pipmill_rules::pipfold::{Game, Tray};

use super::scorer::{Dice, Held, NOTHING, Sheet, holds, roll, with_die};

/// What a player did.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Move {
    Score(usize),
    Hold(Held),
}

/// What a player saw before a move.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) turn: usize,
    pub(super) sheet: Sheet,
    pub(super) dice: Dice,
    pub(super) rolls_left: usize,
}

pub(super) type Moves = Vec<(Moment, Move)>;

/// The score of `game` and its every move, or the turn in which it breaks a rule, and how.
pub(super) fn replay(tray: &Tray, game: &Game) -> Result<(u32, Moves), (usize, String)> {
    let (mut sheet, mut score, mut moves) = (Sheet::default(), 0, Vec::new());
    for (turn, (rows, played)) in (1..).zip(tray.turns().iter().zip(&game.0)) {
        let mut now = Moment { turn, sheet, dice: roll(NOTHING, &rows[0]), rolls_left: 2 };
        for hold in &played.holds {
            let held = hold.faces().map(Face::pips).fold(NOTHING, with_die);
            if now.rolls_left == 0 {
                return Err((turn, "it rolls a fourth time".to_owned()));
            }
            if !holds(now.dice).any(|legal| legal == held) {
                let held = Vec::from_iter(hold.faces().map(Face::pips));
                return Err((turn, format!("{held:?} is no hold from the dice {:?}", now.dice)));
            }
            let dice = roll(held, &rows[3 - now.rolls_left]);
            moves.push((now, Move::Hold(held)));
            now = Moment { dice, rolls_left: now.rolls_left - 1, ..now };
        }
        let number = played.score_box.index();
        let refused =
            || (turn, format!("{} may not take the dice {:?}", played.score_box, now.dice));
        let (next, gain) = sheet.score(now.dice, number).ok_or_else(refused)?;
        moves.push((now, Move::Score(number)));
        (sheet, score) = (next, score + gain);
    }
    match game.0.len() {
        13 => Ok((score, moves)),
        turns => Err((turns.min(13) + 1, format!("it has {turns} turns, not 13"))),
    }
}
