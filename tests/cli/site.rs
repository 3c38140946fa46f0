//! What an export adds to the site's sources. `tests/browser/` plays the result.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::workshop::{Workshop, day};

const BOARD: &str = ".#.../54F../.#S../...../.....:564";

#[test]
fn the_worker_lists_what_a_page_can_load_and_each_part_bears_its_version() {
    let shop = Workshop::with_pages();
    let worker = shop.read("public/worker.js");
    let listing = worker.lines().find_map(|line| line.strip_prefix("const SITE = ")).unwrap();
    let listing: Value = serde_json::from_str(listing.trim_end_matches(';')).unwrap();
    let listed = listing["files"].as_array().unwrap().iter().map(|path| path.as_str().unwrap());
    let listed: BTreeSet<&str> = listed.collect();
    let stamp = format!("Site version {}", listing["version"].as_str().unwrap());

    let files = shop.files("public");
    let is_part = |path: &&String| [".js", ".css", "index.html"].iter().any(|e| path.ends_with(e));
    let parts: Vec<&String> = files.keys().filter(is_part).filter(|p| *p != "worker.js").collect();
    assert!(parts.len() > 50);
    for path in parts {
        assert!(listed.contains(path.trim_end_matches("index.html")), "{path} is not listed");
        let text = shop.read(&format!("public/{path}"));
        assert!(text.lines().last().unwrap().contains(&stamp), "{path} has no version");
        let is_guarded = text.contains("'sha256-") && text.contains("<script data-retry");
        assert_eq!(is_guarded, path.ends_with(".html"), "{path}");
    }
    // One missing file would keep the worker from ever being installed.
    assert!(listed.iter().all(|path| shop.path(&format!("public/{path}")).exists()));
}

#[test]
fn the_boards_of_a_corrected_day_are_listed_once_players_have_them() {
    let shop = Workshop::drafted().with_tables_in("public");
    let boards = || {
        shop.ok("export");
        serde_json::from_str::<Value>(&shop.read("public/pipstep/boards.json")).unwrap()
    };
    assert_eq!(boards(), json!({}));
    let first = shop.code(-4);
    let said = shop.run("calendar correct -4 --title Mended --reason typo");
    assert_eq!(said.code, 0, "{}", said.err);
    assert!((said.out + &said.err).contains("and keep their progress"));
    assert_eq!(boards(), json!({day(-4): {"1": first, "2": first}}));
    shop.ok(&format!("calendar correct -4 --board {BOARD} --force --reason dull"));
    assert_eq!(boards(), json!({day(-4): {"1": first, "2": first, "3": BOARD}}));

    shop.ok("export --keep-days 2");
    assert_eq!(shop.read("public/pipstep/boards.json"), "{}\n");
}
