//! Taking over a running game's past boards.

use pipmill_rules::pipstep::{Board, Die, Setup};
use serde_json::{Value, json};

use crate::past::{SECOND, THIRD, UNSOLVABLE};
use crate::workshop::{EXAMPLE, Workshop, day};

/// Three boards that end on the day before the tests' usual launch. The first par is 2 too high.
fn three() -> String {
    format!(
        "date,number,code,par,title\n{},410,{EXAMPLE},13,Old\n{},411,{SECOND},14,\n{},412,{THIRD},12,\n",
        day(-10),
        day(-9),
        day(-8)
    )
}

fn import(shop: &Workshop, text: &str, options: &str) -> Value {
    shop.write("past.csv", text);
    shop.json(&format!("import past.csv {options}"))
}

fn dated(rows: &[(i64, Board)]) -> String {
    rows.iter().fold("date,code\n".to_owned(), |text, (days, board)| {
        format!("{text}{},{board}\n", day(*days))
    })
}

fn board(shop: &Workshop, days: i64) -> Board {
    shop.code(days).parse().unwrap()
}

/// The same puzzle under another code.
fn disguised(board: Board) -> Board {
    board.renamed(Die::ALL[(board.die().index() + 7) % 24])
}

/// Another puzzle with the same walls and the same die.
fn reversed(board: Board) -> Board {
    let setup = board.setup();
    Board::new(Setup { start: setup.flag, flag: setup.start, ..setup }).unwrap()
}

fn kinds(answer: &Value) -> Vec<&str> {
    let findings = answer["findings"].as_array().unwrap().iter();
    findings
        .filter(|found| found["severity"] != "unchecked")
        .map(|found| found["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn a_new_calendar_goes_on_from_the_history_and_never_exports_it() {
    let shop = Workshop::empty();
    let trial = import(&shop, &three(), "--dry-run");
    assert_eq!(shop.files("").len(), 1);
    let done = import(&shop, &three(), "");
    assert_eq!((&trial["imported"], &done["imported"]), (&json!(3), &json!(3)));
    assert_eq!(
        (&done["created"]["launch"], &done["created"]["first_number"]),
        (&json!(day(-7)), &json!(413))
    );
    assert_eq!(
        [&done["findings"][0]["kind"], &done["findings"][0]["severity"]],
        ["par_too_high", "warning"]
    );
    assert!(done["notices"][0].as_str().unwrap().contains("7 days ago"));

    shop.ok("generate --through +5");
    shop.ok("export --json-only");
    shop.ok("export --preview --json-only --out preview");
    assert_eq!(shop.document(&format!("pipstep/{}", day(-7)))["number"], 413);
    for (path, bytes) in shop.files("public").into_iter().chain(shop.files("preview")) {
        let text = path.clone() + &String::from_utf8_lossy(&bytes);
        assert!(!text.contains(THIRD) && !text.contains(&day(-8)), "{path}");
    }
    assert_eq!(shop.select("SELECT min(date) FROM trays"), [day(-7)]);
    assert!(
        shop.ok("audit --game pipstep").contains("13 days and 3 past boards: 0 errors, 0 warnings")
    );

    let before = shop.files("");
    let again = import(&shop, &three(), "");
    assert_eq!(
        [&again["imported"], &again["known"], &again["entry"]],
        [&json!(0), &json!(3), &Value::Null]
    );
    assert!(shop.files("") == before);
}

#[test]
fn a_past_board_is_found_by_date_or_number_and_judged_by_its_proved_par() {
    let shop = Workshop::empty();
    import(&shop, &three(), "");
    for name in ["--number 410", "--date -10"] {
        let shown = shop.json(&format!("calendar show {}", name.replace("--date", "")));
        assert_eq!(
            [&shown["state"], &shown["title"], &shown["pipstep"]["code"]],
            ["history", "Old", EXAMPLE]
        );
        assert_eq!([&shown["pipstep"]["par"], &shown["pipstep"]["claimed_par"]], [11, 13]);
        assert!(shown["pipstep"]["route"].is_null() && shown["pipfold"].is_null());
        let route =
            shop.json(&format!("pipstep solve {name}"))["route"].as_str().unwrap().to_owned();
        let checked = shop.json(&format!("pipstep check {name} {route}"));
        assert_eq!([&checked["par"], &checked["stars"]], [11, 3]);
        assert!(checked["share"].as_str().unwrap().contains("410"));
    }
    assert!(shop.ok("calendar show -10 --solution").contains("Players were told that par is 13"));
    shop.ok("generate --through -6");
    assert_eq!(shop.json("calendar show --number 414")["date"], day(-6));
    for line in [
        "pipfold solve --date -10",
        "calendar title -10 New",
        "calendar correct -10 --title New --reason Why",
    ] {
        shop.refused(line, "imported history");
    }
    shop.refused("calendar show --number 409", "no day");
}

#[test]
fn a_file_may_lack_dates_or_numbers() {
    let launch = |options: &str| {
        let shop = Workshop::empty();
        let created = import(&shop, &three(), options)["created"].clone();
        (format!("{} {}", created["launch"].as_str().unwrap(), created["first_number"]), shop)
    };
    let (founded, shop) = launch("--column number=");
    assert_eq!(
        (founded, shop.json("calendar show --number 2")["date"].clone()),
        (format!("{} 4", day(-7)), json!(day(-9)))
    );
    assert_eq!(import(&shop, &three(), "--column number=")["known"], 3);

    let (founded, shop) = launch("--column date=");
    assert_eq!(
        (founded, shop.json("pipstep solve --number 411")["par"].clone()),
        (format!("{} 413", day(-1)), json!(14))
    );
    shop.ok("generate --through +1");
    shop.refused(&format!("calendar set -1 {}", reversed(THIRD.parse().unwrap())), "with 5 on top");

    let (founded, shop) = launch("--column date= --column number=");
    assert_eq!(founded, format!("{} 1", day(-1)));
    assert_eq!(import(&shop, &three(), "--column date= --column number=")["imported"], 0);
    let with_dates = format!("import past.csv --launch {} --first-number 413", day(-7));
    shop.refused(&with_dates, "an earlier import has this board");
    shop.ok("calendar undo");
    assert_eq!(shop.json(&with_dates)["imported"], 3);
    shop.ok("generate --through +1");
    shop.refused(
        &format!("calendar set +1 {SECOND} --force --reason Again"),
        "twin of the past board",
    );

    assert_eq!(launch("--launch +3 --first-number 1000").0, format!("{} 1000", day(3)));
}

#[test]
fn a_history_that_overlaps_released_days_is_sent_to_a_new_folder() {
    let shop = Workshop::exported();
    shop.write("past.csv", dated(&[(-3, SECOND.parse().unwrap())]));
    shop.refused("import past.csv", "import in an empty folder");
}

#[test]
fn no_twin_of_a_past_board_is_generated_offered_or_accepted() {
    // The history is the very boards that this seed would make, in disguise.
    let (source, shop) = (Workshop::drafted(), Workshop::empty());
    let offered =
        |shop: &Workshop| shop.json("calendar candidates +7 --count 1")["candidates"][0].clone();
    let candidate = offered(&source);
    let mut past: Vec<_> =
        (-7..=7).map(|days| (days - 100, disguised(board(&source, days)))).collect();
    past.push((-8, candidate["code"].as_str().unwrap().parse().unwrap()));
    import(&shop, &dated(&past), "");
    shop.ok("generate --through +7");

    let is_fresh = |new: Board| past.iter().all(|(_, old)| old.twin_key() != new.twin_key());
    assert!((-7..=7).all(|days| is_fresh(board(&shop, days))));
    assert!(is_fresh(offered(&shop)["code"].as_str().unwrap().parse().unwrap()));
    shop.refused(
        &format!("calendar pick +7 {}", candidate["id"].as_str().unwrap()),
        "not a candidate",
    );
    let twin = format!("twin of the past board of {}", day(-93));
    shop.refused(&format!("calendar set +7 {} --force --reason Again", source.code(7)), &twin);
    shop.write("sheet.csv", format!("date,code\n{},{}", day(7), source.code(7)));
    shop.refused("sheet read sheet.csv --force --reason Again", &twin);
    shop.ok("export --json-only");
    shop.refused(
        &format!("calendar correct +0 --board {} --force --reason Again", source.code(7)),
        &twin,
    );
}

#[test]
fn the_top_face_and_the_wall_pattern_rules_hold_across_the_join() {
    let source = Workshop::drafted();
    let (first, sixth) = (board(&source, -7), board(&source, -2));
    let past = dated(&[
        (-30, reversed(sixth)),
        (-8, EXAMPLE.parse::<Board>().unwrap().renamed(first.die())),
    ]);
    // Whichever comes first, the import or the drafts.
    for shop in [Workshop::empty(), source] {
        import(&shop, &past, "");
        shop.ok("generate --through +10");
        assert_ne!(board(&shop, -7).die().top(), first.die().top());
        assert_ne!(board(&shop, -2).wall_pattern(), sixth.wall_pattern());
        shop.assert_sound();
        shop.refused(
            &format!("calendar set -2 {sixth}"),
            &format!("same pattern as on {}", day(-30)),
        );
    }
}

#[test]
fn a_draft_that_clashes_is_remade_or_named_and_undo_takes_it_all_back() {
    let shop = Workshop::drafted();
    shop.ok("calendar lock +30");
    shop.ok("calendar lock -5");
    let before = shop.content();
    let past = [
        (-200, disguised(board(&shop, 29))),
        (-199, board(&shop, 30)),
        (-20, reversed(board(&shop, -5))),
    ];
    shop.write("past.csv", dated(&past));
    let ran = shop.run("import past.csv --quiet");
    assert!(
        ran.code == 0 && ran.err.contains(&day(30)) && ran.err.contains(&day(-5)),
        "{}",
        ran.err
    );
    let changed = before.iter().zip(shop.content()).filter(|(was, is)| *was != is);
    assert_eq!(changed.map(|(was, _)| &was[..10]).collect::<Vec<_>>(), [day(-5), day(29)]);
    assert_eq!(
        shop.json("calendar show -5")["pipstep"]["waiver"]["gates"],
        json!(["wall_pattern"])
    );

    shop.found("status", "twin of the past board");
    assert_eq!(kinds(&shop.run("audit --game pipstep --json").json()), ["wall_pattern", "twin"]);
    let copy = Workshop::holding(&shop.files(""));
    assert_eq!(copy.run("export --json-only --release-through +31").code, 1);
    assert_eq!(copy.document("index")["last"], day(29));

    assert!(shop.ok("calendar undo").contains("taken out of the history: 3"));
    assert_eq!((shop.content(), shop.select("SELECT code FROM past_boards")), (before, vec![]));
}

#[test]
fn a_draft_before_the_launch_may_clash_and_a_restore_says_what_history_it_loses() {
    let shop = Workshop::drafted();
    let twin = board(&shop, 3);
    shop.ok("calendar launch +5");
    shop.ok("backup before.db");
    import(&shop, &dated(&[(-200, twin)]), "");
    shop.ok("calendar launch +0");
    assert_ne!(board(&shop, 3), twin);
    shop.ok("calendar undo");
    assert!(shop.json("restore before.db")["notices"].to_string().contains("0 of the 1 past"));
}

#[test]
fn a_clash_with_a_released_day_is_a_warning_that_stops_nothing() {
    let shop = Workshop::exported();
    let answer = import(&shop, &dated(&[(-300, board(&shop, 0)), (1, board(&shop, 1))]), "");
    assert_eq!((&answer["imported"], &answer["known"]), (&json!(1), &json!(1)));
    assert!(kinds(&answer).contains(&"twin"));
    assert_eq!(kinds(&shop.json("audit --game pipstep")), ["twin"]);
    shop.ok("calendar correct +0 --title New --reason Why");
    assert_eq!(shop.json("export --json-only")["corrected"], 2);
}

#[test]
fn a_file_that_cannot_all_be_true_is_refused_whole_and_by_name() {
    let refused = |shop: &Workshop, text: &str, cause: &str| {
        shop.write("past.csv", text);
        shop.refused("import past.csv", cause);
    };
    let shop = Workshop::empty();
    for (row, cause) in [
        (
            format!("{},413,{UNSOLVABLE},9,", day(-7)),
            "line 5, 2026-12-28, number 413: par is claimed to be 9, but no route",
        ),
        (format!("{},413,S.F,9,", day(-7)), "is no board"),
        (format!("Soon,413,{EXAMPLE},9,"), "is not a date"),
        (format!("{},413,{EXAMPLE},9,", day(-8)), "line 4 has the same date or number"),
    ] {
        refused(&shop, &(three() + &row), cause);
    }
    assert_eq!(shop.files("").len(), 1);

    import(&shop, &three(), "");
    let earlier = format!("date,number,code\n{},1,{EXAMPLE}\n", day(-400));
    refused(
        &shop,
        &format!("{earlier}{},,{EXAMPLE}", day(-9)),
        "contradicts the past board of 2026-12-26 (number 411)",
    );
    refused(
        &shop,
        &format!("{earlier}{},411,{SECOND}", day(-50)),
        "contradicts the past board of 2026-12-26",
    );
    refused(
        &shop,
        &format!("{earlier}{},,{EXAMPLE}", day(-7)),
        "2026-12-28 is not before the launch",
    );
    refused(&shop, &format!("{earlier},413,{EXAMPLE}"), "number 413 is not below");
    shop.refused("calendar launch -8", "the past board of 2026-12-27");
    let other = Workshop::exported();
    shop.refused(&format!("adopt {}", other.path("public").display()), "must come after");

    refused(&other, &three(), "--column number=");
    other.refused("import past.csv --first-number 413", "numbers are fixed");
    let drafted = Workshop::drafted();
    refused(&drafted, &three(), "so --first-number 413 would move");
    drafted.ok("import past.csv --first-number 413 --launch -5");
    assert_eq!(drafted.json("calendar show -5")["number"], 413);
}

#[test]
fn the_audit_finds_a_rotted_past_board_and_importing_again_mends_it() {
    let shop = Workshop::empty();
    import(&shop, &three(), "");
    shop.sql(&format!(
        "UPDATE past_boards SET par = 15 WHERE number = 411; UPDATE past_boards SET code = '{EXAMPLE}' WHERE number = 412"
    ));
    assert_eq!(
        kinds(&shop.run("audit --game pipstep --json").json()),
        ["malformed", "wrong_fields"]
    );
    let again = import(&shop, &three().replace("Old", "Older"), "");
    assert_eq!(
        (&again["imported"], kinds(&again)),
        (&json!(1), vec!["par_too_high", "already_imported"])
    );
    assert_eq!(shop.json("audit --game pipstep")["past_boards"], 3);
}

#[test]
fn a_calendar_of_the_first_release_takes_a_history() {
    let shop = Workshop::fixture("0.1.0");
    assert_eq!(import(&shop, &format!("date,code\n2020-02-29,{SECOND}"), "")["imported"], 1);
    shop.ok("backup copy.db");
    assert_eq!(shop.json("--db copy.db calendar show 2020-02-29")["pipstep"]["par"], 14);
}
