//! `pipmill host` and `pipmill players`.

mod accounts;
mod daily;
mod files;
mod guards;
mod health;
mod hogs;
mod lossy;
mod operator;
mod recipes;
mod released;
mod reports;
mod restore;
mod rooms;
mod seat;
mod solo;
mod stopping;
mod sync;

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Mutex;

use serde_json::{Value, json};

use crate::serving::{Reply, Serving};
use crate::workshop::{Workshop, day};

const PASSWORD: &str = "six green kettles";
const JSON: &str = "Content-Type: application/json";

/// A running server. What it logs goes to the file `log`.
struct Api(Serving);

/// Someone who is signed in.
struct Player<'a> {
    api: &'a Api,
    token: String,
}

impl Api {
    fn start(shop: &Workshop, options: &str) -> Self {
        let mut command = shop.command(&format!("host --port 0 --json {options}"));
        Self(Serving::of(command.stderr(File::create(shop.path("log")).unwrap())))
    }

    /// Sends a request such as `GET account`, with these headers beyond the usual.
    fn send(&self, request: &str, headers: &[&str], body: &Value) -> Reply {
        let host = format!("Host: {}", self.0.host);
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.0.send(
            &request.replacen(' ', " /api/v1/", 1),
            &[&[&host, JSON], headers].concat(),
            &body,
        )
    }

    fn ask(&self, request: &str, body: Value) -> Reply {
        self.send(request, &[], &body)
    }

    fn apply(&self, name: &str) -> Reply {
        self.ask("POST accounts", json!({"name": name, "password": PASSWORD, "born": "1990-05"}))
    }

    fn try_password(&self, name: &str, password: &str) -> Reply {
        self.ask("POST sessions", json!({"name": name, "password": password}))
    }

    fn sign_up(&self, name: &str) -> Player<'_> {
        self.player(self.apply(name).ok()["token"].as_str().unwrap())
    }

    fn sign_in(&self, name: &str) -> Player<'_> {
        self.player(self.try_password(name, PASSWORD).ok()["token"].as_str().unwrap())
    }

    fn player(&self, token: &str) -> Player<'_> {
        Player { api: self, token: token.to_owned() }
    }

    /// The public leaderboard of a date, or `solo`.
    fn board(&self, which: &str) -> Vec<String> {
        lines(&self.ask(&format!("GET leaderboards/pipfold/{which}"), Value::Null).ok())
    }
}

/// A leaderboard's entries, such as `1 Ada 231`.
fn lines(board: &Value) -> Vec<String> {
    let line =
        |at: &Value| format!("{} {} {}", at["rank"], at["name"].as_str().unwrap(), at["score"]);
    board["entries"].as_array().unwrap().iter().map(line).collect()
}

impl Player<'_> {
    fn ask(&self, request: &str, body: Value) -> Reply {
        self.api.send(request, &[&format!("Authorization: Bearer {}", self.token)], &body)
    }

    fn get(&self, route: &str) -> Reply {
        self.ask(&format!("GET {route}"), Value::Null)
    }

    fn submit(&self, days: i64, game: &Value) -> Reply {
        self.ask(&format!("POST daily/{}/pipfold", day(days)), json!({"game": game}))
    }

    fn roll(&self, days: i64, route: &str) -> Reply {
        self.ask(&format!("POST daily/{}/pipstep", day(days)), json!({"route": route}))
    }
}

impl Reply {
    #[track_caller]
    fn ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "{}\n{}", self.head, self.body);
        if self.status == 204 { Value::Null } else { self.json() }
    }

    /// Checks its status and kind, as in `409 name_taken`, and gives its message.
    #[track_caller]
    fn fails(&self, how: &str) -> String {
        let error = &self.json()["error"];
        let kind = error["kind"].as_str().unwrap_or_default();
        assert_eq!(format!("{} {kind}", self.status), how, "{}", self.body);
        error["message"].as_str().unwrap().to_owned()
    }
}

/// The games of the house and the ceiling on a day's tray in [`Workshop::exported`], with the
/// scores under `house`.
fn solved(days: i64) -> Value {
    static SOLVED: Mutex<BTreeMap<i64, Value>> = Mutex::new(BTreeMap::new());
    let solve = || Workshop::exported().json(&format!("pipfold solve --date {}", day(days)));
    SOLVED.lock().unwrap().entry(days).or_insert_with(solve).clone()
}

fn best_route(shop: &Workshop, days: i64) -> String {
    let solved = shop.json(&format!("pipstep solve --date {}", day(days)));
    solved["route"].as_str().unwrap().to_owned()
}

/// Waits for something that the server does by itself.
#[track_caller]
fn soon(mut has_happened: impl FnMut() -> bool) {
    let wait = |_| std::thread::sleep(std::time::Duration::from_millis(20));
    assert!((0..1500).map(wait).any(|()| has_happened()));
}

/// Every byte that the server has on disk.
fn on_disk(shop: &Workshop) -> String {
    let files = ["players.db", "players.db-wal", "log"].map(|name| std::fs::read(shop.path(name)));
    String::from_utf8_lossy(&files.map(Result::unwrap_or_default).concat()).into_owned()
}
