//! pipmill's game server: it serves an exported bundle, with accounts, verified leaderboards,
//! progress on every device, and rooms for two. It reads only the bundle, and keeps all else in one
//! SQLite file.
//!
//! The Cargo feature `server` leaves it out of the binary.
//!
//! ```text
//! api/             one file to a family of routes, whose comments and types make the OpenAPI document
//! bundle/          reading the bundle, and which of the folder's files are public
//! store/           all of its SQL, and the one thread that writes. migrations/ describes the tables;
//!                  backups.rs, restore.rs and swaps.rs look after the file
//! rooms/           game.rs and room.rs are what is stored; live.rs, who is there; socket.rs, one player
//! guard.rs         what stands before every route: proxies, cross-site requests, and limits.rs
//! operator.rs      what `pipmill players` does, from a process of its own
//! ```
//!
//! ```
//! use std::{io::Write, net::TcpStream};
//!
//! use pipmill_server::{Options, Server};
//!
//! let folder = tempfile::tempdir()?;
//! let (bundle, players) = (folder.path().join("public"), folder.path().join("players.db"));
//! // `pipmill export` writes a bundle. This one has no days yet.
//! std::fs::create_dir_all(bundle.join("v1"))?;
//! let index = r#"{"calendar": "example", "launch": "2999-01-04", "first_number": 1}"#;
//! std::fs::write(bundle.join("v1/index.json"), index)?;
//!
//! let server = Server::start(Options::new(bundle, players, |_file| false))?;
//! let url = server.url();
//! std::thread::spawn(|| server.run());
//!
//! let mut connection = TcpStream::connect(url.trim_start_matches("http://").trim_end_matches('/'))?;
//! connection.write_all(b"GET /api/v1/health HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
//! assert!(std::io::read_to_string(connection)?.contains("200 OK"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod api_error;
mod app;
mod blocking;
mod bundle;
mod clock;
mod error;
mod files;
mod foresight;
mod guard;
mod hasher;
mod housekeeping;
mod limits;
mod metrics;
mod names;
mod operator;
mod options;
mod passwords;
mod rooms;
mod schemas;
mod secrets;
mod server;
mod store;

pub use error::Error;
pub use operator::{Players, PlaysWritten};
pub use options::Options;
pub use pipmill_web::Network;
pub use server::Server;
pub use store::accounts::Account;
pub use store::backups::folder as backups_folder;
pub use store::plays::HeldGame;
pub use store::restore::{Restored, restore};
