//! The routes that change the calendar.

use axum::body::Bytes;
use axum::extract::Query;
use axum::{Extension, Json};
use pipmill_calendar::{EditOptions, Filled};
use pipmill_pipeline::{self as pipeline, Edit, Settings, json};
use pipmill_tables::TableFile;
use serde::{Deserialize, Serialize};

use crate::Role;
use crate::error_reply::ErrorReply;
use crate::jobs::{Answer, Jobs};

/// The query of every edit. No edit is taken without `seen`, so none can come from a stale page.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Terms {
    seen: u32,
    reason: Option<String>,
    #[serde(default)]
    force: bool,
    #[serde(default)]
    dry_run: bool,
    /// The name for the history, in place of the desk's own. It is passed over for whoever is signed in.
    by: Option<String>,
}

impl Terms {
    async fn make(self, jobs: Jobs, edit: Edit) -> Answer<impl Serialize> {
        let Self { seen, reason, force, dry_run, by } = self;
        let options = EditOptions { reason, force, seen: Some(seen) };
        jobs.answer(move |mut mill| {
            mill.dry_run |= dry_run;
            mill.who =
                by.filter(|name| !name.trim().is_empty() && !mill.is_signed_in).unwrap_or(mill.who);
            Ok(json::done(mill.dry_run, pipeline::apply(&mill, edit, &options)?))
        })
        .await
    }
}

pub(crate) async fn edit(
    Extension(jobs): Extension<Jobs>,
    Query(terms): Query<Terms>,
    Json(edit): Json<Edit>,
) -> Answer<impl Serialize> {
    let edit = match (jobs.role, edit) {
        (Role::Editor, edit) => edit,
        (Role::Tester, Edit::Note { date, text }) => Edit::TesterNote { date, text },
        (Role::Tester, _) => return Err(ErrorReply::not_for_testers()),
    };
    terms.make(jobs, edit).await
}

pub(crate) async fn sheet(
    Extension(jobs): Extension<Jobs>,
    Query(terms): Query<Terms>,
    sheet: Bytes,
) -> Answer<impl Serialize> {
    terms
        .make(jobs, Edit::Sheet { file: TableFile::new("the file"), bytes: Some(sheet.into()) })
        .await
}

pub(crate) async fn bank(
    Extension(jobs): Extension<Jobs>,
    Query(terms): Query<Terms>,
    file: Bytes,
) -> Answer<impl Serialize> {
    let (file, bytes) = (TableFile::new("the file"), Some(file.into()));
    terms.make(jobs, Edit::BankFile { file, bytes, note: None, author: None }).await
}

/// It changes no day that is there, so it needs no terms.
pub(crate) async fn generate(Extension(jobs): Extension<Jobs>) -> Answer<Filled> {
    jobs.answer(|mill| pipeline::generate(&mill, None, None)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PublishTerms {
    seen: u32,
}

/// Carries the waiting corrections to players, unless there is one that the editor has not seen.
pub(crate) async fn publish(
    Extension(jobs): Extension<Jobs>,
    Query(PublishTerms { seen }): Query<PublishTerms>,
) -> Answer<impl Serialize> {
    jobs.answer(move |mill| {
        let settings = Settings::read(&mill.database)?;
        Ok(json::done(mill.dry_run, pipeline::publish(&mill, &settings, false, Some(seen))?))
    })
    .await
}
