//! What a player does with their own account.

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use futures_util::stream::{self, StreamExt};
use pipmill_web::{Client, SetCookie};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::cookie::set_cookie;
use super::session::{Proof, Session};
use super::sign_in::new_secrets;
use crate::api_error::{Answer, ApiError};
use crate::app::{App, Shared};
use crate::store::data::{Download, PlayerData};
use crate::store::{accounts, sessions};
use crate::{Account, passwords};

/// Who is signed in.
#[utoipa::path(get, path = "/account", responses(
    (status = 200, body = Account, description = "The account"),
))]
pub(super) async fn show(session: Session) -> Json<Account> {
    Json(session.account)
}

/// All that the server keeps about the player.
#[utoipa::path(get, path = "/account/data", responses(
    (status = 200, body = PlayerData, description = "The data"),
))]
pub(super) async fn download(
    State(app): State<Shared>,
    session: Session,
) -> Answer<impl IntoResponse> {
    let next_piece =
        async |app: &App, left: Download| app.store.read(|db| Ok(left.next_piece(db)?)).await;
    let (first, left) = next_piece(&app, Download::Whole(session.account)).await?;
    let body = if left.is_none() {
        Body::from(first)
    } else {
        // Each piece is read only when the last has been sent. A failure cuts the connection.
        let rest = stream::try_unfold((app, left), move |(app, left)| async move {
            let Some(left) = left else { return Ok::<_, String>(None) };
            let (piece, left) =
                next_piece(&app, left).await.map_err(|it| it.message().to_owned())?;
            Ok(Some((piece, (app, left))))
        });
        Body::from_stream(stream::iter([Ok(first)]).chain(rest))
    };
    Ok(([(CONTENT_TYPE, "application/json")], body))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct Player {
    /// An account's `player`.
    player: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Existence {
    exists: bool,
}

/// Whether an account is still there. A device asks before it offers that account's games to another.
#[utoipa::path(get, path = "/players/{player}", operation_id = "find_player", params(Player),
    security(()),
    responses((status = 200, body = Existence, description = "Whether it is")),
)]
pub(super) async fn exists(
    State(app): State<Shared>,
    Path(Player { player }): Path<Player>,
) -> Answer<Json<Existence>> {
    app.store.read(move |db| Ok(Json(Existence { exists: accounts::exists(db, &player)? }))).await
}

/// A device that was left signed in is not enough for what cannot be undone.
async fn confirm(app: &App, client: Client, account: &Account, password: &str) -> Answer<Proof> {
    let proof = Proof::of(app, client, (&account.name, Some(account)), password).await?;
    proof.ok_or_else(|| ApiError::forbidden("wrong_password", "the password is wrong"))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct PasswordChange {
    password: String,
    new_password: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct PasswordChanged {
    /// It replaces the earlier one.
    recovery_code: String,
}

/// Change the password. Every other session ends.
#[utoipa::path(put, path = "/account/password",
    request_body = PasswordChange,
    responses(
        (status = 200, body = PasswordChanged, description = "Changed"),
        (status = 403, description = "`wrong_password`"),
        (status = 422, description = "`bad_password`"),
    ),
)]
pub(super) async fn change_password(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    Session { account, token }: Session,
    Json(asked): Json<PasswordChange>,
) -> Answer<Json<PasswordChanged>> {
    passwords::check(&asked.new_password, &account.name)?;
    let proof = confirm(&app, client, &account, &asked.password).await?;
    let (hashes, recovery_code) = new_secrets(&app, client, &asked.new_password).await?;
    let change = move |db: &Connection| {
        proof.still_holds(db)?;
        accounts::set_hashes(db, account.id, &hashes)?;
        sessions::end_all(db, account.id, Some(&token))?;
        Ok(Json(PasswordChanged { recovery_code }))
    };
    app.store.write(change).await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Deletion {
    password: String,
}

/// Delete the account, with its results and its progress.
#[utoipa::path(delete, path = "/account",
    request_body = Deletion,
    responses(
        (status = 204, description = "Deleted"),
        (status = 403, description = "`wrong_password`"),
    ),
)]
pub(super) async fn delete(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    Session { account, .. }: Session,
    request: HeaderMap,
    Json(asked): Json<Deletion>,
) -> Answer<(StatusCode, SetCookie)> {
    let proof = confirm(&app, client, &account, &asked.password).await?;
    let delete = move |db: &Connection| {
        proof.still_holds(db)?;
        Ok(accounts::delete(db, account.id)?)
    };
    app.store.write(delete).await?;
    app.store.scrub().await;
    Ok((StatusCode::NO_CONTENT, set_cookie(&request, None)))
}
