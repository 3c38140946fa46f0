//! What the desk and the game server both need to face the internet: connections that time out, a
//! sender's address behind a proxy, limits, secrets, and the cookie of a session.

mod blocking;
mod connections;
mod cookies;
mod limit;
mod secret;
mod sender;
mod sockets;

pub use blocking::aside;
pub use connections::Connections;
pub use cookies::{SessionCookie, SetCookie};
pub use limit::{Limit, TooMany};
pub use secret::{Secret, random, random_id};
pub use sender::{Client, Network, Peer, Proxies, host_in, is_said_to_be_cross_site};
pub use sockets::{Place, Sockets};
