//! The report on players' results. A rating always rests on every play, whichever days are shown.

use pipmill_calendar::{Calendar, DayName, Mill, Result};
use pipmill_data::{PlayedPuzzle, Plays};
use pipmill_rules::{DailyGame, Date};
use schemars::JsonSchema;
use serde::Serialize;

use crate::boards::slips;
use crate::figures::logits;
use crate::rated::{played_boards, ratings};
use crate::statistics::rasch::{Rated, Ratings};
use crate::statistics::regression::{Observation, Prior, regress};
use crate::store::PlaysFile;
use crate::trays::tray_plays;
use crate::{BoardPlays, TrayPlays, Week};

/// A run of days with no give-up is no accident if it has so many days and plays.
const SUSPECT_RUN: (usize, u64) = (7, 200);

/// How players did on some days.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct PlaysReport {
    /// How many have played Pipstep, on any day.
    pub players: u64,
    /// The standard deviation of their abilities, in logits.
    pub spread: Option<f64>,
    /// The standard deviation of true ratings about their predictions.
    pub usual_miss: Option<f64>,
    /// The version of the fitted model in force.
    pub model: Option<u32>,
    /// Each day that has Pipstep plays, in order.
    pub days: Vec<BoardPlays>,
    /// The Pipstep ratings by weekday.
    pub week: Option<Week>,
    /// Each day that has Pipfold plays, in order.
    pub trays: Vec<TrayPlays>,
    /// Why the figures may mislead.
    pub warnings: Vec<String>,
}

/// How players did on the days from `from` to `through`.
pub fn report(mill: &Mill, from: Option<Date>, through: Option<Date>) -> Result<PlaysReport> {
    let is_shown = |given: &PlayedPuzzle| match given.date {
        Some(date) => (from.unwrap_or(date)..=through.unwrap_or(date)).contains(&date),
        None => from.or(through).is_none(),
    };
    make(&Calendar::open(mill)?, is_shown, false)
}

/// How players did on one day, and where they went wrong.
pub fn day_report(mill: &Mill, name: DayName) -> Result<PlaysReport> {
    let calendar = Calendar::open(mill)?;
    let day = match calendar.past_board(name)? {
        Some(past) => (past.date, past.number),
        None => {
            let date = calendar.own_date(name)?;
            calendar.check_day(date).map(|()| (Some(date), None))?
        }
    };
    make(&calendar, |given| given.date == day.0 && (day.0.is_some() || given.number == day.1), true)
}

fn make(
    calendar: &Calendar,
    is_shown: impl Fn(&PlayedPuzzle) -> bool,
    in_full: bool,
) -> Result<PlaysReport> {
    let (mill, (version, model)) = (&calendar.mill, calendar.model()?.unzip());
    let mut report = PlaysReport { model: version, ..PlaysReport::default() };
    let Some(file) = PlaysFile::open(mill, &calendar.header()?.id)? else { return Ok(report) };
    let puzzles = file.ask(Plays::puzzles)?;

    let trays = puzzles.iter().filter(|given| given.game == DailyGame::Pipfold && is_shown(given));
    for revisions in Vec::from_iter(trays).chunk_by(|one, other| one.date == other.date) {
        report.trays.push(tray_plays(mill, &file, revisions, in_full)?);
    }
    let boards = played_boards(mill, &file, &puzzles)?;
    if boards.is_empty() {
        return Ok(report);
    }

    let ratings = ratings(mill, &file, &boards, model.as_ref())?;
    let (usual_miss, mut shown, mut weekdays) = (usual_miss(&ratings), Vec::new(), Vec::new());
    for (board, rated) in boards.iter().zip(&ratings.boards).filter(|(it, _)| is_shown(&it.given)) {
        shown.push(file.ask(|plays| {
            let mut figures = BoardPlays::new(plays, board, rated, model.as_ref(), usual_miss)?;
            figures.slips = in_full.then(|| slips(mill.engine.cpu(), plays, board)).transpose()?;
            Ok(figures)
        })?);
        weekdays.extend(board.given.date.map(|date| (date.weekday(), *rated)));
    }
    let days = shown.chunk_by(|one, other| (one.date, one.number) == (other.date, other.number));
    let days = Vec::from_iter(days.map(BoardPlays::of_day));
    let mut warnings =
        warn_of_no_give_ups(days.iter().map(|day| (day.date, day.plays, day.gave_up)));
    warnings.extend((boards.len() > 1 && 2 * ratings.plays < 3 * ratings.players).then(|| {
        "most players have only one play, so the ratings cannot allow for who played: check that \
         each is logged under the same name every day"
            .to_owned()
    }));
    Ok(PlaysReport {
        players: ratings.players,
        spread: Some(logits(ratings.spread)),
        usual_miss: Some(logits(usual_miss)),
        week: Week::of(&weekdays),
        warnings,
        days,
        ..report
    })
}

fn usual_miss(ratings: &Ratings) -> f64 {
    let miss = |rated: &Rated| Observation {
        value: rated.evidence.0 - rated.predicted,
        ..rated.observed(vec![1.0])
    };
    // A smaller miss than this would surprise nobody.
    let least = 0.25;
    regress(&Vec::from_iter(ratings.boards.iter().map(miss)), &[Prior::Within(1.0)], least).scatter
}

/// Warns if nobody gave up on any of `days`, or on a long run of them. Each is a date, a count of
/// plays and a count of give-ups.
pub(crate) fn warn_of_no_give_ups(
    days: impl Iterator<Item = (Option<Date>, u64, u64)>,
) -> Vec<String> {
    let days = Vec::from_iter(days);
    let runs = days.split(|&(.., gave_up)| gave_up > 0).filter(|run| !run.is_empty());
    let warning = |run: &[(Option<Date>, u64, u64)]| {
        let plays: u64 = run.iter().map(|(_, plays, _)| plays).sum();
        let is_all = run.len() == days.len();
        let when = match (run[0].0, run[run.len() - 1].0) {
            (Some(first), Some(last)) if !is_all => format!(" from {first} to {last}"),
            _ => String::new(),
        };
        (is_all || (run.len() >= SUSPECT_RUN.0 && plays >= SUSPECT_RUN.1)).then(|| {
            format!(
                "there are no give-ups among the {plays} Pipstep plays{when}. If players who stop \
                 are not logged, those boards look easier than they are"
            )
        })
    };
    runs.filter_map(warning).collect()
}
