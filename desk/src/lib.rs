//! HTTP for pipmill. Nothing here listens beyond loopback.

mod serve;

pub use serve::Server;
