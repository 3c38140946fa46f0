//! What passes over a room's socket, as JSON.

use pipmill_rules::pipfold::ScoreBox;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::game::{Game, HeldDice};
use crate::api_error::ApiError;
use crate::schemas::{BoxName, Reason};

/// The first message on a socket.
#[derive(Deserialize, ToSchema)]
#[schema(as = RoomGreeting)]
pub(crate) struct Greeting {
    /// Its code.
    pub(super) room: String,
    /// The secret that holds a seat: 32 to 64 characters of the client's own choosing.
    pub(super) key: String,
    /// Whether to take a free seat, if the key holds none; otherwise such a key gets
    /// `no_such_room`. Leave it out on coming back, since the code of an expired room may have gone
    /// to another.
    #[serde(default)]
    pub(super) join: bool,
}

/// Each later message from a player. One with a `step` counts only while the room is at that step.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = RoomMove)]
pub(crate) enum Move {
    /// Show the other player which dice are on the shelf.
    Hold {
        step: u64,
        #[schema(value_type = Vec<bool>)]
        held: HeldDice,
    },
    /// Roll the dice that are not held.
    Roll {
        step: u64,
        #[schema(value_type = Vec<bool>)]
        held: HeldDice,
    },
    /// End the turn.
    Score {
        step: u64,
        #[serde(rename = "box")]
        #[schema(value_type = BoxName)]
        score_box: ScoreBox,
    },
    /// Take one's box back.
    Undo { step: u64 },
    /// Ask for another game, which begins once both have.
    Rematch { step: u64 },
    /// Leave for good, and forfeit any game under way in which one has a box to fill.
    Leave,
    /// Only ask for the room.
    Look,
    /// The answer to a `ping`. It gets no answer, and is not counted in `heard`.
    Pong,
}

impl Move {
    pub(super) const fn step(self) -> Option<u64> {
        match self {
            Self::Hold { step, .. }
            | Self::Roll { step, .. }
            | Self::Score { step, .. }
            | Self::Undo { step }
            | Self::Rematch { step } => Some(step),
            Self::Leave | Self::Look | Self::Pong => None,
        }
    }
}

/// A message from the server.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = RoomNews)]
pub(crate) enum News {
    /// The whole room. It follows the greeting, each move and any other change.
    Room(View),
    /// A move did nothing: `out_of_step`, `not_your_turn`, `illegal_move`, `malformed` or
    /// `unavailable`.
    Refused {
        #[schema(value_type = Reason)]
        error: ApiError,
    },
    /// The socket closes: `no_such_room`, `room_full`, `replaced`, `too_many`, `too_large`,
    /// `timeout`, `malformed` or `unavailable`.
    Closed {
        #[schema(value_type = Reason)]
        error: ApiError,
    },
    /// Sent every 10 s, for a `pong`.
    Ping,
}

/// A room, as one socket is shown it.
#[derive(Serialize, ToSchema)]
#[schema(as = Room)]
pub(crate) struct View {
    pub(super) code: String,
    /// Your seat: 0 or 1.
    pub(super) you: usize,
    /// How many of this socket's moves have been dealt with.
    pub(super) heard: u64,
    /// Rises with each roll, box, undo, forfeit and new game.
    pub(super) step: u64,
    /// One, until the friend has come.
    pub(super) seats: Vec<SeatView>,
    pub(super) game: Game,
    /// Whose turn it is. Null once the game is over.
    pub(super) to_play: Option<usize>,
    /// For how many seconds a player may keep the other waiting for a roll or a box.
    pub(super) forfeit_after: u32,
}

#[derive(Serialize, ToSchema)]
#[schema(as = RoomSeat)]
pub(crate) struct SeatView {
    pub(super) name: String,
    /// Whether the name is one that the server made up.
    pub(super) guest: bool,
    pub(super) total: u32,
    /// Whether they have a socket open.
    pub(super) here: bool,
    /// Whether they have left for good. No other game can then begin in the room.
    pub(super) left: bool,
    /// Whether they have asked for another game.
    pub(super) rematch: bool,
    /// Seconds until they forfeit, while they keep the other player waiting.
    pub(super) forfeits_in: Option<u32>,
}
