//! The routes that change nothing.

use std::cmp::Ordering;

use axum::extract::{Path, Query};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use pipmill_calendar::{CollectionSummary, DayName, Error, HistoryEntry, Order};
use pipmill_pipeline::{
    self as pipeline, Appraisal, Audit, BankedView, Candidate, CollectionView, DayView, Deliveries,
    FoundBoard, Inbox, Outline, Scope, Search, Status, Typed, json,
};
use pipmill_plays::{Fitted, PlaysReport};
use pipmill_rules::pipstep::{Board, Tier};
use pipmill_rules::{CollectionName, Date};
use pipmill_tables::Format;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Role;
use crate::error_reply::ErrorReply;
use crate::jobs::{Answer, Jobs, You};

const WORKBOOK: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub(crate) async fn you(Extension(jobs): Extension<Jobs>) -> Json<You> {
    Json(jobs.you())
}

pub(crate) async fn inbox(Extension(jobs): Extension<Jobs>) -> Answer<Inbox> {
    jobs.answer(|mill| pipeline::inbox(&mill)).await
}

pub(crate) async fn corrections(Extension(jobs): Extension<Jobs>) -> Answer<Deliveries> {
    jobs.answer(|mill| pipeline::deliveries(&mill)).await
}

pub(crate) async fn outline(Extension(jobs): Extension<Jobs>) -> Answer<Outline> {
    jobs.answer(|mill| pipeline::outline(&mill)).await
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Days {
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

pub(crate) async fn days(
    Extension(jobs): Extension<Jobs>,
    Query(days): Query<Days>,
) -> Answer<Vec<DayView>> {
    let ((from, through), role) = (days.ends(), jobs.role);
    jobs.answer(move |mill| {
        let days = pipeline::days(&mill, from, through, false)?;
        Ok(days.into_iter().map(|day| as_shown_to(role, &mill.who, day)).collect())
    })
    .await
}

/// A tester reads nobody's notes but their own.
fn as_shown_to(role: Role, name: &str, mut day: DayView) -> DayView {
    if role == Role::Tester {
        day.marks.note = None;
        day.marks.tester_notes.retain(|note| note.by == name);
        day.pipstep.iter_mut().for_each(|board| board.waiver = None);
    }
    day
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Showing {
    #[serde(default)]
    spoilers: bool,
}

pub(crate) async fn day(
    Extension(jobs): Extension<Jobs>,
    Path(date): Path<Date>,
    Query(Showing { spoilers }): Query<Showing>,
) -> Answer<DayView> {
    let role = jobs.role;
    if spoilers && role == Role::Tester {
        return Err(ErrorReply::not_for_testers());
    }
    jobs.answer(move |mill| Ok(as_shown_to(role, &mill.who, pipeline::day(&mill, date, spoilers)?)))
        .await
}

pub(crate) async fn tier(Extension(jobs): Extension<Jobs>, Path(date): Path<Date>) -> Answer<Tier> {
    jobs.answer(move |mill| Ok(pipeline::schedule(&mill)?.1.tier(date).clone())).await
}

#[derive(Deserialize)]
pub(crate) struct CandidatesQuery {
    count: Option<u8>,
    difficulty: Option<Difficulty>,
    #[serde(default)]
    symmetric: bool,
    /// The rest of the order, which is all text.
    #[serde(flatten)]
    order: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Difficulty {
    Easier,
    Harder,
}

pub(crate) async fn candidates(
    Extension(jobs): Extension<Jobs>,
    Path(date): Path<Date>,
    Query(CandidatesQuery { count, difficulty, symmetric, order }): Query<CandidatesQuery>,
) -> Answer<Vec<Candidate>> {
    let difficulty = difficulty.map(|wished| match wished {
        Difficulty::Easier => Ordering::Less,
        Difficulty::Harder => Ordering::Greater,
    });
    let order = Typed::<Order>::deserialize(order).map_err(|why| Error::Input(why.to_string()))?;
    let (order, count) =
        (Order { difficulty, symmetric, ..order.read()? }, count.unwrap_or(6).into());
    jobs.answer(move |mill| pipeline::candidates(&mill, date, &order, count, false)).await
}

pub(crate) async fn find(
    Extension(jobs): Extension<Jobs>,
    Query(search): Query<Typed<Search>>,
) -> Answer<Vec<FoundBoard>> {
    jobs.answer(move |mill| pipeline::find(&mill, &search.read()?)).await
}

pub(crate) async fn bank(Extension(jobs): Extension<Jobs>) -> Answer<Vec<BankedView>> {
    jobs.answer(|mill| pipeline::bank(&mill, false)).await
}

pub(crate) async fn collections(
    Extension(jobs): Extension<Jobs>,
) -> Answer<Vec<CollectionSummary>> {
    jobs.answer(|mill| pipeline::collections(&mill)).await
}

pub(crate) async fn collection(
    Extension(jobs): Extension<Jobs>,
    Path(name): Path<CollectionName>,
) -> Answer<CollectionView> {
    jobs.answer(move |mill| pipeline::collection(&mill, name)).await
}

pub(crate) async fn tiers(Extension(jobs): Extension<Jobs>) -> Answer<Vec<String>> {
    jobs.answer(|mill| {
        Ok(pipeline::schedule(&mill)?.1.tiers().map(|tier| tier.name.clone()).collect())
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Code {
    code: Typed<Board>,
    sketched: Option<bool>,
}

pub(crate) async fn appraisal(
    Extension(jobs): Extension<Jobs>,
    Path(date): Path<Date>,
    Query(Code { code, sketched }): Query<Code>,
) -> Answer<Appraisal> {
    let board = code.read()?;
    jobs.answer(move |mill| pipeline::appraise(&mill, date, &board, sketched)).await
}

pub(crate) async fn plays(
    Extension(jobs): Extension<Jobs>,
    Query(days): Query<Days>,
) -> Answer<PlaysReport> {
    jobs.answer(move |mill| pipmill_plays::report(&mill, days.from, days.through)).await
}

pub(crate) async fn plays_on_date(
    Extension(jobs): Extension<Jobs>,
    Path(date): Path<Date>,
) -> Answer<PlaysReport> {
    jobs.answer(move |mill| pipmill_plays::day_report(&mill, DayName::Date(date))).await
}

pub(crate) async fn plays_of_number(
    Extension(jobs): Extension<Jobs>,
    Path(number): Path<u32>,
) -> Answer<PlaysReport> {
    jobs.answer(move |mill| pipmill_plays::day_report(&mill, DayName::Number(number))).await
}

pub(crate) async fn fit(Extension(jobs): Extension<Jobs>) -> Answer<Fitted> {
    jobs.answer(|mill| pipmill_plays::fit(&mill, None)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entries {
    count: u32,
    date: Option<Date>,
}

pub(crate) async fn history(
    Extension(jobs): Extension<Jobs>,
    Query(Entries { count, date }): Query<Entries>,
) -> Answer<Vec<HistoryEntry>> {
    jobs.answer(move |mill| pipeline::history(&mill, count, date)).await
}

pub(crate) async fn schedule(Extension(jobs): Extension<Jobs>) -> Answer<Value> {
    jobs.answer(|mill| {
        let (version, schedule) = pipeline::schedule(&mill)?;
        Ok(json::schedule(Some(version), &schedule))
    })
    .await
}

pub(crate) async fn csv(
    Extension(jobs): Extension<Jobs>,
    Query(days): Query<Days>,
) -> impl IntoResponse {
    sheet(jobs, days, Format::Csv).await
}

pub(crate) async fn workbook(
    Extension(jobs): Extension<Jobs>,
    Query(days): Query<Days>,
) -> impl IntoResponse {
    sheet(jobs, days, Format::Workbook).await
}

async fn sheet(jobs: Jobs, days: Days, format: Format) -> Result<impl IntoResponse, ErrorReply> {
    let (from, through) = days.ends_in_order()?;
    let (kind, extension) = match format {
        Format::Workbook => (WORKBOOK, "xlsx"),
        _ => ("text/csv; charset=utf-8", "csv"),
    };
    let name = format!("attachment; filename=calendar.{extension}");
    let bytes = jobs.run(move |mill| pipeline::sheet(&mill, format, from, through)).await?;
    Ok(([(CONTENT_TYPE, kind.to_owned()), (CONTENT_DISPOSITION, name)], bytes))
}

pub(crate) async fn status(Extension(jobs): Extension<Jobs>) -> Answer<Status> {
    jobs.answer(|mill| pipeline::status(&mill, None, None)).await
}

pub(crate) async fn audit(
    Extension(jobs): Extension<Jobs>,
    Query(days): Query<Days>,
) -> Answer<Audit> {
    let scope = Scope { from: days.from, through: days.through, game: None };
    jobs.answer(move |mill| pipeline::audit(&mill, scope)).await
}
