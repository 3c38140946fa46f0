//! HTTP for pipmill: the curator's desk, and a server for trying a bundle. Nothing here listens
//! beyond loopback, and each route is one call to a job.
//!
//! ```
//! use std::{io::Write, net::TcpStream};
//!
//! let bundle = tempfile::tempdir()?;
//! std::fs::write(bundle.path().join("index.html"), "Today's games")?;
//! let server = pipmill_desk::Server::for_bundle(bundle.path(), 0)?;
//! let url = server.url()?;
//! std::thread::spawn(|| server.run());
//!
//! let mut connection = TcpStream::connect(url.trim_start_matches("http://").trim_end_matches('/'))?;
//! connection.write_all(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
//! assert!(std::io::read_to_string(connection)?.ends_with("Today's games"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assets;
mod edits;
mod error_reply;
mod guard;
mod jobs;
mod reads;
mod server;

pub use server::Server;
