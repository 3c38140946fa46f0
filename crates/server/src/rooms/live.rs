//! A room while the server runs: who is connected, and who keeps the other waiting.

use std::sync::Arc;

use tokio::sync::Notify;

use super::messages::{SeatView, View};
use super::no_such_room;
use super::room::Room;
use crate::api_error::{Answer, ApiError};
use crate::app::App;
use crate::store::rooms;

/// One more closes the oldest, which may well be dead, so a seat's holder always gets in.
const SOCKETS_PER_SEAT: usize = 4;

/// Wakes a socket to look at its room. A slow one skips what it has missed, so nothing piles up.
pub(super) type Bell = Arc<Notify>;

pub(super) struct Live {
    code: String,
    room: Room,
    /// In seconds since 1970.
    expires: i64,
    sockets: [Vec<Bell>; 2],
    wait: Wait,
}

/// The other player's wait for the next roll or box.
#[derive(Default)]
struct Wait {
    seconds: u32,
    /// Coming back starts it again, but only once, or reloading could stall a game for ever.
    was_restarted: bool,
}

impl Live {
    pub(super) fn new(code: String, room: Room, expires: i64) -> Self {
        Self { code, room, expires, sockets: Default::default(), wait: Wait::default() }
    }

    pub(super) const fn room(&self) -> &Room {
        &self.room
    }

    pub(super) const fn has_expired(&self, now: i64) -> bool {
        self.expires <= now
    }

    /// Nobody sees a change until it is on the disk, so no restart takes back a roll.
    pub(super) async fn change<T>(
        &mut self,
        app: &App,
        change: impl FnOnce(&mut Room) -> Answer<T>,
    ) -> Answer<T> {
        if self.has_expired(app.clock.now()) {
            return Err(no_such_room());
        }
        let mut room = self.room.clone();
        let answer = change(&mut room)?;
        if room != self.room {
            let expires = if room.is_deserted() { 0 } else { app.clock.now() + room.life() };
            save(app, &self.code, &room, expires).await?;
            if room.step != self.room.step {
                self.wait = Wait::default();
            }
            (self.room, self.expires) = (room, expires);
            self.ring();
        }
        Ok(answer)
    }

    pub(super) fn ring(&self) {
        self.sockets.iter().flatten().for_each(|bell| bell.notify_one());
    }

    pub(super) fn arrive(&mut self, seat: usize) -> Bell {
        if !self.is_here(seat) && self.awaited() == Some(seat) && !self.wait.was_restarted {
            self.wait = Wait { seconds: 0, was_restarted: true };
        }
        let bell = Bell::default();
        self.sockets[seat].push(bell.clone());
        self.ring();
        if self.sockets[seat].len() > SOCKETS_PER_SEAT {
            self.sockets[seat].remove(0);
        }
        bell
    }

    pub(super) fn depart(&mut self, seat: usize, bell: &Bell) {
        self.sockets[seat].retain(|other| !Arc::ptr_eq(other, bell));
        self.ring();
    }

    fn is_here(&self, seat: usize) -> bool {
        !self.sockets[seat].is_empty()
    }

    /// The seat whose turn it is, if the other player is here to be kept waiting. So an outage
    /// costs neither of them the game.
    fn awaited(&self) -> Option<usize> {
        let seat = self.room.game.to_play().filter(|_| self.room.can_go_on())?;
        self.is_here(1 - seat).then_some(seat)
    }

    /// Counts a second of waiting.
    pub(super) fn tick(&mut self) {
        self.wait.seconds += u32::from(self.awaited().is_some());
    }

    /// The seat that has run out of time.
    pub(super) fn overdue(&self, forfeit_after: u32) -> Option<usize> {
        self.awaited().filter(|_| self.wait.seconds > forfeit_after)
    }

    /// What the socket with this bell is to be shown, or why it is to be closed.
    pub(super) fn view(&self, app: &App, you: usize, bell: &Bell, heard: u64) -> Answer<View> {
        if self.has_expired(app.clock.now()) {
            return Err(no_such_room());
        } else if !self.sockets[you].iter().any(|other| Arc::ptr_eq(other, bell)) {
            let message = format!("this seat is open in {SOCKETS_PER_SEAT} newer tabs");
            return Err(ApiError::conflict("replaced", message));
        }
        let (Room { seats, game, step }, forfeit_after) = (&self.room, app.rooms.forfeit_after);
        let seats = seats.iter().enumerate().map(|(place, seat)| SeatView {
            name: seat.name().to_owned(),
            guest: seat.member.is_none(),
            total: game.card(place).total(),
            here: self.is_here(place),
            left: seat.left,
            rematch: seat.rematch,
            forfeits_in: (self.awaited() == Some(place))
                .then(|| forfeit_after.saturating_sub(self.wait.seconds)),
        });
        let (code, seats, to_play) = (self.code.clone(), seats.collect(), game.to_play());
        Ok(View {
            code,
            you,
            heard,
            step: *step,
            seats,
            game: game.clone(),
            to_play,
            forfeit_after,
        })
    }
}

pub(super) async fn save(app: &App, code: &str, room: &Room, expires: i64) -> Answer<()> {
    let row = rooms::Row::new(code, room, expires);
    let saved = app.store.write(move |db| Ok(rooms::put(db, &row)?)).await;
    if let Some(cause) = saved.as_ref().err().and_then(ApiError::cause) {
        (app.log)(&format!("a room could not be saved: {cause}"));
    }
    saved
}
