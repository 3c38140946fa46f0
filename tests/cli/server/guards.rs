use super::*;
use crate::workshop::TODAY;

/// It answers only a WebSocket's handshake.
const SOCKET: &str = "GET rooms";

/// Each route in the OpenAPI document, such as `GET account`, and whether it needs a session.
fn routes(api: &Api) -> Vec<(String, bool)> {
    let document = api.ask("GET openapi.json", Value::Null).ok();
    let mut routes = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, about) in methods.as_object().unwrap() {
            let path = path.strip_prefix("/api/v1/").unwrap().replace("{date}", TODAY);
            routes.push((format!("{} {path}", method.to_uppercase()), about["security"].is_null()));
        }
    }
    routes
}

#[test]
fn every_route_keeps_a_players_things_from_strangers_and_ended_sessions() {
    let shop = Workshop::exported();
    let (api, tray) = (Api::start(&shop, ""), solved(0));
    let (owner, ended) = (api.sign_up("Owner"), api.sign_in("Owner"));
    ended.ask("DELETE sessions", Value::Null).ok();
    let own_password = "known to the owner alone";
    let change = json!({"password": PASSWORD, "new_password": own_password});
    owner.ask("PUT account/password", change).ok();
    owner.submit(0, &tray["games"]["otis"]).ok();
    owner.roll(0, "U").ok();
    owner.ask("POST sync", json!({"changes": {"diary": "private words"}})).ok();
    let solo = owner.ask("POST solos", Value::Null).ok()["id"].as_str().unwrap().to_owned();
    let before = owner.get("account/data").ok();
    let id = before["account"]["player"].as_str().unwrap();

    // One body that suits every route, and names the owner wherever it can.
    let body = json!({
        "name": "Owner", "password": PASSWORD, "new_password": PASSWORD, "born": "1990-05",
        "recovery_code": "AAAAA", "game": tray["games"]["pim"], "holds": [], "route": "D",
        "player": id, "changes": {"diary": "defaced"},
    });
    let routes = routes(&api);
    assert_eq!(routes.iter().filter(|(_, needs_session)| *needs_session).count(), 12);
    for (number, (route, needs_session)) in (10..).zip(&routes) {
        let route = route.replace("{id}", &solo);
        let stranger = api.sign_up(&format!("Stranger {number}"));
        let [none, over, other] = [
            api.ask(&route, body.clone()),
            ended.ask(&route, body.clone()),
            stranger.ask(&route, body.clone()),
        ];
        if *needs_session {
            none.fails("401 signed_out");
            over.fails("401 signed_out");
            assert_ne!(other.status, 401, "{route}");
        } else {
            assert_eq!((none.status, &none.body), (over.status, &over.body), "{route}");
            let is_open = route.starts_with("GET") && route != SOCKET;
            assert_eq!(none.status == 200, is_open, "{route}: {}", none.body);
        }
        if route.contains(&solo) {
            other.fails("404 no_such_game");
        }
        for reply in [none, over, other] {
            assert!(reply.status < 500 && reply.head.contains("no-store"), "{route}");
            assert!(!reply.body.contains("private words") && !reply.body.contains(id), "{route}");
        }
        assert_eq!(owner.get("account/data").ok(), before, "{route}");
    }
    api.try_password("Owner", own_password).ok();
}

#[test]
fn the_openapi_document_describes_a_body_wherever_one_is_needed() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let document = api.ask("GET openapi.json", Value::Null).ok();
    api.sign_up("Ada");
    for (route, _) in routes(&api).into_iter().filter(|(route, _)| route != SOCKET) {
        let (method, path) = route.split_once(' ').unwrap();
        let path = format!("/api/v1/{}", path.replace(TODAY, "{date}"));
        let is_described =
            document["paths"][path][method.to_lowercase()]["requestBody"].is_object();
        let reply = api.sign_in("Ada").ask(&route.replace("{id}", "none"), Value::Null);
        assert_eq!(is_described, reply.status == 400, "{route}");
    }
}

#[test]
fn another_sites_page_can_write_nothing() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let cookie = format!("Cookie: pipmill_session={}", api.sign_up("Ada").token);
    let own = format!("Origin: http://{}", api.0.host);
    let foreign = ["Origin: https://other.example", "Origin: http://127.0.0.1:1", "Origin: null"];
    for (route, _) in routes(&api).iter().filter(|(route, _)| !route.starts_with("GET")) {
        for header in foreign.into_iter().chain(["Sec-Fetch-Site: same-site"]) {
            api.send(route, &[&cookie, header], &json!({})).fails("403 cross_site");
        }
    }
    for header in [&own, "Sec-Fetch-Site: same-origin"] {
        api.send("POST solos", &[&cookie, header], &json!({})).ok();
    }
    let form = api.0.send("POST /api/v1/sync", &[&cookie, "Content-Type: text/plain"], "{}");
    assert!(form.fails("415 malformed").contains("application/json"));
}

#[test]
fn bad_requests_are_refused_in_json() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let post = |body: &str| api.0.send("POST /api/v1/sessions", &[JSON], body);
    post("{\"name\": ").fails("400 malformed");
    assert!(post("{\"name\": \"Ada\"}").fails("422 malformed").contains("password"));
    post(&"[".repeat(15_000)).fails("422 malformed");
    assert!(post(&" ".repeat(16_001)).fails("413 too_large").contains("16 kB"));
    api.ask("GET nothing", Value::Null).fails("404 no_such_route");
    let wrong_method = api.ask("GET accounts", Value::Null);
    wrong_method.fails("405 no_such_route");
    assert!(wrong_method.head.contains("allow: POST"), "{}", wrong_method.head);
    assert_eq!(shop.read("log"), "");
}

#[test]
fn guessing_is_slowed_by_address_and_by_account() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "--trusted-proxy 127.0.0.1");
    api.sign_up("Ada");
    let from = |address: u8, password: &str| {
        let header = format!("X-Forwarded-For: 198.51.100.1, 192.0.2.{address}");
        api.send("POST sessions", &[&header], &json!({"name": "Ada", "password": password}))
    };
    let guesses_from =
        |address| (0..40).take_while(|_| from(address, "wrong").status == 401).count();
    assert_eq!(guesses_from(1), 10);
    let refused = from(1, PASSWORD);
    refused.fails("429 too_many");
    assert!(refused.head.contains("retry-after: "));
    from(2, PASSWORD).ok();
    let from_others: usize = (3..9).map(guesses_from).sum();
    assert!((20..23).contains(&from_others), "{from_others}");
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_classroom_fits_behind_one_address_and_a_forged_one_gains_nothing() {
    let shop = Workshop::exported();
    let (api, tray) = (Api::start(&shop, ""), solved(0));
    for name in (10..50).map(|seat| format!("Seat {seat}")) {
        api.sign_up(&name);
        api.try_password(&name, "a slip").fails("401 wrong_password");
        api.sign_in(&name).submit(0, &tray["games"]["otis"]).ok();
    }
    let is_refused = |number: u32| {
        let forged = format!("X-Forwarded-For: 10.0.{}.{}", number / 256, number % 256);
        let guess = json!({"name": format!("Nobody {number}"), "password": "wrong"});
        api.send("POST sessions", &[&forged], &guess).status == 429
    };
    assert!((0..150).any(is_refused));
    let log = shop.read("log");
    assert!(log.lines().count() == 1 && log.contains("--trusted-proxy"), "{log}");
}
