//! Each of an editor's operations, and each refusal.

use pipmill_rules::pipstep::{Board, Die};
use serde_json::{Value, json};

use crate::generation::schedule_with;
use crate::workshop::{EXAMPLE, Workshop, day};

fn board(shop: &Workshop, days: i64) -> Board {
    shop.code(days).parse().unwrap()
}

fn candidates(shop: &Workshop, line: &str) -> Vec<Value> {
    shop.json(&format!("calendar candidates {line}"))["candidates"].as_array().unwrap().clone()
}

/// The days, from -7, whose board or tray differs between two calendars.
fn changed(before: &[String], shop: &Workshop) -> Vec<i64> {
    (-7..)
        .zip(before.iter().zip(shop.content()))
        .filter(|(_, (was, is))| *was != is)
        .map(|(days, _)| days)
        .collect()
}

#[test]
fn looking_keeps_solutions_hidden_until_asked() {
    let shop = Workshop::exported();
    let route =
        shop.select(&format!("SELECT route FROM boards WHERE date = '{}'", day(7))).remove(0);
    for line in
        ["calendar list", "calendar show +7", "calendar list --json", "calendar show +7 --json"]
    {
        let shown = shop.ok(line);
        assert!(
            !shown.contains(&route) && !shown.contains("\"themes\"") && !shown.contains("Themes"),
            "{line}"
        );
    }
    assert!(shop.ok("calendar show +7 --solution").contains(&route));
    assert_eq!(shop.json("calendar show tomorrow")["date"], day(1));
    let days = shop.json("calendar list 2027-01")["days"].clone();
    assert_eq!(
        (days.as_array().unwrap().len(), &days[6]["state"], &days[7]["state"]),
        (31, &json!("released"), &json!("draft"))
    );
    shop.refused("calendar show +38", "it runs from 2026-12-28 to 2027-02-10");
    shop.refused("calendar show someday", "YYYY-MM-DD");
}

#[test]
fn candidates_follow_the_wish_and_pick_takes_one() {
    let shop = Workshop::exported();
    let (before, score) =
        (shop.content(), |board: &Value| board["difficulty"]["score"].as_f64().unwrap());
    let now = score(&shop.json("calendar show +7")["pipstep"]);
    let [easier, harder] =
        ["--easier", "--harder"].map(|wish| candidates(&shop, &format!("+7 --count 2 {wish}")));
    assert!(
        easier.iter().all(|board| score(board) < now)
            && harder.iter().all(|board| score(board) > now)
    );
    assert!(easier.len() + harder.len() >= 2);
    let looping = candidates(&shop, "+7 --count 3 --theme loop --solution");
    assert!(
        looping.len() == 3
            && looping
                .iter()
                .all(|board| board["themes"].as_array().unwrap().contains(&json!("loop")))
    );

    let id = looping[2]["id"].as_str().unwrap();
    shop.refused(&format!("calendar pick +14 {id}"), "is not a candidate");
    shop.ok(&format!("calendar pick +7 {id} --dry-run"));
    assert_eq!(shop.content(), before);
    shop.ok(&format!("calendar pick +7 {id}"));
    assert_eq!(
        (json!(shop.code(7)), changed(&before, &shop)),
        (looping[2]["code"].clone(), vec![7])
    );
    shop.assert_sound();
}

#[test]
fn a_rejected_board_comes_back_only_by_undo() {
    let shop = Workshop::exported();
    let (first, next) = (shop.code(7), candidates(&shop, "+7 --count 2"));
    shop.ok("calendar reroll +7");
    assert_eq!(shop.code(7), next[0]["code"]);
    shop.ok("calendar reroll +7");
    assert_eq!(shop.code(7), next[1]["code"]);
    assert!(
        candidates(&shop, "+7")
            .iter()
            .all(|board| board["code"] != first && board["code"] != next[0]["code"])
    );
    shop.refused(
        &format!("calendar pick +7 {}", next[0]["id"].as_str().unwrap()),
        "is not a candidate",
    );
    shop.ok("calendar undo");
    shop.ok("calendar undo");
    assert_eq!((shop.code(7), candidates(&shop, "+7 --count 2")), (first, next));
    shop.refused("calendar undo", "nothing to undo");
}

#[test]
fn a_board_made_by_hand_is_refused_with_every_reason_unless_waived() {
    let shop = Workshop::exported();
    let said = shop.refused(&format!("calendar set +9 {EXAMPLE}"), "--force");
    for reason in [
        "asks for 6×6",
        "number of chips",
        "number of walls",
        "par is 11",
        "spans 4 columns and 3 rows",
        "difficulty is 24.0",
    ] {
        assert!(said.contains(reason), "{said}");
    }
    shop.refused(&format!("calendar set +9 {EXAMPLE} --force"), "--reason");
    shop.refused(&format!("calendar set +9 {EXAMPLE} --force --reason ' '"), "needs a reason");
    shop.refused("calendar set +9 S#F/.#./1#.:123 --force --reason x", "unsolvable");
    shop.refused(
        &format!("calendar set +9 {} --force --reason x", board(&shop, 30).twin_key()),
        "A twin is never allowed",
    );

    shop.ok(&format!("calendar set +9 {EXAMPLE} --force --reason 'A gentle holiday'"));
    let audit = shop.json("audit --game pipstep");
    let findings = audit["findings"].as_array().unwrap();
    assert!(
        findings.len() >= 6
            && findings
                .iter()
                .all(|found| found["severity"] == "waived" && found["date"] == day(9))
    );
    shop.ok("export --json-only --release-through +9");
}

#[test]
fn a_repeated_top_face_is_renamed_if_generated_and_offered_if_made_by_hand() {
    let shop = Workshop::exported();
    let top = |days| board(&shop, days).die().top();
    let fresh: Board =
        candidates(&shop, "+7 --count 1")[0]["code"].as_str().unwrap().parse().unwrap();
    let clashing = fresh.renamed(Die::ALL[top(8).index() * 4]);
    let said = shop.refused(
        &format!("calendar set +7 {clashing}"),
        "with its faces renamed, the same puzzle is ",
    );
    let offered = said.split("the same puzzle is ").nth(1).unwrap().lines().next().unwrap();
    shop.ok(&format!("calendar set +7 {offered}"));
    assert_eq!(board(&shop, 7).twin_key(), fresh.twin_key());

    let mut pairs = (8..30)
        .flat_map(|one| [7, 14].map(|weeks| (one, one + weeks)))
        .filter(|&(_, other)| other < 37);
    let (one, other) = pairs.find(|&(one, other)| top(one) == top(other + 1)).unwrap();
    let (before, keys) = (shop.content(), [one, other].map(|days| board(&shop, days).twin_key()));
    assert!(shop.ok(&format!("calendar swap +{one} +{other}")).contains("the faces were renamed"));
    assert_eq!([other, one].map(|days| board(&shop, days).twin_key()), keys);
    assert_eq!(changed(&before, &shop), [one, other]);
    assert_eq!(shop.json("audit --game pipstep")["findings"], json!([]));
}

#[test]
fn a_swap_is_judged_on_both_days() {
    let shop = Workshop::exported();
    let said = shop.refused("calendar swap +7 +13", "the tier asks for 5×5");
    assert!(said.contains("the tier asks for 7×7"));
    shop.refused("calendar swap +7 +7", "two different days");
    shop.ok("calendar swap +7 +13 --force --reason Holiday");
    assert_eq!([7, 13].map(|days| board(&shop, days).size()), [7, 5]);
}

#[test]
fn locked_and_released_days_refuse_every_edit() {
    let shop = Workshop::exported();
    shop.ok("calendar lock +7");
    for (date, why) in [("+7", "is locked"), ("today", "is released")] {
        for edit in [
            "reroll @",
            "pick @ 1-abcd",
            "swap +14 @",
            "swap @ +14",
            "title @ x",
            &format!("set @ {EXAMPLE} --force --reason x"),
        ] {
            shop.refused(&format!("calendar {}", edit.replace('@', date)), why);
        }
    }
    ["lock", "approve"]
        .iter()
        .for_each(|edit| drop(shop.refused(&format!("calendar {edit} today"), "is released")));
    shop.refused("calendar note +7 x", "is locked");
    shop.ok("calendar unlock +7");
    shop.ok("calendar reroll +7");
}

#[test]
fn approval_covers_a_range_and_a_new_board_clears_it() {
    let shop = Workshop::exported();
    let approved = || shop.select("SELECT date FROM marks WHERE approved");
    shop.ok("calendar approve today --through +7");
    assert_eq!(approved(), [4, 5, 6, 7].map(day));
    shop.ok("calendar reroll +7");
    shop.ok("calendar note +6 'Still approved'");
    shop.ok("calendar approve +4 --clear");
    assert_eq!(approved(), [5, 6].map(day));
    assert_eq!(shop.json("calendar approve +5")["entry"], Value::Null);
}

#[test]
fn titles_and_notes_stay_text() {
    let (shop, text) = (Workshop::exported(), "\u{1b}[2J\"); DROP TABLE boards; -- <b>é\nreleased");
    for edit in ["title", "note"] {
        assert!(!shop.ok(&format!("calendar {edit} +4 '{text}'")).contains('\u{1b}'));
    }
    for line in ["calendar list", "calendar show +4", "calendar history"] {
        let shown = shop.ok(line);
        assert!(
            shown.contains("DROP TABLE")
                && !shown.contains('\u{1b}')
                && !shown.contains("\nreleased"),
            "{shown}"
        );
    }
    shop.refused(&format!("calendar title +5 {}", "x".repeat(201)), "at most 200");
    shop.ok("export --json-only --release-through +4");
    assert_eq!(shop.document(&format!("pipstep/{}", day(4)))["title"], text);
    shop.ok("calendar undo");
    shop.refused("calendar undo", "has been released since");
}

#[test]
fn what_is_said_of_a_released_day_speaks_of_corrections() {
    let shop = Workshop::exported();
    assert!(shop.ok("calendar candidates +4 --count 1").contains("`pipmill calendar pick"));
    assert!(shop.ok("calendar candidates +3 --count 1").contains("`pipmill calendar correct"));
    assert!(shop.ok("calendar correct --help").contains("players will see"));
    let said = shop.ok("calendar correct +3 --title New --reason Typo");
    assert_eq!(said.matches("the same, as revision 2").count(), 2, "{said}");
    shop.ok("export --json-only");
    shop.refused("calendar undo", "this correction of");
}

#[test]
fn the_launch_moves_until_the_first_release_and_boards_keep_their_dates() {
    let shop = Workshop::drafted();
    shop.ok("calendar reroll -6");
    let (before, curated) = (shop.content(), shop.code(-6));
    assert!(
        shop.ok("calendar launch today").contains(&format!("fall before the launch: {}", day(-6)))
    );
    shop.refused("calendar show -6", "it runs from 2027-01-04");
    shop.ok("calendar launch -9");
    assert_eq!((&shop.content()[2..], shop.code(-6)), (&before[..], curated));
    shop.assert_sound();
    shop.ok("export --json-only");
    assert_eq!(shop.document(&format!("pipstep/{}", day(0)))["number"], 10);
    shop.refused("calendar launch -7", "the launch date is fixed");
    shop.refused("calendar undo", "released since");
}

#[test]
fn a_correction_raises_the_revision_keeps_the_old_one_and_reaches_the_next_export() {
    let shop = Workshop::exported();
    let before = shop.files("public");
    shop.refused("calendar correct -3 --recompute pipstep", "--reason");
    shop.refused("calendar correct +4 --recompute pipstep --reason x", "still a draft");
    shop.refused(&format!("calendar correct -3 --board {EXAMPLE} --reason x"), "--force");
    shop.ok("calendar correct -3 --recompute pipstep --reason 'Second thoughts'");
    shop.ok("calendar undo");
    shop.ok("export --json-only");
    assert!(shop.files("public") == before);

    shop.sql(&format!("UPDATE trays SET ceiling = 1 WHERE date = '{}'", day(-2)));
    shop.ok("calendar correct -2 --recompute pipfold --reason 'The ceiling'");
    shop.ok(&format!("calendar correct -3 --board {EXAMPLE} --force --reason 'A repeat'"));
    assert_eq!(shop.json("export --json-only")["corrected"], 2);
    let listed = json!([{"date": day(-3), "game": "pipstep", "revision": 2, "reason": "A repeat"}, {"date": day(-2), "game": "pipfold", "revision": 2, "reason": "The ceiling"}]);
    assert_eq!(shop.document("corrections")["corrections"], listed);
    let solution = shop.document(&format!("pipstep/solutions/{}", day(-3)));
    assert_eq!((&solution["revision"], &solution["route"]), (&json!(2), &json!("ULRURDLLLRR")));
    let old = shop.select(&format!(
        "SELECT day FROM releases WHERE date = '{}' AND game = 'pipstep' AND revision = 1",
        day(-3)
    ));
    assert_eq!(old[0].as_bytes(), before[&format!("v1/pipstep/{}.json", day(-3))]);
    shop.refused("calendar undo", "has been released since");
    shop.assert_sound();
    shop.ok("audit --bundle public --db pipmill.db --game pipstep");
}

#[test]
fn a_new_schedule_counts_the_misfits_and_remake_spares_what_is_curated() {
    let shop = Workshop::exported();
    shop.ok("calendar lock +7");
    shop.ok("calendar reroll +14");
    let before = shop.content();
    shop.write(
        "mine.toml",
        schedule_with("par = [9, 12]\ndifficulty = [0, 17.9]", "par = [13, 14]"),
    );
    let said = shop.ok("schedule set mine.toml");
    assert!(
        said.contains("5 drafts no longer fit")
            && said.contains("`pipmill calendar remake` remakes 3"),
        "{said}"
    );
    assert_eq!(shop.content(), before);
    shop.ok("calendar remake --through +30");
    assert_eq!(changed(&before, &shop), [21, 28]);
    assert_eq!(
        shop.json("audit --game pipstep")["findings"],
        json!([]),
        "each board answers to the schedule that it was made by"
    );
}

#[test]
fn the_history_says_who_what_and_why() {
    let shop = Workshop::exported();
    shop.ok("calendar title +5 First --by ana --reason 'A festival'");
    shop.ok("calendar lock +6");
    shop.ok("calendar undo");
    let history = shop.json("calendar history")["history"].clone();
    assert_eq!([0, 1, 2].map(|at| history[at]["undone"].clone()), [false, true, false]);
    let first = &shop.json("calendar history +5")["history"];
    assert_eq!(
        (first.as_array().unwrap().len(), &first[0]["who"], &first[0]["reason"]),
        (1, &json!("ana"), &json!("A festival"))
    );
    assert_eq!(
        first[0]["changes"],
        json!([{"date": day(5), "field": "title", "before": null, "after": "First"}])
    );
    assert!(first[0]["at"].as_str().unwrap().ends_with('Z'));
}

#[test]
fn a_released_title_is_corrected_in_both_games() {
    let shop = Workshop::drafted();
    shop.ok("calendar title today Tpyo");
    shop.refused("calendar correct today --title Typo --reason Spelling", "still a draft");
    shop.ok("export --json-only");
    let released = shop.files("public");
    shop.ok("calendar correct today --title Slip --reason Spelling");
    shop.ok("calendar undo");
    shop.ok("export --json-only");
    assert!(shop.files("public") == released);

    let said = shop.ok("calendar correct today --title Typo --reason Spelling");
    assert!(!said.contains("the same as before"), "{said}");
    shop.ok("export --json-only");
    for game in ["pipstep", "pipfold"] {
        let file = shop.document(&format!("{game}/{}", day(0)));
        assert_eq!((&file["title"], &file["revision"]), (&json!("Typo"), &json!(2)));
    }
    shop.assert_sound();
    let again = shop.ok("calendar correct today --recompute pipstep --reason Doubt");
    assert!(again.contains("the same as before"), "{again}");
}

#[test]
fn machines_get_changes_and_breaches_as_data() {
    let shop = Workshop::drafted();
    let set = format!("--json calendar set +7 {EXAMPLE}");
    assert_eq!(shop.run(&set).json()["error"]["findings"][0]["kind"], "span");
    let change = shop.run(&format!("{set} --force --reason Teaching")).json();
    let after = &change["changes"][0]["after"];
    assert_eq!((&after["code"], &after["par"]), (&json!(EXAMPLE), &json!(11)));
    assert_eq!(shop.json("calendar list +30"), shop.json("calendar list 2027-02"));
    assert!(shop.ok("calendar launch -9").contains("9 days ago"));
}

#[test]
fn a_refused_correction_names_the_flag_for_a_private_reason() {
    let line = format!("calendar correct +2 --board '{EXAMPLE}' --reason Public");
    Workshop::exported().refused(&line, "pass --force, and --waiver with");
}

#[test]
fn the_list_reaches_the_next_draft_and_has_the_imported_history() {
    let shop = Workshop::empty();
    shop.write("past.csv", format!("date,code,title\n2027-01-20,{EXAMPLE},Old\n"));
    for line in
        ["init --seed list --launch 2027-01-30", "import past.csv", "generate --through 2027-02-04"]
    {
        shop.ok(line);
    }
    shop.ok("export --json-only --today 2027-01-31 --catch-up");
    let listed = shop.json("calendar list --today 2027-01-31");
    assert_eq!(listed["days"][5]["state"], "draft");
    assert_eq!(listed["history"][0]["date"], "2027-01-20");
    let january = shop.ok("calendar list 2027-01");
    assert!(
        january.contains(&format!("\n{}20 H\n", " ".repeat(22)))
            && january.contains("2027-01-20 title: Old"),
        "{january}"
    );
}

#[test]
fn a_board_that_is_set_as_sketched_may_have_idle_walls() {
    let shop = Workshop::drafted();
    let code = shop.code(6);
    let walled =
        code.match_indices('.').map(|(at, _)| format!("{}#{}", &code[..at], &code[at + 1..]));
    let set = |code: &str, flag| shop.run(&format!("calendar set +6 '{code}' {flag}"));
    let idle = |code: &String| set(code, "--dry-run").err.contains("idle");
    walled.filter(idle).find(|code| set(code, "--sketched").code == 0).unwrap();
    let board = &shop.json("calendar show +6")["pipstep"];
    assert!(board["sketched"] == true && board["waiver"].is_null());
    shop.assert_sound();
}
