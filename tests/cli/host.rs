//! A web server on loopback that answers however a test likes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use pipmill_publisher::content_type;

use crate::workshop::Workshop;

#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) method: String,
    /// The path, with any query.
    pub(crate) target: String,
    /// By their names in lower case.
    pub(crate) headers: BTreeMap<String, String>,
    pub(crate) body: Vec<u8>,
}

impl Request {
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let mut lines = (&mut reader).lines().map_while(Result::ok).take_while(|it| !it.is_empty());
        let first = lines.next()?;
        let header = |line: String| {
            line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        };
        let headers: BTreeMap<_, _> = lines.filter_map(header).collect();
        let mut body = vec![0; headers.get("content-length").map_or(0, |it| it.parse().unwrap())];
        reader.read_exact(&mut body).ok()?;
        let mut words = first.split(' ').map(str::to_owned);
        Some(Self { method: words.next()?, target: words.next()?, headers, body })
    }

    /// Sends it on as it came, and gives the whole reply.
    pub(crate) fn forward(&self, host: &str) -> Vec<u8> {
        let Self { method, target, headers, body } = self;
        let headers =
            String::from_iter(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
        let head = format!("{method} {target} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n");
        let (mut stream, mut reply) = (TcpStream::connect(host).unwrap(), Vec::new());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream.read_to_end(&mut reply).unwrap();
        reply
    }

    pub(crate) fn get(host: &str, target: &str) -> String {
        let headers = [("host".to_owned(), "games.example".to_owned())].into();
        let request =
            Self { method: "GET".to_owned(), target: target.to_owned(), headers, body: Vec::new() };
        String::from_utf8_lossy(&request.forward(host)).into_owned()
    }
}

/// A whole reply. Each of `headers` ends its own line.
pub(crate) fn reply(status: u16, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let length = body.as_ref().len();
    let head = format!(
        "HTTP/1.1 {status} \r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n"
    );
    [head.as_bytes(), body.as_ref()].concat()
}

/// An address on which nothing listens yet.
pub(crate) fn free_address() -> String {
    // The system may give one port twice, before the first asker has taken it.
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let fresh = || TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    std::iter::repeat_with(fresh).find(|it| GIVEN.lock().unwrap().insert(it.clone())).unwrap()
}

pub(crate) struct Host {
    pub(crate) url: String,
    log: Arc<Mutex<Vec<Request>>>,
}

impl Host {
    /// Answers one request at a time. An empty answer hangs up.
    pub(crate) fn start(mut answer: impl FnMut(&Request) -> Vec<u8> + Send + 'static) -> Self {
        let (listener, log) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Vec<_>>>::default());
        let host =
            Self { url: format!("http://{}", listener.local_addr().unwrap()), log: log.clone() };
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                if let Some(request) = Request::read(&stream) {
                    log.lock().unwrap().push(request.clone());
                    stream.write_all(&answer(&request)).ok();
                }
            }
        });
        host
    }

    /// Serves `shop`'s bundle. `meddle` gets each file's path, type and bytes, and may answer instead.
    pub(crate) fn of_site(
        shop: &Workshop,
        mut meddle: impl FnMut(&str, &str, &[u8]) -> Option<Vec<u8>> + Send + 'static,
    ) -> Self {
        let root = shop.path("public");
        Self::start(move |Request { target, .. }| {
            let path = format!(
                "{}{}",
                &target[1..],
                if target.ends_with('/') { "index.html" } else { "" }
            );
            let Ok(bytes) = std::fs::read(root.join(&path)) else { return reply(404, "", "") };
            let kind = format!("Content-Type: {}\r\n", content_type(&path));
            meddle(&target[1..], &kind, &bytes).unwrap_or_else(|| reply(200, &kind, bytes))
        })
    }

    /// The requests since this was last asked.
    pub(crate) fn asked(&self) -> Vec<Request> {
        std::mem::take(&mut self.log.lock().unwrap())
    }
}
