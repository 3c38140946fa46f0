//! Packs, and what `--site-url` adds. `tests/browser/readers.test.js` gives them to other programs.

use std::os::unix::fs::MetadataExt;

use pipmill_pipeline::{self as pipeline, Scope};
use pipmill_rules::DailyGame;
use serde_json::{Value, json};

use crate::past::SECOND;
use crate::workshop::{Workshop, day, trouble};

const EXPORT: &str = "export --site-url https://games.example/daily/";

fn audited(shop: &Workshop) -> Vec<&'static str> {
    let scope = Scope { game: Some(DailyGame::Pipstep), ..Scope::default() };
    trouble(&pipeline::audit_bundle(&shop.mill(), &shop.path("public"), scope, true).unwrap())
}

fn pictured(shop: &Workshop) -> Vec<String> {
    shop.files("public/pictures").into_keys().map(|name| name.replace(".png", "")).collect()
}

#[test]
fn a_pack_has_its_months_released_days_in_full_and_follows_a_correction() {
    let shop = Workshop::exported();
    shop.ok("calendar correct today --title Mended --reason 'It had none'");
    shop.ok("export --json-only --keep-days 6");
    for (month, days) in [("2026-12", -6..=-4), ("2027-01", -3..=3)] {
        let files = |game| {
            Value::from_iter(
                days.clone().map(|days| shop.document(&format!("{game}/{}", day(days)))),
            )
        };
        let expected =
            json!({"month": month, "pipstep": files("pipstep"), "pipfold": files("pipfold")});
        assert_eq!(shop.document(&format!("packs/{month}")), expected);
    }
    assert_eq!(audited(&shop), [""; 0]);
}

#[test]
fn the_audit_finds_a_pack_that_is_changed_added_or_gone_though_the_manifest_is_put_right() {
    let path = "public/v1/packs/2027-01.json";
    type Forgery = fn(&mut Value);
    let edits: [(Forgery, &str); 4] = [
        (|pack| pack["pipstep"][0]["par"] = 3.into(), "wrong_pack"),
        (|pack| pack["pipstep"][6]["route"] = "ULR".into(), "wrong_pack"),
        (|pack| drop(pack["pipfold"].as_array_mut().unwrap().pop()), "wrong_pack"),
        (|pack| pack["solutions"] = json!([]), "schema"),
    ];
    for (edit, kind) in edits {
        let shop = Workshop::exported();
        let mut pack = shop.document("packs/2027-01");
        edit(&mut pack);
        shop.write(path, pack.to_string());
        shop.rehash();
        assert_eq!(audited(&shop), [kind]);
    }
    let shop = Workshop::exported();
    std::fs::rename(shop.path(path), shop.path(&path.replace("-01", "-02"))).unwrap();
    shop.rehash();
    let mut kinds = audited(&shop);
    kinds.sort();
    assert_eq!(kinds, ["missing_file", "stray_file"]);
}

#[test]
fn the_feed_the_pictures_and_the_previews_stop_at_today_and_the_address_is_remembered() {
    let shop = Workshop::with_pages().with_tables_in("preview");
    let plain = shop.files("public");
    shop.ok(EXPORT);
    assert_eq!(shop.files("public").len(), plain.len() + 8 + 2);
    // Tomorrow, and then a clock that has gone back.
    for today in [1, 0] {
        shop.ok(&format!("export --today {}", day(today)));
        assert_eq!(pictured(&shop), Vec::from_iter((-7..=today).map(day)));
        let picture = format!("\"https://games.example/daily/pictures/{}.png\"", day(today));
        assert!(shop.read("public/pipstep/index.html").contains(&picture));
        assert!(shop.read("public/feed.xml").contains(&format!("?date={}", day(today))));
        for (path, bytes) in
            shop.files("public").iter().filter(|(path, _)| !path.starts_with("v1/"))
        {
            assert!(!String::from_utf8_lossy(bytes).contains(&day(today + 1)), "{path}");
        }
    }
    let png = &shop.files("public/pictures")[&format!("{}.png", day(-1))];
    assert_eq!(png[16..24], [1200_u32.to_be_bytes(), 630_u32.to_be_bytes()].concat());
    assert!(png.len() < 300_000);

    shop.ok("export --preview --out preview");
    assert!(!shop.path("preview/feed.xml").exists() && !shop.path("preview/pictures").exists());
    shop.ok("export --site-url ''");
    shop.ok("export");
    let now = shop.files("public");
    assert!(now["index.html"] == plain["index.html"] && !now.contains_key("feed.xml"));
    assert_eq!(pictured(&shop), [""; 0]);
}

#[test]
fn a_picture_is_drawn_once_until_it_is_damaged_or_its_day_is_corrected() {
    let shop = Workshop::drafted().with_tables_in("public");
    shop.ok(EXPORT);
    let (before, path) = (shop.files("public"), |days| format!("pictures/{}.png", day(days)));
    let inode = || shop.path(&format!("public/{}", path(-3))).metadata().unwrap().ino();
    let kept = inode();
    shop.write(&format!("public/{}", path(-2)), "Rot");
    shop.ok(&format!("calendar correct -1 --board {SECOND} --force --reason Kinder"));
    shop.ok("export");
    let after = shop.files("public");
    assert!(after[&path(-2)] == before[&path(-2)] && after[&path(-1)] != before[&path(-1)]);
    assert!(
        inode() == kept && shop.read("public/feed.xml").contains(&format!("{}T00:00:01Z", day(-1)))
    );
    assert_eq!(audited(&shop), [""; 0]);

    shop.write(&format!("public/{}", path(2)), &after[&path(0)]);
    shop.rehash();
    assert_eq!(audited(&shop), ["early_picture"]);
}

#[test]
fn a_killed_nights_pages_are_still_ours_and_someone_elses_feed_is_left() {
    let shop = Workshop::with_pages();
    let manifest = shop.read("public/v1/manifest.json");
    shop.ok(EXPORT);
    shop.write("public/v1/manifest.json", manifest);
    assert_eq!(shop.run(&format!("export --today {}", day(1))).err, "");
    assert!(
        shop.read("public/index.html").contains(&day(1))
            && shop.read("public/feed.xml").contains(&day(1))
    );

    shop.write("public/feed.xml", "<rss/>");
    assert!(
        shop.run(&format!("export --today {}", day(2))).err.contains("feed.xml is not the page")
    );
    assert_eq!(shop.read("public/feed.xml"), "<rss/>");
}

#[test]
fn an_address_that_could_not_be_published_is_refused() {
    let shop = Workshop::exported();
    for url in [
        "games.example",
        "ftp://games.example",
        "https://",
        "'https://games.example/a b'",
        "https://spiele.example/würfel",
    ] {
        shop.refused(&format!("export --site-url {url}"), "write it in full");
    }
    let said = shop.refused("export --site-url https://name:hidden@games.example", "no password");
    assert!(!said.contains("hidden"));
    let ran = shop.run("export --json-only --site-url https://games.example");
    assert!(ran.err.contains("writes no feed") && !shop.path("public/feed.xml").exists());
}

#[test]
fn a_recovery_keeps_the_address_or_says_that_it_is_lost() {
    let shop = Workshop::with_pages();
    shop.ok("backup old.db");
    shop.ok("export --site-url https://games.example/a&b");
    let published = shop.files("public");
    for line in ["restore old.db", "adopt public", "export"] {
        shop.ok(line);
    }
    assert!(shop.files("public") == published);
    shop.ok("restore old.db");
    assert!(shop.run("export").err.contains("pass --site-url https://games.example/a&b/ to keep"));
    shop.refused("calendar print --through -2 --out public/index.html", "only an export may write");
}

#[test]
fn the_page_for_a_missing_file_leads_to_the_sites_own_home() {
    let shop = Workshop::with_pages();
    assert!(shop.read("public/404.html").contains(r#"<a href="/">"#));
    shop.ok(EXPORT);
    assert!(shop.read("public/404.html").contains(r#"<a href="https://games.example/daily/">"#));
    assert_eq!(audited(&shop), [""; 0]);
}
