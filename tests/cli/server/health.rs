//! What monitors are told.

use std::io::Write;

use super::*;
use crate::workshop::binary;

fn health(api: &Api) -> Reply {
    api.ask("GET health", Value::Null)
}

#[test]
fn health_fails_unless_every_day_that_is_open_somewhere_can_be_played() {
    let shop = Workshop::exported();
    let late = Api::start(&shop, &format!("--today {}", day(28)));
    health(&late).fails("503 unavailable");
    drop(late);
    let api = Api::start(&shop, "");
    let days = [("pipstep", 0), ("pipfold", 1)].map(|(game, days)| format!("{game}/{}", day(days)));
    for path in days.iter().map(String::as_str).chain(["index"]) {
        assert_eq!(health(&api).ok(), json!({"last": day(3)}));
        let path = format!("public/v1/{path}.json");
        let sound = shop.read(&path);
        shop.write(&path, "{");
        let message = health(&api).fails("503 unavailable");
        assert!(
            !message.contains("v1") && shop.read("log").contains(&format!("{path} is damaged"))
        );
        std::fs::remove_file(shop.path(&path)).unwrap();
        health(&api).fails("503 unavailable");
        shop.write(&path, sound);
    }
}

#[test]
fn health_fails_when_a_small_write_fits_and_a_players_does_not() {
    let shop = Workshop::exported();
    // No file may grow past 1,000 blocks, as if the disk were then full.
    let script = "trap '' XFSZ; ulimit -f 1000; exec \"$0\" host --port 0 --json --today $1 2>log";
    let mut limited = shop.program("sh");
    let api = Api(Serving::of(limited.args(["-c", script, &binary(), &day(0)])));
    let player = api.sign_up("Ada");
    health(&api).ok();
    let changes = Value::from_iter((0..33).map(|key| (key.to_string(), "x".repeat(30_000))));
    player.ask("POST sync", json!({"changes": changes})).fails("503 unavailable");
    health(&api).fails("503 unavailable");
    assert!(shop.read("log").contains("a write has failed"), "{}", shop.read("log"));
}

#[test]
fn metrics_tell_how_it_is_to_the_machine_itself_and_whoever_is_let_in() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "--trusted-proxy 127.0.0.1 --metrics-from 192.0.2.0/24");
    api.sign_up("Seer").submit(0, &solved(0)["games"]["ceiling"]).ok();
    let own = format!("Host: {}", api.0.host);
    let get = |headers: &[&str]| api.0.send("GET /metrics", headers, "");
    let metrics = get(&[&own]).body;
    for line in [
        "pipmill_host_accounts 1",
        "pipmill_host_held_games 1",
        "pipmill_host_days_ahead 3",
        r#"pipmill_host_request_seconds_count{method="POST",route="/api/v1/daily/{date}/pipfold",status="200"} 1"#,
    ] {
        assert!(metrics.lines().any(|found| found == line), "{line}\n{metrics}");
    }
    assert_eq!(get(&["Host: games.example", "X-Forwarded-For: 192.0.2.7"]).status, 200);
    get(&["Host: games.example"]).fails("403 private");
    for proxied in ["X-Forwarded-For: 127.0.0.1", "Forwarded: for=192.0.2.7", "X-Real-IP: ::1"] {
        get(&[&own, proxied]).fails("403 private");
    }
    let mut bare_proxy = std::net::TcpStream::connect(&api.0.host).unwrap();
    write!(bare_proxy, "GET /metrics HTTP/1.0\r\n{own}\r\n\r\n").unwrap();
    assert!(std::io::read_to_string(bare_proxy).unwrap().contains("403 Forbidden"));
}
