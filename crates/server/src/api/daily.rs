//! Handing in a day's games. The server replays each, and believes no score.

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use pipmill_publisher::documents::{PipfoldDay, PipstepDay};
use pipmill_rules::pipfold::Game;
use pipmill_rules::pipstep::{Board, Route};
use pipmill_rules::{DailyGame, Date};
use pipmill_web::Client;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::session::Session;
use crate::api_error::{Answer, ApiError};
use crate::app::Shared;
use crate::clock::Clock;
use crate::foresight::unlikely_luck;
use crate::schemas::Turn;
use crate::store::boards::{self, Placing};
use crate::store::plays::{self, Finished, Play, Puzzle};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct Day {
    /// The puzzle's date.
    #[param(value_type = String, format = Date)]
    pub(super) date: Date,
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Logging {
    /// `false` keeps the play out of `players plays`, as for one that was reported while a guest's.
    #[param(nullable = false)]
    logged: Option<bool>,
}

pub(super) fn tray_puzzle(day: &PipfoldDay) -> Puzzle {
    Puzzle { date: day.heading.date, game: DailyGame::Pipfold, content: day.tray().to_string() }
}

pub(super) fn board_puzzle(day: &PipstepDay) -> Puzzle {
    Puzzle { date: day.heading.date, game: DailyGame::Pipstep, content: day.board.code.clone() }
}

/// Refuses a game that was played on what a correction has since replaced.
fn check_current(puzzle: &Puzzle, played_on: Option<&str>) -> Answer<()> {
    if played_on.is_some_and(|content| content != puzzle.content) {
        let message = format!("{} has been corrected, and can be played afresh", puzzle.date);
        return Err(ApiError::conflict("corrected", message));
    }
    Ok(())
}

/// Stores `play` unless the player has finished already, and gives the puzzle's id with any such
/// finish. One that is sent again because its answer was lost gets that answer, however late.
fn enter(
    db: &Connection,
    clock: Clock,
    puzzle: &Puzzle,
    account: i64,
    play: &Play,
    logging: Logging,
) -> Answer<(i64, Option<Finished>)> {
    let id = puzzle.find_or_add(db)?;
    let earlier = plays::finished(db, id, account)?;
    if earlier.is_none() {
        clock.require_open(puzzle.date)?;
        plays::put(db, id, account, play)?;
    }
    if logging.logged == Some(false) {
        plays::leave_unlogged(db, id, account)?;
    }
    Ok((id, earlier))
}

/// Say that the Daily Tray has been begun, so that it counts as given up unless it is finished.
#[utoipa::path(post, path = "/daily/{date}/pipfold/begun", params(Day, Logging), responses(
    (status = 204, description = "Noted"),
    (status = 403, description = "`early` or `closed`"),
    (status = 404, description = "`no_such_day`"),
))]
pub(super) async fn begin_tray(
    State(app): State<Shared>,
    Session { account, .. }: Session,
    Path(Day { date }): Path<Day>,
    Query(logging): Query<Logging>,
) -> Answer<StatusCode> {
    let (day, clock) = (app.bundle.pipfold(date).await?, app.clock);
    let moves = Game::default().to_string();
    let play = Play { revision: day.heading.revision, moves, score: None, luck: None };
    app.store
        .write(move |db| enter(db, clock, &tray_puzzle(&day), account.id, &play, logging))
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
pub(super) struct TrayPlayed {
    /// All thirteen turns.
    #[schema(value_type = Vec<Turn>)]
    game: Game,
    /// The 195 dice that it was played with, so that a correction is told from a mistake.
    tray: Option<String>,
}

/// Hand in the Daily Tray. The first game counts, and sending it again is harmless.
#[utoipa::path(post, path = "/daily/{date}/pipfold", params(Day, Logging),
    request_body = TrayPlayed,
    responses(
        (status = 200, body = Placing, description = "Stored"),
        (status = 403, description = "`early` or `closed`"),
        (status = 404, description = "`no_such_day`"),
        (status = 409, description = "`already_played` or `corrected`"),
        (status = 422, description = "`illegal_game` or `malformed`"),
    ),
)]
pub(super) async fn submit_tray(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    Session { account, .. }: Session,
    Path(Day { date }): Path<Day>,
    Query(logging): Query<Logging>,
    Json(TrayPlayed { game, tray: played_on }): Json<TrayPlayed>,
) -> Answer<Json<Placing>> {
    let (day, clock) = (app.bundle.pipfold(date).await?, app.clock);
    let (puzzle, tray) = (tray_puzzle(&day), day.tray());
    check_current(&puzzle, played_on.as_deref())?;
    let card = tray.replay(&game, |_, _| ());
    let score = card.map_err(|illegal| ApiError::invalid("illegal_game", illegal))?.total();
    let luck = unlikely_luck(&app.strategy, &tray, &game, score > day.par);
    let revision = day.heading.revision;
    let play = Play { revision, moves: game.to_string(), score: Some(score), luck };
    app.limits.storage.take_many(client, play.moves.len() as u64)?;
    let submit = move |db: &Connection| {
        let (id, earlier) = enter(db, clock, &puzzle, account.id, &play, logging)?;
        if earlier.is_some_and(|earlier| earlier.moves != play.moves) {
            let message = format!("you have played {date} already, and the first game counts");
            return Err(ApiError::conflict("already_played", message));
        }
        boards::placing(db, id, account.id)?.ok_or_else(ApiError::signed_out)
    };
    app.store.write(submit).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
pub(super) struct BoardPlayed {
    /// The rolls so far, which may be none.
    #[schema(value_type = String, pattern = "^[UDLR]*$")]
    route: Route,
    /// The code of the board that it was played on, so that a correction is noticed.
    code: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Rolled {
    rolls: u32,
    /// 0 if the route is unfinished.
    stars: u8,
    /// Whether this is the route that stands for the player.
    counted: bool,
}

/// Hand in a Pipstep route. The first finish counts; until then, the latest try is a give-up.
#[utoipa::path(post, path = "/daily/{date}/pipstep", params(Day, Logging),
    request_body = BoardPlayed,
    responses(
        (status = 200, body = Rolled, description = "Replayed"),
        (status = 403, description = "`early` or `closed`"),
        (status = 404, description = "`no_such_day`"),
        (status = 409, description = "`corrected`"),
    ),
)]
pub(super) async fn submit_route(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    Session { account, .. }: Session,
    Path(Day { date }): Path<Day>,
    Query(logging): Query<Logging>,
    Json(BoardPlayed { route, code }): Json<BoardPlayed>,
) -> Answer<Json<Rolled>> {
    let (day, clock) = (app.bundle.pipstep(date).await?, app.clock);
    let puzzle = board_puzzle(&day);
    check_current(&puzzle, code.as_deref())?;
    let board: Board = day.board.code.parse().map_err(ApiError::unavailable)?;
    let outcome = board.play(&route, day.board.par);
    let score = outcome.finished().then_some(outcome.rolls);
    let play = Play { revision: day.heading.revision, moves: route.to_string(), score, luck: None };
    app.limits.storage.take_many(client, play.moves.len() as u64)?;
    let submit = move |db: &Connection| {
        let (_, earlier) = enter(db, clock, &puzzle, account.id, &play, logging)?;
        Ok(earlier.is_none_or(|earlier| earlier.moves == play.moves))
    };
    let counted = app.store.write(submit).await?;
    Ok(Json(Rolled { rolls: outcome.rolls, stars: outcome.stars, counted }))
}
