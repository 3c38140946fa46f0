//! Replaying what a player did.

use pipmill_calendar::Mill;
use pipmill_publisher::documents::DieFaces;
use pipmill_rules::pipfold::{Card, Game, IllegalMove, JokerRule, ScoreBox, Tray};
use pipmill_rules::pipstep::{Board, Outcome, Position, Roll, Route};
use pipmill_rules::{Face, rounded};
use pipmill_solver::Cpu;
use pipmill_solver::pipfold::Decision;
use pipmill_solver::pipstep::{par, review};
use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use super::played::Played;
use crate::json::option;

/// A Pipstep route, replayed.
#[derive(Clone, Debug)]
pub struct CheckedRoute {
    /// How it ended.
    pub outcome: Outcome,
    /// The par that it is judged by, unless the board is unsolvable.
    pub par: Option<u32>,
    /// The line that its player would share, if it is finished.
    pub share: Option<String>,
    /// The place in the route, from 1, of the first roll after which the board's fewest rolls are
    /// out of reach.
    pub lost_par_at: Option<usize>,
    /// A shortest way to finish from its end, unless the board is unsolvable.
    pub onward: Option<Route>,
    /// The die at the start, and after each roll until the game ended.
    pub trace: Vec<Traced>,
}

/// The die after one roll of a route.
#[derive(Clone, Debug, Serialize)]
pub struct Traced {
    /// The roll's place in the route, from 1. The opening has 0.
    pub place: usize,
    /// Its letter, except at the opening.
    pub roll: Option<char>,
    /// Whether a wall or the edge blocked it.
    pub blocked: bool,
    /// The die's column, from 0.
    pub x: u8,
    /// Its row, from 0.
    pub y: u8,
    /// How it lies.
    pub die: DieFaces,
    /// The chip that it stands on, if that was open before the roll.
    pub chip: Option<Face>,
    /// Whether it collected that chip.
    pub collected: bool,
}

fn trace(board: &Board, rolls: &[Roll]) -> Vec<Traced> {
    let mut position = board.opening();
    let step = |(place, roll): (usize, Option<&Roll>)| {
        let (before, next) = (position, roll.and_then(|&roll| board.roll(position, roll)));
        position = next.unwrap_or(before);
        let Position { square, die, done } = position;
        Traced {
            place,
            roll: roll.map(|roll| roll.letter()),
            blocked: roll.is_some() && next.is_none(),
            x: square.x(),
            y: square.y(),
            die: die.into(),
            chip: board.chip_at(square).filter(|&face| !before.done.contains(face)),
            collected: done != before.done,
        }
    };
    [None].into_iter().chain(rolls.iter().map(Some)).enumerate().map(step).collect()
}

impl CheckedRoute {
    fn new(cpu: Cpu, board: &Board, par: Option<u32>, number: Option<u32>, route: &Route) -> Self {
        let outcome = board.play(route, par.unwrap_or(0));
        // Making par ends the game, and any rolls after that are not played.
        let played = &route.rolls()[..outcome.rolls as usize + outcome.blocked.len()];
        let review = review(cpu, board, &played.iter().copied().collect());
        Self {
            share: par.and_then(|par| board.share_line(&outcome, par, number)),
            lost_par_at: review.as_ref().and_then(|review| review.lost_par_at),
            onward: review.map(|review| review.onward),
            trace: trace(board, played),
            outcome,
            par,
        }
    }

    /// Whether it finishes in fewer rolls than par, which shows that par to be wrong.
    pub fn beats_par(&self) -> bool {
        self.outcome.finished() && Some(self.outcome.rolls) < self.par
    }
}

impl Serialize for CheckedRoute {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { outcome, par, share, lost_par_at, onward, .. } = self;
        let answer = json!({
            "finished": outcome.finished(),
            "rolls": outcome.rolls,
            "par": par,
            "stars": outcome.stars,
            "share": share,
            "lost_par_at": lost_par_at,
            "onward": onward,
            "beats_par": self.beats_par(),
            "blocked": outcome.blocked,
            "problems": outcome.shortfalls.iter().map(ToString::to_string).collect::<Vec<_>>(),
        });
        answer.serialize(serializer)
    }
}

impl Played {
    /// Replays `route`, and judges it by the par that players were told.
    pub fn check(&self, route: &Route) -> CheckedRoute {
        CheckedRoute::new(self.cpu, &self.board, Some(self.par), self.number, route)
    }
}

/// Replays `route` on `board`, and judges it by that board's true par.
pub fn check_route(mill: &Mill, board: &Board, route: &Route) -> CheckedRoute {
    let cpu = mill.engine.cpu();
    CheckedRoute::new(cpu, board, par(cpu, board), None, route)
}

/// A Pipfold game, replayed as far as it is legal.
#[derive(Clone, Debug)]
pub struct CheckedGame {
    /// The card at its end.
    pub card: Card,
    /// Each choice, beside the best one.
    pub decisions: Vec<Decision>,
    /// The first thing in it that the rules do not allow.
    pub illegal: Option<IllegalMove>,
}

impl Serialize for CheckedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { card, decisions, illegal } = self;
        let boxes =
            ScoreBox::ALL.map(|score_box| (score_box.to_string(), json!(card.points(score_box))));
        let reviewed = |Decision { table, chosen, best }: &Decision| {
            json!({
                "turn": table.card.filled().len() + 1,
                "dice": table.hand,
                "rolls_left": table.rolls_left,
                "chosen": option(chosen),
                "best": option(best),
                "loss": rounded(chosen.loss),
            })
        };
        let told =
            |illegal: &IllegalMove| json!({"turn": illegal.turn, "message": illegal.to_string()});
        let answer = json!({
            "legal": illegal.is_none(),
            "score": illegal.is_none().then(|| card.total()),
            "illegal": illegal.as_ref().map(told),
            "card": Map::from_iter(boxes),
            "top_bonus": card.top_bonus(),
            "bonuses": card.bonuses(),
            "loss": rounded(decisions.iter().map(|decision| decision.chosen.loss).sum()),
            "decisions": decisions.iter().map(reviewed).collect::<Vec<_>>(),
        });
        answer.serialize(serializer)
    }
}

/// Replays `game` on `tray`, and weighs each of its choices.
pub fn check_game(mill: &Mill, tray: &Tray, game: &Game) -> CheckedGame {
    let (decisions, ending) = mill.engine.strategy(JokerRule::Standard).review(tray, game);
    let card = ending.as_ref().map_or_else(|illegal| illegal.card, |&card| card);
    CheckedGame { card, decisions, illegal: ending.err() }
}
