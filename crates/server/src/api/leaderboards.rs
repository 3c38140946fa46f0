//! How everyone did. None of it needs signing in.

use axum::Json;
use axum::extract::{Path, State};
use pipmill_rules::pipstep::Outcome;
use rusqlite::Connection;
use serde::Serialize;
use utoipa::ToSchema;

use super::daily::{Day, board_puzzle, tray_puzzle};
use super::session::Session;
use crate::api_error::Answer;
use crate::app::Shared;
use crate::clock::Phase;
use crate::store::boards::{self, Leaderboard, Tallies};
use crate::store::plays::SOLO;

#[derive(Serialize, ToSchema)]
pub(super) struct DailyLeaderboard {
    #[serde(flatten)]
    board: Leaderboard,
    phase: Phase,
}

/// The leaderboard of a Daily Tray, as it now stands after any correction.
#[utoipa::path(get, path = "/leaderboards/pipfold/{date}", params(Day),
    security((), ("bearer" = []), ("cookie" = [])),
    responses(
        (status = 200, body = DailyLeaderboard, description = "The leaderboard"),
        (status = 404, description = "`no_such_day`"),
    ),
)]
pub(super) async fn tray(
    State(app): State<Shared>,
    session: Option<Session>,
    Path(Day { date }): Path<Day>,
) -> Answer<Json<DailyLeaderboard>> {
    let (puzzle, phase) = (tray_puzzle(&app.bundle.pipfold(date).await?), app.clock.phase(date));
    let account = session.map(|session| session.account.id);
    let read = move |db: &Connection| {
        let board = puzzle.find(db)?.map(|puzzle| boards::leaderboard(db, puzzle, account));
        Ok(Json(DailyLeaderboard { board: board.transpose()?.unwrap_or_default(), phase }))
    };
    app.store.read(read).await
}

/// The leaderboard of each player's best solo game.
#[utoipa::path(get, path = "/leaderboards/pipfold/solo",
    security((), ("bearer" = []), ("cookie" = [])),
    responses((status = 200, body = Leaderboard, description = "The leaderboard")),
)]
pub(super) async fn solo(
    State(app): State<Shared>,
    session: Option<Session>,
) -> Answer<Json<Leaderboard>> {
    let account = session.map(|session| session.account.id);
    app.store.read(move |db| Ok(Json(boards::leaderboard(db, SOLO, account)?))).await
}

#[derive(Serialize, ToSchema)]
pub(super) struct BoardResults {
    /// How many began.
    players: u32,
    finished: u32,
    /// How many earned one, two and three stars with their first finish.
    stars: [u32; 3],
}

/// How players did on a day's Pipstep board.
#[utoipa::path(get, path = "/leaderboards/pipstep/{date}", params(Day), security(()), responses(
    (status = 200, body = BoardResults, description = "The counts"),
    (status = 404, description = "`no_such_day`"),
))]
pub(super) async fn board(
    State(app): State<Shared>,
    Path(Day { date }): Path<Day>,
) -> Answer<Json<BoardResults>> {
    let day = app.bundle.pipstep(date).await?;
    let puzzle = board_puzzle(&day);
    let read = move |db: &Connection| {
        Ok(puzzle.find(db)?.map(|puzzle| Tallies::of(db, puzzle)).transpose()?.unwrap_or_default())
    };
    let tallies = app.store.read(read).await?;
    // Stars are worked out now, so they follow a corrected par.
    let stars_for = |rolls: u32| Outcome::stars_for(rolls.saturating_sub(day.board.par));
    Ok(Json(BoardResults {
        players: tallies.count(|_| true),
        finished: tallies.count(|rolls| rolls.is_some()),
        stars: [1, 2, 3].map(|stars| tallies.count(|rolls| rolls.map(stars_for) == Some(stars))),
    }))
}
