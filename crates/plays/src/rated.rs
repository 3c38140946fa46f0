//! The boards that have been played, and their ratings.

use std::collections::BTreeMap;

use pipmill_calendar::{Calendar, Error, Mill, Result, in_parallel};
use pipmill_data::{DataError, PlayedPuzzle, Plays};
use pipmill_publisher::sha256;
use pipmill_rules::pipstep::{Board, Grade, Model, Puzzle};
use pipmill_rules::{DailyGame, Date};
use pipmill_solver::pipstep::{grade, solve};

use crate::figures::logits;
use crate::statistics::players::{Players, Results};
use crate::statistics::rasch::{Ratings, rate};
use crate::store::PlaysFile;

/// A board that players were given, solved afresh.
pub(crate) struct PlayedBoard {
    pub(crate) given: PlayedPuzzle,
    pub(crate) puzzle: Puzzle,
    pub(crate) grade: Grade,
}

impl PlayedBoard {
    /// In logits. The built-in score has no scale of its own, so this is a start for the plays to
    /// correct: an easy Monday lies near -1.5, and a Sunday near 1.5.
    pub(crate) fn prediction(&self, model: Option<&Model>) -> f64 {
        match model {
            Some(model) => model.rating(&self.puzzle, &self.grade) as f64 / 1000.0,
            None => (f64::from(self.puzzle.difficulty.score) - 40.0) / 20.0,
        }
    }
}

/// The boards among `puzzles`.
pub(crate) fn played_boards(
    mill: &Mill,
    file: &PlaysFile,
    puzzles: &[PlayedPuzzle],
) -> Result<Vec<PlayedBoard>> {
    let cpu = mill.engine.cpu();
    let solved = |given: &PlayedPuzzle| {
        let board = given.content.parse().map_err(|_| given.content.clone())?;
        let (puzzle, grade) =
            solve(cpu, &board).zip(grade(cpu, &board)).ok_or_else(|| board.code())?;
        Ok(PlayedBoard { given: given.clone(), puzzle, grade })
    };
    let boards =
        in_parallel(puzzles.iter().filter(|given| given.game == DailyGame::Pipstep), solved);
    boards.collect::<Result<_, String>>().map_err(|code| file.damaged(&code))
}

/// Who made par on which of `boards`; and for each of those, its plays and its give-ups.
pub(crate) fn players(
    plays: &Plays,
    boards: &[PlayedBoard],
) -> Result<(Players, Vec<(u64, u64)>), DataError> {
    let (mut results, mut counts) = (Results::default(), vec![(0, 0); boards.len()]);
    for (at, (board, (begun, gave_up))) in boards.iter().zip(&mut counts).enumerate() {
        plays.each_play(&board.given, |play| {
            results.add(play.player, at, play.over_par.is_some_and(|over| over <= 0));
            (*begun, *gave_up) = (*begun + 1, *gave_up + u64::from(play.over_par.is_none()));
        })?;
    }
    Ok((Players::new(boards.len(), results), counts))
}

/// What ratings were worked out from. They are kept until the plays or the model change, so that only
/// the first look after an import reads every play.
fn basis(file: &PlaysFile, model: Option<&Model>) -> Result<String> {
    let version = env!("CARGO_PKG_VERSION");
    Ok(sha256(format!("{version} {:?} {model:?}", file.ask(Plays::state)?)))
}

fn kept_ratings(file: &PlaysFile, basis: &str, boards: usize) -> Result<Option<Ratings>> {
    let kept = file.ask(|plays| plays.ratings(basis))?;
    let kept = kept.and_then(|json| serde_json::from_str::<Ratings>(&json).ok());
    Ok(kept.filter(|kept| kept.boards.len() == boards))
}

/// The ratings of `boards`, which are all that have been played.
pub(crate) fn ratings(
    mill: &Mill,
    file: &PlaysFile,
    boards: &[PlayedBoard],
    model: Option<&Model>,
) -> Result<Ratings> {
    let basis = basis(file, model)?;
    if let Some(kept) = kept_ratings(file, &basis, boards.len())? {
        return Ok(kept);
    }
    mill.observer.begin("Rating", 0);
    let predictions = Vec::from_iter(boards.iter().map(|board| board.prediction(model)));
    let (players, _) = file.ask(|plays| plays.read(|plays| players(plays, boards)))?;
    let ratings = rate(&players, &predictions);
    if !mill.dry_run {
        // Someone who may only read the file still gets their report.
        let json = serde_json::to_string(&ratings).expect("it is plain data");
        file.ask(|plays| plays.put_ratings(&basis, &json)).ok();
    }
    Ok(ratings)
}

/// A board on a day: its date, or else its number.
type OnDay = (Option<Date>, Option<u32>, Board);

/// The rating of each board that has been played. No board is solved while the ratings are kept.
pub fn day_ratings(calendar: &Calendar) -> Result<BTreeMap<OnDay, f64>> {
    let (mill, (_, model)) = (&calendar.mill, calendar.model()?.unzip());
    let none = || {
        Error::Input("no board has a rating yet: `pipmill plays import` gives them one".to_owned())
    };
    let file = PlaysFile::open(mill, &calendar.header()?.id)?.ok_or_else(none)?;
    let mut puzzles = file.ask(Plays::puzzles)?;
    puzzles.retain(|given| given.game == DailyGame::Pipstep);
    if puzzles.is_empty() {
        return Err(none());
    }
    let ratings = match kept_ratings(&file, &basis(&file, model.as_ref())?, puzzles.len())? {
        Some(kept) => kept,
        None => ratings(mill, &file, &played_boards(mill, &file, &puzzles)?, model.as_ref())?,
    };
    let rated = puzzles.iter().zip(ratings.boards).filter_map(|(given, rated)| {
        let number = given.number.filter(|_| given.date.is_none());
        Some(((given.date, number, given.content.parse().ok()?), logits(rated.rating)))
    });
    Ok(rated.collect())
}
