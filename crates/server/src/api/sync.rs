//! Progress on every device. A device may change only what it has seen: otherwise it is sent the
//! newer value, merges the two, and tries again. So the server never has to choose between them.

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use pipmill_rules::Date;
use pipmill_web::Client;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::session::Session;
use crate::api_error::{Answer, ApiError};
use crate::app::Shared;
use crate::store::progress::{self, Values};

const LONGEST_KEY: usize = 200;
const LARGEST_VALUE: usize = 32_000;
const MOST_CHANGES: usize = 500;
const TOO_MUCH: &str = "sync takes 500 values at once, of 32 kB, under keys of 200 bytes";
/// Over thirty years of both daily games.
const LARGEST_ACCOUNT: i64 = 10_000_000;

#[derive(Deserialize, ToSchema)]
pub(super) struct Sync {
    /// The `player` of the account that this progress belongs to, in case another has signed in.
    player: Option<String>,
    /// The `cursor` of the last reply, if there has been one.
    since: Option<String>,
    /// Up to 500 values, by key. One whose key has changed since that reply is not stored.
    #[serde(default)]
    #[schema(value_type = Object)]
    changes: Values,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Synced {
    /// Every value that has changed since `since`, those just stored included.
    #[schema(value_type = Object)]
    changes: Values,
    cursor: String,
    /// Whether to ask again for the rest.
    more: bool,
    /// Whether `since` was not known, as after a restore. Then send everything again.
    afresh: bool,
    /// The UTC date, so that a device whose clock is wrong still knows which results to send.
    #[schema(value_type = String, format = Date)]
    today: Date,
}

fn too_large(message: &str) -> ApiError {
    ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
}

/// The entry as it is stored. A value is measured before it is parsed, which takes far more memory.
fn checked((key, value): (String, Box<RawValue>)) -> Answer<(String, String)> {
    // White space and escapes are not stored, so they may make it six times as long at first.
    if key.len() > LONGEST_KEY || value.get().len() > 6 * LARGEST_VALUE {
        return Err(too_large(TOO_MUCH));
    }
    // It is parsed two levels down, where a download will have it.
    let [[parsed]]: [[Value; 1]; 1] = serde_json::from_str(&format!("[[{value}]]"))
        .map_err(|why| ApiError::invalid("malformed", why))?;
    let text = parsed.to_string();
    if text.len() > LARGEST_VALUE { Err(too_large(TOO_MUCH)) } else { Ok((key, text)) }
}

/// Send what has changed on this device, and get what has changed anywhere.
#[utoipa::path(post, path = "/sync",
    request_body = Sync,
    responses(
        (status = 200, body = Synced, description = "The changes"),
        (status = 409, description = "`other_player`"),
        (status = 413, description = "`too_large`"),
    ),
)]
pub(super) async fn sync(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    Session { account, .. }: Session,
    Json(Sync { player, since, changes }): Json<Sync>,
) -> Answer<Json<Synced>> {
    if player.is_some_and(|player| player != account.player) {
        return Err(ApiError::conflict("other_player", "another player has signed in here"));
    }
    if changes.len() > MOST_CHANGES {
        return Err(too_large(TOO_MUCH));
    }
    let changes = changes.into_iter().map(checked).collect::<Answer<Vec<_>>>()?;
    let (writes, today) = (!changes.is_empty(), app.clock.today());
    let storage = app.limits.storage.clone();
    let exchange = move |db: &Connection| {
        let known = since.map(|cursor| progress::version_of(db, &cursor)).transpose()?;
        let (seen, mut growth) = (known.flatten().unwrap_or(0), 0);
        for (key, value) in &changes {
            growth += progress::put(db, account.id, key, value, seen)?;
        }
        if growth > 0 {
            if progress::size(db, account.id)? > LARGEST_ACCOUNT {
                return Err(too_large("an account holds 10 MB of progress"));
            }
            storage.take_many(client, growth.unsigned_abs())?;
        }
        let page = progress::page(db, account.id, seen)?;
        let cursor = progress::cursor(db, page.version)?;
        Ok(Synced {
            changes: page.values,
            cursor,
            more: page.has_more,
            afresh: known == Some(None),
            today,
        })
    };
    if writes { app.store.write(exchange).await } else { app.store.read(exchange).await }.map(Json)
}
