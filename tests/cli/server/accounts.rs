use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::workshop::TODAY;

const NEW_PASSWORD: &str = "nine blue teapots";

#[test]
fn signing_up_keeps_no_secret_and_no_age() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "--log-requests");
    let reply = api.apply("  Zoe\u{308}   B ");
    let made = reply.ok();
    assert_eq!((reply.status, &made["account"]["name"]), (201, &json!("Zoë B")));
    assert!(reply.head.contains("HttpOnly; SameSite=Strict\r"), "{}", reply.head);
    let cookie = format!("Cookie: a=b; pipmill_session={}", made["token"].as_str().unwrap());
    assert_eq!(api.send("GET account", &[&cookie], &Value::Null).ok()["joined"], TODAY);
    let again = api.sign_in("zoë b");

    let kept = on_disk(&shop);
    assert!(kept.contains("$argon2id$v=19$m=19456,t=2,p=1$"));
    let secrets = [&made["token"], &made["recovery_code"]].map(|text| text.as_str().unwrap());
    for secret in secrets.into_iter().chain([PASSWORD, "1990-05", &again.token]) {
        assert!(!kept.contains(secret), "{secret}");
    }
    let log = shop.read("log");
    assert!(log.contains("POST /api/v1/accounts 201") && !log.contains("Zo"), "{log}");
    for file in ["players.db", "players.db-wal"] {
        assert_eq!(shop.path(file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn signing_up_refuses_children_lookalikes_and_weak_passwords() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    api.sign_up("Millie");
    for name in ["Millie", "MILLIE", "Mi11ie", "Мillie", "0tis", "Hazel", "juno_"] {
        api.apply(name).fails("409 name_taken");
    }
    for name in ["", "<script>", "=1+1", "a\u{1b}[2Jb", &"long".repeat(2000)] {
        api.apply(name).fails("422 bad_name");
    }
    let apply = |password: &str, born: &str| {
        api.ask("POST accounts", json!({"name": "Tumble", "password": password, "born": born}))
    };
    assert!(apply("short", "1990-05").fails("422 bad_password").contains("15"));
    apply("tumbletumbletumble", "1990-05").fails("422 bad_password");
    apply(PASSWORD, "2027-02").fails("422 malformed");
    assert!(apply(PASSWORD, "May").fails("422 malformed").contains("born"));
    apply(PASSWORD, "2014-01").fails("403 too_young");
    assert!(!on_disk(&shop).contains("Tumble"));
    apply(PASSWORD, "2013-12").ok();
}

#[test]
fn real_names_are_taken_and_sign_in_as_people_type_them() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    for name in ["Neil", "Nell", "Ian", "Lan", "Pär"] {
        api.sign_up(name);
    }
    for (name, typed) in [("İpek", "ipek"), ("O’Brien", "o'brien"), ("علی\u{200c}رضا", "علیرضا")]
    {
        let player = api.sign_up(name).get("account").ok();
        assert_eq!(api.sign_in(typed).get("account").ok(), player);
        api.apply(typed).fails("409 name_taken");
    }
    assert_eq!(api.sign_in("nell").get("account").ok()["name"], "Nell");
    api.apply("Ne1l").fails("409 name_taken");
}

#[test]
fn a_cookie_is_found_among_any_others_and_renewed_and_serves_only_the_player_who_is_named() {
    let shop = Workshop::exported();
    let made = Api::start(&shop, "").apply("Ada").ok();
    let ours = format!("pipmill_session={}", made["token"].as_str().unwrap());
    let api = Api::start(&shop, &format!("--today {}", day(2)));
    let ask = |others: &str, more: &str| {
        api.send(
            "GET account",
            &[&format!("Cookie: {others}; {ours}; {others}"), more],
            &Value::Null,
        )
    };
    let renewed = ask("town=Zürich", "X-Forwarded-Proto: https").head;
    assert!(renewed.contains(&format!("{ours}; Max-Age=34560000")) && renewed.contains("Secure"));
    let own = format!("Pipmill-Player: {}", made["account"]["player"].as_str().unwrap());
    for others in ["quote=\"", "bare", "="] {
        let reply = ask(others, &own);
        assert!(reply.status == 200 && !reply.head.contains("set-cookie"), "{others}");
    }
    ask("a=b", "Pipmill-Player: guest").fails("401 signed_out");
}

#[test]
fn of_many_who_ask_for_a_name_at_once_one_gets_it() {
    let shop = Workshop::exported();
    let api = &Api::start(&shop, "");
    let mut statuses = std::thread::scope(|threads| {
        let names = ["Olive", "0live", "OLIVE", "Olive", "O1ive"];
        names.map(|name| threads.spawn(move || api.apply(name).status)).map(|it| it.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 409, 409, 409, 409]);
}

#[test]
fn a_session_ends_on_signing_out_or_after_ninety_idle_days() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let [used, idle, left] = [api.sign_up("Ada"), api.sign_in("Ada"), api.sign_in("Ada")];
    assert!(left.ask("DELETE sessions", Value::Null).head.contains("Max-Age=0"));
    let tokens = [used.token, idle.token, left.token];
    drop(api);
    let statuses = |days, tokens: &[String]| {
        let api = Api::start(&shop, &format!("--today {}", day(days)));
        Vec::from_iter(tokens.iter().map(|token| api.player(token).get("account").status))
    };
    assert_eq!(statuses(0, &tokens), [200, 200, 401]);
    assert_eq!(statuses(89, &tokens[..1]), [200]);
    assert_eq!(statuses(90, &tokens), [200, 401, 401]);
    let pruning = Api::start(&shop, &format!("--today {}", day(90)));
    soon(|| shop.json("players show Ada")["sessions_expire"].as_array().unwrap().len() == 1);
    drop(pruning);

    let api = Api::start(&shop, "");
    let [one, other] = [api.sign_in("Ada"), api.sign_in("Ada")];
    one.ask("DELETE sessions?all=true", Value::Null).ok();
    other.get("account").fails("401 signed_out");
}

#[test]
fn a_new_password_shuts_others_out_and_a_recovery_code_works_once() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let first_code = api.apply("Ada").ok()["recovery_code"].clone();
    let [here, there] = [api.sign_in("Ada"), api.sign_in("Ada")];
    let change =
        |old, new| here.ask("PUT account/password", json!({"password": old, "new_password": new}));
    change("not the password", NEW_PASSWORD).fails("403 wrong_password");
    change(PASSWORD, "short").fails("422 bad_password");
    let code = change(PASSWORD, NEW_PASSWORD).ok()["recovery_code"].clone();
    assert_eq!([&here, &there].map(|device| device.get("account").status), [200, 401]);
    api.try_password("Ada", PASSWORD).fails("401 wrong_password");
    api.try_password("Ada", NEW_PASSWORD).ok();

    let recover = |name: &str, code: &Value| {
        let asked = json!({"name": name, "recovery_code": code, "new_password": PASSWORD});
        api.ask("POST recoveries", asked)
    };
    api.sign_up("Ben");
    recover("Ada", &first_code).fails("401 wrong_code");
    recover("Ben", &code).fails("401 wrong_code");
    let as_typed = json!(code.as_str().unwrap().to_lowercase().replace('-', " "));
    let next_code = recover("ada", &as_typed).ok()["recovery_code"].clone();
    recover("Ada", &code).fails("401 wrong_code");
    here.get("account").fails("401 signed_out");
    api.sign_in("Ada");
    recover("Ada", &next_code).ok();
}

#[test]
fn a_player_can_download_everything_and_then_delete_it() {
    let shop = Workshop::exported();
    let (api, tray) = (Api::start(&shop, ""), solved(0));
    let (player, other) = (api.sign_up("Tumbleweed"), api.sign_up("Ben"));
    player.submit(0, &tray["games"]["otis"]).ok();
    player.roll(0, "U").ok();
    player.ask("POST sync", json!({"changes": {"settings": "own words"}})).ok();
    player.ask("POST solos", Value::Null).ok();
    other.submit(0, &tray["games"]["otis"]).ok();

    let data = player.get("account/data").ok();
    assert_eq!(data, shop.json("players show tumbleweed"));
    assert_eq!(data["plays"][0]["game"], tray["games"]["otis"]);
    assert_eq!(data["plays"][1]["route"], "U");
    assert_eq!(data["progress"], json!({"settings": "own words"}));
    assert_eq!(data["solos"], json!([{"game": [], "holds": []}]), "and no dice");
    assert!(!data.to_string().contains("argon2"));

    player.ask("DELETE account", json!({"password": "wrong"})).fails("403 wrong_password");
    let is_there = format!("GET players/{}", data["account"]["player"].as_str().unwrap());
    assert_eq!(api.ask(&is_there, Value::Null).ok()["exists"], true);
    player.ask("DELETE account", json!({"password": PASSWORD})).ok();
    assert_eq!(api.ask(&is_there, Value::Null).ok()["exists"], false);
    player.get("account").fails("401 signed_out");
    assert_eq!(api.board(TODAY), [format!("1 Ben {}", tray["par"])]);
    let kept = on_disk(&shop).to_lowercase();
    assert!(!kept.contains("tumbleweed") && !kept.contains("own words"));
    assert_eq!(api.sign_up("Tumbleweed").get("account/data").ok()["plays"], json!([]));
}
