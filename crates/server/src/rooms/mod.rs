//! Pipfold for two, online. Every open room is in memory, and in the file for the next start.

mod game;
mod live;
pub(crate) mod messages;
mod naming;
pub(crate) mod room;
pub(crate) mod socket;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use pipmill_rules::pipfold::JokerRule;
use tokio::sync::OwnedMutexGuard;

use self::live::Live;
use self::room::{Room, Visitor};
use crate::api_error::{Answer, ApiError};
use crate::app::{App, Shared};
use crate::store::rooms;

const MOST_ROOMS: usize = 20_000;

/// Its lock is held while a change is written, so one room's moves take turns.
type Door = Arc<tokio::sync::Mutex<Live>>;

pub(crate) struct Rooms {
    by_code: Mutex<HashMap<String, Door>>,
    /// For how many seconds a player may keep the other waiting.
    forfeit_after: u32,
}

fn no_such_room() -> ApiError {
    ApiError::not_found(
        "no_such_room",
        "no room has that code: it may be mistyped, or have expired",
    )
}

fn door(code: &str, room: Room, expires: i64) -> (String, Door) {
    (code.to_owned(), Arc::new(Live::new(code.to_owned(), room, expires).into()))
}

impl Rooms {
    pub(crate) fn new(stored: Vec<(String, Room, i64)>, forfeit_after: u32) -> Self {
        let doors = stored.into_iter().map(|(code, room, expires)| door(&code, room, expires));
        Self { by_code: Mutex::new(doors.collect()), forfeit_after }
    }

    fn by_code(&self) -> MutexGuard<'_, HashMap<String, Door>> {
        self.by_code.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn count(&self) -> usize {
        self.by_code().len()
    }

    fn find(&self, code: &str) -> Option<Door> {
        self.by_code().get(code).cloned()
    }

    /// Gives the room a code that no other has.
    fn add(&self, room: Room, expires: i64) -> Answer<String> {
        let mut by_code = self.by_code();
        if by_code.len() >= MOST_ROOMS {
            let message = "every room is taken just now: try again later";
            return Err(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", message));
        }
        let mut code = naming::code();
        while by_code.contains_key(&code) {
            code = naming::code();
        }
        by_code.extend([door(&code, room, expires)]);
        Ok(code)
    }
}

/// Opens a room with `host` in its first seat, and gives its code.
pub(crate) async fn open(app: &App, host: Visitor, joker: JokerRule) -> Answer<String> {
    let room = Room::new(host, joker);
    let expires = app.clock.now() + room.life();
    let code = app.rooms.add(room.clone(), expires)?;
    let saved = live::save(app, &code, &room, expires).await;
    saved.inspect_err(|_| drop(app.rooms.by_code().remove(&code)))?;
    Ok(code)
}

/// Once a second and for ever, ends the games and the rooms whose time is up.
pub(crate) async fn keep_time(app: Shared) {
    loop {
        let (now, open) = (app.clock.now(), app.rooms.count());
        app.rooms.by_code().retain(|_, door| {
            // A room that is locked is in use, and can wait a second.
            let Ok(mut live) = door.clone().try_lock_owned() else { return true };
            live.tick();
            if live.has_expired(now) {
                live.ring();
                return false;
            } else if let Some(seat) = live.overdue(app.rooms.forfeit_after) {
                tokio::spawn(forfeit(app.clone(), live, seat));
            }
            true
        });
        if app.rooms.count() < open {
            app.store.write(move |db| Ok(rooms::drop_expired(db, now)?)).await.ok();
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

/// If the file cannot be written, the next second tries again.
async fn forfeit(app: Shared, mut live: OwnedMutexGuard<Live>, seat: usize) {
    let forfeit = |room: &mut Room| {
        room.forfeit(seat);
        Ok(())
    };
    live.change(&app, forfeit).await.ok();
}
