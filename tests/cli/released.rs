//! What each release wrote, kept in `tests/fixtures/`. Every later version must take it as it is.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use pipmill_pipeline::Scope;
use pipmill_publisher::Address;
use serde_json::Value;

use crate::workshop::{Files, Workshop, day, trouble};

/// A copy of each release's folder.
fn releases() -> Vec<Workshop> {
    let fixtures = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
    let folders = fixtures.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let copy = |folder: PathBuf| Workshop::fixture(folder.file_name().unwrap().to_str().unwrap());
    let copies: Vec<Workshop> = folders.map(copy).collect();
    assert!(!copies.is_empty());
    copies
}

/// The days and their listings. Schemas and vectors may grow, and the manifest with them.
fn documents(mut files: Files) -> Files {
    files.retain(|path, _| Address::of(path).is_some_and(|address| address != Address::Manifest));
    assert!(files.len() > 20);
    files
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

#[test]
fn a_released_calendar_opens_whole_and_gives_the_same_answers() {
    for shop in releases() {
        let answers: BTreeMap<String, Value> =
            serde_json::from_str(&shop.read("answers.json")).unwrap();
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
        assert_eq!(trouble(&mill.audit(Scope::default()).unwrap()), [""; 0]);
        let bundle = mill.audit_bundle(&shop.path("public"), Scope::default(), true).unwrap();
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
        assert_eq!(shop.json(&format!("export --json-only --today {}", day(12)))["released"], 12);
        shop.assert_sound();
    }
}
