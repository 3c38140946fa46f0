//! Importing plays, and what is kept of them.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use pipmill_rules::pipfold::Game;
use serde_json::{Value, json};

use crate::crowd::Day;
use crate::workshop::{EXAMPLE, Workshop, day};

/// Imports these rows as JSON Lines.
fn import(shop: &Workshop, rows: &[Value]) -> Value {
    shop.write("log.jsonl", rows.iter().map(|row| format!("{row}\n")).collect::<String>());
    shop.json("plays import log.jsonl")
}

fn play(player: &str, days: i64, route: impl ToString) -> Value {
    json!({"player": player, "date": day(days), "route": route.to_string()})
}

/// A day's plays, how many finished, and how many made par.
pub(crate) fn counts(day: &Value) -> [u64; 3] {
    ["plays", "finished", "at_par"].map(|name| day[name].as_u64().unwrap())
}

pub(crate) fn first_day(shop: &Workshop) -> Value {
    shop.json("plays report")["days"][0].take()
}

pub(crate) fn causes(imported: &Value) -> Vec<(&str, u64, u64)> {
    let causes = imported["causes"].as_array().unwrap().iter();
    let figure = |value: &Value| value.as_u64().unwrap();
    causes
        .map(|bad| {
            (bad["cause"].as_str().unwrap(), figure(&bad["rows"]), figure(&bad["first"][0]["line"]))
        })
        .collect()
}

#[test]
fn every_row_is_replayed_and_only_a_players_first_finish_counts() {
    let shop = Workshop::exported();
    let (played, database) = (Day::of(&shop, -1), fs::read(shop.path("pipmill.db")).unwrap());
    let (best, longer) = (played.route.to_string(), played.detour(3));
    let rows = [
        json!({"player": "ann", "number": 7, "route": format!("{best}UDLR").to_lowercase(), "seconds": 40}),
        json!({"player": "bo", "date": day(-1), "route": longer, "seconds": "1:30", "stars": 3}),
        json!({"player": "cy", "date": day(-1), "route": best[..5], "finished": true, "seconds": 999}),
        json!({"player": 4, "date": day(-1), "route": null}),
        json!({"player": "di", "date": day(-1), "route": format!("{}{longer}", &played.detour(0)[..2]), "seconds": 200}),
        play("bo", -1, &best),
        play("4", -1, ""),
    ];
    let imported = import(&shop, &rows);
    assert_eq!(
        ["imported", "repeated", "conflicting", "bad"].map(|it| &imported[it]),
        [5, 1, 1, 0]
    );
    assert_eq!(imported["warnings"], json!([]));

    let report = shop.json("plays report -1")["days"][0].take();
    assert_eq!((counts(&report), &report["stars"]), ([5, 3, 1], &json!([1, 1, 1])));
    assert!(report["median_seconds"] == 90 && report["provisional"] == true);
    // The places are those that `pipstep check` names.
    let checked = shop.json(&format!("pipstep check --date -1 --trace {longer}"));
    let (lost_at, trace) = (checked["lost_par_at"].as_u64().unwrap() as usize, &checked["trace"]);
    let before = &trace[lost_at - 1];
    let slip = json!({"after": lost_at - 1, "x": before["x"], "y": before["y"], "roll": trace[lost_at]["roll"], "players": 1});
    let slips = report["slips"].as_array().unwrap();
    let stops = slips.iter().filter(|slip| slip["roll"].is_null()).map(|slip| &slip["after"]);
    assert!(slips.len() == 4 && slips.contains(&slip), "{slips:?}");
    assert_eq!(Vec::from_iter(stops), [0, 5]);
    assert!(shop.ok("plays report --number 7").contains("Where players left par"));

    // The same rows again, in whatever order, touch no file.
    let files = shop.files("");
    assert_eq!(shop.json("plays import log.jsonl log.jsonl")["repeated"], 14);
    assert!(shop.files("") == files && files["pipmill.db"] == database);
    assert_eq!(import(&shop, &[rows[5].clone(), play("ed", -1, "")])["imported"], 1);
    assert_eq!(counts(&first_day(&shop)), [6, 3, 1]);

    import(&shop, &[play("flo", 0, "")]);
    assert!(shop.run("plays report").err.contains("most players have only one play"));
    import(&shop, &["ann", "bo", "cy", "di"].map(|player| play(player, 0, "")));
    assert_eq!(shop.json("plays report")["warnings"], json!([]));
}

#[test]
fn bad_rows_are_counted_by_cause_and_a_file_of_nothing_else_is_refused() {
    let shop = Workshop::exported();
    let twice = json!([{"holds": [], "box": "chance"}, {"holds": [], "box": "chance"}]);
    let mut rows = vec![
        json!({"player": "a", "date": day(0), "moves": "UULLD"}),
        play("", 0, "U"),
        play("1.23457E+15", 0, "U"),
        json!({"player": "a", "date": "soon", "route": ""}),
        json!({"player": "a", "date": day(0), "number": 2, "route": ""}),
        play("a", -8, ""),
        play("a", 4, ""),
        json!({"player": "a", "date": day(0), "revision": 2, "route": ""}),
        json!({"player": "a", "date": day(0), "game": "pipfold"}),
        json!({"player": "a", "date": day(0), "game": twice}),
    ];
    rows.extend((0..7).map(|_| play("a", 0, "UP\u{1b}[2J")));
    shop.write("bad.jsonl", rows.iter().map(|row| format!("{row}\n")).collect::<String>());
    let files = shop.files("");
    assert!(!shop.refused("plays import bad.jsonl", "every row is bad").contains('\u{1b}'));
    assert!(shop.files("") == files);

    // None of them was that player's first try.
    rows.push(play("a", 0, Day::of(&shop, 0).route));
    let imported = import(&shop, &rows);
    let expected = [
        ("malformed", 1, 1),
        ("bad_player", 2, 2),
        ("bad_day", 2, 4),
        ("no_such_day", 1, 6),
        ("not_released", 1, 7),
        ("no_such_revision", 1, 8),
        ("bad_route", 7, 11),
        ("bad_game", 1, 9),
        ("illegal_game", 1, 10),
    ];
    assert_eq!(causes(&imported), expected);
    assert_eq!(imported["causes"][6]["first"].as_array().unwrap().len(), 5);
    assert_eq!(counts(&first_day(&shop)), [1, 1, 1]);
    assert!(imported["warnings"][0].as_str().unwrap().contains("no give-ups"));
    assert!(shop.run("plays report").err.contains("no give-ups"));

    // One refused file stops the others that were named with it.
    shop.write("good.jsonl", play("b", 0, "").to_string());
    shop.refused("plays import good.jsonl bad.jsonl", "bad.jsonl was not imported");
    assert_eq!(shop.json("plays import good.jsonl --dry-run")["imported"], 1);
    assert_eq!(counts(&first_day(&shop)), [1, 1, 1]);
    shop.refused("plays fit", "at least 10 days, and there are 1");
}

#[test]
fn a_play_is_judged_on_the_revision_that_its_player_had() {
    let shop = Workshop::exported();
    let old = Day::of(&shop, -1).route;
    shop.ok("calendar correct -1 --title Late --reason Forgotten");
    shop.ok("export --json-only");
    shop.ok(&format!("calendar correct -1 --board {EXAMPLE} --force --reason Repeat"));
    let new = Day::of(&shop, -1).route;
    let at = |player: &str, revision: u32, route: String| json!({"player": player, "date": day(-1), "revision": revision, "route": route});
    let waiting = import(&shop, &[at("a", 3, new.to_string()), at("b", 2, old.to_string())]);
    assert_eq!(causes(&waiting), [("no_such_revision", 1, 1)]);

    shop.ok("export --json-only");
    let rows = [
        at("a", 3, new.to_string()),
        at("b", 3, new.to_string()),
        at("c", 1, old.to_string()),
        at("d", 3, old.to_string()),
        play("e", -1, &old),
        play("f", -1, &new),
        play("g", -1, ""),
    ];
    assert_eq!(import(&shop, &rows)["conflicting"], 1);
    let day = first_day(&shop);
    let boards = day["revisions"].as_array().unwrap().iter();
    let boards = Vec::from_iter(boards.map(|it| (it["revision"].as_u64().unwrap(), counts(it))));
    assert_eq!(boards, [(1, [4, 3, 3]), (3, [3, 2, 2])]);
    assert!(counts(&day) == [7, 5, 5] && day["code"] == EXAMPLE);
}

#[test]
fn imported_history_is_played_by_its_proved_par_with_or_without_dates() {
    let shop = Workshop::empty();
    let other = "S.2/.../1.F:123";
    let route = |code: &str| shop.json(&format!("pipstep solve --board {code}"))["route"].take();
    let history =
        |code: &str| format!("number,date,code,par\n9,,{other},\n10,{},{code},13\n", day(-2));
    shop.write("past.csv", history("S.3/.1./2.F:123"));
    shop.ok("import past.csv");
    let rows = [
        json!({"player": "a", "number": 9, "route": route(other)}),
        json!({"player": "a", "date": day(-2), "route": route(EXAMPLE)}),
        json!({"player": "a", "number": 10, "game": []}),
    ];
    assert_eq!(causes(&import(&shop, &rows)), [("no_such_day", 1, 3)]);

    // The history was wrong, and the plays that were judged by it are judged again.
    shop.ok("calendar undo");
    shop.write("past.csv", history(EXAMPLE));
    shop.ok("import past.csv");
    assert!(import(&shop, &rows)["warnings"].to_string().contains("earlier plays deleted"));
    let days = shop.json("plays report")["days"].take();
    assert!(days[0]["date"].is_null() && days[0]["number"] == 9 && days[1]["par"] == 11);
    assert_eq!([counts(&days[0]), counts(&days[1])], [[1, 1, 1]; 2]);
    assert_eq!(shop.json("plays report --number 9")["days"][0]["code"], other);
    assert_eq!(shop.json("plays report --from -2")["days"], json!([days[1]]));
}

#[test]
fn a_trays_report_has_scores_against_otis_and_the_costliest_choices() {
    let shop = Workshop::exported();
    let solved = shop.json("pipfold solve --date -1");
    let game = |player: &str, game: &Value| json!({"player": player, "date": day(-1), "game": game, "score": 1575});
    let games = &solved["games"];
    let begun = json!(games["otis"].as_array().unwrap()[..4]);
    let both =
        json!({"player": "e", "date": day(-1), "route": "U", "game": games["ceiling"].to_string()});
    let rows = [
        game("a", &games["pim"]),
        game("b", &games["pim"]),
        game("c", &games["otis"]),
        game("d", &begun),
        both,
    ];
    assert_eq!(import(&shop, &rows)["imported"], 6);

    let tray = shop.json("plays report -1")["trays"][0].take();
    let figures = ["plays", "finished", "otis", "best", "median"].map(|name| &tray[name]);
    assert_eq!(
        figures,
        [&json!(5), &json!(4), &solved["par"], &solved["ceiling"], &solved["house"]["pim"]]
    );
    assert_eq!(
        (&tray["beat_otis"], &tray["scores"][0]),
        (&json!(1), &json!([solved["house"]["pim"], 2]))
    );

    // Pim's worst choice is there as `pipfold check` weighs it, and twice over.
    let pim: Game = games["pim"].to_string().parse().unwrap();
    shop.write("pim.json", pim.to_string());
    let checked = shop.json("pipfold check --date -1 pim.json");
    let loss = |decision: &Value| decision["loss"].as_f64().unwrap();
    let worst = checked["decisions"]
        .as_array()
        .unwrap()
        .iter()
        .max_by(|one, other| loss(one).total_cmp(&loss(other)))
        .unwrap();
    let decisions = tray["decisions"].as_array().unwrap();
    let is_it = |ours: &&Value| {
        ["turn", "dice", "rolls_left"].iter().all(|name| ours[name] == worst[name])
            && ours["players"] == 2
    };
    assert!((loss(decisions.iter().find(is_it).unwrap()) - loss(worst)).abs() < 0.01);
    let totals = decisions.iter().map(|it| loss(it) * it["players"].as_f64().unwrap());
    assert!(totals.is_sorted_by(|one, next| one + 0.02 >= *next));
    assert!(
        shop.ok("plays report -1").contains("gave up most")
            && shop.ok("plays report").contains("beat him")
    );
}

#[test]
fn a_player_is_only_a_keyed_hash_and_can_be_forgotten_for_good() {
    let shop = Workshop::short();
    let (ann, route) = ("Ann\u{e9}@example.org", Day::of(&shop, -1).detour(2));
    assert_eq!(shop.json("plays forget early@example.org")["plays"], 0);
    let rows = [
        play(ann, -1, &route),
        play(ann, -2, ""),
        play("bo@example.org", -1, "U"),
        play("early@example.org", -1, ""),
    ];
    assert_eq!(import(&shop, &rows)["forgotten"], 1);
    let kept =
        || String::from_utf8_lossy(&fs::read(shop.path("pipmill.db.plays")).unwrap()).into_owned();
    assert!(
        kept().contains(&route)
            && !kept().contains("example")
            && !kept().contains(&shop.read("pipmill.db.plays-key")[20..60])
    );
    for name in ["pipmill.db.plays", "pipmill.db.plays-key"] {
        assert_eq!(shop.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
        shop.refused(&format!("sheet write {name}"), name);
        fs::copy(shop.path(name), shop.path("public/notes")).unwrap();
        shop.found("status", "players' private data");
        fs::remove_file(shop.path("public/notes")).unwrap();
    }

    let hashes = |shop: &Workshop| -> i64 {
        let plays = rusqlite::Connection::open(shop.path("pipmill.db.plays")).unwrap();
        plays.query_row("SELECT min(player) FROM forgotten", [], |row| row.get(0)).unwrap()
    };
    let elsewhere = Workshop::exported();
    elsewhere.ok("plays forget early@example.org");
    assert_ne!(hashes(&shop), hashes(&elsewhere));

    let players = || shop.json("plays report")["players"].take();
    assert!(shop.json(&format!("plays forget {ann} --dry-run"))["plays"] == 2 && players() == 2);
    assert_eq!(shop.json("plays forget ' Anne\u{301}@example.org'")["plays"], 2);
    assert!(!kept().contains(&route) && players() == 1);
    // A new seed is no new key.
    shop.ok("seed rotate --seed another");
    assert!(import(&shop, &rows)["forgotten"] == 3 && players() == 1);
    shop.refused("plays forget ' '", "name is empty");
}

#[test]
fn plays_that_are_not_ours_to_use_are_left_alone() {
    let shop = Workshop::exported();
    assert!(
        shop.ok("plays report").contains("no plays")
            && shop.json("plays report")["days"] == json!([])
    );
    shop.refused("plays report +900", "no day");
    shop.write("log.jsonl", play("a", 0, "").to_string());
    shop.ok("plays import log.jsonl --dry-run");
    assert!(!shop.path("pipmill.db.plays").exists() && !shop.path("pipmill.db.plays-key").exists());
    shop.ok("plays import log.jsonl");

    shop.write("pipmill.db.plays-key", "pipmill plays key 00");
    shop.refused("plays import log.jsonl", "is not their key");
    shop.refused("plays forget a", "is not their key");
    assert_eq!(counts(&first_day(&shop)), [1, 0, 0]);

    let plays = fs::read(shop.path("pipmill.db.plays")).unwrap();
    let other = Workshop::empty();
    other.ok("init --seed other");
    for (bytes, cause) in [
        (&plays[..], "another calendar"),
        (b"notes", "some other file"),
        (&plays[..5000], "cannot be used"),
    ] {
        other.write("pipmill.db.plays", bytes);
        other.refused("plays forget a", cause);
        other.found("status", cause);
        assert_eq!(fs::read(other.path("pipmill.db.plays")).unwrap(), bytes);
    }
}

#[test]
fn imports_that_start_together_share_one_key_and_lose_nothing() {
    let shop = Workshop::exported();
    let start = |log: usize| {
        let rows = (0..2000).map(|player| format!("p{},{},U\n", 1000 * log + player, day(0)));
        shop.write(
            &format!("{log}.csv"),
            format!("player,date,route\n{}", rows.collect::<String>()),
        );
        shop.command(&format!("plays import {log}.csv --quiet")).spawn().unwrap()
    };
    for mut import in [0, 1, 2].map(start) {
        assert!(import.wait().unwrap().success());
    }
    // Reports that start together all try to keep their ratings, and none fails for that.
    let report = || shop.command("plays report -q").stdout(Stdio::null()).spawn().unwrap();
    for mut report in std::array::from_fn::<_, 6, _>(|_| report()) {
        assert!(report.wait().unwrap().success());
    }
    assert_eq!(counts(&first_day(&shop)), [4000, 0, 0]);
}

#[test]
fn a_route_that_beats_par_is_an_error_until_the_day_is_corrected() {
    let shop = Workshop::exported();
    let (date, route) = (day(-1), Day::of(&shop, -1).route);
    let [right, wrong] = [0, 2].map(|more| format!("\"par\":{}", route.rolls().len() + more));
    let released = shop.read(&format!("public/v1/pipstep/{date}.json")).replace(&right, &wrong);
    let hash = pipmill_publisher::sha256(&released);
    shop.sql(&format!(
        "UPDATE releases SET day = '{released}', day_sha256 = '{hash}' WHERE date = '{date}' AND game = 'pipstep'"
    ));
    let is_told = || shop.run("status").out.contains(&format!("by {route}, and par is"));
    import(&shop, &[play("a", -1, Day::of(&shop, -1).detour(0))]);
    assert!(!is_told());
    import(&shop, &[play("b", -1, &route)]);
    assert!(is_told() && shop.run("status").code == 1);
    assert_eq!(counts(&first_day(&shop)), [2, 2, 2]);
    shop.ok("calendar correct -1 --recompute pipstep --reason Beaten");
    assert!(!is_told());
}

#[test]
fn a_night_imports_the_logs_that_have_changed_and_no_log_can_fail_it() {
    let shop = Workshop::launched();
    let log = |rows: &str| format!("user,date,route\n{}", rows.replace('@', &day(0)));
    shop.write("logs/2027/a.csv", log("a,@,U\nb,@,U\n"));
    shop.write("logs/live.csv", log("c,@,U\nd,@,U"));
    for ignored in [".hidden", "half.csv.tmp"] {
        shop.write(&format!("logs/{ignored}"), "noise");
    }
    shop.write("logs/empty.csv", "");
    let night =
        || shop.json("nightly --json-only --plays logs --column player=user")["plays"].take();
    let first = night();
    assert!(
        first["imported"] == 3 && first["warnings"][0].as_str().unwrap().contains("half written")
    );
    shop.ok("status");

    shop.write("logs/live.csv", log(&format!("c,@,U\nd,@,{}\n", Day::of(&shop, 0).route)));
    let second = night();
    assert_eq!([&second["files"], &second["imported"], &night()["files"]], [1, 1, 0]);
    assert_eq!(counts(&first_day(&shop)), [4, 1, 1]);

    shop.write("logs/notes.txt", "Nothing to see");
    shop.write("logs/z.csv", log("e,@,U\n"));
    assert_eq!(night()["imported"], 1);
    shop.found("status", "notes.txt was refused");
    assert!(!shop.read("pipmill.db.last-run").contains("Nothing to see"));
    let by_hand = shop.json("plays import logs --column player=user");
    assert!(by_hand["repeated"] == 5 && by_hand["warnings"].to_string().contains("notes.txt"));
    shop.refused("plays import logs", "no header");
    shop.write("other.csv", "user,day,route\n");
    shop.refused("plays import other.csv --column player=user", "and has no date");
    assert!(!shop.run("plays import . --column player=user").err.contains("plays key"));

    fs::remove_file(shop.path("logs/notes.txt")).unwrap();
    shop.write("logs/z.csv", log(&("f,@,U\n".to_owned() + &"g,@,up\n".repeat(10))));
    night();
    shop.found("status", "10 of the 11 rows");
    assert!(shop.run("plays import logs --column player=user -q").err.contains("passed over: 10"));

    assert!(shop.run("nightly --json-only --plays gone").code == 0);
    shop.found("status", "no plays were imported");
    shop.refused("nightly --json-only --plays public/logs", "players' private data");
}

#[test]
fn a_log_that_is_several_days_off_is_refused_and_one_of_wrong_routes_can_be_taken_back() {
    let shop = Workshop::exported();
    let route = Day::of(&shop, -1).route;
    let log =
        |days| Vec::from_iter((0..30).map(|player| play(&format!("p{player}"), days, &route)));
    shop.ok("plays forget p0");
    import(&shop, &[play("p1", -3, "")]);
    shop.write("off.jsonl", String::from_iter(log(2).iter().map(|row| format!("{row}\n"))));
    shop.refused("plays import off.jsonl", &format!("but on {}", day(-1)));
    let mistyped = Vec::from_iter((0..30).map(|player| play(&format!("p{player}"), 2, "UD")));
    assert!(import(&shop, &mistyped)["warnings"][0].as_str().unwrap().contains("plays clear"));

    assert_eq!(shop.run("plays clear").code, 2);
    assert_eq!(shop.json("plays clear --all --dry-run")["plays"], 30);
    assert_eq!(shop.json("plays clear --from -2")["plays"], 29);
    assert_eq!(import(&shop, &log(-1))["forgotten"], 1);
    let days = shop.json("plays report")["days"].take();
    assert_eq!(Vec::from_iter(days.as_array().unwrap().iter().map(counts)), [[1, 0, 0], [29; 3]]);
}
