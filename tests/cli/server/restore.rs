//! Backups of the file of players, restoring one, and files that were swapped by hand.

use std::fs;

use super::seat::NONE_HELD;
use super::*;
use crate::workshop::TODAY;

fn names(shop: &Workshop) -> Vec<String> {
    let listed = shop.json("players list")["players"].clone();
    let name = |player: &Value| player["name"].as_str().unwrap().to_owned();
    listed.as_array().unwrap().iter().rev().map(name).collect()
}

fn backup_of(days: i64) -> String {
    format!("players.db.backups/players-{}.db", day(days))
}

#[test]
fn the_server_backs_its_players_up_each_day_and_keeps_the_latest() {
    let shop = Workshop::exported();
    Api::start(&shop, "--keep-backups 0").sign_up("Ada");
    for days in 0..3 {
        let api = Api::start(&shop, &format!("--keep-backups 2 --today {}", day(days)));
        soon(|| shop.path(&backup_of(days)).exists());
        let metrics = api.0.send("GET /metrics", &["Host: localhost"], "").body;
        assert!(metrics.contains("pipmill_host_backup_age_days 0"));
        soon(|| days < 2 || !shop.path(&backup_of(0)).exists());
    }
    let list = format!("players list --players {}", backup_of(1));
    assert_eq!(shop.json(&list)["players"][0]["name"], "Ada");
}

#[test]
fn a_restore_under_a_running_server_ends_sessions_and_undoes_no_ban_deletion_or_password() {
    let shop = Workshop::exported();
    let (api, otis) = (Api::start(&shop, ""), &solved(0)["games"]["otis"]);
    let [ada, rude, _gone, left] = ["Ada", "Rude", "Gone", "Left"].map(|name| api.sign_up(name));
    for player in [&ada, &rude] {
        player.submit(0, otis).ok();
    }
    let before = ada.ask("POST sync", json!({"changes": {"a": 1}})).ok();
    shop.ok("players backup copy.db");
    let copy = fs::read(shop.path("copy.db")).unwrap();

    let after = ada.ask("POST sync", json!({"since": before["cursor"], "changes": {"b": 2}})).ok();
    let solo = ada.ask("POST solos", Value::Null).ok();
    let new_password = "nine blue teapots";
    ada.ask("PUT account/password", json!({"password": PASSWORD, "new_password": new_password}))
        .ok();
    left.ask("DELETE sessions", Value::Null).ok();
    shop.ok("players ban Rude");
    shop.ok("players delete Gone");
    api.sign_up("Later").submit(0, otis).ok();
    shop.ok("players backup later.db");
    let (_, [mut host, _friend]) = api.full_room();

    let rehearsed = shop.json("players restore copy.db --dry-run");
    ada.get("account").ok();
    let done = shop.json("players restore copy.db");
    for done in [&rehearsed, &done] {
        assert_eq!([&done["accounts"], &done["kept_deleted"], &done["kept_restricted"]], [3, 1, 1]);
    }
    assert_eq!(fs::read(shop.path("copy.db")).unwrap(), copy);
    assert_eq!(names(&shop), ["Ada", "Rude", "Left"]);
    for player in [&ada, &left] {
        player.get("account").fails("401 signed_out");
    }
    api.try_password("Rude", PASSWORD).fails("403 banned");
    api.try_password("Ada", PASSWORD).fails("401 wrong_password");
    let ada = api.player(api.try_password("Ada", new_password).ok()["token"].as_str().unwrap());
    let synced = ada.ask("POST sync", json!({"since": after["cursor"]})).ok();
    assert_eq!((&synced["afresh"], &synced["changes"]), (&json!(true), &json!({"a": 1})));
    let board = ada.get(&format!("leaderboards/pipfold/{TODAY}")).ok();
    assert!(board["players"] == 1 && board["entries"][0]["name"] == "Ada", "{board}");
    assert_eq!(ada.get(&format!("solos/{}", solo["id"].as_str().unwrap())).ok(), solo);
    host.roll(NONE_HELD).unwrap();

    // An account that a restore lost was not deleted, so the right backup brings it back.
    for backup in ["later.db", done["replaced"].as_str().unwrap()] {
        shop.ok(&format!("players restore {backup}"));
        assert_eq!(names(&shop), ["Ada", "Rude", "Left", "Later"]);
    }
    assert_eq!(shop.read("log"), "");

    // The files that were replaced remember what a wreck no longer can.
    fs::copy(shop.path("copy.db"), shop.path("players.db")).unwrap();
    let done = shop.json("players restore copy.db");
    assert!(done["replaced_was_read"] == false && done["kept_deleted"] == 1, "{done}");
    api.try_password("Rude", PASSWORD).fails("403 banned");
}

#[test]
fn what_is_no_sound_backup_is_refused_and_changes_nothing() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let ada = api.sign_up("Ada");
    shop.ok("players backup copy.db");
    let mut bytes = fs::read(shop.path("copy.db")).unwrap();
    shop.write("cut.db", &bytes[..bytes.len() / 2]);
    bytes[4096..20_000].fill(7);
    shop.write("rotten.db", bytes);
    shop.write("empty.db", "");
    for (backup, cause) in [
        ("absent.db", "absent.db"),
        ("empty.db", "not a file of players"),
        ("pipmill.db", "not a file of players"),
        ("public", "not a file of players"),
        ("cut.db", "cut.db is damaged"),
        ("rotten.db", "rotten.db is damaged"),
        ("players.db", "the file in use"),
        ("copy.db --players pipmill.db", "not a file of players"),
        ("copy.db --players public/players.db", "within the bundle"),
    ] {
        shop.refused(&format!("players restore {backup}"), cause);
    }
    ada.get("account").ok();
}

#[test]
fn a_file_that_is_swapped_under_the_server_takes_no_write_until_it_is_restored() {
    let shop = Workshop::exported();
    Api::start(&shop, "--keep-backups 0").sign_up("Ada");
    fs::copy(shop.path("players.db"), shop.path("raw.db")).unwrap();
    let api = Api::start(&shop, "--keep-backups 0");
    shop.ok("players backup copy.db");
    for mishap in [
        "cp copy.db players.db",
        "cp raw.db players.db",
        "cp copy.db new.db && mv new.db players.db",
        ": >players.db",
        "rm players.db*l players.db",
    ] {
        let ada = api.sign_in("Ada");
        assert!(shop.program("sh").args(["-c", mishap]).status().unwrap().success());
        ada.ask("POST sync", json!({"changes": {"a": 1}})).fails("503 unavailable");
        api.ask("GET health", Value::Null).fails("503 unavailable");
        shop.refused("players ban Ada", "copied over");
        assert!(shop.ok("players restore copy.db").contains("are undone"));
        ada.get("account").fails("401 signed_out");
    }
    assert!(shop.read("log").contains("run `pipmill players restore`"));
    api.sign_in("Ada").ask("POST sync", json!({"changes": {"b": 2}})).ok();
    drop(api);
    assert_eq!(shop.json("players show Ada")["progress"], json!({"b": 2}));
}

#[test]
fn a_server_does_not_start_on_a_wreck_and_its_own_backup_remembers_the_bans() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "--keep-backups 0");
    let token = [api.sign_up("Ada"), api.sign_up("Rude")][0].token.clone();
    shop.ok("players backup copy.db");
    shop.ok("players ban Rude");
    drop(api);
    let api = Api::start(&shop, "");
    soon(|| shop.path(&backup_of(0)).exists());
    api.sign_in("Ada");
    drop(api);

    // The kill has left SQLite's log.
    let copy_over = || fs::copy(shop.path("copy.db"), shop.path("players.db")).unwrap();
    copy_over();
    for line in ["host --port 0", "players list"] {
        shop.refused(line, "run `pipmill players restore`");
    }
    assert_eq!(shop.json("players restore players.db")["later_backups"][0], backup_of(0));
    Api::start(&shop, "").try_password("Rude", PASSWORD).fails("403 banned");

    // Without the log a copy is sound, but its sessions must not come back.
    for side in ["players.db-wal", "players.db-shm"] {
        fs::remove_file(shop.path(side)).unwrap();
    }
    copy_over();
    Api::start(&shop, "").player(&token).get("account").fails("401 signed_out");
    assert!(shop.read("log").contains("is an earlier copy"));

    shop.write("players.db", "");
    shop.refused("host --port 0", "emptied");
    shop.write("new.db", "");
    shop.refused("host --port 0 --players new.db", "emptied");
    fs::remove_file(shop.path("players.db")).unwrap();
    shop.refused("host --port 0", "removed");
}

#[test]
fn a_deletion_from_before_the_upgrade_outlasts_a_restore_too() {
    // These are the releases whose files kept no note of a deletion.
    for shop in ["0.1.1", "0.1.1-483ce17"].map(Workshop::fixture) {
        fs::copy(shop.path("players.db"), shop.path("copy.db")).unwrap();
        let db = rusqlite::Connection::open(shop.path("players.db")).unwrap();
        // A hundred later accounts have come and gone too.
        let sql = "DELETE FROM accounts WHERE name = 'Player One';
                   UPDATE sqlite_sequence SET seq = seq + 100 WHERE name = 'accounts'";
        db.execute_batch(sql).unwrap();
        drop(db);
        assert_eq!(shop.json("players restore copy.db")["kept_deleted"], 1);
        let names = names(&shop).join(", ");
        assert!(names.contains("Player Two") && !names.contains("Player One"), "{names}");
        assert!(shop.path("players.db.format-1").exists());

        shop.write("players.db", "");
        assert_eq!(shop.json("players restore copy.db")["kept_deleted"], 1);
        Api::start(&shop, "").sign_up("Newcomer");
        shop.ok("players backup later.db");
        assert_eq!(shop.json("players restore later.db")["kept_deleted"], 0);
    }
}
