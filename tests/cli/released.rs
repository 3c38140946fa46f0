//! What each release wrote, kept in `tests/fixtures/`. Every later version must take it as it is.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use pipmill_pipeline::{self as pipeline, Scope};
use pipmill_publisher::Address;
use serde_json::{Value, json};

use crate::serving::Serving;
use crate::workshop::{Files, Workshop, day, trouble};

/// A copy of each release's folder.
fn releases() -> Vec<Workshop> {
    releases_with("pipmill.db")
}

/// A copy of each release's folder that has the file or folder `name`.
pub(crate) fn releases_with(name: &str) -> Vec<Workshop> {
    let fixtures = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
    let folders = fixtures.map(|entry| entry.unwrap().path()).filter(|it| it.join(name).exists());
    let copy = |folder: PathBuf| Workshop::fixture(folder.file_name().unwrap().to_str().unwrap());
    let copies: Vec<Workshop> = folders.map(copy).collect();
    assert!(!copies.is_empty());
    copies
}

/// The days and their listings. The bundle may gain other files, and the manifest with them.
fn documents(mut files: Files) -> Files {
    let is_kept = |address| !matches!(address, Address::Manifest | Address::Collections);
    files.retain(|path, _| Address::of(path).is_some_and(is_kept));
    assert!(files.len() > 20);
    files
}

/// What the release's own binary said, by command line.
fn answers(shop: &Workshop) -> BTreeMap<String, Value> {
    serde_json::from_str(&shop.read("answers.json")).unwrap()
}

/// Whether `now` says all that `was` said. It may have more fields.
pub(crate) fn keeps(now: &Value, was: &Value) -> bool {
    match (now, was) {
        (Value::Object(now), Value::Object(was)) => {
            was.iter().all(|(name, was)| now.get(name).is_some_and(|now| keeps(now, was)))
        }
        (Value::Array(now), Value::Array(was)) => {
            now.len() == was.len() && now.iter().zip(was).all(|(now, was)| keeps(now, was))
        }
        _ => now == was,
    }
}

/// The first command that could change a calendar migrates it, even if it is then refused.
fn migrate(shop: &Workshop) {
    assert_eq!(shop.run("calendar lock 2000-01-01").code, 2);
    let format =
        |shop: &Workshop| shop.select("SELECT quote(user_version) FROM pragma_user_version");
    assert_eq!(format(shop), format(&Workshop::drafted()));
}

#[test]
fn a_released_calendar_opens_whole_and_gives_the_same_answers() {
    for shop in releases() {
        let answers = answers(&shop);
        assert!(!answers.is_empty());
        for (line, was) in answers {
            let now = shop.json(&line);
            assert!(keeps(&now, &was), "{line}\nwas {was}\nnow {now}");
        }
    }
}

#[test]
fn a_released_calendar_and_its_bundle_pass_the_audit_and_export_unchanged() {
    for shop in releases() {
        let (mill, before) = (shop.mill(), documents(shop.files("public")));
        assert_eq!(trouble(&pipeline::audit(&mill, Scope::default()).unwrap()), [""; 0]);
        let bundle =
            pipeline::audit_bundle(&mill, &shop.path("public"), Scope::default(), true).unwrap();
        assert_eq!(trouble(&bundle), [""; 0]);
        for folder in ["public", "afresh"] {
            shop.ok(&format!("export --json-only --out {folder}"));
            assert!(documents(shop.files(folder)) == before, "{folder}");
        }
    }
}

#[test]
fn work_goes_on_from_a_released_calendar_or_from_its_bundle_alone() {
    for shop in releases() {
        let before = documents(shop.files("public"));
        shop.ok("--db adopted.db adopt public");
        shop.ok("--db adopted.db export --json-only --out adopted");
        assert!(documents(shop.files("adopted")) == before);

        assert!(shop.json("calendar undo")["entry"].is_u64());
        shop.ok("generate --through +15");
        shop.set("[publish]\nrequire_approval = false");
        assert_eq!(shop.json(&format!("export --json-only --today {}", day(12)))["released"], 12);
        shop.assert_sound();
    }
}

#[test]
fn sketches_credits_and_approvals_of_format_2_come_back_with_an_undo() {
    let shop = Workshop::fixture("0.1.1-483ce17");
    // Entry 16 gave this approved day a sketched board, and put its old one in the bank.
    let shown = || shop.json("calendar show 2027-01-10");
    shop.sql("INSERT INTO credits SELECT twin_key, 'A guest', NULL FROM boards");
    let authors = || shop.json("calendar find --text guest --from 2027-01-10 --through 2027-01-10");
    let approval = shop.json("calendar show 2027-01-09");
    assert_eq!(approval["approved_by"], "editor");

    shop.ok("calendar undo 16 --by another");
    for field in ["approved", "approved_by", "approved_at"] {
        assert_eq!(shown()[field], approval[field], "{field}");
    }
    assert_eq!(shown()["pipstep"]["sketched"], false);
    assert_eq!(authors()["boards"], json!([]));

    shop.ok("calendar redo");
    assert!(shown()["pipstep"]["sketched"] == true && shown()["approved_by"].is_null());
    assert_eq!(authors()["boards"][0]["author"], "A guest");
    shop.assert_sound();
}

#[test]
fn released_plays_keep_their_key_and_whom_they_forgot() {
    for shop in releases_with("pipmill.db.plays") {
        // Player 3 has played each of the 60 past days, and player 7 was forgotten.
        shop.write("again.csv", "player,number,route\n3,50,\n7,50,\nnew,50,\n");
        let stored = shop.files("")["pipmill.db.plays"].clone();
        shop.ok("plays import again.csv --dry-run");
        assert!(!shop.run("status").out.contains("pipmill.db.plays"));
        assert!(shop.files("")["pipmill.db.plays"] == stored, "only a change migrates it");
        let counts = shop.json("plays import again.csv");
        assert_eq!([&counts["conflicting"], &counts["forgotten"], &counts["imported"]], [1, 1, 1]);
        assert_eq!(shop.json("plays forget 3")["plays"], 60);
    }
}

#[test]
fn a_released_night_is_remembered_and_the_next_goes_on_from_it() {
    for shop in releases_with("pipmill.db.last-run") {
        let was = serde_json::from_str(&shop.read("pipmill.db.last-run")).unwrap();
        let status = shop.run("status --json").json();
        assert!(keeps(&status["last_run"], &was), "{status}");
        assert_eq!(status["unapproved"][0], day(6), "that night required approval");
        let plain = shop.run(&format!("export --json-only --dry-run --today {}", day(3)));
        assert!(plain.err.contains("it is not approved"), "{}", plain.err);

        let (shop, today) = (shop.with_tables_in("public"), day(1));
        let night = shop.json(&format!(
            "--today {today} nightly --require-approval --backups backups --plays logs"
        ));
        assert_eq!([&night["released"], &night["boards"], &night["plays"]["imported"]], [1, 0, 0]);
        assert!(night["warnings"].to_string().contains("2027-02-14"), "that day is still unmet");
        assert!(shop.read("public/feed.xml").contains("https://games.example/"));
        assert_eq!(shop.backups("backups").len(), 2);
    }
}

#[test]
fn a_released_nights_backup_restores_in_an_empty_folder() {
    for shop in releases_with("backups") {
        let (heir, answers) = (Workshop::holding(&shop.files("backups")), answers(&shop));
        heir.ok(&format!("restore {}", heir.files("").keys().next().unwrap()));
        for line in ["calendar list", "calendar history", "bank list", "seed show"] {
            assert!(keeps(&heir.json(line), &answers[line]), "{line}");
        }
    }
}

#[test]
fn what_barred_a_release_still_does_whether_the_database_or_its_note_knows_it() {
    let (behind, retired) = ("pipmill adopt", "has been retired");
    for release in releases_with("restored") {
        for (note, cause) in [("restored/pipmill.db.seen", behind), ("pipmill.db.seen", retired)] {
            let shop = Workshop::holding(&release.files("restored"));
            shop.write("pipmill.db.seen", release.read(note));
            shop.sql("DELETE FROM sightings; DELETE FROM retired_seeds");
            migrate(&shop);
            shop.refused("export --json-only", "Nothing is released until");
            shop.found("status", cause);
        }

        let shop = Workshop::holding(&release.files("restored"));
        fs::remove_file(shop.path("pipmill.db.seen")).unwrap();
        assert_eq!(shop.run("status --json").json()["corrections_waiting"], 1);
        migrate(&shop);
        shop.refused("export --json-only", behind);
        shop.ok(&format!("adopt {}", release.path("public").display()));
        shop.refused("export --json-only", retired);
        shop.ok("seed rotate");
        shop.ok("export --json-only");
        assert!(documents(shop.files("public")) == documents(release.files("public")));
    }
}

#[test]
fn a_released_site_and_collections_come_back_from_the_nights_backup() {
    for shop in releases_with("site") {
        let (heir, answers) = (shop.with_only(&["backups"]), answers(&shop));
        heir.ok("restore backups");
        assert!(heir.files("site") == shop.files("site"));
        assert_eq!(heir.read("pipmill.toml"), shop.read("pipmill.toml"));
        for line in ["collection list", "collection show spring", "plays report --number 50"] {
            assert!(keeps(&heir.json(line), &answers[line]), "{line}");
        }
        assert!(shop.ok("site check").contains("can be published"));
        shop.ok("export");
        assert!(shop.read("public/privacy/index.html").contains("Acme Puzzles"));
    }
}

#[test]
fn released_editors_keep_their_sessions_roles_and_links() {
    for shop in releases_with("pipmill.db.editors") {
        let said = shop.read("desk.jsonl");
        let said =
            Vec::from_iter(said.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
        let (desk, host) = (Serving::start(&shop, "desk"), "localhost:8001");
        let own = [format!("Host: {host}"), format!("Origin: http://{host}")];
        for (session, role) in said.iter().zip(["editor", "tester"]) {
            let cookie = format!("Cookie: {}", session["cookie"].as_str().unwrap());
            assert_eq!(desk.send("GET /api/you", &[&own[0], &cookie], "").json()["role"], role);
        }
        let link = said[2]["link"].as_str().unwrap().split_once(host).unwrap().1;
        assert_eq!(desk.send(&format!("POST {link}"), &[&own[0], &own[1]], "").status, 303);
    }
}
