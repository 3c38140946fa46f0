//! The routes that change nothing.

use std::cmp::Ordering;

use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use pipmill_calendar::{CollectionSummary, DayName, Error, HistoryEntry, Order};
use pipmill_pipeline::{
    self as pipeline, Appraisal, Audit, BankedView, Candidate, CollectionView, DayView, FoundBoard,
    Outline, Scope, Search, Status, Typed, json,
};
use pipmill_plays::{Fitted, PlaysReport};
use pipmill_rules::pipstep::{Board, Theme, Tier};
use pipmill_rules::{CollectionName, Date};
use pipmill_tables::Format;
use serde::Deserialize;
use serde_json::Value;
use strum::VariantNames;

use crate::error_reply::ErrorReply;
use crate::jobs::{Answer, Jobs};

const WORKBOOK: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub(crate) fn routes() -> Router<Jobs> {
    Router::new()
        .route("/outline", get(outline))
        .route("/days", get(days))
        .route("/days/{date}", get(day))
        .route("/days/{date}/tier", get(tier))
        .route("/days/{date}/candidates", get(candidates))
        .route("/days/{date}/appraisal", get(appraisal))
        .route("/find", get(find))
        .route("/bank", get(bank))
        .route("/collections", get(collections))
        .route("/collections/{name}", get(collection))
        .route("/tiers", get(tiers))
        .route("/plays", get(plays))
        .route(
            "/plays/days/{date}",
            get(async |jobs, Path(date)| day_plays(jobs, DayName::Date(date)).await),
        )
        .route(
            "/plays/numbers/{number}",
            get(async |jobs, Path(number)| day_plays(jobs, DayName::Number(number)).await),
        )
        .route("/plays/fit", get(fit))
        .route("/themes", get(async || Json(Theme::VARIANTS)))
        .route("/history", get(history))
        .route("/schedule", get(schedule))
        .route("/sheet", get(async |jobs, days| sheet(jobs, days, Format::Csv).await))
        .route("/workbook", get(async |jobs, days| sheet(jobs, days, Format::Workbook).await))
        .route("/status", get(status))
        .route("/audit", get(audit))
}

async fn outline(State(jobs): State<Jobs>) -> Answer<Outline> {
    jobs.answer(|mill| pipeline::outline(&mill)).await
}

#[derive(Clone, Copy, Deserialize)]
struct Days {
    from: Option<Date>,
    through: Option<Date>,
}

impl Days {
    fn ends(self) -> (Date, Date) {
        (self.from.unwrap_or(Date::MIN), self.through.unwrap_or(Date::MAX))
    }

    /// The first and last day of a file, which would come out empty if they were the wrong way round.
    fn ends_in_order(self) -> Result<(Date, Date), Error> {
        match self.ends() {
            (from, through) if from > through => {
                Err(Error::Input(format!("the first day, {from}, is after the last, {through}")))
            }
            ends => Ok(ends),
        }
    }
}

async fn days(State(jobs): State<Jobs>, Query(days): Query<Days>) -> Answer<Vec<DayView>> {
    let (from, through) = days.ends();
    jobs.answer(move |mill| pipeline::days(&mill, from, through, false)).await
}

#[derive(Deserialize)]
struct Showing {
    #[serde(default)]
    spoilers: bool,
}

async fn day(
    State(jobs): State<Jobs>,
    Path(date): Path<Date>,
    Query(Showing { spoilers }): Query<Showing>,
) -> Answer<DayView> {
    jobs.answer(move |mill| pipeline::day(&mill, date, spoilers)).await
}

async fn tier(State(jobs): State<Jobs>, Path(date): Path<Date>) -> Answer<Tier> {
    jobs.answer(move |mill| Ok(pipeline::schedule(&mill)?.1.tier(date).clone())).await
}

#[derive(Deserialize)]
struct CandidatesQuery {
    count: Option<u8>,
    difficulty: Option<Difficulty>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Difficulty {
    Easier,
    Harder,
}

async fn candidates(
    State(jobs): State<Jobs>,
    Path(date): Path<Date>,
    Query(CandidatesQuery { count, difficulty }): Query<CandidatesQuery>,
    Query(order): Query<Typed<Order>>,
) -> Answer<Vec<Candidate>> {
    let difficulty = difficulty.map(|wished| match wished {
        Difficulty::Easier => Ordering::Less,
        Difficulty::Harder => Ordering::Greater,
    });
    let (order, count) = (Order { difficulty, ..order.read()? }, count.unwrap_or(6).into());
    jobs.answer(move |mill| pipeline::candidates(&mill, date, &order, count, false)).await
}

async fn find(
    State(jobs): State<Jobs>,
    Query(search): Query<Typed<Search>>,
) -> Answer<Vec<FoundBoard>> {
    jobs.answer(move |mill| pipeline::find(&mill, &search.read()?)).await
}

async fn bank(State(jobs): State<Jobs>) -> Answer<Vec<BankedView>> {
    jobs.answer(|mill| pipeline::bank(&mill, false)).await
}

async fn collections(State(jobs): State<Jobs>) -> Answer<Vec<CollectionSummary>> {
    jobs.answer(|mill| pipeline::collections(&mill)).await
}

async fn collection(
    State(jobs): State<Jobs>,
    Path(name): Path<CollectionName>,
) -> Answer<CollectionView> {
    jobs.answer(move |mill| pipeline::collection(&mill, name)).await
}

async fn tiers(State(jobs): State<Jobs>) -> Answer<Vec<String>> {
    jobs.answer(|mill| {
        Ok(pipeline::schedule(&mill)?.1.tiers().map(|tier| tier.name.clone()).collect())
    })
    .await
}

#[derive(Deserialize)]
struct Code {
    code: Typed<Board>,
}

async fn appraisal(
    State(jobs): State<Jobs>,
    Path(date): Path<Date>,
    Query(Code { code }): Query<Code>,
) -> Answer<Appraisal> {
    let board = code.read()?;
    jobs.answer(move |mill| pipeline::appraise(&mill, date, &board)).await
}

async fn plays(State(jobs): State<Jobs>, Query(days): Query<Days>) -> Answer<PlaysReport> {
    jobs.answer(move |mill| pipmill_plays::report(&mill, days.from, days.through)).await
}

async fn day_plays(State(jobs): State<Jobs>, name: DayName) -> Answer<PlaysReport> {
    jobs.answer(move |mill| pipmill_plays::day_report(&mill, name)).await
}

async fn fit(State(jobs): State<Jobs>) -> Answer<Fitted> {
    jobs.answer(|mill| pipmill_plays::fit(&mill, None)).await
}

#[derive(Deserialize)]
struct Entries {
    count: u32,
    date: Option<Date>,
}

async fn history(
    State(jobs): State<Jobs>,
    Query(Entries { count, date }): Query<Entries>,
) -> Answer<Vec<HistoryEntry>> {
    jobs.answer(move |mill| pipeline::history(&mill, count, date)).await
}

async fn schedule(State(jobs): State<Jobs>) -> Answer<Value> {
    jobs.answer(|mill| {
        let (version, schedule) = pipeline::schedule(&mill)?;
        Ok(json::schedule(Some(version), &schedule))
    })
    .await
}

async fn sheet(
    State(jobs): State<Jobs>,
    Query(days): Query<Days>,
    format: Format,
) -> Result<impl IntoResponse, ErrorReply> {
    let (from, through) = days.ends_in_order()?;
    let (kind, extension) = match format {
        Format::Workbook => (WORKBOOK, "xlsx"),
        _ => ("text/csv; charset=utf-8", "csv"),
    };
    let name = format!("attachment; filename=calendar.{extension}");
    let bytes = jobs.run(move |mill| pipeline::sheet(&mill, format, from, through)).await?;
    Ok(([(CONTENT_TYPE, kind.to_owned()), (CONTENT_DISPOSITION, name)], bytes))
}

async fn status(State(jobs): State<Jobs>) -> Answer<Status> {
    jobs.answer(|mill| pipeline::status(&mill, None, None)).await
}

async fn audit(State(jobs): State<Jobs>, Query(days): Query<Days>) -> Answer<Audit> {
    let scope = Scope { from: days.from, through: days.through, game: None };
    jobs.answer(move |mill| pipeline::audit(&mill, scope)).await
}
