use super::*;
use crate::workshop::TODAY;

#[test]
fn renaming_hiding_and_banning_take_effect_at_once() {
    let shop = Workshop::exported();
    shop.refused("players list", "`pipmill host` makes it");
    let (api, tray) = (Api::start(&shop, ""), solved(0));
    let (poor, low) = daily::plain_game(&shop, 0).unwrap();
    let (rude, ben) = (api.sign_up("Rude"), api.sign_up("Ben"));
    rude.submit(0, &tray["games"]["otis"]).ok();
    ben.submit(0, &poor).ok();
    let both = [format!("1 Player 7 {}", tray["par"]), format!("2 Ben {low}")];
    let alone = [format!("1 Ben {low}")];

    shop.refused("players rename Rude BEN", "taken");
    shop.refused("players rename Rude '<b>'", "only letters");
    shop.refused("players hide Nobody", "no player is called \"Nobody\"");
    shop.ok("players rename rude 'Player 7'");
    shop.ok("players ban Ben --dry-run");
    assert_eq!(api.board(TODAY), both);
    api.apply("Rude").fails("409 name_taken");
    assert_eq!(api.sign_in("Rude").get("account").ok()["name"], "Player 7");

    shop.ok("players hide 'Player 7'");
    assert_eq!(api.board(TODAY), alone);
    assert_eq!(rude.submit(1, &solved(1)["games"]["otis"]).ok()["rank"], Value::Null);
    shop.ok("players ban Rude");
    assert!(shop.ok("players list rú").ends_with("2027-01-04  hidden banned\n"));
    shop.ok("players unhide Rude");
    assert_eq!(api.board(TODAY), alone);
    api.try_password("Player 7", PASSWORD).fails("403 banned");
    shop.ok("players unban Rude");
    rude.get("account").fails("401 signed_out");
    assert_eq!((api.board(TODAY), api.board(&day(1)).len()), (both.to_vec(), 1));

    shop.ok("players delete Rude");
    assert_eq!(api.board(TODAY), alone);
    assert_eq!(shop.json("players list")["players"].as_array().unwrap().len(), 1);
}

#[test]
fn a_night_learns_from_plays_that_were_finished_or_given_up() {
    let shop = Workshop::exported();
    let (api, tray, best) = (Api::start(&shop, ""), solved(0), best_route(&shop, 0));
    let [ada, ben, seer] = ["Ada", "Ben", "Seer"].map(|name| api.sign_up(name));
    let begin = |player: &Player| {
        player.ask(&format!("POST daily/{TODAY}/pipfold/begun"), Value::Null).ok()
    };
    begin(&ada);
    begin(&ben);
    ada.submit(0, &tray["games"]["otis"]).ok();
    begin(&ada);
    seer.submit(0, &tray["games"]["ceiling"]).ok();
    ada.roll(0, &best).ok();
    ben.roll(0, &best[..3]).ok();
    ben.roll(1, "").ok();

    assert_eq!(shop.json("players plays logs")["plays"], 0, "today is still open");
    shop.refused("players plays logs --from today", "still open");
    shop.refused("players plays public/logs", "within the bundle");
    let tomorrow = format!("--today {}", day(1));
    let write = |more| shop.json(&format!("players plays logs {tomorrow} {more}"));
    assert_eq!((write("--dry-run")["plays"].clone(), shop.files("logs").len()), (json!(4), 0));
    assert_eq!(write("")["written"], json!([format!("host-{TODAY}.jsonl")]));
    assert_eq!(write("")["written"], json!([]));
    assert!(!shop.read(&format!("logs/host-{TODAY}.jsonl")).contains("Ada"));

    let imported = shop.json(&format!("plays import logs {tomorrow}"));
    assert_eq!(imported["bad"], 0, "{imported}");
    let report = shop.json(&format!("plays report {tomorrow}"));
    let counts = |day: &Value| [day["plays"].clone(), day["finished"].clone()];
    assert_eq!([&report["days"][0], &report["trays"][0]].map(counts), [[2, 1], [2, 1]], "{report}");
}

#[test]
fn a_backup_opens_as_the_file_did() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    api.sign_up("Ada").submit(0, &solved(0)["games"]["otis"]).ok();
    shop.ok("players backup copy.db");
    for taken in ["copy.db", "players.db", "pipmill.db", "log"] {
        shop.refused(&format!("players backup {taken}"), "already exists");
    }
    shop.refused("players backup public/copy.db", "within the bundle");
    shop.refused("sheet write copy.db", "already exists");
    let restored = Api::start(&shop, "--players copy.db");
    restored.sign_in("Ada");
    assert_eq!(restored.board(TODAY), api.board(TODAY));

    drop(restored);
    let copy = rusqlite::Connection::open(shop.path("copy.db")).unwrap();
    copy.pragma_update(None, "user_version", 99).unwrap();
    shop.refused("players list --players copy.db", "later pipmill");
}
