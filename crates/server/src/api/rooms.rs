//! Opening a room, and its socket.

use axum::extract::{State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::Response;
use axum::{Extension, Json};
use pipmill_rules::pipfold::JokerRule;
use pipmill_web::Client;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::session::Session;
use crate::api_error::Answer;
use crate::app::Shared;
use crate::guard::PLAYER_PROTOCOL;
use crate::rooms::messages::{Greeting, Move, News};
use crate::rooms::room::Visitor;
use crate::rooms::{self, socket};

#[derive(Deserialize, ToSchema)]
pub(super) struct NewRoom {
    /// The secret that will hold the first seat.
    #[schema(min_length = 32, max_length = 64)]
    key: String,
    /// `standard`, which is the default, or `free`.
    #[serde(default)]
    #[schema(value_type = String, example = "standard")]
    joker: JokerRule,
}

#[derive(Serialize, ToSchema)]
pub(super) struct OpenedRoom {
    code: String,
}

/// Open a room for two.
#[utoipa::path(post, path = "/rooms", operation_id = "open_room",
    security((), ("bearer" = []), ("cookie" = [])),
    request_body = NewRoom,
    responses((status = 201, body = OpenedRoom, description = "Opened")),
)]
pub(super) async fn open(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    session: Option<Session>,
    Json(NewRoom { key, joker }): Json<NewRoom>,
) -> Answer<(StatusCode, Json<OpenedRoom>)> {
    let host = Visitor::new(&key, session.map(|session| session.account))?;
    app.limits.new_rooms.take(client)?;
    let code = rooms::open(&app, host, joker).await?;
    Ok((StatusCode::CREATED, Json(OpenedRoom { code })))
}

/// The messages on a room's socket.
#[derive(ToSchema)]
#[expect(dead_code, reason = "OpenAPI has no other place for them")]
struct RoomMessages {
    first_sent: Greeting,
    later_sent: Move,
    received: News,
}

/// Play in a room, over a WebSocket. A player who is signed in is shown under their own name.
#[utoipa::path(get, path = "/rooms", operation_id = "play_in_room",
    security((), ("bearer" = []), ("cookie" = [])),
    responses((status = 101, body = RoomMessages, description = "The socket is open")),
)]
pub(super) async fn play(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    session: Option<Session>,
    mut upgrade: WebSocketUpgrade,
) -> Response {
    let account = session.map(|session| session.account);
    // A browser hangs up unless the protocol that names its player is agreed to.
    let asked = upgrade.requested_protocols().find(|it| it.as_bytes().starts_with(PLAYER_PROTOCOL));
    if let Some(protocol) = asked.cloned() {
        upgrade.set_selected_protocol(protocol);
    }
    upgrade
        .max_message_size(socket::LARGEST_MESSAGE)
        .max_frame_size(socket::LARGEST_MESSAGE)
        // Each socket would otherwise keep 128 kB for reading.
        .read_buffer_size(256)
        .on_upgrade(async move |socket| socket::converse(&app, socket, client, account).await)
}
