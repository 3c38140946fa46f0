//! A Pipfold game in a sixth of the room of its JSON: each hold is its dice and a full stop, and each
//! box a letter from `a` to `m`. So `33.333.c` holds two threes, then three, and scores them.

use pipmill_rules::Face;
use pipmill_rules::pipfold::{Game, Hold, ScoreBox, Turn};

pub(crate) fn write(game: &Game) -> String {
    let mut moves = String::new();
    for Turn { holds, score_box } in &game.0 {
        moves.extend(holds.iter().flat_map(|hold| hold.faces().map(Face::digit).chain(['.'])));
        moves.push(char::from(b'a' + score_box.index() as u8));
    }
    moves
}

pub(crate) fn read(moves: &str) -> Option<Game> {
    let hold = |dice: &str| {
        Hold::try_from(dice.chars().map(Face::from_digit).collect::<Option<Vec<_>>>()?).ok()
    };
    let turn = |turn: &str| {
        let (holds, letter) = turn.split_at_checked(turn.len() - 1)?;
        let score_box = *ScoreBox::ALL.get(usize::from(letter.as_bytes()[0].checked_sub(b'a')?))?;
        Some(Turn {
            holds: holds.split_terminator('.').map(hold).collect::<Option<_>>()?,
            score_box,
        })
    };
    let turns = moves.split_inclusive(|symbol: char| symbol.is_ascii_lowercase());
    turns.map(turn).collect::<Option<_>>().map(Game)
}
