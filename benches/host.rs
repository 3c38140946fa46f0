//! The game server under load from wrk, which shares the machine's cores with it.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use pipmill_publisher::sha256;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::{day, output, pipmill};

/// Accounts are named by number, and each has its name for a token.
const PLAYERS: u32 = 1_000_000;
const PASSWORD: &str = "six green kettles";

pub(crate) struct Host<'a> {
    child: Child,
    url: String,
    folder: &'a Path,
}

/// What wrk saw. The rate is of the requests that succeeded.
#[derive(Clone, Copy)]
struct Load {
    per_second: f64,
    median_ms: f64,
    slowest_percent_ms: f64,
    refused: u64,
}

impl<'a> Host<'a> {
    pub(crate) fn start(folder: &'a Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pipmill"));
        command.current_dir(folder).args(["--today", &day(0).to_string(), "--json"]);
        command.args(["host", "site", "--port", "0", "--rate-factor", "1000000"]);
        Self::of(&mut command, folder)
    }

    /// Any server that prints its address as `host --json` does.
    pub(crate) fn of(command: &mut Command, folder: &'a Path) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = serde_json::from_str::<Value>(&said).unwrap()["url"].as_str().unwrap().to_owned();
        Self { child, url, folder }
    }

    /// Five seconds of `request`, such as `GET /`, from one player after another after `first`.
    /// `NUMBER` in the body is the player's. Readers go round the first thousand.
    fn load(&self, connections: u32, request: &str, body: &str, first: u32) -> Load {
        let (method, path) = request.split_once(' ').unwrap();
        let players = if method == "GET" { 1000 } else { PLAYERS };
        let script = self.folder.join(format!("{connections}.lua"));
        let lua = format!(
            r#"local player, body = {first}, [==[{body}]==]
            function request()
              player = player % {players} + 1
              local headers = {{Authorization = "Bearer " .. player}}
              headers["Content-Type"] = "application/json"
              return wrk.format("{method}", "{path}", headers, (body:gsub("NUMBER", player)))
            end
            function done(all, times)
              local errors = all.errors.status + all.errors.read + all.errors.connect
              print("=", all.requests, errors, all.duration, times:percentile(50), times:percentile(99))
            end"#
        );
        fs::write(&script, lua).unwrap();
        let mut wrk = Command::new("wrk");
        wrk.args(["-t1", "-d5s", "--timeout=30s", &format!("-c{connections}"), "-s"]);
        let said = wrk.arg(script).arg(&self.url).output().expect("wrk is installed").stdout;
        let said = String::from_utf8(said).unwrap();
        let figures = said.rsplit_once('=').unwrap().1.split_whitespace();
        let figures = Vec::from_iter(figures.map(|figure| figure.parse::<f64>().unwrap()));
        let [requests, refused, micros, median, slowest] = figures[..] else { panic!("{said}") };
        Load {
            per_second: (requests - refused) / micros * 1e6,
            median_ms: median / 1e3,
            slowest_percent_ms: slowest / 1e3,
            refused: refused as u64,
        }
    }

    /// Gives the size of a player's download. Over HTTP/1.0 it has no chunks to take apart.
    fn download(&self, player: u32) -> u64 {
        let mut stream = TcpStream::connect(self.address()).unwrap();
        write!(
            stream,
            "GET /api/v1/account/data HTTP/1.0\r\nAuthorization: Bearer {player}\r\n\r\n"
        )
        .unwrap();
        io::copy(&mut stream, &mut io::sink()).unwrap()
    }

    pub(crate) fn address(&self) -> &str {
        self.url.trim_start_matches("http://").trim_end_matches('/')
    }

    pub(crate) fn peak_megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        peak.parse::<f64>().unwrap() / 1e3
    }
}

impl Drop for Host<'_> {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn report(name: &str, load: Load, against: String) {
    assert_eq!(load.refused, 0, "{name}");
    let Load { per_second, median_ms, slowest_percent_ms: slowest, .. } = load;
    println!(
        "{name:<36}{per_second:>8.0} /s {median_ms:>7.2} ms, 99% {slowest:>6.2} ms  {against}"
    );
}

/// A million accounts, of which a thousand played two days ago and all played yesterday.
fn fill(folder: &Path, game: &Value) {
    let host = Host::start(folder);
    let sign_up = json!({"name": "First", "password": PASSWORD, "born": "1990-05"});
    host.load(1, "POST /api/v1/accounts", &sign_up.to_string(), 0);
    drop(host);
    let mut db = Connection::open(folder.join("players.db")).unwrap();
    db.pragma_update(None, "cache_size", -500_000).unwrap();
    let filling = db.transaction().unwrap();
    let sql = "
        WITH RECURSIVE numbers (id) AS (VALUES (2) UNION ALL SELECT id + 1 FROM numbers LIMIT ?)
        INSERT INTO accounts (id, name, alias, password, recovery, joined)
        SELECT numbers.id, numbers.id, numbers.id, password, recovery, joined
        FROM numbers, (SELECT * FROM accounts WHERE id = 1)";
    filling.execute(sql, [PLAYERS - 1]).unwrap();
    filling.execute("INSERT INTO names SELECT id, id, id FROM accounts", []).unwrap();
    for id in 1..=PLAYERS {
        let mut add =
            filling.prepare_cached("INSERT INTO sessions VALUES (?, ?, 1 << 34)").unwrap();
        add.execute((sha256(id.to_string()), id)).unwrap();
    }
    for (days, players) in [(-2, 1000), (-1, PLAYERS)] {
        let file = fs::read(folder.join(format!("site/v1/pipfold/{}.json", day(days)))).unwrap();
        let turns = serde_json::from_slice::<Value>(&file).unwrap()["turns"].to_string();
        let puzzle = (days, day(days).to_string(), turns.replace(['[', ']', ','], ""));
        filling.execute("INSERT INTO puzzles VALUES (?, ?, 'pipfold', ?)", puzzle).unwrap();
        let sql = "INSERT INTO plays (puzzle, account, revision, score, verdict, hidden, moves)
                   SELECT ?, id, 1, 100 + id * 7 % 101 + id * 13 % 149, 'fair', 0, ?
                   FROM accounts WHERE id <= ?";
        filling.execute(sql, (days, game.to_string(), players)).unwrap();
    }
    filling.commit().unwrap();
}

/// Sixteen downloads at once, of accounts that are full of each kind of value that costs most.
fn downloads(folder: &Path, game: &Value) {
    let shapes = [
        ("long strings", json!("x".repeat(30_000))),
        ("long lists", json!(vec![[0]; 7000])),
        ("tiny values", json!(0)),
    ];
    let db = Connection::open(folder.join("players.db")).unwrap();
    let numbers =
        "WITH RECURSIVE numbers (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM numbers LIMIT ?1)";
    let sql = "INSERT INTO puzzles SELECT -100 - n, date('2010-01-01', n || ' days'), 'pipfold', '' FROM numbers";
    db.execute(&format!("{numbers} {sql}"), [3653]).unwrap();
    for (player, (shape, value)) in (PLAYERS - 3..).zip(shapes) {
        let sql = "INSERT INTO plays (puzzle, account, revision, score, verdict, hidden, moves)
                   SELECT id, ?, 1, 200, 'fair', 0, ? FROM puzzles WHERE id < -100";
        db.execute(sql, (player, game.to_string())).unwrap();
        // As the server counts a row against the account's 10 MB.
        let rows = 10_000_000 / (value.to_string().len() as u32 + 56);
        let sql = "INSERT INTO progress (account, key, value) SELECT ?2, n, ?3 FROM numbers";
        db.execute(&format!("{numbers} {sql}"), (rows, player, value.to_string())).unwrap();

        let host = Host::start(folder);
        let (idle, start) = (host.peak_megabytes(), Instant::now());
        let sizes = std::thread::scope(|threads| {
            [(); 16].map(|()| threads.spawn(|| host.download(player))).map(|it| it.join().unwrap())
        });
        let (size, peak, took) = (sizes[0] as f64 / 1e6, host.peak_megabytes(), start.elapsed());
        assert!(size > 4.0 && sizes == [sizes[0]; 16], "{sizes:?}");
        println!(
            "16 downloads of {size:.1} MB, {shape}: {took:.1?}; peak memory {peak:.0} MB, {:.1}× idle",
            peak / idle
        );
    }
}

pub(crate) fn host(folder: &Path) {
    pipmill(folder, -3, "init --db host.db");
    pipmill(folder, -3, &format!("generate --db host.db --through {}", day(3)));
    pipmill(folder, 0, "export --db host.db --out site --json-only");
    pipmill(folder, 0, "pipfold solve --db host.db --date today --json");
    let games = serde_json::from_str::<Value>(&output(folder)).unwrap()["games"].take();
    fill(folder, &games["otis"]);

    let (host, today) = (Host::start(folder), day(0));
    // The server begins with the day's backup, which is no part of the loads.
    let start = Instant::now();
    while !folder.join(format!("players.db.backups/players-{today}.db")).exists() {
        std::thread::sleep(Duration::from_millis(100));
    }
    let size = folder.join("players.db").metadata().unwrap().len() / 1_000_000;
    println!("the day's backup of {size} MB: {:.1?}", start.elapsed());
    let get_file = format!("GET /v1/pipfold/{today}.json");
    let file = host.load(64, &get_file, "", 0);
    report("a day's file", file, String::new());
    let of_files =
        |load: Load| format!("{:.2} of the files' rate", load.per_second / file.per_second);
    // Each run has players of its own, so that every submission is a new one.
    let submit = |game: &str, first| {
        let body = json!({"game": games[game]}).to_string();
        host.load(64, &format!("POST /api/v1/daily/{today}/pipfold"), &body, first)
    };
    let plain = submit("otis", 0);
    report("submissions at par", plain, of_files(plain));
    let reviewed = submit("ceiling", 200_000);
    report("submissions that are reviewed", reviewed, of_files(reviewed));
    let changes = json!({"changes": {"tray": games["otis"].to_string().repeat(4)}}).to_string();
    let syncs = host.load(64, "POST /api/v1/sync", &changes, 0);
    report("syncs of a game", syncs, of_files(syncs));

    let page = |days| {
        let request = format!("GET /api/v1/leaderboards/pipfold/{}", day(days));
        host.load(1, &request, "", 0)
    };
    let [small, large] = [page(-2), page(-1)];
    report("a leaderboard of a thousand", small, String::new());
    let ratio = large.median_ms / small.median_ms;
    report("a leaderboard of a million", large, format!("{ratio:.2}× the time"));

    let calm = host.peak_megabytes();
    let guess = json!({"name": "NUMBER", "password": "a wrong guess"}).to_string();
    let (flood, during) = std::thread::scope(|threads| {
        let flood = threads.spawn(|| host.load(1000, "POST /api/v1/sessions", &guess, 0));
        std::thread::sleep(Duration::from_millis(100));
        let during = submit("otis", 400_000);
        (flood.join().unwrap(), during)
    });
    let ratio = during.per_second / plain.per_second;
    report("submissions in a flood of sign-ins", during, format!("{ratio:.2} of the calm rate"));
    let (tries, peak) = (flood.refused / 5, host.peak_megabytes());
    println!("the flood: {tries} tries a second; peak memory {peak:.0} MB, from {calm:.0} MB");
    drop(host);
    downloads(folder, &games["otis"]);
}
