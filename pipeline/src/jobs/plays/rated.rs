//! The boards that have been played, and their ratings.

use pipmill_data::{DataError, Given, Plays};
use pipmill_publisher::sha256;
use pipmill_rules::DailyGame;
use pipmill_rules::pipstep::{Grade, Model, Puzzle};
use pipmill_solver::pipstep::{grade, solve};
use rayon::prelude::*;

use crate::files::plays::store::PlaysFile;
use crate::learning::rasch::{Ratings, rate};
use crate::learning::{Players, Results};
use crate::{Mill, Result};

/// A board that players were given, solved afresh.
pub(super) struct PlayedBoard {
    pub(super) given: Given,
    pub(super) puzzle: Puzzle,
    pub(super) grade: Grade,
}

impl PlayedBoard {
    /// In logits. The built-in score has no scale of its own, so this is a start for the plays to
    /// correct: an easy Monday lies near -1.5, and a Sunday near 1.5.
    pub(super) fn prediction(&self, model: Option<&Model>) -> f64 {
        match model {
            Some(model) => model.rating(&self.puzzle, &self.grade) as f64 / 1000.0,
            None => (f64::from(self.puzzle.difficulty.score) - 40.0) / 20.0,
        }
    }
}

/// The boards among `puzzles`.
pub(super) fn played_boards(
    mill: &Mill,
    file: &PlaysFile,
    puzzles: &[Given],
) -> Result<Vec<PlayedBoard>> {
    let cpu = mill.engine.cpu();
    let solved = |given: &Given| {
        let board = given.content.parse().map_err(|_| given.content.clone())?;
        let (puzzle, grade) =
            solve(cpu, &board).zip(grade(cpu, &board)).ok_or_else(|| board.code())?;
        Ok(PlayedBoard { given: given.clone(), puzzle, grade })
    };
    let boards = puzzles.par_iter().filter(|given| given.game == DailyGame::Pipstep).map(solved);
    boards.collect::<Result<_, String>>().map_err(|code| file.damaged(&code))
}

/// Who made par on which of `boards`; and for each of those, its plays and its give-ups.
pub(super) fn players(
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

/// The ratings of `boards`. They are kept until the plays or the model change, so that only the first
/// report after an import reads every play.
pub(super) fn ratings(
    mill: &Mill,
    file: &PlaysFile,
    boards: &[PlayedBoard],
    model: Option<&Model>,
) -> Result<Ratings> {
    let predictions = Vec::from_iter(boards.iter().map(|board| board.prediction(model)));
    let version = env!("CARGO_PKG_VERSION");
    let basis = sha256(format!("{version} {:?} {predictions:?}", file.ask(Plays::state)?));
    let kept = file.ask(|plays| plays.ratings(&basis))?;
    let kept = kept.and_then(|json| serde_json::from_str::<Ratings>(&json).ok());
    if let Some(kept) = kept.filter(|kept| kept.boards.len() == boards.len()) {
        return Ok(kept);
    }
    mill.observer.begin("Rating", 0);
    let (players, _) = file.ask(|plays| plays.read(|plays| players(plays, boards)))?;
    let ratings = rate(&players, &predictions);
    if !mill.dry_run {
        // Someone who may only read the file still gets their report.
        let json = serde_json::to_string(&ratings).expect("it is plain data");
        file.ask(|plays| plays.put_ratings(&basis, &json)).ok();
    }
    Ok(ratings)
}
