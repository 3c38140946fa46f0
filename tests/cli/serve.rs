//! `serve`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::workshop::Workshop;

/// A running `pipmill serve`, which is stopped when this is dropped.
pub(crate) struct Serving {
    child: Child,
    pub(crate) url: String,
}

impl Serving {
    pub(crate) fn start(shop: &Workshop, folder: &str) -> Self {
        let mut child = shop
            .command(&format!("serve {folder} --port 0 --json"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            child,
            url: serde_json::from_str::<serde_json::Value>(&line).unwrap()["url"]
                .as_str()
                .unwrap()
                .to_owned(),
        }
    }

    fn get(&self, path: &str, host: &str) -> String {
        let mut stream =
            TcpStream::connect(self.url.trim_start_matches("http://").trim_end_matches('/'))
                .unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn only_the_bundle_is_served_and_only_to_this_machine() {
    let shop = Workshop::exported();
    let serving = Serving::start(&shop, "public");
    assert!(serving.url.starts_with("http://127.0.0.1:"));
    let index = serving.get("/v1/index.json", "localhost");
    assert!(
        index.contains("application/json") && index.ends_with(&shop.read("public/v1/index.json")),
        "{index}"
    );
    for (path, host, status) in [
        ("/v1/none.json", "localhost", 404),
        ("/../pipmill.db", "localhost", 404),
        ("/v1/index.json", "games.example", 403),
    ] {
        assert!(serving.get(path, host).starts_with(&format!("HTTP/1.1 {status}")), "{path}");
    }
    shop.refused("serve nowhere", "holds no bundle");
}
