//! The routes that change the calendar.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::routing::post;
use axum::{Json, Router};
use pipmill_pipeline::{Change, Error, Fix, Grounds, Mill, Result, json};
use pipmill_rules::pipstep::Board;
use pipmill_rules::{DailyGame, Date};
use serde::{Deserialize, Serialize};

use crate::jobs::{Answer, Jobs};

pub(crate) fn routes() -> Router<Jobs> {
    Router::new()
        .route("/edits", post(edit))
        .route("/sheet", post(sheet).layer(DefaultBodyLimit::max(Mill::LARGEST_SHEET)))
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
}

impl Terms {
    async fn make(
        self,
        jobs: Jobs,
        edit: impl FnOnce(&Mill, &Grounds) -> Result<Change> + Send + 'static,
    ) -> Answer<impl Serialize> {
        let Self { seen, reason, force, dry_run } = self;
        let grounds = Grounds { reason, force, seen: Some(seen) };
        jobs.answer(move |mut mill| {
            mill.dry_run |= dry_run;
            Ok(json::done(mill.dry_run, edit(&mill, &grounds)?))
        })
        .await
    }
}

#[derive(Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case", deny_unknown_fields)]
enum Edit {
    Pick { date: Date, id: String },
    Reroll { date: Date },
    Set { date: Date, code: Board },
    Swap { date: Date, other: Date },
    Lock { date: Date, locked: bool },
    Approve { from: Date, through: Date, approved: bool },
    Title { date: Date, text: String },
    Note { date: Date, text: String },
    Correct { date: Date, code: Board },
    Recompute { date: Date, game: DailyGame },
    CorrectTitle { date: Date, text: String },
    Launch { date: Date },
    Schedule { toml: String },
    Remake { from: Option<Date>, through: Option<Date> },
    AdoptModel,
    Undo,
}

impl Edit {
    fn make(self, mill: &Mill, grounds: &Grounds) -> Result<Change> {
        match self {
            Self::Pick { date, id } => mill.pick(date, &id, grounds),
            Self::Reroll { date } => mill.reroll(date, grounds),
            Self::Set { date, code } => mill.set(date, &code, grounds),
            Self::Swap { date, other } => mill.swap(date, other, grounds),
            Self::Lock { date, locked } => mill.lock(date, locked, grounds),
            Self::Approve { from, through, approved } => {
                mill.approve(from, through, approved, grounds)
            }
            Self::Title { date, text } => mill.title(date, &text, grounds),
            Self::Note { date, text } => mill.note(date, &text, grounds),
            Self::Correct { date, code } => mill.correct(date, Fix::Board(code), grounds),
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
            Self::Undo => mill.undo(grounds),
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
