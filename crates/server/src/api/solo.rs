//! Solo games that count. Each has a secret tray, and a roll is shown only once the choice before
//! it is stored. So asking again gives the same dice, and taking a choice back gives none.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use pipmill_rules::Face;
use pipmill_rules::pipfold::{self, Choice, Game, Hold, IllegalMoveKind, Tray};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};

use super::session::Session;
use crate::api_error::{Answer, ApiError};
use crate::app::Shared;
use crate::schemas::Turn;
use crate::secrets;
use crate::store::boards::{self, Placing};
use crate::store::plays::{self, Play, SOLO};
use crate::store::solos;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct Named {
    /// As given when the game was begun.
    id: String,
}

/// The choices made so far.
#[derive(Default, Deserialize, Serialize, ToSchema)]
pub(super) struct Moves {
    /// The turns that are over.
    #[schema(value_type = Vec<Turn>)]
    game: Game,
    /// The dice kept before each reroll of the turn in hand.
    #[schema(value_type = Vec<Vec<u8>>)]
    holds: Vec<Hold>,
}

impl Moves {
    fn choices(&self) -> Vec<Choice> {
        let over = self.game.0.iter().flat_map(pipfold::Turn::choices);
        over.chain(self.holds.iter().copied().map(Choice::Hold)).collect()
    }

    /// The final score, if the game is over. Refuses an illegal move.
    fn score(&self, tray: &Tray) -> Answer<Option<u32>> {
        let mut choices = self.choices().into_iter();
        match tray.play(|_| choices.next()) {
            Ok((_, card)) if choices.len() == 0 => Ok(Some(card.total())),
            Ok(_) => Err(ApiError::invalid("illegal_game", IllegalMoveKind::Overlong)),
            Err(stopped) if stopped.kind == IllegalMoveKind::Unfinished => Ok(None),
            Err(illegal) => Err(ApiError::invalid("illegal_game", illegal)),
        }
    }

    /// The dice that each roll has thrown, if the moves are legal.
    fn throws(&self, tray: &Tray) -> Vec<Vec<Face>> {
        let turns = self.game.0.iter().map(|turn| &turn.holds).chain([&self.holds]);
        let rolls = turns
            .zip(tray.turns())
            .flat_map(|(holds, rows)| std::iter::once(&Hold::NONE).chain(holds).zip(rows));
        rolls.map(|(hold, row)| row[..5 - hold.len()].to_vec()).collect()
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Solo {
    id: String,
    #[serde(flatten)]
    moves: Moves,
    /// The dice that each roll has thrown. The last is the roll to choose from.
    #[schema(value_type = Vec<Vec<u8>>)]
    throws: Vec<Vec<Face>>,
    /// Null until the game is over.
    score: Option<u32>,
    /// The player's place on the solo leaderboard, once the game is over.
    best: Option<Placing>,
}

impl Solo {
    fn new(db: &Connection, account: i64, id: String, tray: &Tray, moves: Moves) -> Answer<Self> {
        let score = moves.score(tray)?;
        let best = score.map(|_| boards::placing(db, SOLO, account)).transpose()?.flatten();
        Ok(Self { id, throws: moves.throws(tray), moves, score, best })
    }
}

fn find(db: &Connection, account: i64, id: &str) -> Answer<(Tray, Moves)> {
    let none = || ApiError::not_found("no_such_game", "you have no such game in hand");
    let (tray, moves) = solos::find(db, account, id)?.ok_or_else(none)?;
    Ok((tray, serde_json::from_value(moves).map_err(ApiError::unavailable)?))
}

/// Begin a solo game, and get its first roll. The latest five games are kept.
#[utoipa::path(post, path = "/solos", operation_id = "begin_solo", responses(
    (status = 201, body = Solo, description = "Begun"),
))]
pub(super) async fn begin(
    State(app): State<Shared>,
    Session { account, .. }: Session,
) -> Answer<(StatusCode, Json<Solo>)> {
    let (id, tray, moves) = (pipmill_web::random_id(), secrets::fair_tray(), Moves::default());
    let begin = move |db: &Connection| {
        solos::begin(db, account.id, &id, &tray, &json!(moves))?;
        Solo::new(db, account.id, id, &tray, moves)
    };
    Ok((StatusCode::CREATED, Json(app.store.write(begin).await?)))
}

/// A solo game as it stands.
#[utoipa::path(get, path = "/solos/{id}", operation_id = "show_solo", params(Named), responses(
    (status = 200, body = Solo, description = "The game"),
    (status = 404, description = "`no_such_game`"),
))]
pub(super) async fn look(
    State(app): State<Shared>,
    Session { account, .. }: Session,
    Path(Named { id }): Path<Named>,
) -> Answer<Json<Solo>> {
    let look = move |db: &Connection| {
        let (tray, moves) = find(db, account.id, &id)?;
        Solo::new(db, account.id, id, &tray, moves)
    };
    app.store.read(look).await.map(Json)
}

/// Make one more choice, and get the roll after it. Sending the same moves again is harmless.
#[utoipa::path(put, path = "/solos/{id}", operation_id = "play_solo", params(Named),
    request_body = Moves,
    responses(
        (status = 200, body = Solo, description = "The game"),
        (status = 404, description = "`no_such_game`"),
        (status = 409, description = "`out_of_step`: these are not the moves so far and one more"),
        (status = 422, description = "`illegal_game` or `malformed`"),
    ),
)]
pub(super) async fn play(
    State(app): State<Shared>,
    Session { account, .. }: Session,
    Path(Named { id }): Path<Named>,
    Json(moves): Json<Moves>,
) -> Answer<Json<Solo>> {
    let play = move |db: &Connection| {
        let (tray, stored) = find(db, account.id, &id)?;
        // Whether a longer guess is legal would tell of dice that have not been shown.
        if moves.choices().strip_prefix(&stored.choices()[..]).is_none_or(|new| new.len() > 1) {
            let message = "the game stands elsewhere: send its moves so far, and one more";
            return Err(ApiError::conflict("out_of_step", message));
        }
        let score = moves.score(&tray)?;
        solos::set_moves(db, &id, &json!(moves))?;
        if score > plays::finished(db, SOLO, account.id)?.map(|best| best.score) {
            let best = Play { revision: 0, moves: moves.game.to_string(), score, luck: None };
            plays::put(db, SOLO, account.id, &best)?;
        }
        Solo::new(db, account.id, id, &tray, moves)
    };
    app.store.write(play).await.map(Json)
}
