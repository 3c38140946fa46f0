//! Playing a tray, and the record of a game.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Card, Hand, Hold, JokerRule, ScoreBox, Tray};

/// What a player does with the dice on the table. Boxes sort before holds, as they do in a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    /// End the turn in this box.
    Score(ScoreBox),
    /// Keep these dice and roll the rest.
    Hold(Hold),
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Score(score_box) => format!("score {score_box}"),
            Self::Hold(hold) => format!("hold {hold}"),
        })
    }
}

/// One turn of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct Turn {
    /// The dice kept before each reroll.
    pub holds: Vec<Hold>,
    /// The box filled.
    #[serde(rename = "box")]
    pub score_box: ScoreBox,
}

impl Turn {
    /// The holds, then the box.
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        self.holds.iter().copied().map(Choice::Hold).chain([Choice::Score(self.score_box)])
    }
}

/// The choices made in a game, legal or not. Written as JSON, one entry a turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct Game(pub Vec<Turn>);

impl Game {
    /// What a game looks like, for a message about something that is none.
    pub const SHAPE: &str = r#"[{"holds": [[3,3]], "box": "threes"}, …]"#;
}

impl FromStr for Game {
    type Err = serde_json::Error;

    fn from_str(json: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(json)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// All that a player can see when choosing. The tray's later dice are not part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    /// The card so far.
    pub card: Card,
    /// The dice.
    pub hand: Hand,
    /// How many more times this turn the dice may be rolled: 2, 1 or 0.
    pub rolls_left: u8,
}

/// The first thing in a game that the rules do not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("turn {turn}: {kind}")]
pub struct IllegalMove {
    /// The turn, from 1.
    pub turn: usize,
    /// What was wrong.
    pub kind: IllegalMoveKind,
    /// The card as it stood.
    pub card: Card,
}

/// A way to break the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its kind is")]
pub enum IllegalMoveKind {
    #[error("it holds {hold}, but the dice are {hand}")]
    NotOnTable { hold: Hold, hand: Hand },
    #[error("it holds all five dice, which is not a roll")]
    HoldsAll,
    #[error("it rolls a fourth time")]
    FourthRoll,
    #[error("{0} is already filled")]
    Filled(ScoreBox),
    #[error(
        "the joker {0} may not go in {1}: it takes its own top box if open, or else a bottom box"
    )]
    Joker(Hand, ScoreBox),
    #[error("the game stops here, and a game has 13 turns")]
    Unfinished,
    #[error("the card is full, and the game goes on")]
    Overlong,
}

impl IllegalMoveKind {
    /// Why `score_box` may not take `hand`, where [`Card::scored`] refuses it.
    pub fn of_box(card: &Card, hand: Hand, score_box: ScoreBox) -> Self {
        match card.points(score_box) {
            Some(_) => Self::Filled(score_box),
            None => Self::Joker(hand, score_box),
        }
    }
}

impl Tray {
    /// Plays the tray under the standard joker rule, asking `choose` at every table. It answers
    /// `None` to stop, which leaves the game unfinished.
    pub fn play(
        &self,
        mut choose: impl FnMut(&Table) -> Option<Choice>,
    ) -> Result<(Game, Card), IllegalMove> {
        let (mut game, mut card) = (Game::default(), Card::default());
        for (turn, rows) in (1..).zip(self.turns()) {
            let illegal = move |kind| IllegalMove { turn, kind, card };
            let (mut hand, mut holds) = (Hand::from(rows[0]), Vec::new());
            let score_box = loop {
                let table = Table { card, hand, rolls_left: 2 - holds.len() as u8 };
                match choose(&table).ok_or(illegal(IllegalMoveKind::Unfinished))? {
                    Choice::Score(score_box) => break score_box,
                    Choice::Hold(hold) => {
                        table.allow(hold).map_err(illegal)?;
                        holds.push(hold);
                        hand = hold.rerolled(rows[holds.len()]);
                    }
                }
            };
            let refusal = IllegalMoveKind::of_box(&card, hand, score_box);
            card = card.scored(hand, score_box, JokerRule::Standard).ok_or(illegal(refusal))?;
            game.0.push(Turn { holds, score_box });
        }
        Ok((game, card))
    }

    /// Replays `game` to its full card. `watch` sees each choice, and the table it was made at.
    pub fn replay(
        &self,
        game: &Game,
        mut watch: impl FnMut(&Table, Choice),
    ) -> Result<Card, IllegalMove> {
        let mut choices = game.0.iter().flat_map(Turn::choices);
        let (_, card) =
            self.play(|table| choices.next().inspect(|&choice| watch(table, choice)))?;
        match choices.next() {
            Some(_) => Err(IllegalMove { turn: 14, kind: IllegalMoveKind::Overlong, card }),
            None => Ok(card),
        }
    }
}

impl Table {
    fn allow(&self, hold: Hold) -> Result<(), IllegalMoveKind> {
        if self.rolls_left == 0 {
            Err(IllegalMoveKind::FourthRoll)
        } else if !self.hand.has(hold) {
            Err(IllegalMoveKind::NotOnTable { hold, hand: self.hand })
        } else if hold == self.hand.dice() {
            Err(IllegalMoveKind::HoldsAll)
        } else {
            Ok(())
        }
    }
}
