//! Approvals, and nights that wait for them.

use serde_json::Value;

use crate::past::{SECOND, THIRD};
use crate::workshop::{Workshop, day};

fn approver(shop: &Workshop, days: i64) -> Option<String> {
    let shown = shop.json(&format!("calendar show +{days}"));
    assert_eq!(shown["approved"], shown["approved_by"].is_string());
    shown["approved_by"].as_str().map(str::to_owned)
}

#[test]
fn any_change_that_players_would_see_clears_an_approval_and_its_undo_brings_that_back() {
    let shop = Workshop::drafted();
    shop.ok("bank make --tier monday");
    shop.ok("--by reviewer calendar approve +7");
    assert!(shop.ok("calendar show +7").contains("Approved by reviewer"));
    shop.ok("sheet write sheet.csv --from +7 --through +7");
    shop.write("sheet.csv", shop.read("sheet.csv").replace(",,,no,yes", ",From a sheet,,no,yes"));
    let seen = [
        "calendar title +7 Unreviewed",
        "calendar title +6 Unreviewed --through +8",
        "calendar reroll +7",
        "calendar swap +7 +14 --force --reason Moved",
        &format!("calendar set +7 {THIRD} --force --reason Mine"),
        "bank use 1 +7 --force --reason Spare",
        "sheet read sheet.csv",
        "calendar launch -5",
    ];
    for line in seen {
        shop.ok(line);
        assert_eq!(approver(&shop, 7), None, "{line}");
        shop.ok("calendar undo");
        assert_eq!(approver(&shop, 7).unwrap(), "reviewer", "{line}");
    }
    for unseen in ["note +7 Private", "title +7 ''", "reroll +21", "lock +7", "approve +7"] {
        shop.ok(&format!("calendar {unseen}"));
        assert_eq!(approver(&shop, 7).unwrap(), "reviewer", "{unseen}");
    }
    // A lock keeps the board, but not the dice.
    assert!(shop.ok("calendar approve +7").contains("approved already, by reviewer"));
    assert!(shop.ok("seed rotate").contains(&format!("approved again: {}.", day(7))));
    assert_eq!(approver(&shop, 7), None);

    shop.ok("--by '' calendar approve +7");
    assert_ne!(approver(&shop, 7).unwrap(), "");
    shop.write("past.csv", format!("date,number,code\n{},50,{SECOND}", day(-8)));
    shop.ok("import past.csv --first-number 51");
    assert_eq!(approver(&shop, 7), None, "its number has changed");
}

#[test]
fn an_approval_from_the_first_release_names_who_gave_it() {
    assert_eq!(approver(&Workshop::fixture("0.1.0"), 6).unwrap(), "editor");
}

#[test]
fn a_night_that_requires_approval_warns_for_a_week_and_then_stops_before_the_day() {
    let shop = Workshop::stocked();
    shop.ok("calendar approve +4 --through +11");
    shop.ok("calendar approve +13 --through +30");
    let on = |days: i64, line: &str| shop.run(&format!("{line} --today {}", day(days)));
    let night = |days| on(days, "nightly --json-only --require-approval");
    let released = || shop.select("SELECT max(date) FROM releases").remove(0);
    assert_eq!([night(1).code, on(1, "status").code], [0, 0]);

    let warning = format!("1, from {}; from the night of {} on", day(12), day(9));
    for days in [2, 8] {
        let (ran, status) = (night(days), on(days, "status"));
        assert!(ran.code == 0 && ran.err.contains(&warning), "{}", ran.err);
        assert!(status.code == 1 && status.out.contains(&warning), "{}", status.out);
    }
    let ran = night(10);
    assert!(ran.code == 1 && ran.err.contains(&format!("calendar approve {}", day(12))));
    assert_eq!(released(), day(11));
    assert!(shop.path(&format!("public/v1/pipstep/solutions/{}.json", day(8))).exists());

    shop.ok(&format!("calendar approve {}", day(12)));
    assert_eq!((night(10).code, released()), (0, day(13)));
    assert_eq!(on(10, "status").code, 0);
}

#[test]
fn a_dry_run_shows_what_tonight_would_release() {
    let shop = Workshop::stocked();
    shop.ok("calendar title +4 Midwinter");
    shop.ok("--by reviewer calendar approve +4");
    let (before, line) =
        (shop.files(""), format!("nightly --json-only --dry-run --today {}", day(2)));
    let said = shop.ok(&line);
    let shown = ["Midwinter", "approved by reviewer", "not approved", &shop.code(4), &shop.code(5)];
    assert!(shown.iter().all(|it| said.contains(it)) && !said.contains(&shop.code(6)), "{said}");
    let held = shop.run(&format!("{line} --require-approval --json"));
    let days = held.json()["would_release"].take();
    assert_eq!((held.code, &days[0]["title"], &days[1]), (1, &"Midwinter".into(), &Value::Null));
    assert!(shop.files("") == before);
}

#[test]
fn private_words_never_reach_players() {
    let shop = Workshop::exported();
    shop.ok("calendar note today 'A secret note'");
    shop.ok(&format!("bank add {SECOND} --note 'A secret spare' --author 'A secret author'"));
    shop.ok("bank use 1 +4 --force --reason 'A secret reason'");
    shop.ok(&format!(
        "calendar correct today --board {THIRD} --reason Mended --force --waiver 'A secret waiver'"
    ));
    shop.ok(&format!("export --json-only --today {}", day(6)));
    assert_eq!(shop.json("calendar show today")["pipstep"]["waiver"]["reason"], "A secret waiver");
    assert!(shop.read("public/v1/corrections.json").contains("Mended"));
    for (path, bytes) in shop.files("public") {
        assert!(!String::from_utf8_lossy(&bytes).contains("A secret"), "{path}");
    }
}
