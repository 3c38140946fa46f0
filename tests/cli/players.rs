//! What players have never changes or vanishes, whatever is restored or adopted.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::json;

use crate::workshop::{EXAMPLE, Files, Workshop, day};

const ADOPT: &str = "pipmill adopt";

/// A calendar whose backup `old.db` lacks a reroll of +4, and the night that released it.
fn outdated_backup() -> Workshop {
    let shop = Workshop::exported();
    shop.ok("backup old.db");
    shop.ok("calendar reroll +4 --by ana");
    shop.ok(&format!("--today {} export --json-only", day(1)));
    shop
}

#[test]
fn a_restored_calendar_releases_nothing_until_it_has_adopted_what_players_have() {
    let (shop, night) =
        (outdated_backup(), format!("--today {} export --json-only --out fresh", day(1)));
    let said = shop.ok("restore old.db");
    assert!(said.contains(&format!("ana (claimed): reroll {}", day(4))), "{said}");
    shop.refused(&night, ADOPT);
    shop.refused("nightly --out fresh", ADOPT);
    shop.found("status", ADOPT);

    // Neither a second restore nor a move to another machine makes it forget.
    shop.ok("restore old.db");
    shop.refused(&night, ADOPT);
    shop.ok("backup moved.db");
    shop.refused(&format!("--db moved.db {night}"), ADOPT);

    assert_eq!(shop.json("adopt public")["to_do"], json!([]));
    shop.ok(&night);
    assert!(shop.files("fresh") == shop.files("public"));
}

#[test]
fn a_restore_over_a_ruined_calendar_learns_from_its_folders_or_its_note() {
    let shop = outdated_backup();
    shop.write("pipmill.db", "ruined");
    shop.ok("restore old.db");
    shop.refused("export --out fresh", ADOPT);

    let shop = Workshop::stocked();
    shop.ok("backup old.db");
    shop.ok(&format!("--today {} nightly --json-only", day(1)));
    fs::remove_dir_all(shop.path("public")).unwrap();
    shop.write("pipmill.db", "ruined");
    shop.ok("restore old.db");
    shop.refused("export", &format!("an earlier export from here has released {}", day(4)));
}

#[test]
fn what_a_calendar_has_once_seen_stops_it_until_it_adopts_that_or_disowns_it() {
    for look in ["export --json-only --out live", "status --deployed live"] {
        let shop = outdated_backup();
        fs::copy(shop.path("old.db"), shop.path("pipmill.db")).unwrap();
        fs::rename(shop.path("public"), shop.path("live")).unwrap();
        assert_ne!(shop.run(look).code, 0);
        shop.refused("export --json-only --out fresh", ADOPT);
        shop.ok("backup moved.db");
        shop.refused("--db moved.db export --json-only --out fresh", ADOPT);

        shop.refused("adopt --nothing", "--reason");
        shop.ok("adopt --nothing --reason 'A trial'");
        shop.ok("export --json-only --out fresh");
        assert_eq!(shop.json("calendar history")["history"][0]["reason"], "A trial");
    }
}

#[test]
fn a_backup_that_is_copied_into_place_learns_from_the_calendars_own_folders() {
    let shop = outdated_backup();
    fs::copy(shop.path("old.db"), shop.path("pipmill.db")).unwrap();
    shop.refused("export --json-only --out fresh --dry-run", ADOPT);
    shop.refused("export --json-only --out fresh", ADOPT);
    shop.refused("adopt --nothing --reason Never", "delete it first");
}

#[test]
fn restoring_another_calendar_by_mistake_loses_nothing_of_what_players_have() {
    let shop = outdated_backup();
    fs::remove_dir_all(shop.path("public")).unwrap();
    shop.write("other.db", &Workshop::fixture("0.1.0").files("")["pipmill.db"]);
    assert!(shop.ok("restore other.db").contains("of another calendar"));
    shop.ok("restore old.db");
    shop.refused("export --json-only", ADOPT);
}

/// Serves `files` on loopback. A path with one of the `faults` in it gets that status and a page.
fn faulty_site(files: Files, faults: &'static [(&str, u16)]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let path = &head[0].split(' ').nth(1).unwrap()[1..];
            let (status, body) = match faults.iter().find(|(part, _)| path.contains(part)) {
                Some(&(_, status)) => (status, &b"<html>"[..]),
                None => files.get(path).map_or((404, &[][..]), |bytes| (200, bytes)),
            };
            let head = format!(
                "HTTP/1.1 {status} -\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                body.len()
            );
            stream.write_all(&[head.as_bytes(), body].concat()).ok();
        }
    });
    url
}

#[test]
fn what_was_seen_of_a_live_site_counts_and_what_was_not_is_said() {
    let (corrected, ahead) = (Workshop::exported(), outdated_backup());
    corrected.ok("calendar correct today --recompute pipstep --reason Doubt");
    corrected.ok("export --json-only");
    let cases: [(&Workshop, &[(&str, u16)]); 7] = [
        (&corrected, &[("pipstep/", 503)]),
        (&corrected, &[("pipstep/", 503), ("corrections", 503)]),
        (&corrected, &[("manifest", 200)]),
        (&corrected, &[("manifest", 200), ("corrections", 200)]),
        (&corrected, &[("index", 503)]),
        (&ahead, &[("manifest", 503)]),
        (&ahead, &[("manifest", 503), ("index", 200)]),
    ];
    // Each 503 is tried again for seconds, so the cases run together.
    std::thread::scope(|scope| {
        for (live, faults) in cases {
            scope.spawn(move || {
                let url = faulty_site(live.files("public"), faults);
                let shop = Workshop::exported();
                shop.refused(&format!("export --json-only --deployed {url}"), ADOPT);
                shop.refused("export --json-only", ADOPT);
            });
        }

        let shop = Workshop::exported();
        for faults in [&[("manifest", 200)], &[("manifest", 503)]] {
            let url = faulty_site(shop.files("public"), faults);
            let ran = shop.run(&format!("export --json-only --deployed {url}"));
            assert!(ran.code == 0 && ran.err.contains("v1/manifest.json"), "{}", ran.err);
        }
    });
}

#[test]
fn adopting_a_short_bundle_and_then_the_whole_one_loses_no_day() {
    let (shop, today) = (Workshop::exported(), format!("--today {}", day(10)));
    shop.ok("backup old.db");
    shop.ok(&format!("{today} export --json-only"));
    shop.ok(&format!("{today} export --json-only --keep-days 3 --out short"));
    shop.ok("restore old.db");
    shop.ok(&format!("{today} adopt short"));
    let short = shop.run(&format!("{today} export --json-only --keep-days 3 --out short"));
    let whole = shop.run(&format!("{today} export --json-only --out early"));

    shop.ok(&format!("{today} adopt public"));
    shop.ok(&format!("{today} export --json-only --out fresh"));
    assert!(shop.files("fresh") == shop.files("public"));
    assert_eq!((short.code, whole.code), (0, 2), "only a whole bundle needs the days between");
    shop.assert_sound();
}

#[test]
fn a_correction_outside_a_short_bundle_is_never_reverted() {
    let shop = Workshop::short();
    shop.ok("backup old.db");
    shop.ok("calendar correct -6 --recompute pipstep --reason Doubt");
    shop.ok("export --json-only --keep-days 2");
    shop.ok("--db old.db adopt public");
    shop.ok("--db old.db seed rotate");
    shop.ok("--db old.db export --json-only --out fresh");
    assert!(shop.read("fresh/v1/index.json").contains(&format!(r#""first":"{}""#, day(-5))));
}

#[test]
fn a_waiting_correction_that_was_undone_does_not_come_back_with_its_backup() {
    for is_ruined in [false, true] {
        let shop = Workshop::exported();
        shop.ok("calendar correct today --title Slip --reason Spelling");
        shop.ok("backup old.db");
        shop.ok("calendar undo");
        shop.ok(&format!("calendar correct today --board {EXAMPLE} --force --reason 'A repeat'"));
        shop.ok("export --json-only");
        let published = shop.files("public");
        if is_ruined {
            shop.write("pipmill.db", "ruined");
        }
        shop.ok("restore old.db");
        shop.ok("adopt public");
        shop.ok("export --json-only");
        assert!(shop.files("public") == published);
        shop.assert_sound();
    }

    let shop = Workshop::exported();
    shop.ok(&format!("calendar correct today --board {EXAMPLE} --force --reason 'A slip'"));
    shop.ok("backup old.db");
    shop.ok("calendar undo");
    let (before, lost) = (shop.content(), Workshop::holding(&shop.files("")));
    lost.ok(&format!("--today {} export --json-only", day(1)));
    fs::remove_file(lost.path("pipmill.db")).unwrap();
    lost.ok("restore old.db");
    assert!(lost.ok("adopt public").contains("are withdrawn") && lost.content() == before);

    assert!(shop.ok("restore old.db").contains("stay undone"));
    assert_eq!(
        (&shop.json("export --json-only")["corrected"], shop.content()),
        (&json!(0), before)
    );
}

#[test]
fn a_route_is_judged_by_the_board_that_players_have_until_the_correction_is_out() {
    let shop = Workshop::exported();
    let route = shop.json("pipstep solve --date today")["route"].as_str().unwrap().to_owned();
    shop.ok(&format!("calendar correct today --board {EXAMPLE} --force --reason 'A repeat'"));
    shop.ok(&format!("pipstep check --date today {route}"));
    shop.ok("pipstep check --date today --revision 2 ULRURDLLLRR");
    shop.ok("export --json-only");
    shop.ok("pipstep check --date today ULRURDLLLRR");
}

#[test]
fn a_corrected_title_changes_nothing_else_and_the_same_title_changes_nothing() {
    // As another version would have released it: with its own score, and a field of its own.
    let original = Workshop::drafted();
    original.sql(&format!("UPDATE boards SET difficulty = 15.5 WHERE date = '{}'", day(0)));
    original.ok("export --json-only");
    let file = format!("public/v1/pipstep/{}.json", day(0));
    original.write(&file, original.read(&file).replace("\"label\"", "\"model\":2,\"label\""));
    original.rehash();
    fs::remove_file(original.path("pipmill.db")).unwrap();
    original.ok("adopt public");

    let (shop, before) = (&original, original.read(&file));
    shop.ok("calendar correct today --title Feast --reason Forgotten");
    shop.ok("export --json-only");
    assert_eq!(
        shop.read(&file),
        before.replace("\"revision\":1", "\"revision\":2,\"title\":\"Feast\"")
    );
    assert_eq!(
        shop.json("calendar correct today --title Feast --reason Again")["entry"],
        json!(null)
    );
    assert_eq!(shop.json("export --json-only")["corrected"], 0);
    shop.assert_sound();
}

#[test]
fn an_adoption_is_in_the_history_of_each_day_that_it_changed() {
    let shop = outdated_backup();
    let adopted = shop.code(4);
    shop.ok("restore old.db");
    shop.ok("adopt public");
    let entry = &shop.json("calendar history +4")["history"][0];
    assert_eq!([&entry["action"], &entry["changes"][0]["after"]["code"]], ["adopt", &adopted]);

    shop.ok("calendar title +9 Kept");
    shop.ok("adopt public");
    assert_eq!(shop.json("calendar undo")["action"], format!("undo title {}", day(9)));
}

#[test]
fn a_new_seed_says_that_a_lock_kept_a_board_and_not_its_tray() {
    let shop = Workshop::short();
    shop.ok("calendar lock +6");
    assert_eq!(shop.json("seed rotate")["locked_trays"], json!([day(6)]));
}

#[test]
fn the_last_date_of_all_is_released_once() {
    let shop = Workshop::empty();
    for (today, released) in [("9999-12-28", 5), ("9999-12-29", 0), ("9999-12-31", 0)] {
        assert_eq!(
            shop.json(&format!("--today {today} nightly --json-only"))["released"],
            released
        );
    }
    shop.ok("--today 9999-12-31 audit --game pipstep --bundle public --db pipmill.db");
}
