//! The file in which the site exports a player's progress.

use std::collections::BTreeMap;

use pipmill_publisher::sha256;
use pipmill_rules::pipfold::{Game, Hold, ScoreBox, Turn};
use pipmill_rules::{DailyGame, Date, Face};
use serde::Deserialize;
use serde_json::Value;

use crate::claim::{BadRow, Claim, Moves, RowError};

/// The latest that can be read.
const FORMAT: u32 = 1;

pub(crate) fn is_progress(start: &str) -> bool {
    let marks = start.chars().filter(|symbol| !symbol.is_whitespace()).take(200);
    let marks = String::from_iter(marks);
    marks.starts_with('{') && marks.contains(r#""pipmill":"progress""#)
}

#[derive(Deserialize)]
pub(crate) struct Export {
    format: u32,
    player: Option<String>,
    stored: BTreeMap<String, Value>,
}

/// One day's game in an export.
pub(crate) struct Played<'a> {
    pub(crate) calendar: &'a str,
    pub(crate) date: Date,
    pub(crate) claim: Result<Claim, RowError>,
}

impl Export {
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        match serde_json::from_slice(bytes) {
            Ok(Self { format, .. }) if format > FORMAT => {
                Err("it is progress from a later version of the site".to_owned())
            }
            read => read
                .map_err(|why| format!("it is a damaged file of progress, at line {}", why.line())),
        }
    }

    /// Whose it is. One from before version 0.2.0 does not say, and so goes by what it holds.
    pub(crate) fn player(&self) -> String {
        let hashed = || sha256(serde_json::to_vec(&self.stored).expect("it was JSON"));
        self.player.clone().unwrap_or_else(hashed)
    }

    /// Its first tries at days, without those that had a hint or advice.
    pub(crate) fn first_tries(&self) -> impl Iterator<Item = Played<'_>> {
        self.stored.iter().filter_map(|(key, stored)| {
            let [game, calendar, date, revision] = *key.split(':').collect::<Vec<_>>() else {
                return None;
            };
            let (date, revision) = (date.parse().ok()?, Some(revision.parse().ok()?));
            let claim = match game.parse().ok().filter(|_| calendar != "preview")? {
                DailyGame::Pipstep => Board::deserialize(stored).map(|it| it.claim(revision)),
                DailyGame::Pipfold => Tray::deserialize(stored).map(|it| it.claim(revision)),
            };
            let damaged =
                |_| Some(Err(BadRow::Malformed.because(format!("{game} on {date} is damaged"))));
            Some(Played { calendar, date, claim: claim.unwrap_or_else(damaged)? })
        })
    }
}

/// `Progress`, in the site's `pipstep/progress.js`.
#[derive(Deserialize)]
struct Board {
    route: String,
    stars: u8,
    first: Option<String>,
    best: Option<String>,
    wiped: Option<String>,
    unaided: Option<u8>,
}

impl Board {
    fn claim(self, revision: Option<u32>) -> Option<Result<Claim, RowError>> {
        let Self { route, stars, first, best, wiped, unaided } = self;
        let mut routes = [first, best, Some(route), wiped].into_iter().flatten();
        let route = routes.find(|route| !route.is_empty()).filter(|_| unaided != Some(0))?;
        // Version 0.1.0 kept the stars of a finished try, and not its route.
        let doubt =
            (stars > 0).then(|| BadRow::Malformed.because("it has stars, and not their route"));
        let moves = Moves::parse(DailyGame::Pipstep, &route);
        Some(moves.map(|moves| Claim { doubt, ..Claim::of(moves, revision) }))
    }
}

/// `Match`, in the site's `pipfold/match.js`.
#[derive(Deserialize)]
struct Tray {
    moves: Vec<Move>,
    #[serde(default)]
    advised: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Move {
    Roll { dice: [Face; 5], held: [bool; 5] },
    Score { r#box: ScoreBox },
}

impl Tray {
    fn claim(self, revision: Option<u32>) -> Option<Result<Claim, RowError>> {
        if self.advised || self.moves.is_empty() {
            return None;
        }
        let (mut turns, mut holds) = (Vec::new(), Vec::new());
        for step in self.moves {
            match step {
                Move::Roll { dice, held } => {
                    let kept =
                        dice.into_iter().zip(held).filter_map(|(die, held)| held.then_some(die));
                    holds.push(Hold::try_from(Vec::from_iter(kept)).ok()?);
                }
                // Nothing is held for a turn's first roll.
                Move::Score { r#box } => {
                    turns.push(Turn { holds: holds.drain(..).skip(1).collect(), score_box: r#box });
                }
            }
        }
        Some(Ok(Claim::of(Moves::Game(Game(turns)), revision)))
    }
}
