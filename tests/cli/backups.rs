//! The backup that every night makes.

use std::fs;

use serde_json::json;

use crate::workshop::{Workshop, day};

/// Runs a night that must succeed, and gives its warnings.
#[track_caller]
fn night(shop: &Workshop, days: i64) -> String {
    let ran = shop.run(&format!("nightly --json-only --today {}", day(days)));
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.err
}

/// A calendar with plays, a forgotten player, settings and a site of its own.
fn studio() -> Workshop {
    let shop = Workshop::stocked();
    shop.write("logs/app.csv", format!("player,date,route\nana,{0},\nben,{0},\n", day(-1)));
    shop.write("site/pages/privacy.md", "# Privacy");
    shop.set("[backups]\nkeep = 3");
    shop.ok("plays import logs");
    shop.ok("plays forget ben");
    shop
}

/// The names in `backups`, from the date on.
fn kept(shop: &Workshop) -> Vec<String> {
    let names = shop.files("backups").into_keys();
    names.filter_map(|name| Some(name[name.find("-20")? + 1..].to_owned())).collect()
}

#[test]
fn the_nights_keep_one_copy_of_the_plays_and_any_of_their_backups_brings_back_everything() {
    let shop = studio();
    shop.write("backups/pipmill-other-2020-01-01.db", "");
    assert_eq!([0, 1, 2, 3].map(|days| night(&shop, days)).concat(), "");
    let last = ["2027-01-07.db", "2027-01-07.db.plays", "2027-01-07.db.plays-key", "2020-01-01.db"];
    assert_eq!(kept(&shop), [&["2027-01-05.db", "2027-01-06.db"][..], &last].concat());
    assert!(shop.refused("restore backups", "several calendars").contains("2027-01-07.db\n"));
    fs::remove_file(shop.path("backups/pipmill-other-2020-01-01.db")).unwrap();
    shop.ok("backup one.db");

    let oldest = format!("backups/{}", shop.backups("backups")[0]);
    for (kept, file) in [("backups/", "backups"), ("backups/", &oldest), ("one.db", "one.db")] {
        let heir = shop.with_only(&[kept, "logs/"]);
        let before = heir.files("");
        assert!(
            heir.ok(&format!("restore {file} --dry-run")).contains("site/")
                && heir.files("") == before
        );
        let restored = heir.json(&format!("restore {file}"));
        assert_eq!(restored["also_restored"], json!(["pipmill.toml", "site/", "the plays"]));
        assert!(heir.files("site") == shop.files("site"));
        assert_eq!(heir.read("pipmill.toml"), shop.read("pipmill.toml"));
        let again = heir.json("plays import logs");
        assert_eq!([&again["repeated"], &again["forgotten"], &again["imported"]], [1, 1, 0]);
    }

    // Elsewhere, what is there is newer than any backup.
    shop.set("[backups]\nkeep = 9");
    shop.write("site/pages/privacy.md", "# Newer");
    shop.ok("plays forget ana");
    assert_eq!(shop.json(&format!("restore {oldest}"))["also_restored"], json!([]));
    assert!(
        shop.read("pipmill.toml").contains('9') && shop.read("site/pages/privacy.md") == "# Newer"
    );
    assert_eq!(shop.json("plays import logs")["forgotten"], 2);
}

#[test]
fn a_night_that_comes_before_the_restore_begins_no_second_calendar() {
    let shop = studio();
    night(&shop, 0);
    let heir = shop.with_only(&["backups/"]);
    for line in ["nightly", "generate"] {
        heir.refused(line, "bring it back with `pipmill restore`");
    }
    assert!(heir.files("") == shop.with_only(&["backups/"]).files(""));
    heir.ok("--db other.db generate --through today");
}

#[test]
fn no_older_backup_goes_unless_tonights_is_sound() {
    let shop = studio();
    shop.set("[backups]\nkeep = 1");
    night(&shop, 0);
    let (good, plays) = (kept(&shop), fs::read(shop.path("pipmill.db.plays")).unwrap());

    let mut rotten = plays.clone();
    rotten[5 * 4096..].iter_mut().take(4096).for_each(|byte| *byte = 0xff);
    shop.write("pipmill.db.plays", rotten);
    assert!(night(&shop, 1).contains("no older one was deleted"));
    shop.found(&format!("status --today {}", day(1)), "the backup is not whole");
    shop.write("pipmill.db.plays", plays);

    shop.sql("PRAGMA foreign_keys = OFF; INSERT INTO rejected VALUES ('rot', 999)");
    assert!(night(&shop, 2).contains("no backup was made: the copy of the calendar is damaged"));
    shop.sql("DELETE FROM rejected");
    shop.sql(&format!("UPDATE releases SET day_sha256 = 'rot' WHERE date = '{}'", day(0)));
    assert!(night(&shop, 3).contains("the calendar is damaged"));
    assert!(
        good.iter().take(1).all(|name| kept(&shop).contains(name))
            && shop.backups("backups").len() == 3
    );

    shop.ok("adopt public");
    assert_eq!(night(&shop, 4), "");
    assert_eq!(kept(&shop), ["2027-01-08.db", "2027-01-08.db.plays", "2027-01-08.db.plays-key"]);
}

#[test]
fn plays_that_were_begun_afresh_do_not_replace_the_backup_of_the_old_ones() {
    let shop = studio();
    night(&shop, 0);
    for name in ["pipmill.db.plays", "pipmill.db.plays-key"] {
        fs::remove_file(shop.path(name)).unwrap();
    }
    shop.ok("plays forget someone");
    night(&shop, 1);
    let heir = shop.with_only(&["backups/", "logs/"]);
    heir.ok(&format!("restore backups/{}", shop.backups("backups")[0]));
    assert_eq!(heir.json("plays import logs")["repeated"], 1);
}

#[test]
fn a_copy_of_the_calendar_in_the_same_folder_leaves_its_backups_alone() {
    let shop = Workshop::stocked();
    let before = shop.files("backups");
    fs::copy(shop.path("pipmill.db"), shop.path("trial.db")).unwrap();
    let said = shop.run("--db trial.db nightly --json-only").err;
    assert!(
        said.contains("a copy of the same calendar") && shop.files("backups") == before,
        "{said}"
    );
    fs::remove_file(shop.path("pipmill.db")).unwrap();
    assert!(shop.json("--db trial.db nightly --json-only")["backup"].is_string());
}

#[test]
fn status_says_when_the_last_backup_was_made_and_fails_if_its_copy_did() {
    assert!(Workshop::exported().ok("status").contains("Last backup       none"));
    let shop = Workshop::stocked();
    assert!(shop.ok("status").contains(&format!("{}, on this machine only", day(0))));
    shop.set("[backups]\ncopy = 'echo Chatter; cp -r backups afar'");
    let ran = shop.run("nightly --json-only --quiet");
    assert_eq!((ran.code, ran.out + &ran.err), (0, String::new()));
    assert!(shop.files("afar") == shop.files("backups"));
    assert!(shop.ok("status --prometheus metrics").contains("copied off this machine"));
    assert!(shop.read("metrics").contains("\npipmill_last_backup_copied 1\n"));

    shop.set("[backups]\ncopy = 'echo The store is full >&2; exit 3'");
    assert!(night(&shop, 0).contains("exit status: 3, and said: The store is full"));
    shop.found("status", "has not left this machine");
    shop.set("[backups]\nkeep = 0");
    assert_eq!(shop.json("nightly --json-only")["backup"], json!(null));
    shop.ok("status");

    shop.write("pipmill.db.last-run", "{\"today\":");
    shop.found("status", "pipmill.db.last-run: it is damaged");
}

#[test]
fn a_new_seed_is_backed_up_at_once_and_no_older_backup_brings_the_old_one_back() {
    let shop = Workshop::short();
    shop.set("[backups]\ncopy = 'rm -rf afar; cp -r backups afar'");
    shop.ok(&format!("seed rotate --today {}", day(-1)));
    let rotated = shop.json("seed rotate");
    assert!(rotated["backup"].as_str().unwrap().ends_with(&format!("{}.db", day(0))));
    let [old, new] = &shop.backups("afar")[..] else { panic!("each seed has its backup") };

    let heir = shop.with_only(&["afar/", "public/"]);
    assert_eq!(heir.json(&format!("restore afar/{new}"))["to_do"], json!([]));
    assert_eq!(heir.ok("seed show"), shop.ok("seed show"));
    let heir = shop.with_only(&["afar/", "public/"]);
    heir.ok(&format!("restore afar/{old}"));
    heir.ok("adopt public");
    heir.refused("export --json-only --deployed public", "has been retired");

    // Put in place by hand, with or without the mark that a backup has.
    for unmark in ["", "UPDATE calendar SET unchecked_days = 0, unchecked_seed = 0"] {
        let heir = shop.with_only(&["backups/", "public/"]);
        fs::copy(heir.path(&format!("backups/{old}")), heir.path("pipmill.db")).unwrap();
        heir.sql(unmark);
        heir.refused("export --json-only", "has been retired");
    }
}

#[test]
fn a_published_correction_outlasts_a_disk_that_held_the_bundle_too() {
    let shop = Workshop::launched();
    shop.set("[backups]\ncopy = \"mkdir -p elsewhere && cp -r backups elsewhere\"");
    shop.ok("calendar correct today --title Mended --reason Untitled --publish");

    let heir = Workshop::holding(&shop.files("elsewhere"));
    heir.ok("restore backups");
    heir.refused("nightly", "If their bundle is lost too");
    heir.ok("adopt --nothing --reason Lost");
    heir.ok("export --json-only");
    assert_eq!(heir.run("nightly --json-only --quiet").err, "");
    assert!(heir.files("public") == shop.files("public"));
}
