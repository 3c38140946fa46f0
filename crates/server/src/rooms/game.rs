//! A game for two. It is kept as its turns, and the cards are worked out from them.

use pipmill_rules::Face;
use pipmill_rules::pipfold::{Card, Hand, IllegalMoveKind, JokerRule, ScoreBox};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api_error::{Answer, ApiError};
use crate::schemas::BoxName;

const TURNS: usize = 2 * ScoreBox::ALL.len();

/// Which of the five dice are on the shelf.
pub(crate) type HeldDice = [bool; 5];

/// A turn, from its first roll on.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[schema(as = RoomTurn)]
pub(crate) struct Turn {
    /// As they lie after the latest roll.
    #[schema(value_type = Vec<u8>)]
    dice: [Face; 5],
    #[schema(value_type = Vec<bool>)]
    held: HeldDice,
    /// 1 to 3.
    rolls: u8,
    /// Null while the turn is in hand.
    #[serde(rename = "box")]
    #[schema(value_type = Option<BoxName>)]
    score_box: Option<ScoreBox>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[schema(as = RoomGame)]
pub(crate) struct Game {
    /// `standard` or `free`.
    #[schema(value_type = String)]
    joker: JokerRule,
    /// The seat that has the first turn, and every second one after it.
    first: usize,
    turns: Vec<Turn>,
    /// The seat that has forfeited, if one has.
    forfeit: Option<usize>,
}

pub(super) fn illegal(why: impl ToString) -> ApiError {
    ApiError::invalid("illegal_move", why)
}

impl Game {
    pub(super) const fn new(joker: JokerRule) -> Self {
        Self { joker, first: 0, turns: Vec::new(), forfeit: None }
    }

    /// The other player begins it.
    pub(super) const fn rematch(&self) -> Self {
        Self { joker: self.joker, first: 1 - self.first, turns: Vec::new(), forfeit: None }
    }

    fn scored_turns(&self) -> usize {
        self.turns.iter().filter(|turn| turn.score_box.is_some()).count()
    }

    fn seat_of(&self, turn: usize) -> usize {
        (self.first + turn) % 2
    }

    /// Whose turn it is, unless the game is over.
    pub(super) fn to_play(&self) -> Option<usize> {
        let turn = self.scored_turns();
        (turn < TURNS && self.forfeit.is_none()).then(|| self.seat_of(turn))
    }

    pub(super) fn is_under_way(&self) -> bool {
        !self.turns.is_empty() && self.to_play().is_some()
    }

    pub(super) fn card(&self, seat: usize) -> Card {
        let own = self.turns.iter().enumerate().filter(|&(turn, _)| self.seat_of(turn) == seat);
        own.fold(Card::default(), |card, (_, turn)| {
            let scored = |score_box| card.scored(turn.dice.into(), score_box, self.joker);
            turn.score_box.and_then(scored).unwrap_or(card)
        })
    }

    /// The turn that `seat` has in hand, if they have rolled yet. Refuses anyone else.
    fn turn_of(&mut self, seat: usize) -> Answer<Option<&mut Turn>> {
        match self.to_play() {
            None => Err(illegal("the game is over")),
            Some(other) if other != seat => {
                Err(ApiError::forbidden("not_your_turn", "it is the other player's turn"))
            }
            Some(_) => Ok(self.turns.last_mut().filter(|turn| turn.score_box.is_none())),
        }
    }

    fn rolled_turn_of(&mut self, seat: usize) -> Answer<&mut Turn> {
        self.turn_of(seat)?.ok_or_else(|| illegal("the turn begins with a roll of all five dice"))
    }

    pub(super) fn hold(&mut self, seat: usize, held: HeldDice) -> Answer<()> {
        let turn = self.rolled_turn_of(seat)?;
        if turn.rolls == 3 {
            return Err(illegal("the turn has had its three rolls"));
        }
        turn.held = held;
        Ok(())
    }

    /// The dice that are not held take the faces that `thrown` has in their places.
    pub(super) fn roll(&mut self, seat: usize, held: HeldDice, thrown: [Face; 5]) -> Answer<()> {
        if self.turn_of(seat)?.is_none() && !held.contains(&true) {
            self.turns.push(Turn { dice: thrown, held, rolls: 1, score_box: None });
            return Ok(());
        }
        if !held.contains(&false) {
            return Err(illegal(IllegalMoveKind::HoldsAll));
        }
        self.hold(seat, held)?;
        let turn = self.rolled_turn_of(seat)?;
        turn.dice = std::array::from_fn(|die| if held[die] { turn.dice[die] } else { thrown[die] });
        turn.rolls += 1;
        Ok(())
    }

    pub(super) fn score(&mut self, seat: usize, score_box: ScoreBox) -> Answer<()> {
        let (card, joker) = (self.card(seat), self.joker);
        let turn = self.rolled_turn_of(seat)?;
        let hand = Hand::from(turn.dice);
        card.scored(hand, score_box, joker)
            .ok_or_else(|| illegal(IllegalMoveKind::of_box(&card, hand, score_box)))?;
        turn.score_box = Some(score_box);
        Ok(())
    }

    /// A roll begins a new turn, so a box can be taken back for as long as its turn is the last.
    pub(super) fn undo(&mut self, seat: usize) -> Answer<()> {
        let is_own = self.seat_of(self.turns.len()) != seat && self.forfeit.is_none();
        let taken = self.turns.last_mut().filter(|_| is_own).and_then(|turn| turn.score_box.take());
        taken.map(drop).ok_or_else(|| illegal("you can take back only your box, before any roll"))
    }

    /// Gives the game to the other player, if `seat` has a box still to fill.
    pub(super) fn forfeit(&mut self, seat: usize) {
        if (self.scored_turns()..TURNS).any(|turn| self.seat_of(turn) == seat) {
            self.forfeit = Some(seat);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_joker_follows_the_rooms_rule_and_earns_its_bonus() {
        for (joker, allows_chance) in [(JokerRule::Standard, false), (JokerRule::Free, true)] {
            let mut game = Game::new(joker);
            for seat in [0, 1] {
                game.roll(seat, [false; 5], [Face::Six; 5]).unwrap();
                game.score(seat, ScoreBox::Pipfold).unwrap();
            }
            game.roll(0, [false; 5], [Face::Six; 5]).unwrap();
            assert_eq!(game.clone().score(0, ScoreBox::Chance).is_ok(), allows_chance);
            game.score(0, ScoreBox::Sixes).unwrap();
            assert_eq!([0, 1].map(|seat| game.card(seat).total()), [180, 50]);
            game.undo(0).unwrap();
            assert_eq!(game.card(0).total(), 50);
        }
    }
}
