//! How players did on a tray.

use std::collections::BTreeMap;

use pipmill_calendar::{Mill, Result};
use pipmill_data::PlayedPuzzle;
use pipmill_rules::Date;
use pipmill_rules::pipfold::{Hand, JokerRule, Tray};
use pipmill_solver::pipfold::Decision;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::figures::median;
use crate::moves;
use crate::store::PlaysFile;

/// How many decisions a report names.
const LAPSES_NAMED: usize = 10;
/// The games that are weighed at a time, which bounds the memory.
const BATCH: usize = 4096;

/// One day's Pipfold plays.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TrayPlays {
    /// The day.
    pub date: Option<Date>,
    /// The number that players saw.
    pub number: Option<u32>,
    /// How many began it.
    pub plays: u64,
    /// How many of them finished.
    pub finished: u64,
    /// Otis's score.
    pub otis: u32,
    /// How many scored more.
    pub beat_otis: u64,
    /// The median of the players' scores.
    pub median: Option<u32>,
    /// The highest of them.
    pub best: Option<u32>,
    /// The median time of those who finished, where that was logged.
    pub median_seconds: Option<u32>,
    /// Each score, and how many had it. Only a report of one day has these, and the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<Vec<(u32, usize)>>,
    /// The ten choices on which players gave up most, in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decisions: Option<Vec<Lapse>>,
}

/// One choice that was not the best.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Lapse {
    /// The turn, from 1.
    pub turn: u32,
    /// The rolls left in it.
    pub rolls_left: u8,
    /// The dice.
    pub dice: Hand,
    /// What players chose, such as `hold 33`.
    pub chosen: String,
    /// What Otis would have chosen with their cards.
    pub best: String,
    /// How many they are.
    pub players: u64,
    /// The expected points that each gave up, on average.
    pub loss: f64,
}

/// The plays of one day's `revisions`, which all have the same dice.
pub(crate) fn tray_plays(
    mill: &Mill,
    file: &PlaysFile,
    revisions: &[&PlayedPuzzle],
    in_full: bool,
) -> Result<TrayPlays> {
    let (mut plays, mut scores, mut times, mut games) = (0, Vec::new(), Vec::new(), Vec::new());
    for given in revisions {
        file.ask(|stored| {
            stored.each_play(given, |play| {
                plays += 1;
                scores.extend(play.over_par.map(|over| given.par.saturating_add_signed(over)));
                times.extend(play.over_par.and(play.seconds));
                games.extend(in_full.then(|| play.moves.to_owned()));
            })
        })?;
    }
    scores.sort_unstable();
    times.sort_unstable();
    let PlayedPuzzle { date, number, content, par: otis, .. } = revisions[revisions.len() - 1];
    let tray = content.parse().map_err(|_| file.damaged(content))?;
    let counted = || scores.chunk_by(u32::eq).map(|same| (same[0], same.len())).collect();
    Ok(TrayPlays {
        date: *date,
        number: *number,
        plays,
        finished: scores.len() as u64,
        otis: *otis,
        beat_otis: scores.iter().filter(|&score| score > otis).count() as u64,
        median: median(&scores),
        best: scores.last().copied(),
        median_seconds: median(&times),
        scores: in_full.then(counted),
        decisions: in_full.then(|| lapses(mill, &tray, &games)),
    })
}

fn lapses(mill: &Mill, tray: &Tray, games: &[String]) -> Vec<Lapse> {
    mill.observer.begin("Weighing choices", 0);
    let strategy = mill.engine.strategy(JokerRule::Standard);
    let mut totals = BTreeMap::<_, (u64, f64)>::new();
    for batch in games.chunks(BATCH) {
        let games = batch.par_iter().filter_map(|game| moves::read(game));
        let decisions = games.flat_map_iter(|game| strategy.review(tray, &game).0);
        let lapses: Vec<Decision> = decisions.filter(|made| made.chosen.loss > 0.0).collect();
        for Decision { table, chosen, best } in lapses {
            let place = (table.card.filled().len() as u32 + 1, table.rolls_left, table.hand);
            let (players, lost) = totals.entry((place, chosen.choice, best.choice)).or_default();
            (*players, *lost) = (*players + 1, *lost + chosen.loss);
        }
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(|(_, (_, one)), (_, (_, other))| other.total_cmp(one));
    let worst = totals.into_iter().take(LAPSES_NAMED);
    worst
        .map(|(((turn, rolls_left, dice), chosen, best), (players, lost))| Lapse {
            turn,
            rolls_left,
            dice,
            chosen: chosen.to_string(),
            best: best.to_string(),
            players,
            loss: (100.0 * lost / players as f64).round() / 100.0,
        })
        .collect()
}
