//! Real S3 servers, which check signatures. `rclone serve s3` keeps each bucket in a folder, and ignores
//! conditions. SeaweedFS honours them.

use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use pipmill_publisher::documents::{Document, Index};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::DailyGame;

use crate::host::{Host, Request, free_address};
use crate::workshop::{Files, Workshop};

pub(crate) const KEY: &str = "AKIATESTKEY";
pub(crate) const SECRET: &str = "a/Secret+ForTheTests";

/// A server that is stopped when this is dropped.
pub(crate) struct Daemon(Child);

impl Daemon {
    /// Starts `command`, and waits until it listens on `address`.
    pub(crate) fn start(command: &mut Command, address: &str) -> Self {
        let child = command.stderr(Stdio::null()).spawn();
        let daemon =
            Self(child.unwrap_or_else(|why| panic!("{command:?}: {why}; run `.ci/full hosting`")));
        let is_up = |_| {
            std::thread::sleep(Duration::from_millis(50));
            TcpStream::connect(address).is_ok()
        };
        assert!((0..600).any(is_up), "{command:?} did not start");
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

pub(crate) struct Storage {
    _daemon: Daemon,
    pub(crate) address: String,
    /// A folder for each bucket.
    pub(crate) disk: Workshop,
}

impl Storage {
    /// It has an empty bucket, `games`.
    pub(crate) fn start() -> Self {
        let (address, disk) = (free_address(), Workshop::empty());
        std::fs::create_dir(disk.path("games")).unwrap();
        let mut rclone = disk.program("rclone");
        rclone.args(["serve", "s3", ".", "--config", "/dev/null", "--dir-cache-time", "100ms"]);
        rclone.args(["--addr", &address, "--auth-key", &format!("{KEY},{SECRET}")]);
        Self { _daemon: Daemon::start(&mut rclone, &address), address, disk }
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// A proxy that only takes note.
    pub(crate) fn watched(&self) -> Host {
        let address = self.address.clone();
        Host::start(move |request| request.forward(&address))
    }

    pub(crate) fn fill(&self, bucket: &str, files: &Files) {
        files.iter().for_each(|(path, bytes)| self.disk.write(&format!("{bucket}/{path}"), bytes));
        self.settle();
    }

    /// Waits for the server to see what has been changed on its disk. With no cache at all, it hangs.
    pub(crate) fn settle(&self) {
        std::thread::sleep(Duration::from_millis(150));
    }
}

pub(crate) struct Seaweed {
    _daemon: Daemon,
    address: String,
    /// Its plain HTTP interface to the same files.
    filer: String,
    _disk: Workshop,
}

impl Seaweed {
    pub(crate) fn start(buckets: &[&str]) -> Self {
        let disk = Workshop::empty();
        let identity = serde_json::json!({"identities": [{
            "name": "tests",
            "credentials": [{"accessKey": KEY, "secretKey": SECRET}],
            "actions": ["Admin", "Read", "Write", "List"],
        }]});
        disk.write("s3.json", identity.to_string());
        let mut weed = disk.program("weed");
        weed.args([
            "server",
            "-dir=.",
            "-ip=127.0.0.1",
            "-ip.bind=127.0.0.1",
            "-master.telemetry=false",
        ]);
        weed.args([
            "-s3",
            "-s3.config=s3.json",
            "-s3.port.iceberg=0",
            "-volume.max=100",
            "-master.volumeSizeLimitMB=64",
        ]);
        let [_, _, filer, address] = ["master", "volume", "filer", "s3"].map(|part| {
            let [http, grpc] = [free_address(), free_address()];
            let port = |address: &str| address.rsplit(':').next().unwrap().to_owned();
            weed.args([
                format!("-{part}.port={}", port(&http)),
                format!("-{part}.port.grpc={}", port(&grpc)),
            ]);
            http
        });
        let server = Self {
            _daemon: Daemon::start(weed.stdout(Stdio::null()), &address),
            address,
            filer,
            _disk: disk,
        };
        buckets.iter().for_each(|bucket| server.ask("POST", &format!("{bucket}/")));
        server
    }

    fn ask(&self, method: &str, path: &str) {
        let headers = [("host".to_owned(), self.filer.clone())].into();
        let request = Request {
            method: method.to_owned(),
            target: format!("/buckets/{path}"),
            headers,
            body: Vec::new(),
        };
        assert!(request.forward(&self.filer).starts_with(b"HTTP/1.1 20"));
    }

    pub(crate) fn delete(&self, path: &str) {
        self.ask("DELETE", path);
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// A web server in front of `bucket`.
    pub(crate) fn site(&self, bucket: &str) -> Host {
        let (filer, bucket) = (self.filer.clone(), bucket.to_owned());
        Host::start(move |request| {
            let page = if request.target.ends_with('/') { "index.html" } else { "" };
            let target = format!("/buckets/{bucket}{}{page}", request.target);
            Request { target, ..request.clone() }.forward(&filer)
        })
    }
}

/// pipmill in `shop`, with the settings for the S3 server at `url`.
pub(crate) fn reaching(url: &str, shop: &Workshop, line: &str) -> Command {
    let mut command = shop.command(line);
    command
        .env("AWS_ACCESS_KEY_ID", KEY)
        .env("AWS_SECRET_ACCESS_KEY", SECRET)
        .env("AWS_ENDPOINT_URL", url);
    command
}

/// The files that a client would be sent to by the index in `site`, and would not find.
pub(crate) fn missing(site: &Folder) -> Vec<String> {
    let Some(index) = site.read("v1/index.json").unwrap() else { return Vec::new() };
    let index = Index::from_json(index).unwrap();
    let named = index.days().flat_map(|date| {
        let solutions = DailyGame::ALL.map(|game| Address::Solution(game, date));
        let solutions = solutions.into_iter().filter(|_| index.has_solutions(date));
        let days = DailyGame::ALL.map(|game| Address::Day(game, date));
        let documents = solutions.chain(days).chain([Address::Archive(date.month())]);
        let pack = pipmill_publisher::pack_path(date.month());
        Vec::from_iter(documents.map(|address| address.to_string()).chain([pack]))
    });
    named.filter(|path| !site.root().join(path).is_file()).collect()
}
