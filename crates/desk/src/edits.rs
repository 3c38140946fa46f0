//! The routes that change the calendar.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::routing::post;
use axum::{Json, Router};
use pipmill_pipeline::{
    Change, Deposit, Error, Filled, Fix, Grounds, Mill, Replaced, Replacement, Result, json,
};
use pipmill_rules::pipstep::Board;
use pipmill_rules::{DailyGame, Date};
use serde::{Deserialize, Serialize};

use crate::asked::Ordered;
use crate::jobs::{Answer, Jobs};

pub(crate) fn routes() -> Router<Jobs> {
    Router::new()
        .route("/edits", post(edit))
        .route("/sheet", post(sheet).layer(DefaultBodyLimit::max(Mill::LARGEST_SHEET)))
        .route("/bank", post(bank).layer(DefaultBodyLimit::max(Mill::LARGEST_SHEET)))
        .route("/generate", post(generate))
}

/// The query of every edit. No edit is taken without `seen`, so none can come from a stale page.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Terms {
    seen: u32,
    reason: Option<String>,
    #[serde(default)]
    force: bool,
    #[serde(default)]
    dry_run: bool,
    /// The name for the history, in place of the desk's own.
    by: Option<String>,
}

impl Terms {
    async fn make(
        self,
        jobs: Jobs,
        edit: impl FnOnce(&Mill, &Grounds) -> Result<Change> + Send + 'static,
    ) -> Answer<impl Serialize> {
        let Self { seen, reason, force, dry_run, by } = self;
        let grounds = Grounds { reason, force, seen: Some(seen) };
        jobs.answer(move |mut mill| {
            mill.dry_run |= dry_run;
            mill.who = by.filter(|name| !name.trim().is_empty()).unwrap_or(mill.who);
            Ok(json::done(mill.dry_run, edit(&mill, &grounds)?))
        })
        .await
    }
}

/// With `through`, an edit of `date` is one of a range. With `keep`, the old board goes in the bank.
#[derive(Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case", deny_unknown_fields)]
enum Edit {
    Pick { date: Date, id: String, keep: Option<bool> },
    Reroll { date: Date, through: Option<Date>, order: Option<Ordered>, keep: Option<bool> },
    Set { date: Date, code: Board, keep: Option<bool> },
    Swap { date: Date, other: Date },
    Lock { date: Date, through: Option<Date>, locked: bool },
    Approve { from: Date, through: Date, approved: bool },
    Title { date: Date, through: Option<Date>, text: String },
    Note { date: Date, text: String },
    Correct { date: Date, code: Board, waiver: Option<String> },
    Recompute { date: Date, game: DailyGame },
    CorrectTitle { date: Date, text: String },
    Launch { date: Date },
    Schedule { toml: String },
    Remake { from: Option<Date>, through: Option<Date> },
    AdoptModel,
    BankAdd { code: String, note: Option<String>, author: Option<String> },
    BankMake { tiers: Vec<String>, count: usize, order: Option<Ordered> },
    BankKeep { date: Date, id: String },
    BankUse { id: u32, date: Date, keep: Option<bool> },
    BankNote { id: u32, text: String },
    BankRemove { id: u32 },
    Undo { entry: Option<u32> },
    Redo,
}

impl Edit {
    fn make(self, mill: &Mill, grounds: &Grounds) -> Result<Change> {
        let days = |date, through: Option<Date>| date..=through.unwrap_or(date);
        let old = |keep| if keep == Some(true) { Replaced::Kept } else { Replaced::Rejected };
        let replace =
            |date, replacement, keep| mill.replace(date, &replacement, old(keep), grounds);
        match self {
            Self::Pick { date, id, keep } => replace(date, Replacement::Candidate(id), keep),
            Self::Reroll { date, through, order, keep } => mill.reroll_days(
                days(date, through),
                &order.unwrap_or_default().order()?,
                old(keep),
                grounds,
            ),
            Self::Set { date, code, keep } => replace(date, Replacement::Board(code), keep),
            Self::Swap { date, other } => mill.swap(date, other, grounds),
            Self::Lock { date, through, locked } => {
                mill.lock_days(days(date, through), locked, grounds)
            }
            Self::Approve { from, through, approved } => {
                mill.approve(from, through, approved, grounds)
            }
            Self::Title { date, through, text } => {
                mill.title_days(days(date, through), &text, grounds)
            }
            Self::Note { date, text } => mill.note(date, &text, grounds),
            Self::Correct { date, code, waiver } => {
                mill.correct(date, Fix::Board(code, waiver), grounds)
            }
            Self::Recompute { date, game } => mill.correct(date, Fix::Figures(game), grounds),
            Self::CorrectTitle { date, text } => mill.correct(date, Fix::Title(text), grounds),
            Self::Launch { date } => mill.move_launch(date, grounds),
            Self::Schedule { toml } => {
                let invalid = |why| Error::Input(format!("that is not a valid schedule: {why}"));
                mill.set_schedule(&toml.parse().map_err(invalid)?, grounds)
            }
            Self::Remake { from, through } => mill.remake(from, through, grounds),
            Self::AdoptModel => mill.fit(Some(grounds))?.change.ok_or_else(|| {
                Error::Input(
                    "the fit does not win by more than chance, so it was not adopted".to_owned(),
                )
            }),
            Self::BankAdd { code, note, author } => {
                let board = code.parse::<Board>().map_err(|why| Error::Input(why.to_string()))?;
                let deposit = Deposit::board(board).note(&note.unwrap_or_default());
                mill.deposit(&deposit.author(&author.unwrap_or_default()), grounds)
            }
            Self::BankMake { tiers, count, order } => mill
                .deposit(&Deposit::made(tiers, count, order.unwrap_or_default().order()?), grounds),
            Self::BankKeep { date, id } => mill.deposit(&Deposit::candidate(date, &id), grounds),
            Self::BankUse { id, date, keep } => replace(date, Replacement::Banked(id), keep),
            Self::BankNote { id, text } => mill.note_banked(id, &text, grounds),
            Self::BankRemove { id } => mill.remove_banked(id, grounds),
            Self::Undo { entry: None } => mill.undo(grounds),
            Self::Undo { entry: Some(entry) } => mill.undo_entry(entry, grounds),
            Self::Redo => mill.redo(grounds),
        }
    }
}

async fn edit(
    State(jobs): State<Jobs>,
    Query(terms): Query<Terms>,
    Json(edit): Json<Edit>,
) -> Answer<impl Serialize> {
    terms.make(jobs, |mill, grounds| edit.make(mill, grounds)).await
}

async fn sheet(
    State(jobs): State<Jobs>,
    Query(terms): Query<Terms>,
    sheet: Bytes,
) -> Answer<impl Serialize> {
    terms.make(jobs, move |mill, grounds| mill.apply_sheet("the file", &sheet, grounds)).await
}

async fn bank(
    State(jobs): State<Jobs>,
    Query(terms): Query<Terms>,
    file: Bytes,
) -> Answer<impl Serialize> {
    terms.make(jobs, move |mill, grounds| mill.deposit(&Deposit::bytes(file.into()), grounds)).await
}

/// It changes no day that is there, so it needs no terms.
async fn generate(State(jobs): State<Jobs>) -> Answer<Filled> {
    jobs.answer(|mill| mill.generate(None, None)).await
}
