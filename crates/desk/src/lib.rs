//! HTTP for pipmill: the curator's desk, and a server for trying a bundle. Nothing here listens
//! beyond loopback, though a proxy may stand in front of the desk. Each route is one call to a job.
//!
//! ```
//! use std::{io::Write, net::TcpStream};
//!
//! let bundle = tempfile::tempdir()?;
//! std::fs::write(bundle.path().join("index.html"), "Today's games")?;
//! let server = pipmill_desk::Service::bundle(bundle.path()).listen(0)?;
//! let url = server.url()?;
//! std::thread::spawn(|| server.run());
//!
//! let mut connection = TcpStream::connect(url.trim_start_matches("http://").trim_end_matches('/'))?;
//! connection.write_all(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
//! assert!(std::io::read_to_string(connection)?.ends_with("Today's games"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assets;
mod editors;
mod edits;
mod error_reply;
mod guard;
mod jobs;
mod reads;
mod routes;
mod server;

pub use editors::roster::{Invited, Listed, Role, editors, invite, remove_editor};
pub use jobs::You;
pub use routes::{Route, routes};
pub use server::{Server, Service};
