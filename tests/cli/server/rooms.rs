use std::time::Duration;

use pipmill_rules::pipfold::ScoreBox;

use super::seat::{NONE_HELD, Seat, key};
use super::*;

fn metric(api: &Api, name: &str) -> u32 {
    let metrics = api.0.send("GET /metrics", &["Host: localhost"], "").body;
    let line = metrics.lines().find_map(|line| line.strip_prefix(&format!("pipmill_host_{name} ")));
    line.unwrap().parse().unwrap()
}

/// Rolls once, and takes the first box that the rules allow.
fn play_hastily(seat: &mut Seat) {
    seat.roll(NONE_HELD).unwrap();
    let mut boxes = ScoreBox::ALL.into_iter().map(|score_box| json!(score_box));
    assert!(boxes.any(|name| seat.score(name.as_str().unwrap()).is_ok()));
}

#[test]
fn the_server_rolls_checks_each_move_and_shows_it_to_the_other_player() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let (_, [mut host, mut friend]) = api.full_room();
    assert_eq!(friend.roll(NONE_HELD).unwrap_err(), "not_your_turn");
    assert_eq!(host.score("chance").unwrap_err(), "illegal_move");
    assert_eq!(host.roll([true, false, false, false, false]).unwrap_err(), "illegal_move");

    let first = host.roll(NONE_HELD).unwrap()["game"]["turns"][0].clone();
    friend.until(|room| room["game"]["turns"][0] == first).unwrap();
    let held = [true, true, true, true, false];
    host.play(json!({"type": "hold", "held": held})).unwrap();
    friend.until(|room| room["game"]["turns"][0]["held"] == json!(held)).unwrap();
    assert_eq!(friend.score("chance").unwrap_err(), "not_your_turn");
    assert_eq!(host.roll([true; 5]).unwrap_err(), "illegal_move");

    let again = json!({"type": "roll", "held": held, "step": host.room["step"]});
    let second = host.send(&again).unwrap()["game"].clone();
    assert_eq!(host.send(&again).unwrap_err(), "out_of_step");
    assert_eq!(host.room["game"], second);
    let dice = |turn: &Value| serde_json::from_value::<[u32; 5]>(turn["dice"].clone()).unwrap();
    let last = dice(&host.roll(held).unwrap()["game"]["turns"][0]);
    assert_eq!(last[..4], dice(&first)[..4]);
    assert_eq!(host.roll(NONE_HELD).unwrap_err(), "illegal_move");

    host.score("ones").unwrap();
    assert_eq!(friend.ask("undo").unwrap_err(), "illegal_move");
    assert_eq!(dice(&host.ask("undo").unwrap()["game"]["turns"][0]), last);
    assert_eq!(host.roll(NONE_HELD).unwrap_err(), "illegal_move", "undo gives no fourth roll");
    assert_eq!(host.score("chance").unwrap()["seats"][0]["total"], last.iter().sum::<u32>());
    friend.roll(NONE_HELD).unwrap();
    assert_eq!(host.ask("undo").unwrap_err(), "illegal_move");
    friend.score("chance").unwrap();
    host.roll(NONE_HELD).unwrap();
    assert_eq!(host.score("chance").unwrap_err(), "illegal_move");
    assert_eq!(host.ask("rematch").unwrap_err(), "illegal_move");
    assert_eq!(shop.read("log"), "");
}

#[test]
fn a_rematch_needs_both_and_is_begun_by_the_other_player() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "--rate-factor 10");
    let (code, mut seats) = api.full_room();
    (0..26).for_each(|turn| play_hastily(&mut seats[turn % 2]));
    let [mut host, mut friend] = seats;
    assert_eq!(host.roll(NONE_HELD).unwrap_err(), "illegal_move");
    for _ in 0..2 {
        let room = host.ask("rematch").unwrap();
        assert!(room["to_play"].is_null() && room["seats"][0]["rematch"] == true);
    }
    assert_eq!(friend.ask("undo").unwrap_err(), "illegal_move");
    let room = friend.ask("rematch").unwrap();
    assert_eq!([&room["code"], &room["to_play"]], [&json!(code), &json!(1)]);
    assert_eq!([&room["game"]["turns"], &room["seats"][1]["total"]], [&json!([]), &json!(0)]);
}

#[test]
fn a_seat_is_its_keys_alone() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let code = api.open_room("host");
    let mut host = api.knock(&code, "host").unwrap();
    assert_eq!(host.roll(NONE_HELD).unwrap_err(), "illegal_move", "nobody plays alone");
    let mut returning = api.dial(&[]).unwrap();
    returning.write(json!({"room": code, "key": key("from an older room")}));
    assert_eq!(returning.end(), "no_such_room");

    let typed = format!(" {}-{} ", &code[..2], &code[2..]).to_lowercase();
    let friend = api.knock(&typed, "friend").unwrap();
    let names = [0, 1].map(|seat| friend.room["seats"][seat]["name"].as_str().unwrap());
    assert!(friend.room["you"] == 1 && names[0] != names[1] && names[1].contains(' '));
    drop(friend);
    host.until(|room| room["seats"][1]["here"] == false).unwrap();
    assert_eq!(api.knock(&code, "third").err().unwrap(), "room_full");
    assert!(!on_disk(&shop).contains(&key("host")));

    let mut tabs = [(); 4].map(|()| api.knock(&code, "host").unwrap());
    assert_eq!(host.end(), "replaced");
    tabs[0].roll(NONE_HELD).unwrap();
    tabs[3].until(|room| room["step"] == 1).unwrap();
    assert_eq!(api.dial(&[("Origin", "https://other.example")]).err(), Some(403));
}

#[test]
fn a_page_plays_through_a_proxy_that_drops_the_port_and_only_as_the_player_that_it_names() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let ada = api.sign_up("Ada");
    let own = format!("player.{}", ada.get("account").ok()["player"].as_str().unwrap());
    let cookie = format!("pipmill_session={}", ada.token);
    let name_of = |origin, claim: &str| {
        let headers = [("Host", "games.example"), ("Origin", origin), ("Cookie", &cookie)];
        let socket = api.dial(&[&headers[..], &[("Sec-WebSocket-Protocol", claim)]].concat())?;
        let seat = socket.greet(&api.open_room("host"), "friend").unwrap();
        Ok(seat.room["seats"][1]["name"].clone())
    };
    assert_eq!(name_of("https://games.example:8443", &own), Ok(json!("Ada")));
    assert_ne!(name_of("https://games.example:8443", "player.guest").unwrap(), "Ada");
    assert_eq!(shop.read("log"), "");
    assert_eq!(name_of("https://other.example", &own), Err(403));
    assert!(shop.read("log").contains("have the proxy pass on Host"));
}

#[test]
fn guessing_codes_is_slowed_and_costs_those_who_have_seats_nothing() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "--trusted-proxy 127.0.0.1");
    let code = api.open_room("host");
    let guesses = (0..40).map(|_| api.knock("AAAA", "guesser").err().unwrap());
    assert_eq!(guesses.take_while(|kind| kind == "no_such_room").count(), 30);
    assert_eq!(api.knock(&code, "guesser").err().unwrap(), "too_many");
    api.knock(&code, "host").unwrap();
    api.dial(&[("X-Forwarded-For", "192.0.2.1")]).unwrap().greet(&code, "friend").unwrap();
}

#[test]
fn rooms_sockets_and_messages_have_limits() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let (_, [mut host, mut friend]) = api.full_room();
    for nonsense in ["", "{}", r#"{"type": "chat"}"#, r#"{"type": "roll", "step": -1}"#] {
        assert_eq!(host.send(nonsense).unwrap_err(), "malformed");
    }
    host.write(" ".repeat(1001));
    assert_eq!(host.end(), "too_large");
    let flood = (0..5000).find_map(|_| friend.send(json!({"type": "look"})).err());
    assert_eq!(flood.unwrap(), "too_many");
    api.ask("POST rooms", json!({"key": "short"})).fails("422 malformed");
    api.ask("POST rooms", json!({"key": key(1), "joker": "wild"})).fails("422 malformed");
    crowd_in(&api);
}

/// Takes an address that has one full room to its limits of rooms and of sockets. Gives a
/// classroom's seats, and the sockets that have not greeted.
fn crowd_in(api: &Api) -> (Vec<Seat>, Vec<Seat>) {
    let classroom = Vec::from_iter((0..30).flat_map(|_| api.full_room().1));
    let opened =
        (0..40).take_while(|_| api.ask("POST rooms", json!({"key": key(1)})).status == 201);
    assert_eq!(opened.count(), 29);
    assert_eq!(metric(api, "rooms"), 60);
    let silent = Vec::from_iter((0..145).map(|_| api.dial(&[]).unwrap()));
    let mut extra = api.dial(&[]).unwrap();
    assert_eq!(extra.end(), "too_many");
    assert_eq!(metric(api, "sockets"), 200);
    (classroom, silent)
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn sockets_that_never_greet_or_answer_no_ping_are_closed_and_leave_room_for_others() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let (code, _) = api.full_room();
    let (mut classroom, mut silent) = crowd_in(&api);
    assert_eq!(silent[0].end(), "timeout");
    let mut news = std::iter::repeat_with(|| classroom[0].read());
    assert_eq!(news.find(|news| news["type"] == "closed").unwrap()["error"]["kind"], "timeout");
    api.knock(&code, "host").unwrap();
}

#[test]
fn someone_who_stays_away_or_will_not_move_forfeits_but_an_outage_costs_nobody() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "--forfeit-after 3");
    let begin = || {
        let (code, mut seats) = api.full_room();
        seats[0].roll(NONE_HELD).unwrap();
        (code, seats)
    };
    let (_, [_, mut unbegun]) = api.full_room();
    let (outage, _) = begin();
    let (_, [mut thinks, _]) = begin();
    let (_, [mut stays, goes]) = begin();
    stays.score("chance").unwrap();
    drop(goes);
    let away = stays.until(|room| room["seats"][1]["here"] == false).unwrap();
    assert!(away["seats"][1]["forfeits_in"].is_u64() && away["seats"][0]["forfeits_in"].is_null());

    let (code, [mut stalls, mut waits]) = begin();
    let hold_and_reload = (0..300).map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        stalls.play(json!({"type": "hold", "held": NONE_HELD})).ok();
        stalls.hang_up();
        waits.until(|room| room["seats"][0]["here"] == false).unwrap();
        stalls = api.knock(&code, "host").unwrap();
        waits.look()["game"]["forfeit"].as_u64()
    });
    assert_eq!(hold_and_reload.flatten().next(), Some(0));
    assert_eq!(stays.until(|room| room["to_play"].is_null()).unwrap()["game"]["forfeit"], 1);
    assert_eq!(thinks.look()["to_play"], 0, "an absent friend is neither waiting nor late");
    assert_eq!(api.knock(&outage, "host").unwrap().room["to_play"], 0);
    assert_eq!(unbegun.until(|room| room["to_play"].is_null()).unwrap()["game"]["forfeit"], 0);
}

#[test]
fn leaving_forfeits_at_once_and_the_last_to_leave_closes_the_room() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let (code, [mut host, mut friend]) = api.full_room();
    play_hastily(&mut host);
    assert_eq!(friend.ask("leave").unwrap()["game"]["forfeit"], 1);
    assert_eq!(host.look()["seats"][1]["left"], true);
    assert_eq!(host.ask("rematch").unwrap_err(), "illegal_move");
    assert_eq!(api.knock(&code, "third").err().unwrap(), "no_such_room");
    assert_eq!(host.ask("leave").unwrap_err(), "no_such_room");
    drop(api);
    assert_eq!(Api::start(&shop, "").knock(&code, "host").err().unwrap(), "no_such_room");
}

#[test]
fn a_killed_server_has_every_room_and_lets_idle_ones_expire() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let (waiting, (playing, [mut host, _])) = (api.open_room("host"), api.full_room());
    let before = host.roll(NONE_HELD).unwrap().clone();
    drop(api);
    let api = Api::start(&shop, "");
    let after = api.knock(&playing, "host").unwrap().room;
    for part in ["/game", "/step", "/seats/1/name"] {
        assert_eq!(after.pointer(part).unwrap(), before.pointer(part).unwrap());
    }
    api.knock(&waiting, "friend").unwrap();
    drop(api);

    let api = Api::start(&shop, &format!("--today {}", day(1)));
    for code in [waiting, playing] {
        assert_eq!(api.knock(&code, "host").err().unwrap(), "no_such_room");
    }
    let db = rusqlite::Connection::open(shop.path("players.db")).unwrap();
    let stored = || db.query_row("SELECT count(*) FROM rooms", [], |row| row.get::<_, u32>(0));
    soon(|| stored() == Ok(0));
    assert_eq!(metric(&api, "rooms"), 0);
}

#[test]
fn a_member_is_shown_by_name_until_the_account_is_deleted() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let (ada, code) = (api.sign_up("Ada"), api.open_room("host"));
    let signed_in = [("Authorization", &*format!("Bearer {}", ada.token))];
    api.dial(&signed_in).unwrap().greet(&code, "friend").unwrap();
    assert_eq!(ada.get("account/data").ok()["rooms"], json!([code]));
    drop(api);
    let api = Api::start(&shop, "");
    let mut host = api.knock(&code, "host").unwrap();
    assert_eq!(host.room["seats"][1]["name"], "Ada");
    api.sign_in("Ada").ask("DELETE account", json!({"password": PASSWORD})).ok();
    host.roll(NONE_HELD).unwrap();
    drop(api);
    let room = Api::start(&shop, "").knock(&code, "host").unwrap().room;
    assert!(room["step"] == 1 && room["seats"][1]["name"] != "Ada");
}
