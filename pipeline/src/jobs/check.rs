//! Replaying what a player did.

use pipmill_rules::pipfold::{Card, Game, IllegalMove, JokerRule, ScoreBox, Tray};
use pipmill_rules::pipstep::{Board, Outcome, Route};
use pipmill_solver::pipfold::Decision;
use pipmill_solver::pipstep::par;
use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use crate::json::{option, rounded};
use crate::{Mill, Played};

/// A Pipstep route, replayed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedRoute {
    /// How it ended.
    pub outcome: Outcome,
    /// The par that it is judged by, unless the board is unsolvable.
    pub par: Option<u32>,
    /// The line that its player would share, if it is finished.
    pub share: Option<String>,
}

impl CheckedRoute {
    fn new(board: &Board, par: Option<u32>, number: Option<u32>, route: &Route) -> Self {
        let outcome = board.play(route, par.unwrap_or(0));
        Self { share: par.and_then(|par| board.share_line(&outcome, par, number)), outcome, par }
    }

    /// Whether it finishes in fewer rolls than par, which shows that par to be wrong.
    pub fn beats_par(&self) -> bool {
        self.outcome.finished() && Some(self.outcome.rolls) < self.par
    }
}

impl Serialize for CheckedRoute {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { outcome, par, share } = self;
        let answer = json!({
            "finished": outcome.finished(),
            "rolls": outcome.rolls,
            "par": par,
            "stars": outcome.stars,
            "share": share,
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
        CheckedRoute::new(&self.board, Some(self.par), self.number, route)
    }
}

pub(crate) fn check_route(mill: &Mill, board: &Board, route: &Route) -> CheckedRoute {
    CheckedRoute::new(board, par(mill.engine.cpu(), board), None, route)
}

/// A Pipfold game, replayed as far as it is legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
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

pub(crate) fn check_game(mill: &Mill, tray: &Tray, game: &Game) -> CheckedGame {
    let (decisions, ending) = mill.engine.strategy(JokerRule::Standard).review(tray, game);
    let card = ending.as_ref().map_or_else(|illegal| illegal.card, |&card| card);
    CheckedGame { card, decisions, illegal: ending.err() }
}
