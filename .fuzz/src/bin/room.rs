//! Two players in a room, over real sockets on loopback. Every message gets its answer, one that is
//! refused changes nothing, and both players are shown the same game.
//!
//! Each line of the input is sent by the seat that its first byte names. `$` stands for the room's
//! step and `?` for a box that is open, so that a game can get far. The dice are the server's.
#![no_main]

use std::net::TcpStream;
use std::num::NonZeroU32;
use std::sync::LazyLock;

use pipmill_fuzz::scratch;
use pipmill_rules::pipfold::ScoreBox;
use pipmill_server::{Options, Server};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

/// The server's host and port.
static HOST: LazyLock<String> = LazyLock::new(|| {
    let index = include_str!("../../../tests/fixtures/0.1.0/public/v1/index.json");
    std::fs::create_dir_all(scratch().join("v1")).unwrap();
    std::fs::write(scratch().join("v1/index.json"), index).unwrap();
    let mut options = Options::new(scratch(), scratch().with_extension("db"), |_| false);
    options.rate_factor = NonZeroU32::new(1_000_000).unwrap();
    let server = Server::start(options).unwrap();
    let host = server.url().replace("http:", "").replace('/', "");
    std::thread::spawn(|| server.run());
    host
});

const KEYS: [&str; 2] =
    ["the key of the player who opens it", "the key of the player who joins it"];
const PONG: &str = r#"{"type": "pong"}"#;

struct Seat {
    socket: WebSocket<TcpStream>,
    sent: u64,
}

impl Seat {
    fn take(code: &Value, key: &str) -> Self {
        let stream = TcpStream::connect(&*HOST).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut socket =
            tungstenite::client(format!("ws://{}/api/v1/rooms", *HOST), stream).unwrap().0;
        socket.send(json!({"room": code, "key": key, "join": true}).to_string().into()).unwrap();
        let mut seat = Self { socket, sent: 0 };
        seat.look();
        seat
    }

    /// The room once `message` has been dealt with, and whether it was refused.
    fn send(&mut self, message: &str) -> (Value, bool) {
        self.socket.send(Message::text(message)).unwrap();
        self.sent += 1;
        let mut is_refused = false;
        loop {
            let news: Value =
                serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            match news["type"].as_str().unwrap() {
                "room" if news["heard"] == self.sent => return (news, is_refused),
                "room" => {}
                "ping" => self.socket.send(PONG.into()).unwrap(),
                "refused" if news["error"]["kind"] != "unavailable" => is_refused = true,
                _ => panic!("{message} was answered with {news}"),
            }
        }
    }

    fn look(&mut self) -> Value {
        self.send(r#"{"type": "look"}"#).0
    }
}

/// The first box that the player in turn has not filled.
fn open_box(room: &Value) -> &'static str {
    let turns = room["game"]["turns"].as_array().unwrap();
    let is_filled = |name: &str| turns.iter().rev().step_by(2).any(|turn| turn["box"] == name);
    ScoreBox::ALL.into_iter().map(<&str>::from).find(|name| !is_filled(name)).unwrap_or("chance")
}

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&HOST), |lines: &str| {
    // The fuzzer's alarm signal goes to this thread, and would interrupt a socket's read.
    std::thread::scope(|scope| scope.spawn(|| play(lines)).join().unwrap());
});

fn play(lines: &str) {
    let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build());
    let request =
        agent.post(format!("http://{}/api/v1/rooms", *HOST)).content_type("application/json");
    let opened =
        request.send(json!({"key": KEYS[0]}).to_string()).unwrap().body_mut().read_to_vec();
    let opened: Value = serde_json::from_slice(&opened.unwrap()).unwrap();
    let mut seats = KEYS.map(|key| Seat::take(&opened["code"], key));

    let mut room = seats[0].look();
    for (who, line) in lines.lines().filter_map(|line| line.split_at_checked(1)) {
        let message = line.replace('$', &room["step"].to_string()).replace('?', open_box(&room));
        // A pong gets no answer, and a longer message closes the socket.
        let parsed = serde_json::Deserializer::from_str(&message).into_iter::<Value>().next();
        if message.len() > 1000 || format!("{parsed:?}{message}").contains("pong") {
            continue;
        }
        let seat = usize::from(who.as_bytes()[0] % 2);
        let (after, is_refused) = seats[seat].send(&message);
        let (game, step) = (&after["game"], after["step"].as_u64().unwrap());
        let steps = step - room["step"].as_u64().unwrap();
        assert!(steps <= 1 && (!is_refused || (steps == 0 && *game == room["game"])), "{message}");
        let turns = game["turns"].as_array().unwrap();
        assert!(turns.len() <= 26 && turns.iter().all(|turn| turn["rolls"].as_u64() <= Some(3)));
        if after["seats"].as_array().unwrap().iter().all(|seat| seat["left"] == true) {
            return;
        }
        room = seats[1 - seat].look();
        assert_eq!(room["game"], *game);
    }
    // A room that both have left is gone at once, so the server never fills up.
    for mut seat in seats {
        seat.socket.send(r#"{"type": "leave"}"#.into()).unwrap();
        seat.socket.close(None).unwrap();
        while seat.socket.read().is_ok() {}
    }
}
