//! The routes that change the calendar.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::routing::post;
use axum::{Json, Router};
use pipmill_calendar::{EditOptions, Filled};
use pipmill_pipeline::{self as pipeline, Edit, json};
use pipmill_tables::{LARGEST_TABLE, TableFile};
use serde::{Deserialize, Serialize};

use crate::jobs::{Answer, Jobs};

pub(crate) fn routes() -> Router<Jobs> {
    Router::new()
        .route("/edits", post(edit))
        .route("/sheet", post(sheet).layer(DefaultBodyLimit::max(LARGEST_TABLE)))
        .route("/bank", post(bank).layer(DefaultBodyLimit::max(LARGEST_TABLE)))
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
    async fn make(self, jobs: Jobs, edit: Edit) -> Answer<impl Serialize> {
        let Self { seen, reason, force, dry_run, by } = self;
        let options = EditOptions { reason, force, seen: Some(seen) };
        jobs.answer(move |mut mill| {
            mill.dry_run |= dry_run;
            mill.who = by.filter(|name| !name.trim().is_empty()).unwrap_or(mill.who);
            Ok(json::done(mill.dry_run, pipeline::apply(&mill, edit, &options)?))
        })
        .await
    }
}

async fn edit(
    State(jobs): State<Jobs>,
    Query(terms): Query<Terms>,
    Json(edit): Json<Edit>,
) -> Answer<impl Serialize> {
    terms.make(jobs, edit).await
}

async fn sheet(
    State(jobs): State<Jobs>,
    Query(terms): Query<Terms>,
    sheet: Bytes,
) -> Answer<impl Serialize> {
    terms
        .make(jobs, Edit::Sheet { file: TableFile::new("the file"), bytes: Some(sheet.into()) })
        .await
}

async fn bank(
    State(jobs): State<Jobs>,
    Query(terms): Query<Terms>,
    file: Bytes,
) -> Answer<impl Serialize> {
    let (file, bytes) = (TableFile::new("the file"), Some(file.into()));
    terms.make(jobs, Edit::BankFile { file, bytes, note: None, author: None }).await
}

/// It changes no day that is there, so it needs no terms.
async fn generate(State(jobs): State<Jobs>) -> Answer<Filled> {
    jobs.answer(|mill| pipeline::generate(&mill, None, None)).await
}
