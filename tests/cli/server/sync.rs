use std::io::Write;

use super::*;

fn sync(device: &Player, since: &Value, changes: Value) -> Value {
    device.ask("POST sync", json!({"since": since["cursor"], "changes": changes})).ok()
}

#[test]
fn a_device_changes_only_what_it_has_seen() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let (phone, laptop) = (api.sign_up("Ada"), api.sign_in("Ada"));
    let first = sync(&phone, &Value::Null, json!({"a": 1, "b": {"stars": 2}}));
    assert_eq!(first["changes"], json!({"a": 1, "b": {"stars": 2}}));
    let stale = sync(&laptop, &Value::Null, json!({"b": {"stars": 1}, "c": null}));
    assert_eq!(stale["changes"], json!({"a": 1, "b": {"stars": 2}, "c": null}));
    let merged = sync(&laptop, &stale, json!({"a": 1, "b": {"stars": 3}}));
    assert_eq!(merged["changes"], json!({"b": {"stars": 3}}));
    let caught_up = sync(&phone, &first, json!({"b": "stale"}));
    assert_eq!(caught_up["changes"], json!({"c": null, "b": {"stars": 3}}));
    assert_eq!(sync(&phone, &caught_up, json!({}))["changes"], json!({}));
}

#[test]
fn much_progress_comes_in_pages_and_too_much_is_refused() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let (player, large) = (api.sign_up("Ada"), "x".repeat(30_000));
    let batch = |number| Value::from_iter((0..30).map(|key| (format!("{number}:{key}"), &*large)));
    let send = |changes| player.ask("POST sync", json!({"changes": changes}));
    for number in 0..11 {
        send(batch(number)).ok();
    }
    assert!(send(batch(11)).fails("413 too_large").contains("10 MB"));
    send(json!({"one": large.repeat(2)})).fails("413 too_large");
    send(json!({&large: 1})).fails("413 too_large");
    let deep =
        |depth| format!(r#"{{"changes": {{"": {}{}}}}}"#, "[".repeat(depth), "]".repeat(depth));
    let bearer = format!("Authorization: Bearer {}", player.token);
    api.0.send("POST /api/v1/sync", &[&bearer, JSON], &deep(126)).fails("422 malformed");
    api.0.send("POST /api/v1/sync", &[&bearer, JSON], &deep(125)).ok();
    // Without chunks, which this client does not read.
    let mut download = std::net::TcpStream::connect(&api.0.host).unwrap();
    write!(download, "GET /api/v1/account/data HTTP/1.0\r\n{bearer}\r\n\r\n").unwrap();
    let reply = std::io::read_to_string(download).unwrap();
    let data: Value = reply.split_once("\r\n\r\n").unwrap().1.parse().unwrap();
    assert_eq!(data["progress"].as_object().unwrap().len(), 331);
    assert_eq!(data, shop.json("players show Ada"));
    let (mut page, mut sizes) = (json!({"more": true}), Vec::new());
    while page["more"] == true {
        page = sync(&player, &page, json!({}));
        sizes.push(page["changes"].as_object().unwrap().len());
    }
    assert_eq!((sizes.iter().sum(), sizes.iter().max()), (331, Some(&17)));
}

#[test]
fn devices_start_afresh_after_a_restore_and_not_after_a_restart() {
    let shop = Workshop::exported();
    let token = Api::start(&shop, "").sign_up("Ada").token;
    let exchange =
        |since: &Value, changes| sync(&Api::start(&shop, "").player(&token), since, changes);
    let api = Api::start(&shop, "");
    let before = sync(&api.player(&token), &Value::Null, json!({"a": 1}));
    shop.ok("players backup copy.db");
    let after = sync(&api.player(&token), &before, json!({"b": 2}));
    drop(api);
    let restarted = exchange(&after, json!({}));
    assert_eq!((&restarted["afresh"], &restarted["changes"]), (&json!(false), &json!({})));

    shop.ok("players restore copy.db");
    let token = Api::start(&shop, "").sign_in("Ada").token;
    let exchange =
        |since: &Value, changes| sync(&Api::start(&shop, "").player(&token), since, changes);
    assert_eq!(exchange(&before, json!({"c": 3, "d": 4}))["afresh"], false);
    for since in [&after, &restarted, &json!({"cursor": "nonsense"})] {
        let reply = exchange(since, json!({}));
        assert_eq!(reply["afresh"], true);
        assert_eq!(reply["changes"], json!({"a": 1, "c": 3, "d": 4}));
    }
}
