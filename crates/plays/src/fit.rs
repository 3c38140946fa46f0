//! Fitting a model to the plays, and adopting it if it has earned that.

use std::collections::BTreeMap;

use pipmill_calendar::{Calendar, Change, EditOptions, Error, Mill, Result, Writer, unmet_tiers};
use pipmill_data::Plays;
use pipmill_rules::pipstep::Model;
use pipmill_rules::rounded;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::figures::logits;
use crate::rated::{played_boards, players};
use crate::report::warn_of_no_give_ups;
use crate::statistics::contest::{Contest, FEWEST_BOARDS, contest};
use crate::statistics::rasch::rate;
use crate::store::PlaysFile;

/// A model fitted to the plays, and how it fared.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Fitted {
    /// How many boards it was fitted to.
    pub boards: usize,
    /// How many plays those have.
    pub plays: u64,
    /// How each predictor did on boards that it had not seen.
    pub held_out: HeldOut,
    /// The fit's lead over the nearer of the others, in standard errors.
    pub lead: f64,
    /// The lead that chance gives only once in twenty tries.
    pub lead_needed: f64,
    /// Whether it has that lead.
    pub wins: bool,
    /// The rating of a board with none of any trait, in thousandths of a logit.
    pub base: i32,
    /// What each unit of each trait adds to that. In JSON this is an object, as is the next.
    #[serde(serialize_with = "by_name")]
    #[schemars(with = "BTreeMap<String, i32>")]
    pub weights: Vec<(&'static str, i32)>,
    /// The standard error of each weight.
    #[serde(serialize_with = "by_name")]
    #[schemars(with = "BTreeMap<String, i32>")]
    pub errors: Vec<(&'static str, i32)>,
    /// The standard deviation of true ratings about the model's, in logits.
    pub usual_miss: f64,
    /// Whether it was asked for and won, and so is now in force.
    pub applied: bool,
    /// The version of the model in force, this one or an earlier.
    pub model: Option<u32>,
    /// What adopting it changed.
    pub change: Option<Change>,
    /// Why the figures may mislead.
    pub warnings: Vec<String>,
}

/// The log loss for each play. Lower is better, and a coin scores 0.693.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct HeldOut {
    /// By par alone.
    pub par: f64,
    /// By the built-in difficulty.
    pub built_in: f64,
    /// By the fit.
    pub fitted: f64,
}

fn by_name<S: Serializer>(pairs: &[(&str, i32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

/// Fits a model to the plays. With `adopting`, one that wins is put in force.
pub fn fit(mill: &Mill, adopting: Option<&EditOptions>) -> Result<Fitted> {
    let (mut fitted, model) = fit_model(&Calendar::open(mill)?)?;
    let Some(options) = adopting.filter(|_| fitted.wins) else { return Ok(fitted) };
    let mut schedule = None;
    let mut change = Writer::open(mill)?.edit("plays fit", options, |edit| {
        fitted.model = Some(edit.adopt_model(&model)?);
        schedule = Some(edit.schedule()?.1);
        Ok(())
    })?;
    // Tried once the lock is free, so that no night waits for it.
    let rated = schedule.filter(|it| it.tiers().any(|tier| tier.par_rate.is_some()));
    let problems = rated.iter().flat_map(|schedule| unmet_tiers(mill, schedule));
    change.notices.extend(problems.map(|problem| format!("warning: {problem}")));
    Ok(Fitted { applied: true, change: Some(change), ..fitted })
}

fn fit_model(calendar: &Calendar) -> Result<(Fitted, Model)> {
    let too_few = |boards: usize| {
        Error::Input(format!(
            "a fit needs Pipstep plays of at least {FEWEST_BOARDS} days, and there are {boards}: \
             `pipmill plays import` adds them"
        ))
    };
    let mill = &calendar.mill;
    let file = PlaysFile::open(mill, &calendar.header()?.id)?.ok_or_else(|| too_few(0))?;
    let boards = played_boards(mill, &file, &file.ask(Plays::puzzles)?)?;
    // Making a wrong par is another task, which tells of the players but not of the board.
    let sound = boards.iter().enumerate().filter(|(_, it)| it.given.par == it.puzzle.par);
    let entrants = Vec::from_iter(sound.map(|(at, it)| (at, Model::traits(&it.puzzle, &it.grade))));
    if entrants.len() < FEWEST_BOARDS {
        return Err(too_few(entrants.len()));
    }

    mill.observer.begin("Fitting", 0);
    let (players, counts) = file.ask(|plays| plays.read(|plays| players(plays, &boards)))?;
    // No earlier fit has a say, so the same plays always give the same model.
    let ratings = rate(&players, &Vec::from_iter(boards.iter().map(|it| it.prediction(None))));
    let Contest { losses, lead, needed, base, weights, scatter, model } =
        contest(&entrants, &players, &ratings);
    let [par, built_in, fitted] = losses.map(rounded);
    let days =
        boards.iter().zip(&counts).map(|(it, &(plays, gave_up))| (it.given.date, plays, gave_up));
    let fitted = Fitted {
        boards: entrants.len(),
        plays: entrants.iter().map(|&(at, _)| counts[at].0).sum(),
        held_out: HeldOut { par, built_in, fitted },
        lead: logits(lead),
        lead_needed: logits(needed),
        wins: lead > needed,
        base,
        errors: weights.iter().map(|&(name, _, error)| (name, error)).collect(),
        weights: weights.iter().map(|&(name, weight, _)| (name, weight)).collect(),
        usual_miss: logits(scatter),
        applied: false,
        model: calendar.model().ok().flatten().map(|(version, _)| version),
        change: None,
        warnings: warn_of_no_give_ups(days),
    };
    Ok((fitted, model))
}
