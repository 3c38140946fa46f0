//! How players did on a board.

use std::collections::BTreeMap;

use pipmill_data::{DataError, Plays};
use pipmill_rules::pipstep::{Board, Model, Outcome, Route};
use pipmill_rules::{Date, Score, Weekday};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::review;
use schemars::JsonSchema;
use serde::Serialize;

use crate::figures::{logits, median};
use crate::rated::PlayedBoard;
use crate::statistics::rasch::Rated;

/// With fewer plays, a rating owes a quarter or more to its prediction.
const ENOUGH_PLAYS: u64 = 30;

/// One day's Pipstep plays.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BoardPlays {
    /// The day. A past board may have only a number.
    pub date: Option<Date>,
    /// Its day of the week.
    pub weekday: Option<Weekday>,
    /// The number that players saw.
    pub number: Option<u32>,
    /// The first revision that had this board and par.
    pub revision: u32,
    /// The board.
    pub code: Board,
    /// The par that players were told; for imported history, the one that was proved.
    pub par: u32,
    /// How many began it.
    pub plays: u64,
    /// How many of them finished.
    pub finished: u64,
    /// How many did not.
    pub gave_up: u64,
    /// How many made par.
    pub at_par: u64,
    /// How many earned one star, two and three.
    pub stars: [u64; 3],
    /// The median time of those who finished, where that was logged.
    pub median_seconds: Option<u32>,
    /// How hard it is to make par, in logits. At 0, an average player has even odds.
    pub rating: f64,
    /// The rating's standard error.
    pub error: f64,
    /// Whether the rating rests on fewer than 30 plays.
    pub provisional: bool,
    /// The rating that the board alone suggests, by the model in force or else by its difficulty.
    pub predicted: f64,
    /// Whether the rating is further from that than all but about one day in twenty.
    pub surprising: bool,
    /// The built-in score.
    pub difficulty: Score,
    /// The percentage of players that the model in force expects to make par.
    pub par_rate: Option<u32>,
    /// Where players left par, the commonest first. Only a report of one day has these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slips: Option<Vec<Slip>>,
    /// Each board by itself, if a correction changed the day's. The counts above are then those of
    /// all, and the rest is the latest's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub revisions: Vec<Self>,
}

/// One place where players left par.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Slip {
    /// The rolls that they had made, all of them right.
    pub after: usize,
    /// The die's column then, from 0.
    pub x: u8,
    /// Its row, from 0.
    pub y: u8,
    /// The wrong roll that they made there, unless they gave up with par still in reach.
    #[schemars(extend("enum" = ["U", "D", "L", "R", null]))]
    pub roll: Option<char>,
    /// How many they are.
    pub players: u64,
}

impl BoardPlays {
    /// `usual_miss` is how far ratings lie from their predictions.
    pub(crate) fn new(
        plays: &Plays,
        board: &PlayedBoard,
        rated: &Rated,
        model: Option<&Model>,
        usual_miss: f64,
    ) -> Result<Self, DataError> {
        let PlayedBoard { given, puzzle, grade } = board;
        let (mut gave_up, mut stars, mut times) = (0, [0; 3], Vec::new());
        plays.each_play(given, |play| match play.over_par {
            Some(over) => {
                stars[usize::from(Outcome::stars_for(over.max(0).unsigned_abs())) - 1] += 1;
                times.extend(play.seconds);
            }
            None => gave_up += 1,
        })?;
        times.sort_unstable();
        let (finished, (alone, variance)) = (stars.iter().sum::<u64>(), rated.evidence);
        let provisional = finished + gave_up < ENOUGH_PLAYS;
        let miss = (alone - rated.predicted).abs() / (usual_miss.powi(2) + variance).sqrt();
        Ok(Self {
            date: given.date,
            weekday: given.date.map(Date::weekday),
            number: given.number,
            revision: given.revision,
            code: puzzle.board,
            par: given.par,
            plays: finished + gave_up,
            finished,
            gave_up,
            at_par: stars[2],
            stars,
            median_seconds: median(&times),
            rating: logits(rated.rating),
            error: logits(rated.error),
            provisional,
            predicted: logits(rated.predicted),
            surprising: !provisional && miss > 2.0,
            difficulty: puzzle.difficulty.score,
            par_rate: model.map(|model| model.par_rate(puzzle, grade)),
            slips: None,
            revisions: Vec::new(),
        })
    }

    /// The boards of one day, in order, as one.
    pub(crate) fn of_day(boards: &[Self]) -> Self {
        let [earlier @ .., latest] = boards else { unreachable!("a day has a board") };
        let sum = |count: &dyn Fn(&Self) -> u64| boards.iter().map(count).sum();
        Self {
            plays: sum(&|board| board.plays),
            finished: sum(&|board| board.finished),
            gave_up: sum(&|board| board.gave_up),
            at_par: sum(&|board| board.at_par),
            stars: [0, 1, 2].map(|at| sum(&|board| board.stars[at])),
            revisions: if earlier.is_empty() { Vec::new() } else { boards.to_vec() },
            ..latest.clone()
        }
    }
}

pub(crate) fn slips(cpu: Cpu, plays: &Plays, played: &PlayedBoard) -> Result<Vec<Slip>, DataError> {
    let (board, par) = (&played.puzzle.board, played.puzzle.par as usize);
    // Par is made or lost within that many rolls, and most players share theirs with others.
    let mut openings = BTreeMap::<String, u64>::new();
    plays.each_play(&played.given, |play| {
        if play.over_par.is_none_or(|over| over > 0) {
            *openings.entry(play.moves.chars().take(par).collect()).or_default() += 1;
        }
    })?;
    let mut places = BTreeMap::<_, u64>::new();
    for (opening, players) in openings {
        let route: Route = opening.parse().unwrap_or_default();
        let lost_at = review(cpu, board, &route).and_then(|review| review.lost_par_at);
        let positions = board.positions(&route);
        let after = lost_at.unwrap_or(usize::MAX).min(positions.len()) - 1;
        let (square, roll) = (positions[after].square, route.rolls().get(after));
        *places.entry((after, square.x(), square.y(), roll.map(|it| it.letter()))).or_default() +=
            players;
    }
    let slip = |((after, x, y, roll), players)| Slip { after, x, y, roll, players };
    let mut slips = Vec::from_iter(places.into_iter().map(slip));
    slips.sort_by_key(|slip| std::cmp::Reverse(slip.players));
    Ok(slips)
}
