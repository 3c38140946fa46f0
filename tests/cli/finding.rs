//! `calendar find`, the analysts' views, and the copy that has no secrets.

use std::sync::LazyLock;

use pipmill_pipeline as pipeline;
use serde_json::{Value, json};

use crate::crowd::{Luck, log, played_days, season};
use crate::past::{SECOND, THIRD};
use crate::workshop::{EXAMPLE, Files, SEED, Workshop, day};

/// A calendar with a board in every state, and a special day.
fn varied() -> Workshop {
    static FILES: LazyLock<Files> = LazyLock::new(|| {
        let shop = Workshop::exported();
        shop.write("past.csv", format!("date,code,title\n{},{SECOND},Crème", day(-8)));
        let days = format!("\n[days]\n\"{}\" = {{ max_routes = 2 }}", day(38));
        shop.write("mine.toml", shop.ok("schedule show") + &days);
        shop.files_after(&[
            "import past.csv",
            "schedule set mine.toml",
            "generate --through +38",
            &format!("bank add {EXAMPLE} --note 'A private word'"),
            "--by reviewer calendar approve +4 --through +5",
            "calendar title +6 'A draft of crème'",
            "calendar lock +5 --through +6",
            "calendar note today 'A private word'",
        ])
    });
    Workshop::holding(&FILES)
}

fn found(shop: &Workshop, options: &str) -> Vec<Value> {
    shop.json(&format!("calendar find {options}"))["boards"].as_array().unwrap().clone()
}

fn dates(boards: &[Value]) -> Vec<String> {
    boards.iter().map(|it| it["date"].as_str().unwrap_or("bank").to_owned()).collect()
}

#[test]
fn each_filter_finds_the_days_that_show_says_it_should() {
    let shop = Workshop::exported();
    let days =
        pipeline::days(&shop.mill(), day(-7).parse().unwrap(), day(37).parse().unwrap(), true)
            .unwrap();
    let days = Vec::from_iter(days.iter().map(|day| {
        pipeline::day(&shop.mill(), day.date, true)
            .map(|day| serde_json::to_value(day).unwrap())
            .unwrap()
    }));
    let has = |board: &Value, theme| board["themes"].as_array().unwrap().contains(&json!(theme));
    let score = |board: &Value| board["difficulty"]["score"].as_f64().unwrap();
    let rows = |board: &Value| board["code"].as_str().unwrap().find('/').unwrap();
    type Passes<'a> = &'a dyn Fn(&Value) -> bool;
    let filters: [(&str, Passes<'_>); 7] = [
        ("--idea Order,sacrifice", &|it| it["idea"] == "order" || it["idea"] == "sacrifice"),
        ("--theme loop,near_trap", &|it| has(it, "loop") && has(it, "near_trap")),
        ("--size 6..", &|it| rows(it) >= 6),
        ("--par 12-15", &|it| (12..=15).contains(&it["par"].as_u64().unwrap())),
        ("--difficulty ..29.5", &|it| score(it) <= 29.5),
        ("--difficulty hard", &|it| it["difficulty"]["label"] == "hard"),
        ("--size 5 --par 12..", &|it| rows(it) == 5 && it["par"].as_u64() >= Some(12)),
    ];
    for (options, passes) in filters {
        let expected = Vec::from_iter(days.iter().filter(|day| passes(&day["pipstep"])).cloned());
        assert!((1..days.len()).contains(&expected.len()), "{options} tells nothing apart");
        assert_eq!(dates(&found(&shop, options)), dates(&expected), "{options}");
    }

    let mut hardest = days.clone();
    hardest.sort_by(|one, other| score(&other["pipstep"]).total_cmp(&score(&one["pipstep"])));
    let first = found(&shop, "--sort difficulty --reverse --limit 5");
    assert_eq!(dates(&first), dates(&hardest[..5]));
    assert!(first[0].get("route").is_none() && first[0].get("themes").is_none());
    assert_eq!(found(&shop, "--limit 1 --solution")[0]["route"], days[0]["pipstep"]["route"]);

    shop.refused("calendar find --par 15..12", "the lower end must come first");
    shop.refused("calendar find --par twelve", "write 12, 12..15");
    shop.refused("calendar find --state lost", "draft");
    shop.refused("calendar find --rating 0..", "plays import");
    assert_eq!(shop.ok("calendar find --size 3").trim(), "No board is like that.");
}

#[test]
fn the_history_and_the_bank_are_searched_with_the_calendar() {
    let shop = varied();
    let cases = [
        ("--state history,bank", vec![day(-8), "bank".to_owned()]),
        ("--state approved", vec![day(4), day(5)]),
        ("--state locked", vec![day(5), day(6)]),
        ("--state unapproved --through +7", vec![day(6), day(7)]),
        ("--state released --from +3", vec![day(3)]),
        ("--text CRE\u{300}ME", vec![day(-8), day(6)]),
        ("--text private", vec![day(0), "bank".to_owned()]),
        ("--text %", vec![]),
    ];
    for (options, expected) in cases {
        assert_eq!(dates(&found(&shop, options)), expected, "{options}");
    }
    assert_eq!(found(&shop, "").len(), 48);
}

#[test]
fn ratings_filter_and_sort_as_the_report_gives_them() {
    let shop = season();
    let (days, makes_par) = (&played_days(&shop)[..7], |_, at| 0.9 - 0.12 * at as f64);
    shop.write("log.csv", log(days, 300, &mut Luck::new(1), |_, _| 1.0, makes_par));
    shop.ok("plays import log.csv");
    let mut rated = shop.json("plays report")["days"].as_array().unwrap().clone();
    let rating = |it: &Value| it["rating"].as_f64().unwrap();
    rated.sort_by(|one, other| rating(other).total_cmp(&rating(one)));
    let sorted = found(&shop, "--sort rating --reverse --limit 8");
    assert_eq!(dates(&sorted[..7]), dates(&rated));
    assert!((rating(&sorted[0]) - rating(&rated[0])).abs() < 0.01 && sorted[7]["rating"].is_null());
    rated.retain(|it| (-1.0..=0.5).contains(&rating(it)));
    assert!((1..7).contains(&rated.len()));
    assert_eq!(dates(&found(&shop, "--rating -1..0.5 --sort rating --reverse")), dates(&rated));
}

#[test]
fn the_views_say_what_the_commands_say() {
    let shop = varied();
    let rows = shop.select(
        "SELECT json_array(date, number, weekday, state, tier, size, chips, code, otis, ceiling)
         FROM pipstep_boards JOIN (SELECT date, otis, ceiling FROM pipfold_trays) USING (date) ORDER BY date",
    );
    let mill = shop.mill();
    let expected = (-7..=38).map(|days| {
        let it =
            serde_json::to_value(pipeline::day(&mill, mill.today + days, false).unwrap()).unwrap();
        let (code, tray) = (it["pipstep"]["code"].as_str().unwrap(), &it["pipfold"]);
        let (size, chips) = (code.find('/'), code.matches(char::is_numeric).count() - 3);
        let heading = ["date", "number", "weekday", "state", "tier"].map(|name| it[name].clone());
        let figures =
            [json!(size), json!(chips), json!(code), tray["par"].clone(), tray["ceiling"].clone()];
        json!([heading, figures].concat()).to_string()
    });
    assert_eq!(rows, Vec::from_iter(expected));
    assert!(rows[45].contains(&format!("thursday ({})", day(38))));
    let others =
        "SELECT concat_ws(' ', state, weekday, walls, par, approved_by) FROM pipstep_boards
        WHERE state IN ('history', 'bank') ORDER BY 1";
    assert_eq!(shop.select(others), ["bank 2 11", "history Sunday 3 14"]);
    assert_eq!(
        shop.select("SELECT approved_by FROM pipstep_boards WHERE approved"),
        ["reviewer"; 2]
    );
}

#[test]
fn a_copy_has_what_players_have_and_nothing_else() {
    let shop = varied();
    shop.ok(&format!("calendar correct today --board {THIRD} --force --reason 'Not out yet'"));
    shop.ok("calendar copy copy.db");
    let bytes = std::fs::read(shop.path("copy.db")).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let stored = |column: &str, table: &str, days| {
        shop.select(&format!("SELECT {column} FROM {table} WHERE date = '{}'", day(days))).remove(0)
    };
    let public = [shop.code(3), stored("dice", "trays", 3), stored("route", "boards", -2)];
    assert!(public.iter().map(String::as_str).chain([SECOND]).all(|it| text.contains(it)));
    let early = [shop.code(4), stored("dice", "trays", 4), stored("route", "boards", -1)];
    let private = [SEED, EXAMPLE, THIRD, "A private word", "A draft of", "Not out yet", "reviewer"];
    for secret in early.iter().map(String::as_str).chain(private) {
        assert!(!text.contains(secret), "{secret}");
    }

    shop.refused("--db copy.db status", "copy.db");
    shop.refused("calendar copy pipmill.db", "pipmill.db");
    shop.ok("export --json-only");
    shop.ok("calendar copy later.db");
    let copy = rusqlite::Connection::open(shop.path("later.db")).unwrap();
    let query = "SELECT code || reason FROM pipstep_boards JOIN corrections USING (date, revision)";
    let corrected: String = copy.query_row(query, [], |row| row.get(0)).unwrap();
    assert_eq!(corrected, format!("{THIRD}Not out yet"));
}
