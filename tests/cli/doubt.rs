//! A calendar that cannot tell what players have releases nothing.

use std::fs;

use serde_json::{Value, json};

use crate::host::{Host, reply};
use crate::mock_s3::{MockBucket, denied};
use crate::s3::reaching;
use crate::workshop::{Files, Ran, Workshop, day};

const IN_DOUBT: &str = "is a backup or a copy";

fn night(days: i64) -> String {
    format!("nightly --json-only --today {}", day(days))
}

/// A calendar that has released a rerolled +4, and its folder as it was before the reroll.
fn with_an_earlier_self() -> (Workshop, Workshop) {
    let (shop, earlier) = (Workshop::stocked(), Workshop::stocked());
    shop.ok("calendar reroll +4");
    shop.ok(&night(1));
    (shop, earlier)
}

#[test]
fn a_history_that_overlaps_the_days_of_players_is_no_dead_end() {
    let (lost, heir) = (Workshop::exported(), Workshop::drafted());
    heir.ok("backup before.db");
    heir.ok("calendar launch +2");
    heir.write("past.csv", format!("date,code\n{},S.1/.../2.F:123", day(0)));
    heir.ok("import past.csv");
    let adopt = format!("adopt {}", lost.path("public").display());
    heir.refused(&adopt, "restore a backup from before that history was imported");
    heir.ok("restore before.db");
    assert_eq!(heir.json(&adopt)["released_through"], day(3));
}

#[test]
fn a_backup_on_a_new_machine_releases_nothing_however_it_got_there() {
    let (lost, earlier) = with_an_earlier_self();
    let backup = format!("backups/{}", earlier.backups("backups")[0]);
    type Arrival<'a> = (&'a [&'a str], &'a dyn Fn(&Workshop));
    let arrivals: [Arrival<'_>; 3] = [
        (&["backups/"], &|heir| drop(heir.ok("restore backups"))),
        (&["backups/"], &|heir| drop(fs::copy(heir.path(&backup), heir.path("pipmill.db")))),
        (&[], &|heir| heir.write("pipmill.db", &earlier.files("")["pipmill.db"])),
    ];
    for (kept, arrive) in arrivals {
        let heir = earlier.with_only(kept);
        arrive(&heir);
        heir.refused(&night(1), IN_DOUBT);
        heir.refused("export --out elsewhere", IN_DOUBT);
        heir.found("status", IN_DOUBT);
        assert!(!heir.path("public").exists());

        let adopted = heir.json(&format!("adopt {}", lost.path("public").display()));
        assert_eq!((&adopted["days"], &adopted["to_do"]), (&json!(1), &json!([])));
        heir.ok(&night(1));
        assert!(heir.files("public") == lost.files("public"));
    }

    let heir = earlier.with_only(&["backups/"]);
    heir.ok("restore backups");
    heir.ok("adopt --nothing --reason 'It never went live'");
    heir.ok(&night(1));
}

#[test]
fn a_bucket_that_cannot_be_read_stops_a_backup_and_not_an_established_calendar() {
    let (lost, earlier) = with_an_earlier_self();
    let (bucket, closed) = (MockBucket::holding(lost.files("public")), Host::start(|_| denied()));
    let upload = format!("{} --upload s3://games", night(1));
    let while_closed = |shop: &Workshop| Ran::of(&mut reaching(&closed.url, shop, &upload));

    // The folder is as old as the backup, and agrees with it.
    let heir = earlier.with_only(&["backups/", "public/"]);
    heir.ok("restore backups");
    let ran = while_closed(&heir);
    assert!(ran.code == 2 && ran.err.contains("s3://games could not be read"), "{}", ran.err);
    assert_eq!(heir.document("index")["last"], day(3));
    assert!(bucket.run(&heir, &upload).err.contains("pipmill adopt"));

    let heir = earlier.with_only(&["backups/"]);
    heir.ok("restore backups");
    heir.set("[publish]\nupload = 's3://games'");
    assert!(
        bucket.run(&heir, "adopt --nothing --reason No").err.contains("pipmill adopt s3://games")
    );
    assert_eq!(bucket.ok(&heir, "adopt --json").json()["from"], "s3://games");
    bucket.ok(&heir, &night(1));
    assert!(bucket.files() == lost.files("public"));

    let ran = while_closed(&earlier);
    assert!(ran.code == 2 && ran.err.contains("the bundle is written"), "{}", ran.err);
    assert_eq!(
        (earlier.document("index")["last"].take(), earlier.backups("backups").len()),
        (json!(day(4)), 2)
    );
}

#[test]
fn a_site_that_agrees_ends_the_doubt_and_one_that_cannot_be_read_does_not() {
    let shop = Workshop::stocked();
    let site = MockBucket::holding(shop.files("public")).site();
    let broken = [
        Host::start(|_| denied()),
        Host::start(|_| reply(404, "", "")),
        Host::start(|_| reply(200, "", "<html>")),
        Host::of_site(&shop, |path, _, _| path.contains("pipstep/2").then(denied)),
    ];
    let heir = shop.with_only(&["backups/"]);
    heir.ok("restore backups");
    for host in &broken {
        heir.refused(&format!("{} --deployed {}", night(1), host.url), IN_DOUBT);
    }
    heir.refused(&format!("{} --site-url {}", night(1), site.url), IN_DOUBT);
    assert!(site.asked().is_empty(), "an address that only a flag gave is never contacted");

    heir.set(&format!("[publish]\nsite_url = '{}'", site.url));
    heir.ok(&night(1));
    assert!(!site.asked().is_empty() && heir.run(&night(2)).code == 0 && site.asked().is_empty());
}

#[test]
fn a_folder_that_is_not_the_calendars_own_ends_no_doubt() {
    let shop = Workshop::stocked();
    shop.set("[publish]\nout = 'site'");
    shop.ok(&night(1));
    // The first night's `public` is left over, and the backup must not carry the bundle as its site/.
    let heir = shop.with_only(&["backups/", "public/"]);
    assert_eq!(heir.json("restore backups")["also_restored"], json!(["pipmill.toml"]));
    heir.refused(&night(2), IN_DOUBT);
    heir.refused(&format!("{} --out public", night(2)), IN_DOUBT);

    // With no argument, `adopt` prefers the live site to a folder that may be behind it.
    let (heir, site) = (Workshop::stocked(), MockBucket::holding(shop.files("site")).site());
    heir.set(&format!("[publish]\nsite_url = '{}'", site.url));
    assert_eq!(heir.json("adopt")["released_through"], day(4));
}

#[test]
fn comparing_days_does_not_clear_a_seed() {
    let shop = Workshop::short();
    shop.ok("backup old.db");
    shop.ok("seed rotate");
    let heir = shop.with_only(&["old.db", "public/"]);
    let to_do = heir.json("restore old.db")["to_do"].to_string();
    assert!(to_do.contains("seed rotate") && !to_do.contains("adopt"), "{to_do}");
    heir.ok("adopt public");
    heir.ok("adopt --nothing --reason 'There is no more'");
    heir.refused("export --json-only --deployed public", "pipmill seed rotate");
    heir.ok("seed rotate");
    heir.ok("export --json-only");
}

#[test]
fn a_damaged_note_counts_as_not_knowing() {
    let (lost, earlier) = with_an_earlier_self();
    let live = lost.path("public").display().to_string();
    fs::remove_dir_all(earlier.path("public")).unwrap();
    earlier.found(&format!("status --deployed {live}"), "pipmill adopt");
    let note = earlier.read("pipmill.db.seen");
    for damaged in [&note[..note.len() / 2], "", "{}"] {
        earlier.write("pipmill.db.seen", damaged);
        earlier.refused(&night(1), IN_DOUBT);
    }

    // One that cannot be written is told of, and stops this run all the same.
    fs::remove_file(earlier.path("pipmill.db.seen")).unwrap();
    fs::create_dir(earlier.path("pipmill.db.seen")).unwrap();
    earlier.refused(&format!("export --deployed {live}"), "could not be noted");
}

#[test]
fn adopting_nothing_clears_what_was_seen_of_this_calendar_alone() {
    let shop = Workshop::exported();
    let mut note: Value = serde_json::from_str(&shop.read("pipmill.db.seen")).unwrap();
    let sighted =
        json!([{"date": day(9), "game": "pipstep", "revision": 1, "sha256": null, "place": "www"}]);
    let id = note["calendar"].as_str().unwrap().to_owned();
    (note["sightings"][&id], note["sightings"]["other"]) = (sighted.clone(), sighted.clone());
    shop.write("pipmill.db.seen", note.to_string());
    shop.refused("export", "pipmill adopt");
    shop.ok("adopt --nothing --reason 'A trial'");
    shop.ok("export --json-only");
    assert_eq!(
        serde_json::from_str::<Value>(&shop.read("pipmill.db.seen")).unwrap()["sightings"]["other"],
        sighted
    );
}

#[test]
fn a_bare_database_that_comes_back_each_night_with_its_bundle_has_its_nights() {
    let first = Workshop::empty();
    first.write("mine.toml", crate::generation::quick_schedule());
    first.ok("init --schedule mine.toml --launch 9999-11-01 --today 9999-11-02");
    let mut files =
        Files::from([("pipmill.db".to_owned(), fs::read(first.path("pipmill.db")).unwrap())]);
    for today in ["9999-11-02", "9999-11-03"] {
        let runner = Workshop::holding(&files);
        assert_eq!(runner.run(&format!("nightly --no-init --json-only --today {today}")).err, "");
        runner.ok(&format!("status --deployed public --today {today}"));
        files = runner.files("");
        files.retain(|path, _| path == "pipmill.db" || path.starts_with("public/"));
    }
}

#[test]
fn adopting_with_no_calendar_says_what_a_bundle_cannot_bring_back() {
    let lost = Workshop::exported();
    let bucket = MockBucket::holding(lost.files("public"));
    for place in ["s3://games", &bucket.site().url] {
        let heir = Workshop::empty();
        let said = bucket.ok(&heir, &format!("adopt {place}")).out;
        assert!(
            ["seed", "drafts", "titles", "bank", "schedule"].iter().all(|it| said.contains(it)),
            "{said}"
        );
        heir.ok("export --json-only");
        assert!(heir.files("public") == lost.files("public"));
    }
    let (heir, empty) = (Workshop::empty(), MockBucket::holding(Files::new()));
    assert!(empty.run(&heir, "adopt s3://games").err.contains("holds no bundle"));
    heir.refused(&format!("adopt {}", empty.site().url), "could not be read");
    heir.refused("adopt", "public holds no bundle");
    assert!(heir.files("").is_empty());
}
