use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc;

use pipmill_publisher::sha256;

use super::*;
use crate::workshop::TODAY;

const CROWD: usize = 2400;

/// Accounts named 1, 2, 3 and so on, each with its name for a token. Signing up would take minutes.
fn add_crowd(shop: &Workshop) {
    let mut db = rusqlite::Connection::open(shop.path("players.db")).unwrap();
    let adding = db.transaction().unwrap();
    for name in (1..=CROWD).map(|number| number.to_string()) {
        let account = "INSERT INTO accounts (id, name, alias, password, recovery, joined)
                       VALUES (?1, ?1, ?1, '', '', ?2)";
        adding.execute(account, [&name, TODAY]).unwrap();
        adding
            .execute("INSERT INTO sessions VALUES (?, ?, 1 << 40)", [&sha256(&name), &name])
            .unwrap();
    }
    adding.commit().unwrap();
}

/// The head of a submission of `body`, with the last line left open for more headers.
fn head(token: &str, body: &str) -> String {
    let (route, length) = (format!("/api/v1/daily/{TODAY}/pipfold"), body.len());
    format!(
        "POST {route} HTTP/1.1\r\n{JSON}\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\n"
    )
}

/// Whether the server said that it has stored the submission.
fn is_answered(host: &str, player: usize, body: &str) -> bool {
    let mut status = [0; 12];
    let exchange = TcpStream::connect(host).and_then(|mut stream| {
        stream.write_all(format!("{}\r\n{body}", head(&player.to_string(), body)).as_bytes())?;
        stream.read_exact(&mut status)
    });
    exchange.inspect(|()| assert_eq!(&status, b"HTTP/1.1 200")).is_ok()
}

#[test]
fn killed_under_load_it_has_lost_no_answered_submission() {
    let shop = Workshop::exported();
    drop(Api::start(&shop, ""));
    add_crowd(&shop);
    let body = json!({"game": solved(0)["games"]["otis"]}).to_string();
    let (everyone, mut answered) = (Vec::from_iter(1..=CROWD), Vec::new());
    for (round, players) in everyone.chunks(CROWD / 6).enumerate() {
        let api = Api::start(&shop, "");
        let (host, body, (tell, answers)) = (&api.0.host.clone(), &body, mpsc::channel());
        std::thread::scope(|threads| {
            for players in players.chunks(25) {
                let tell = tell.clone();
                let stored = players.iter().take_while(|&&player| is_answered(host, player, body));
                threads.spawn(move || stored.for_each(|&player| tell.send(player).unwrap()));
            }
            drop(tell);
            answered.extend(answers.iter().take(20 + 17 * round));
            drop(api);
        });
        answered.extend(answers.iter());
    }
    assert!((375..CROWD).contains(&answered.len()), "it was not killed in mid-flow");

    let api = Api::start(&shop, "");
    for player in &answered {
        let board = api.player(&player.to_string()).get(&format!("leaderboards/pipfold/{TODAY}"));
        assert_eq!(board.ok()["you"]["rank"], 1, "{player} is lost");
    }
    let db = rusqlite::Connection::open(shop.path("players.db")).unwrap();
    let sound = "SELECT (SELECT * FROM pragma_integrity_check) = 'ok'
                 AND (SELECT count(*) FROM plays) = (SELECT sum(players) FROM tallies)";
    assert!(db.query_row(sound, [], |row| row.get::<_, bool>(0)).unwrap());
}

#[test]
fn told_to_stop_it_finishes_the_request_in_hand_and_leaves_one_file() {
    let shop = Workshop::exported();
    let body = json!({"game": solved(0)["games"]["otis"]}).to_string();
    for (signal, name) in [("-TERM", "Ada"), ("-INT", "Ben")] {
        let mut api = Api::start(&shop, "");
        let token = api.sign_up(name).token;
        let [_idle, mut busy] = [(); 2].map(|()| TcpStream::connect(&api.0.host).unwrap());
        write!(busy, "{}Expect: 100-continue\r\n\r\n", head(&token, &body)).unwrap();
        busy.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

        let kill = format!("kill {signal} {}", api.0.child.id());
        assert!(shop.program("sh").args(["-c", &kill]).status().unwrap().success());
        let is_closed = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            TcpStream::connect(&api.0.host).is_err()
        };
        assert!((0..1000).any(is_closed));
        busy.write_all(body.as_bytes()).unwrap();
        let reply = std::io::read_to_string(busy).unwrap();
        assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
        assert!(api.0.child.wait().unwrap().success() && !shop.path("players.db-wal").exists());
    }
    assert_eq!(Api::start(&shop, "").board(TODAY).len(), 2);
}
