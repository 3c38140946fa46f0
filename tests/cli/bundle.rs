//! What an export writes, and what it must not.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use pipmill_publisher::{Address, sha256};
use pipmill_rules::DailyGame::{Pipfold, Pipstep};
use serde_json::{Value, json};

use crate::workshop::{Ran, SEED, Workshop, day};

#[test]
fn every_document_fits_its_schema_and_its_hash() {
    let shop = Workshop::drafted().with_tables_in("public");
    shop.ok("calendar title today 'New <year>'");
    shop.ok("export");
    shop.ok("calendar correct today --recompute pipfold --reason checked");
    shop.write("spring.toml", crate::collections::SPRING);
    for line in ["make spring.toml", "release spring", "lessons", "release lessons"] {
        shop.ok(&format!("collection {line}"));
    }
    shop.ok("export");
    let (files, manifest) = (shop.files("public"), shop.document("manifest"));
    assert_eq!(manifest["files"].as_object().unwrap().len(), files.len() - 1);
    let mut checked = 0;
    for (path, bytes) in &files {
        assert!(path == "v1/manifest.json" || manifest["files"][path] == sha256(bytes), "{path}");
        let schema = match Address::of(path) {
            Some(Address::Day(game, _)) => game.to_string(),
            Some(Address::Solution(game, _)) => format!("{game}-solution"),
            Some(Address::Archive(_)) => "archive".to_owned(),
            Some(Address::Collections) => "collection-index".to_owned(),
            Some(Address::Collection(_)) => "collection".to_owned(),
            Some(_) => path[3..path.len() - 5].to_owned(),
            None => continue,
        };
        let schema =
            jsonschema::validator_for(&shop.document(&format!("schema/{schema}"))).unwrap();
        schema
            .validate(&serde_json::from_slice(bytes).unwrap())
            .unwrap_or_else(|why| panic!("{path}: {why}"));
        assert!(!schema.is_valid(&json!({})));
        checked += 1;
    }
    assert_eq!(checked, 2 * 11 + 2 * 6 + 2 + 3 + 3);
}

#[test]
fn a_days_file_has_the_contracts_shape() {
    let shop = Workshop::drafted();
    shop.ok("calendar set today '.#.../54F../.#S../...../.....:564' --force --reason example");
    shop.ok("export --json-only");
    let expected = json!({"date": "2027-01-04", "number": 8, "revision": 1, "code": ".#.../54F../.#S../...../.....:564", "size": 5,
        "start": {"x": 2, "y": 2}, "die": {"top": 5, "front": 6, "right": 4}, "flag": {"x": 2, "y": 1},
        "walls": [{"x": 1, "y": 0}, {"x": 1, "y": 2}], "chips": [{"x": 0, "y": 1, "face": 5}, {"x": 1, "y": 1, "face": 4}],
        "par": 11, "difficulty": {"score": 24.0, "label": "easy"}});
    assert_eq!(shop.document("pipstep/2027-01-04"), expected);
    let fields =
        |document: Value| Vec::from_iter(document.as_object().unwrap().keys().cloned()).join(" ");
    assert_eq!(
        fields(shop.document("pipfold/2027-01-04")),
        "date number revision turns par ceiling house difficulty"
    );
    assert_eq!(
        fields(shop.document("pipfold/solutions/2027-01-02")["games"].clone()),
        "pim hazel bram juno otis ceiling"
    );
}

#[test]
fn no_byte_holds_the_seed_a_draft_a_note_or_an_early_solution() {
    let shop = Workshop::drafted().with_tables_in("public");
    shop.ok("calendar note today 'for our eyes'");
    shop.ok("export");
    let everything =
        String::from_utf8_lossy(&shop.files("public").into_values().flatten().collect::<Vec<_>>())
            .into_owned();
    let (first_draft, first_unsolved) = (day(4), day(-1));
    let mut secrets = vec![SEED.to_owned(), "for our eyes".to_owned(), first_draft.clone()];
    secrets.extend(shop.select(&format!("SELECT code FROM boards WHERE date >= '{first_draft}'")));
    secrets
        .extend(shop.select(&format!("SELECT route FROM boards WHERE date >= '{first_unsolved}'")));
    secrets.extend(
        shop.select(&format!(
            "SELECT games ->> 'otis' FROM trays WHERE date >= '{first_unsolved}'"
        )),
    );
    assert_eq!(secrets.iter().find(|secret| everything.contains(*secret)), None);
    let told =
        shop.select(&format!("SELECT games ->> 'otis' FROM trays WHERE date = '{}'", day(-2)));
    assert!(everything.contains(&shop.code(3)) && everything.contains(&told[0]));
}

#[test]
fn unchanged_files_are_not_touched_and_damaged_ones_are_rebuilt() {
    let shop = Workshop::exported();
    let (before, board) = (shop.files("public"), format!("public/v1/pipstep/{}.json", day(0)));
    let inode = || shop.path(&board).metadata().unwrap().ino();
    let first = inode();
    shop.write(&format!("public/v1/pipfold/{}.json", day(0)), "<html>");
    shop.write("public/v1/index.json", "");
    fs::remove_dir_all(shop.path("public/v1/archive")).unwrap();
    assert_eq!(shop.json("export --json-only")["files"]["written"], 4);
    assert!(shop.files("public") == before && inode() == first);

    fs::remove_dir_all(shop.path("public")).unwrap();
    let strict = format!(
        "umask 077; exec {} --today {} export --json-only",
        env!("CARGO_BIN_EXE_pipmill"),
        day(0)
    );
    assert_eq!(Ran::of(shop.program("sh").args(["-c", &strict])).code, 0);
    assert!(shop.files("public") == before);
    let mode = |path: &str| shop.path(path).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(["public", "public/v1/pipstep", &board].map(mode), [0o755, 0o755, 0o644]);
}

#[test]
fn old_days_can_be_left_out_and_nobody_elses_file_is_ever_lost() {
    let shop = Workshop::exported();
    let whole = shop.files("public");
    let theirs = ["public/robots.txt", "public/v1/pipstep/notes.txt", "public/404.html"];
    theirs.iter().for_each(|path| shop.write(path, "theirs"));
    shop.refused("export", "404.html was not written by pipmill");

    assert_eq!(shop.json("export --json-only --keep-days 3")["files"]["removed"], 4 * 4 + 2);
    assert_eq!(shop.document("index")["first"], day(-3));
    assert!(theirs.iter().all(|path| shop.read(path) == "theirs"));
    assert_eq!(shop.run("audit --bundle public --db pipmill.db --game pipstep").code, 0);

    theirs.iter().for_each(|path| fs::remove_file(shop.path(path)).unwrap());
    shop.ok("export --json-only");
    assert!(shop.files("public") == whole);
}

#[test]
fn a_dry_run_says_what_it_would_do_and_does_nothing() {
    let shop = Workshop::drafted();
    let (before, pretended) = (shop.files(""), shop.json("export --dry-run"));
    assert!(shop.files("") == before && !shop.path("public").exists());
    let done = shop.json("export");
    assert_eq!(
        (&pretended["released"], &pretended["files"], &pretended["dry_run"]),
        (&11.into(), &done["files"], &true.into())
    );
}

#[test]
fn a_preview_has_everything_releases_nothing_and_keeps_to_its_own_folder() {
    let shop = Workshop::exported().with_tables_in("preview");
    let database = shop.files("").remove("pipmill.db");
    shop.refused("export --preview", "--out");
    shop.refused("export --preview --out public", "never share a folder");
    shop.ok("export --preview --out preview");
    for game in [Pipstep, Pipfold] {
        assert!(shop.path(&format!("preview/v1/{game}/solutions/{}.json", day(37))).exists());
    }
    assert!(shop.files("").remove("pipmill.db") == database);
    shop.refused("export --out preview", "never share a folder");
}

#[test]
fn releasing_further_ahead_needs_the_days_and_keeps_solutions_back() {
    let shop = Workshop::with_pages();
    shop.refused("export --release-through +38", "pipmill generate --through");
    shop.ok("export --release-through +20");
    shop.ok("export");
    let index = shop.document("index");
    assert_eq!((&index["last"], &index["solutions_through"]), (&day(20).into(), &day(-2).into()));
}
