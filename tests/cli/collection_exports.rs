//! Collections on their way to players, and back from them. The night's lessons too.

use pipmill_pipeline::{self as pipeline, Scope};
use pipmill_rules::DailyGame;
use serde_json::{Value, json};

use crate::collections::{SPRING, boards_in, codes, state, with_spring};
use crate::mock_s3::MockBucket;
use crate::workshop::{Files, Workshop, day, trouble};

const EXPORT: &str = "export --json-only";
const FILE: &str = "public/v1/collections/spring.json";
const UPLOAD: &str = "upload public s3://games";

fn exported() -> Workshop {
    let shop = with_spring();
    shop.ok("collection release spring");
    shop.ok(EXPORT);
    shop
}

fn revise(shop: &Workshop) {
    for line in ["collection replace spring 2", "collection release spring", EXPORT] {
        shop.ok(line);
    }
}

fn listed(shop: &Workshop) -> Value {
    shop.document("collections/index")["collections"].clone()
}

fn bundle_trouble(shop: &Workshop, compare: bool) -> Vec<&'static str> {
    let scope = Scope { game: Some(DailyGame::Pipstep), ..Scope::default() };
    trouble(&pipeline::audit_bundle(&shop.mill(), &shop.path("public"), scope, compare).unwrap())
}

#[test]
fn a_draft_is_in_previews_alone_until_it_is_released_and_an_export_carries_it() {
    let shop = with_spring();
    shop.ok(EXPORT);
    assert!(listed(&shop) == json!([]) && !shop.path(FILE).exists());
    shop.ok("export --json-only --preview --out preview");
    let shown = shop.json("collection show spring");
    assert_eq!(shop.read("preview/v1/collections/spring.json"), format!("{shown}\n"));

    shop.ok("collection release spring");
    // Publishing corrections releases nothing else.
    assert!(shop.run("calendar publish").err.contains("spring is released, and waits"));
    shop.ok("export --json-only --dry-run");
    assert_eq!((listed(&shop), state(&shop, "spring").0), (json!([]), "released".to_owned()));
    assert_eq!(shop.json(EXPORT)["collections"], json!(["spring"]));
    assert_eq!(
        listed(&shop),
        json!([{"name": "spring", "title": "Spring <boards>", "revision": 1, "count": 9}])
    );
    assert_eq!(shop.document("collections/spring"), shown);
    assert!(shop.document("manifest")["files"]["v1/collections/spring.json"].is_string());
    assert_eq!(bundle_trouble(&shop, true), [""; 0]);
}

#[test]
fn once_exported_it_changes_only_by_a_new_revision() {
    let shop = exported();
    let (first, bytes) = (codes(&shop, "spring"), shop.read(FILE));
    shop.refused("calendar undo", "players have that revision of the collection spring");
    shop.refused("collection remove spring", "only by a new revision");
    shop.refused("collection replace spring 2 --keep", "cannot go in the bank");
    shop.ok("collection replace spring 2");
    shop.ok("seed rotate");
    shop.ok(EXPORT);
    assert_eq!((shop.read(FILE), state(&shop, "spring")), (bytes, ("draft".to_owned(), 2)));

    shop.ok("collection replace spring 3");
    shop.ok("collection release spring");
    shop.ok(EXPORT);
    let second = boards_in(&shop.document("collections/spring"));
    let stayed = Vec::from_iter(first.iter().zip(&second).map(|(was, is)| is["code"] == **was));
    assert_eq!(stayed, [true, false, false, true, true, true, true, true, true]);
    assert_eq!(listed(&shop)[0]["revision"], 2);
    // Its solution is out, so a board that has left is still no day's.
    shop.refused(
        &format!("calendar set +9 {} --force --reason x", first[1]),
        "in the collection spring",
    );
}

#[test]
fn the_audit_of_a_bundle_proves_each_claim_of_a_collection() {
    let shop = exported();
    shop.ok("collection lessons");
    shop.ok("collection release lessons");
    shop.ok(EXPORT);
    let (sound, other) = (
        shop.files("public"),
        shop.document("collections/spring")["chapters"][0]["boards"][0].clone(),
    );
    let mut twin = other.clone();
    twin["number"] = json!(2);
    for (name, place, value, kind) in [
        ("spring", "/chapters/1/boards/0/par", json!(30), "par_too_high"),
        ("spring", "/chapters/1/boards/0/solution/route", json!("UD"), "broken_route"),
        ("spring", "/chapters/1/boards/0/solution/legs/0/slack", json!(9), "wrong_legs"),
        ("spring", "/chapters/1/boards/0/flag/x", json!(6), "wrong_fields"),
        ("spring", "/chapters/1/boards/0/number", json!(1), "wrong_number"),
        ("spring", "/chapters/0/boards/1", twin, "twin"),
        ("spring", "/chapters/1/boards", json!([]), "wrong_fields"),
        ("spring", "/name", json!("autumn"), "wrong_fields"),
        ("lessons", "/chapters/0/boards/0", other, "wrong_lesson"),
        ("lessons", "/chapters/2/example/route", json!("URU"), "wrong_fields"),
        ("index", "/collections/1/count", json!(8), "wrong_index"),
    ] {
        let (path, mut file) =
            (format!("v1/collections/{name}.json"), shop.document(&format!("collections/{name}")));
        *file.pointer_mut(place).unwrap() = value;
        shop.write(&format!("public/{path}"), file.to_string());
        shop.rehash();
        assert!(bundle_trouble(&shop, false).contains(&kind), "{place}");
        shop.write(&format!("public/{path}"), &sound[&path]);
    }

    // Only the database can tell that a sound file is not its own, or is gone without a trace.
    shop.write(FILE, shop.read(FILE).replace("Warming up", "Cooling off"));
    shop.rehash();
    assert_eq!(
        (bundle_trouble(&shop, false), bundle_trouble(&shop, true)),
        (vec![], vec!["database_differs"])
    );
    std::fs::remove_file(shop.path(FILE)).unwrap();
    shop.rehash();
    assert_eq!(bundle_trouble(&shop, false), ["missing_file"]);
    shop.write(
        "public/v1/collections/index.json",
        json!({"collections": [listed(&shop)[0]]}).to_string(),
    );
    shop.rehash();
    assert_eq!(
        (bundle_trouble(&shop, false), bundle_trouble(&shop, true)),
        (vec![], vec!["database_differs"])
    );
}

#[test]
fn damaged_bytes_never_reach_players_and_an_adoption_mends_them() {
    for damage in [
        "UPDATE collection_files SET file = replace(file, 'Warming', 'Warning')",
        "UPDATE collection_files SET sha256 = 'x'",
        "DELETE FROM collection_boards WHERE number = 3",
        "DELETE FROM collections",
    ] {
        let shop = exported();
        let bytes = shop.read(FILE);
        shop.sql(damage);
        shop.found("audit --game pipstep", "the collection spring");
        shop.ok("export --json-only --out fresh");
        shop.ok(EXPORT);
        assert!(shop.read(FILE) == bytes && shop.read("fresh/v1/collections/spring.json") == bytes);
        shop.ok("adopt public");
        shop.ok("audit --game pipstep");
    }
}

#[test]
fn a_backup_that_lacks_a_collection_or_a_revision_releases_nothing_until_it_adopts_that() {
    for is_new in [true, false] {
        let shop = if is_new { with_spring() } else { exported() };
        let copy = std::fs::read(shop.path("pipmill.db")).unwrap();
        shop.ok("backup old.db");
        revise(&shop);
        let bytes = shop.read(FILE);
        shop.ok("restore old.db");
        shop.refused(EXPORT, "v1/collections/spring.json that this database never released");
        // With the bundle out of sight, the note beside the calendar still knows.
        shop.write("pipmill.db", copy);
        std::fs::rename(shop.path("public"), shop.path("live")).unwrap();
        shop.refused(EXPORT, "has exported the collection spring");
        shop.ok("adopt live");
        shop.ok(EXPORT);
        assert_eq!((shop.read(FILE), state(&shop, "spring").0), (bytes, "exported".to_owned()));
        shop.ok("collection replace spring 1");
    }
}

#[test]
fn a_lost_calendar_gets_its_collections_back_from_a_folder_a_site_or_a_bucket() {
    let (shop, bucket) = (exported(), MockBucket::holding(Files::new()));
    revise(&shop);
    bucket.ok(&shop, UPLOAD);
    let site = bucket.site();
    for place in
        [shop.path("public").display().to_string(), site.url.clone(), "s3://games".to_owned()]
    {
        let new = Workshop::empty();
        bucket.ok(&new, &format!("adopt {place}"));
        new.ok(EXPORT);
        assert_eq!(new.read(FILE), shop.read(FILE));
        // A bundle has no tiers, and the collection's own file brings them back.
        new.refused("collection replace spring 1", "no tier");
        new.write("spring.toml", SPRING);
        new.ok("collection make spring.toml");
        assert_eq!(
            (codes(&new, "spring"), state(&new, "spring")),
            (codes(&shop, "spring"), ("exported".to_owned(), 2))
        );
        new.ok("collection replace spring 1");
    }
}

#[test]
fn an_upload_never_takes_a_collection_down_or_back_and_status_sees_one_that_is_behind() {
    let (shop, bucket) = (with_spring(), MockBucket::holding(Files::new()));
    let without = Workshop::holding(&shop.files(""));
    revise(&shop);
    let first = Workshop::holding(&shop.files(""));
    bucket.ok(&shop, UPLOAD);
    revise(&shop);
    let behind = bucket.run(&shop, "status --deployed s3://games").out;
    assert!(behind.contains("lacks our latest v1/collections/spring.json"), "{behind}");
    bucket.ok(&shop, UPLOAD);
    assert_eq!(bucket.files(), shop.files("public"));
    for older in [without, first] {
        let ran = bucket.run(&older, UPLOAD);
        assert!(ran.code == 2 && ran.err.contains("v1/collections/spring.json"), "{}", ran.err);
    }
    assert_eq!(bucket.files(), shop.files("public"));
}

#[test]
fn two_files_under_one_revision_are_settled_by_force_with_a_later_one() {
    let ours = exported();
    let theirs = Workshop::holding(&ours.files(""));
    theirs.ok("collection replace spring 8");
    [&ours, &theirs].into_iter().for_each(revise);
    let adopt = format!("adopt {}", theirs.path("public").display());
    ours.refused(&adopt, "another revision 2 of the collection spring");
    ours.ok(&format!("{adopt} --force --reason 'theirs is live'"));
    ours.ok(EXPORT);
    assert_eq!(
        (codes(&ours, "spring"), &listed(&ours)[0]["revision"]),
        (codes(&theirs, "spring"), &json!(3))
    );
}

#[test]
fn a_first_night_exports_the_lessons_and_they_change_no_day() {
    let shop = Workshop::launched();
    let lessons = shop.document("collections/lessons");
    let chapters = lessons["chapters"].as_array().unwrap();
    let tricks = json!(Vec::from_iter(chapters.iter().map(|it| &it["trick"])));
    assert_eq!(tricks, json!(["tip", "line", "turn", "detour", "choice", "order", "sacrifice"]));
    for chapter in chapters {
        let sentences = chapter["text"].as_str().unwrap().matches('.').count();
        assert!((2..=3).contains(&sentences) && chapter["example"]["route"].is_string());
    }
    assert_eq!(shop.json("calendar history")["history"], json!([]));

    let plain = Workshop::empty();
    plain.ok("generate --through +40");
    assert_eq!(plain.content(), shop.content()[..42]);
}

#[test]
fn the_settings_can_say_no_to_the_lessons_before_or_after_players_have_them() {
    let (shop, bucket) = (Workshop::stocked(), MockBucket::holding(Files::new()));
    let night = |days| {
        bucket.ok(&shop, &format!("nightly --json-only --upload s3://games --today {}", day(days)))
    };
    let bytes = shop.read("public/v1/collections/lessons.json");
    night(0);
    shop.set("[site]\nlessons = false");
    assert_eq!(night(1).err, "");
    assert!(
        listed(&shop) == json!([]) && !bucket.files().contains_key("v1/collections/lessons.json")
    );
    shop.ok(&format!("audit --bundle public --db pipmill.db --game pipstep --today {}", day(1)));
    shop.set("[site]\nlessons = true");
    night(2);
    assert_eq!(bucket.files()["v1/collections/lessons.json"], bytes.as_bytes());

    let never = Workshop::launched();
    never.sql(
        "DELETE FROM collections; DELETE FROM collection_boards; DELETE FROM collection_files",
    );
    never.set("[site]\nlessons = false");
    std::fs::remove_dir_all(never.path("public")).unwrap();
    assert_eq!(never.json("nightly --json-only")["made_lessons"], false);
    assert_eq!(never.json("collection list")["collections"], json!([]));
}

#[test]
fn where_approval_is_required_the_lessons_wait_for_their_release_and_alarm_nobody() {
    let shop = Workshop::drafted();
    shop.set("[publish]\nrequire_approval = true\njson_only = true");
    shop.ok("calendar approve -7 --through +30");
    let ran = shop.run("nightly");
    assert!(
        ran.out.contains("wait for `pipmill collection release lessons`") && ran.err.is_empty(),
        "{}",
        ran.err
    );
    shop.ok("status");
    assert_eq!(
        (shop.json("nightly")["collections"].clone(), listed(&shop)),
        (json!([]), json!([]))
    );
    shop.ok("collection release lessons");
    assert_eq!(shop.json("nightly")["collections"], json!(["lessons"]));
}

#[test]
fn a_restore_does_not_bring_back_a_release_that_was_taken_back() {
    let shop = with_spring();
    shop.ok("collection release spring");
    shop.ok("backup old.db");
    assert!(shop.ok("restore old.db").contains("spring waiting for the next export"));
    shop.ok("calendar undo");
    assert!(shop.ok("restore old.db").contains("is a draft again"));
    shop.ok(EXPORT);
    assert_eq!(listed(&shop), json!([]));
}
