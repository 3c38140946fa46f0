//! Why the server could not start, or an operator's command could not be carried out.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use pipmill_publisher::FileError;
use pipmill_rules::Quoted;

use crate::store::backups;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the server could not start, or an operator's command could not be carried out.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what is wrong")]
pub enum Error {
    #[error("there is no bundle in {}: run `pipmill nightly` first", .0.display())]
    NoBundle(PathBuf),
    #[error("{} holds a preview, with every draft and solution: try it with `pipmill serve`", .0.display())]
    Preview(PathBuf),
    #[error("{} is damaged ({}): run `pipmill export`", .0.display(), .1)]
    Damaged(PathBuf, String),
    #[error(
        "{file} has been emptied, removed or copied over: run `pipmill players restore` with a backup, \
         such as the latest in {backups}. To begin with no players, move that folder away, and any \
         {file} and {file}-wal",
        file = .0.display(), backups = backups::folder(.0).display()
    )]
    Swapped(PathBuf),
    #[error("there is no file of players at {}: `pipmill host` makes it, and --players names another", .0.display())]
    NoPlayers(PathBuf),
    #[error("{} is not a file of players: name another", .0.display())]
    Foreign(PathBuf),
    #[error("{} was written by a later pipmill: upgrade to open it", .0.display())]
    Newer(PathBuf),
    #[error("{} would be served with the bundle in {}, so keep the two apart", .0.display(), .1.display())]
    Exposed(PathBuf, PathBuf),
    #[error("{} already exists: choose another name", .0.display())]
    Exists(PathBuf),
    #[error("no player is called {0}: `pipmill players list` shows them")]
    NoSuchPlayer(Quoted),
    #[error("{0}")]
    Input(String),
    #[error("could not listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("the file of players could not be used: {0}")]
    Database(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the server could not start: {0}")]
    System(#[from] io::Error),
}

impl Error {
    /// A short name for programs, as in the command line's JSON.
    pub const fn kind(&self) -> &'static str {
        match self {
            Self::NoBundle(_) | Self::Damaged(..) => "no_bundle",
            Self::NoPlayers(_) => "no_players",
            Self::NoSuchPlayer(_) => "no_such_player",
            Self::Preview(_) | Self::Exposed(..) => "exposed",
            Self::Exists(_) => "exists",
            Self::Input(_) => "input",
            Self::Foreign(_) | Self::Newer(_) | Self::Swapped(_) | Self::Database(_) => "database",
            Self::Listen(..) | Self::File(_) | Self::System(_) => "io",
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.to_string())
    }
}
