//! One player's socket, from its greeting to its close.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::http::StatusCode;
use pipmill_web::Client;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, interval_at, timeout};

use super::live::Bell;
use super::messages::{Greeting, Move, News};
use super::room::Visitor;
use super::{Door, no_such_room};
use crate::Account;
use crate::api_error::{Answer, ApiError};
use crate::app::App;
use crate::secrets::tidy_code;

pub(crate) const LARGEST_MESSAGE: usize = 1000;
/// The time between pings, and the most that a greeting or a send may take. A ping is a message of
/// ours, since a browser may answer WebSocket's own for a page that is asleep.
const BEAT: Duration = Duration::from_secs(10);

fn silence() -> ApiError {
    ApiError::new(StatusCode::REQUEST_TIMEOUT, "timeout", "nothing was heard for 10 s")
}

struct Socket(WebSocket);

impl Socket {
    async fn send(&mut self, news: News) -> Answer<()> {
        let text = serde_json::to_string(&news).map_err(ApiError::unavailable)?;
        let sent = timeout(BEAT, self.0.send(Message::text(text))).await;
        sent.ok().and_then(Result::ok).ok_or_else(silence)
    }

    /// The outer failure ends the socket, and the inner one only its message.
    async fn receive<T: DeserializeOwned>(&mut self) -> Answer<Answer<T>> {
        // Nobody hears this unless it is so: any other error has broken the connection.
        let too_large = |_| {
            let message = format!("a message may hold {LARGEST_MESSAGE} bytes of UTF-8");
            ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
        };
        let message = self.0.recv().await.ok_or_else(silence)?.map_err(too_large)?;
        let json = match message {
            Message::Close(_) => return Err(silence()),
            Message::Ping(_) | Message::Pong(_) => r#"{"type": "pong"}"#.into(),
            Message::Text(_) | Message::Binary(_) => message.into_data(),
        };
        Ok(serde_json::from_slice(&json).map_err(|why| ApiError::invalid("malformed", why)))
    }
}

/// A socket that has been given a seat.
struct Sitting<'a> {
    app: &'a App,
    door: Door,
    code: String,
    seat: usize,
    bell: Bell,
    heard: u64,
}

pub(crate) async fn converse(app: &App, socket: WebSocket, client: Client, who: Option<Account>) {
    let mut socket = Socket(socket);
    let Err(error): Answer<Infallible> = async {
        let _place = app.limits.sockets.take(client)?;
        let greeting = timeout(BEAT, socket.receive()).await.map_err(|_| silence())???;
        let mut sitting = Sitting::begin(app, greeting, client, who).await?;
        let ended = sitting.play(&mut socket).await;
        sitting.door.lock().await.depart(sitting.seat, &sitting.bell);
        ended
    }
    .await;
    socket.send(News::Closed { error }).await.ok();
    // Closing with messages unread would reset the connection, and the reason might be lost.
    let close = async {
        socket.0.send(Message::Close(None)).await.ok();
        while let Some(Ok(_)) = socket.0.recv().await {}
    };
    timeout(Duration::from_secs(1), close).await.ok();
}

impl<'a> Sitting<'a> {
    async fn begin(
        app: &'a App,
        Greeting { room: typed, key, join }: Greeting,
        client: Client,
        account: Option<Account>,
    ) -> Answer<Self> {
        let code = tidy_code(&typed);
        let (visitor, door) = (Visitor::new(&key, account)?, app.rooms.find(&code));
        let is_new = match &door {
            Some(door) => door.lock().await.room().seat_of(&visitor).is_none(),
            None => true,
        };
        // Past the limit a right code is refused as a wrong one is, or guessing would go on.
        match (is_new, join) {
            (true, true) => app.limits.wrong_codes.take(client)?,
            (true, false) => return Err(no_such_room()),
            (false, _) => {}
        }
        let door = door.ok_or_else(no_such_room)?;
        let mut live = door.lock().await;
        let seat = live.change(app, |room| room.seat(visitor)).await?;
        let bell = live.arrive(seat);
        drop(live);
        if is_new {
            app.limits.wrong_codes.give_back(client);
        }
        Ok(Self { app, door, code, seat, bell, heard: 0 })
    }

    async fn play(&mut self, socket: &mut Socket) -> Answer<Infallible> {
        let (mut beats, mut is_awake) = (interval_at(Instant::now() + BEAT, BEAT), true);
        loop {
            tokio::select! {
                biased;
                () = self.bell.notified() => {
                    let view = self.door.lock().await.view(self.app, self.seat, &self.bell, self.heard);
                    socket.send(News::Room(view?)).await?;
                }
                message = socket.receive() => {
                    let message = message?;
                    self.app.limits.moves.take((&self.code, self.seat))?;
                    is_awake = true;
                    if let Err(error) = self.hear(message).await {
                        socket.send(News::Refused { error }).await?;
                    }
                }
                _ = beats.tick() => {
                    if !std::mem::take(&mut is_awake) {
                        return Err(silence());
                    }
                    beats.reset();
                    socket.send(News::Ping).await?;
                }
            }
        }
    }

    async fn hear(&mut self, message: Answer<Move>) -> Answer<()> {
        if matches!(message, Ok(Move::Pong)) {
            return Ok(());
        }
        self.heard += 1;
        self.bell.notify_one();
        let (mv, mut live) = (message?, self.door.lock().await);
        live.change(self.app, |room| room.play(self.seat, mv)).await
    }
}
