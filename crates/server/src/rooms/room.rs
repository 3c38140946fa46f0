//! What a restart keeps of a room: its seats and its game, and how moves change them.

use pipmill_publisher::sha256;
use pipmill_rules::pipfold::JokerRule;
use serde::{Deserialize, Serialize};

use super::game::{Game, illegal};
use super::messages::Move;
use super::{naming, no_such_room};
use crate::Account;
use crate::api_error::{Answer, ApiError};
use crate::clock::{DAY, HOUR};
use crate::secrets::fair_roll;

/// Someone at the door.
pub(crate) struct Visitor {
    /// The hash of the secret that holds their seat.
    key: String,
    member: Option<Member>,
}

/// An account whose name may be shown.
#[derive(Clone, PartialEq)]
pub(crate) struct Member {
    pub(crate) account: i64,
    pub(crate) name: String,
}

impl Visitor {
    pub(crate) fn new(key: &str, account: Option<Account>) -> Answer<Self> {
        if !(32..=64).contains(&key.len()) {
            return Err(ApiError::invalid("malformed", "a key is 32 to 64 random characters"));
        }
        let shown = account.filter(|account| !account.hidden);
        let member = shown.map(|Account { id, name, .. }| Member { account: id, name });
        Ok(Self { key: sha256(key), member })
    }
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(crate) struct Seat {
    key: String,
    guest_name: String,
    /// The file keeps this apart, so that it goes with the account.
    #[serde(skip)]
    pub(crate) member: Option<Member>,
    pub(super) left: bool,
    pub(super) rematch: bool,
}

impl Seat {
    pub(super) fn name(&self) -> &str {
        self.member.as_ref().map_or(&self.guest_name, |member| &member.name)
    }
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(crate) struct Room {
    pub(crate) seats: Vec<Seat>,
    pub(super) game: Game,
    pub(super) step: u64,
}

impl Room {
    pub(super) fn new(host: Visitor, joker: JokerRule) -> Self {
        let mut room = Self { seats: Vec::new(), game: Game::new(joker), step: 0 };
        room.add(host);
        room
    }

    fn add(&mut self, Visitor { key, member }: Visitor) {
        let mut guest_name = naming::guest();
        while self.seats.iter().any(|seat| seat.guest_name == guest_name) {
            guest_name = naming::guest();
        }
        self.seats.push(Seat { key, guest_name, member, left: false, rematch: false });
    }

    pub(super) fn seat_of(&self, visitor: &Visitor) -> Option<usize> {
        self.seats.iter().position(|seat| seat.key == visitor.key)
    }

    /// Gives the visitor their own seat, or else the free one.
    pub(super) fn seat(&mut self, visitor: Visitor) -> Answer<usize> {
        if let Some(seat) = self.seat_of(&visitor) {
            self.seats[seat].member = visitor.member;
            Ok(seat)
        } else if self.seats.len() < 2 {
            self.add(visitor);
            Ok(1)
        } else if self.seats.iter().any(|seat| seat.left) {
            Err(no_such_room())
        } else {
            Err(ApiError::conflict("room_full", "that room is full: it has its two players"))
        }
    }

    /// How many seconds it lasts from now, if nothing else changes.
    pub(super) fn life(&self) -> i64 {
        if self.game.is_under_way() { DAY } else { HOUR }
    }

    pub(super) fn is_deserted(&self) -> bool {
        self.seats.iter().all(|seat| seat.left)
    }

    /// Whether both have come, and neither has left before a game began.
    pub(super) fn can_go_on(&self) -> bool {
        self.seats.len() == 2 && (self.game.is_under_way() || !self.seats.iter().any(|it| it.left))
    }

    pub(super) fn forfeit(&mut self, seat: usize) {
        self.game.forfeit(seat);
        self.step += 1;
    }

    pub(super) fn play(&mut self, seat: usize, mv: Move) -> Answer<()> {
        if let Some(step) = mv.step() {
            self.check_ready(seat, step)?;
        }
        let is_rematch_asked = self.seats.iter().any(|seat| seat.rematch);
        match mv {
            Move::Look | Move::Pong => return Ok(()),
            Move::Leave if self.seats[seat].left => return Ok(()),
            Move::Leave => {
                self.seats[seat].left = true;
                if self.game.is_under_way() {
                    self.game.forfeit(seat);
                }
            }
            // A hold can be sent twice without harm, so it takes no step, and several can be on
            // their way at once.
            Move::Hold { held, .. } => return self.game.hold(seat, held),
            Move::Roll { held, .. } => self.game.roll(seat, held, fair_roll())?,
            Move::Score { score_box, .. } => self.game.score(seat, score_box)?,
            Move::Undo { .. } if is_rematch_asked => {
                return Err(illegal("the result stands, since a rematch has been asked for"));
            }
            Move::Undo { .. } => self.game.undo(seat)?,
            Move::Rematch { .. } if self.game.to_play().is_some() => {
                return Err(illegal("this game is not over"));
            }
            Move::Rematch { .. } if self.seats[1 - seat].rematch => {
                self.seats[1 - seat].rematch = false;
                self.game = self.game.rematch();
            }
            // Nor does asking take a step, since both may ask at once.
            Move::Rematch { .. } => {
                self.seats[seat].rematch = true;
                return Ok(());
            }
        }
        self.step += 1;
        Ok(())
    }

    fn check_ready(&self, seat: usize, step: u64) -> Answer<()> {
        if step != self.step {
            Err(ApiError::conflict("out_of_step", "the game has moved on since that step"))
        } else if self.seats.len() < 2 {
            Err(illegal("the other player has not come yet"))
        } else if self.seats[seat].left || !self.can_go_on() {
            Err(illegal("a player has left the room"))
        } else {
            Ok(())
        }
    }
}
