//! The wrong database, backups, adoption and a leaked seed.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::workshop::{EXAMPLE, Ran, Workshop, day};

#[test]
fn a_bundle_that_this_database_did_not_write_stops_the_job() {
    let lost = Workshop::exported().with_only(&["public/"]);
    lost.refused("nightly", "there is no database");
    lost.refused("nightly --out elsewhere --deployed public", "pipmill adopt");
    assert!(
        lost.files("").keys().all(|path| path.starts_with("public/"))
            && !lost.path("elsewhere").exists()
    );

    lost.ok("init --seed another --launch -7");
    lost.refused("nightly", "holds another calendar");
    fs::remove_file(lost.path("public/v1/index.json")).unwrap();
    lost.refused("nightly", "which this database has not");

    let (ours, theirs) = (Workshop::exported(), Workshop::drafted());
    theirs.ok("calendar reroll today");
    theirs.ok("export --json-only");
    ours.refused(
        &format!("export --out {}", theirs.path("public").display()),
        "that this database never released",
    );
    ours.refused(&format!("adopt {}", theirs.path("public").display()), "released another pipstep");
}

#[test]
fn adoption_goes_on_from_a_bundle_with_the_same_bytes_and_numbers() {
    let original = Workshop::drafted();
    original.ok("calendar title +1 Festive");
    original.ok("export --json-only");
    original.ok(&format!("calendar correct -4 --board {EXAMPLE} --force --reason 'A repeat'"));
    original.ok("export --json-only");

    let heir = original.with_only(&["public/"]);
    heir.ok("adopt public --dry-run");
    assert!(!heir.path("pipmill.db").exists());
    assert_eq!(
        Ran::of(heir.command("adopt public --json").env_remove("PIPMILL_SEED")).json()["days"],
        11
    );
    assert_eq!(heir.json("export --json-only")["files"]["written"], 0);
    heir.ok("generate --through +10");
    for shop in [&original, &heir] {
        shop.ok(&format!("--today {} export --json-only", day(5)));
    }
    let [ours, theirs] = [&heir, &original].map(|shop| shop.files("public/v1/pipfold/solutions"));
    assert!(ours.len() == 11 && ours == theirs, "the solutions that were not out are recomputed");
    assert_eq!(heir.document(&format!("pipstep/{}", day(8)))["number"], 16);
    heir.assert_sound();
    heir.refused("calendar undo", "it is final");
}

#[test]
fn a_bundle_without_its_old_days_can_be_adopted_and_a_false_one_cannot() {
    let original = Workshop::exported();
    original.ok("export --json-only --keep-days 2");
    let (heir, file) =
        (original.with_only(&["public/"]), format!("public/v1/pipstep/{}.json", day(0)));
    let honest = heir.read(&file);
    heir.write(&file, honest.replace("\"par\":", "\"par\":1"));
    heir.rehash();
    let ran = heir.run("adopt public");
    assert!(
        ran.code == 1 && ran.err.contains("par is claimed") && !heir.path("pipmill.db").exists(),
        "{}",
        ran.err
    );

    heir.write(&file, honest);
    heir.rehash();
    assert!(heir.ok("adopt public").contains("the calendar now begins there"));
    assert_eq!(heir.json("export --json-only")["files"]["written"], 0);
    heir.assert_sound();
}

#[test]
fn an_old_backup_is_restored_without_loss_and_caught_up_by_adoption() {
    let shop = Workshop::exported();
    shop.ok("backup old.db");
    shop.refused("backup old.db", "already exists");
    // The board for +4 moves to +11, where the backup has another, and so gets in the way there.
    shop.ok("calendar swap +4 +11");
    shop.ok("export --json-only --release-through +6");
    let (published, newer) = (shop.files("public"), shop.files("").remove("pipmill.db").unwrap());

    shop.write("letter.txt", "no database");
    shop.refused("restore letter.txt", "is not a pipmill calendar");
    assert_eq!(shop.json("restore old.db")["replaced_through"], day(6));
    assert!(shop.files("")["pipmill.db.replaced-1"] == newer);
    shop.assert_sound();
    shop.refused("export", &format!("has released {}", day(6)));

    let adopted = shop.json("adopt public");
    assert!(
        adopted["days"] == 3 && adopted["notices"][0].as_str().unwrap().contains(&day(11)),
        "{adopted}"
    );
    shop.ok("export --json-only");
    assert!(shop.files("public") == published);
    assert_eq!(shop.run("audit --game pipstep").code, 0);
    shop.assert_sound();

    shop.write("pipmill.db", "ruined");
    shop.ok("restore old.db");
    assert_eq!(shop.read("pipmill.db.replaced-2"), "ruined");
    assert!(
        ["pipmill.db", "old.db"].iter().all(|name| shop
            .path(name)
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777
            == 0o600)
    );
}

#[test]
fn a_new_seed_remakes_what_is_unreleased_and_lists_what_it_cannot() {
    let shop = Workshop::short();
    shop.ok("calendar reroll +5");
    shop.ok("calendar lock +6");
    shop.ok("calendar approve +7");
    let columns = || {
        ["code FROM boards", "dice FROM trays"]
            .map(|column| shop.select(&format!("SELECT {column} ORDER BY date")))
    };
    let kept = |before: &[String], after: &[String]| {
        Vec::from_iter(
            (-7..)
                .zip(before.iter().zip(after))
                .filter(|(_, (was, is))| was == is)
                .map(|(days, _)| days),
        )
    };
    let (before, published) = (columns(), shop.files("public"));

    shop.refused("seed rotate --seed 'a secret for the tests'", "already had that seed");
    let rotated = shop.json("seed rotate");
    assert_eq!(
        (&rotated["drafts_from_old_seed"], &rotated["released_from_old_seed"]),
        (&json!([5, 6].map(day)), &json!([0, 1, 2, 3].map(day)))
    );
    let after = columns();
    assert!(
        kept(&before[0], &after[0]).into_iter().eq((-7..=3).chain([5, 6]))
            && kept(&before[1], &after[1]).into_iter().eq(-7..=3)
    );
    assert_eq!(shop.json("calendar show +7")["approved"], false);
    assert!(!rotated.to_string().contains(shop.ok("seed show").trim()));
    shop.assert_sound();

    assert_eq!(shop.json("seed rotate --picked")["drafts_from_old_seed"], json!([day(6)]));
    shop.ok("export --json-only");
    assert!(shop.files("public") == published);
}
