//! What the operator chooses.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pipmill_rules::Date;
use pipmill_web::Network;

pub(crate) type Log = Arc<dyn Fn(&str) + Send + Sync>;

/// How to run a [`Server`](crate::Server).
#[derive(Clone)]
pub struct Options {
    /// The exported bundle's folder.
    pub bundle: PathBuf,
    /// The file of players, which is made if it is not there.
    pub players: PathBuf,
    /// Whether a file holds something that is not for players, such as a calendar.
    pub is_private: fn(&Path) -> bool,
    /// How many daily backups of the file of players to keep. With 0, none is made.
    pub keep_backups: u32,
    /// Where to listen. Port 0 takes any that is free.
    pub address: SocketAddr,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<Network>,
    /// Who may read `/metrics`, besides the machine itself.
    pub metrics_from: Vec<Network>,
    /// Multiplies what one address may ask for.
    pub rate_factor: NonZeroU32,
    /// For how many seconds a player in a room may keep the other waiting.
    pub forfeit_after: u32,
    /// Stops the clock at noon UTC on this date.
    pub today: Option<Date>,
    /// Whether to log every request, and not only those that the server failed.
    pub log_requests: bool,
    /// Takes each line of the log.
    pub log: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Options {
    /// The usual [`Options::forfeit_after`].
    pub const FORFEIT_AFTER: u32 = 300;
    /// The usual [`Options::keep_backups`].
    pub const KEEP_BACKUPS: u32 = 7;

    /// Any free port on loopback, with no proxy and no log.
    pub fn new(
        bundle: impl Into<PathBuf>,
        players: impl Into<PathBuf>,
        is_private: fn(&Path) -> bool,
    ) -> Self {
        Self {
            bundle: bundle.into(),
            players: players.into(),
            is_private,
            keep_backups: Self::KEEP_BACKUPS,
            address: (Ipv4Addr::LOCALHOST, 0).into(),
            trusted_proxies: Vec::new(),
            metrics_from: Vec::new(),
            rate_factor: NonZeroU32::MIN,
            forfeit_after: Self::FORFEIT_AFTER,
            today: None,
            log_requests: false,
            log: Arc::new(|_| ()),
        }
    }
}
