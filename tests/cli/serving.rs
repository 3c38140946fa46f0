//! A running `serve`, `desk` or `host`, and plain HTTP to it, with whatever headers a test likes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::workshop::Workshop;

/// It is stopped when this is dropped.
pub(crate) struct Serving {
    pub(crate) child: Child,
    pub(crate) url: String,
    /// Such as `127.0.0.1:8000`.
    pub(crate) host: String,
    /// The path in the address that it printed.
    pub(crate) home: String,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Serving {
    pub(crate) fn start(shop: &Workshop, line: &str) -> Self {
        Self::of(&mut shop.command(&format!("{line} --port 0 --json")))
    }

    pub(crate) fn of(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
        let (host, home) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { child, host: host.to_owned(), home: format!("/{home}"), url }
    }

    /// Sends a request, such as `GET /`, and does not wait for the reply.
    pub(crate) fn begin(&self, request: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let (headers, length) = (headers.join("\r\n"), body.len());
        let head = format!("{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}");
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).unwrap();
        stream
    }

    pub(crate) fn send(&self, request: &str, headers: &[&str], body: &str) -> Reply {
        let mut reply = Vec::new();
        self.begin(request, headers, body).read_to_end(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

impl Reply {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|why| panic!("{why}: {}", self.body))
    }
}
