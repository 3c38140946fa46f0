//! Creating and filling a calendar.

use std::os::unix::fs::PermissionsExt;

use pipmill_publisher::sha256;

use crate::workshop::{Ran, SEED, Workshop, day};

pub(crate) fn schedule_with(from: &str, to: &str) -> String {
    let default = include_str!("../../schedules/default.toml");
    assert!(default.contains(from));
    default.replacen(from, to, 1)
}

/// Every day has a small board with few rules, for tests in which any schedule will do.
pub(crate) fn quick_schedule() -> String {
    let quick = "size = 5\nchips = 2\nwalls = 3\npar = [6, 30]\ntight = false\n";
    let weekdays = pipmill_rules::Weekday::ALL.map(|day| day.to_string().to_lowercase());
    weekdays.map(|day| format!("[{day}]\n{quick}")).concat()
}

#[test]
fn generated_content_is_pinned_to_the_generators_version() {
    let rows = Workshop::drafted().select(
        "SELECT concat_ws(' ', date, code, boards.par, route, boards.difficulty, themes, dice, trays.par, ceiling,
            trays.difficulty, games) FROM boards JOIN trays USING (date) ORDER BY date",
    );
    // If this hash must change, so must the version.
    assert_eq!(
        (pipmill_generator::VERSION, &sha256(rows.join("\n"))[..16]),
        (3, "784a7298e537230c")
    );
}

/// Requires that `generate`, run with each of these options in turn, makes the drafted calendar.
fn assert_same_bytes(runs: &[&str]) {
    let preview = |shop: &Workshop| {
        shop.ok("export --preview --json-only --out preview");
        shop.files("preview")
    };
    let shop = Workshop::empty();
    shop.ok("init --launch -7");
    runs.iter().for_each(|run| drop(shop.ok(&format!("generate {run}"))));
    assert!(preview(&shop) == preview(&Workshop::drafted()));
}

#[test]
fn the_bytes_are_the_same_with_any_threads_in_one_run_or_several() {
    assert_same_bytes(&["--threads 1 --through -3", "--threads 5 --through +9", "--through +37"]);
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn the_bytes_are_the_same_on_any_cpu() {
    assert_same_bytes(&["--threads 1 --portable --through +37"]);
}

#[test]
fn days_are_numbered_across_a_year_end_and_a_leap_day_in_any_zone() {
    let shop = Workshop::empty();
    shop.write("quick.toml", quick_schedule());
    shop.ok("--today 2027-12-30 init --launch 2027-12-30 --first-number 100 --schedule quick.toml");
    assert_eq!(
        Ran::of(shop.command("generate --through 2028-03-01").env("TZ", "Pacific/Kiritimati")).code,
        0
    );
    assert_eq!(
        Ran::of(
            shop.command("--today 2028-02-27 export --json-only --catch-up")
                .env("TZ", "Etc/GMT+12")
        )
        .code,
        0
    );
    let numbers = ["2027-12-31", "2028-01-01", "2028-02-29", "2028-03-01"]
        .map(|date| shop.document(&format!("pipfold/{date}"))["number"].clone());
    assert_eq!(numbers, [101, 102, 161, 162]);
}

#[test]
fn today_is_the_utc_date_whatever_tz_says() {
    let launch = |zone: &str| {
        let shop = Workshop::empty();
        Ran::of(
            shop.program(env!("CARGO_BIN_EXE_pipmill")).args(["init", "--json"]).env("TZ", zone),
        )
        .json()["launch"]
            .clone()
    };
    // These zones are 26 hours apart, so their dates always differ. Midnight may fall between runs.
    let [before, east, west, after] = ["UTC0", "AAA-14", "BBB+12", "UTC0"].map(launch);
    assert!(before != after || (east == before && west == before));
}

#[test]
fn a_seed_is_random_unless_given_and_only_the_owner_can_read_it() {
    let seed = || {
        let shop = Workshop::empty();
        let created = Ran::of(shop.command("init").env_remove("PIPMILL_SEED"));
        let seed = shop.ok("seed show");
        assert!(seed.len() == 65 && !created.out.contains(seed.trim()));
        assert_eq!(shop.path("pipmill.db").metadata().unwrap().permissions().mode() & 0o777, 0o600);
        seed
    };
    assert_ne!(seed(), seed());
    assert!(!Workshop::empty().ok("init --help").contains(SEED));
    Workshop::empty().refused("init --seed ''", "the seed is empty");
}

#[test]
fn a_file_that_is_not_ours_or_is_newer_is_refused_untouched() {
    let shop = Workshop::drafted();
    shop.refused("init", "already exists");
    shop.sql("PRAGMA user_version = 99");
    shop.refused("nightly", "newer pipmill");

    for make in [
        |shop: &Workshop| shop.write("pipmill.db", "a letter"),
        |shop: &Workshop| shop.write("pipmill.db", ""),
        |shop: &Workshop| shop.sql("CREATE TABLE theirs (x)"),
    ] {
        let shop = Workshop::empty();
        make(&shop);
        shop.refused("nightly", "is not a pipmill calendar");
        assert_eq!(shop.files("").len(), 1);
    }
}

#[test]
fn without_a_calendar_nothing_is_created_by_accident() {
    let shop = Workshop::empty();
    for line in
        ["nightly --no-init", "generate --no-init", "export", "audit", "status", "calendar list"]
    {
        shop.refused(line, "there is no calendar at");
    }
    assert_eq!(shop.json("generate --through +2 --dry-run")["boards"], 4);
    shop.ok("init --dry-run");
    assert!(shop.files("").is_empty());
}

#[test]
fn every_table_is_strict_and_twins_cannot_be_stored() {
    let shop = Workshop::drafted();
    assert_eq!(
        shop.select(
            "SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT strict AND name NOT LIKE 'sqlite%'"
        ),
        [""; 0]
    );
    let database = rusqlite::Connection::open(shop.path("pipmill.db")).unwrap();
    let twinned =
        database.execute("UPDATE boards SET twin_key = (SELECT min(twin_key) FROM boards)", []);
    assert!(twinned.unwrap_err().to_string().contains("UNIQUE"));
}

#[test]
fn the_calendar_remembers_its_own_schedule() {
    let shop = Workshop::empty();
    let holiday = "[tiers.tiny]\nsize = 4\nchips = 2\nwalls = 1\npar = [8, 12]\n[days]\n\"01-05\" = \"tiny\"\n[monday]";
    shop.write("mine.toml", schedule_with("[monday]", holiday));
    shop.ok("init --schedule mine.toml");
    assert_eq!(shop.ok("schedule show"), shop.read("mine.toml"));
    std::fs::remove_file(shop.path("mine.toml")).unwrap();
    shop.ok("generate --through +2");
    assert_eq!([0, 1, 2].map(|days| shop.code(days).split('/').count()), [5, 4, 6]);
}

#[test]
fn a_schedule_that_cannot_be_met_names_the_tier_and_the_constraint() {
    let shop = Workshop::empty();
    shop.write(
        "mine.toml",
        schedule_with(
            "size = 5\nchips = 3\nwalls = 3\npar = [12, 15]",
            "size = 3\nchips = 1\nwalls = 0\npar = 40",
        ),
    );
    shop.ok("init --schedule mine.toml");
    let ran = shop.run("generate --through +3 --json");
    assert_eq!((ran.code, &ran.json()["error"]["kind"]), (2, &"schedule_unmet".into()));
    assert!(
        ran.err.contains(&format!("{}, in the tier \"tuesday\"", day(1)))
            && ran.err.contains("the tier asks for 40"),
        "{}",
        ran.err
    );
    assert_eq!(shop.content().len(), 2, "the days before it are kept");
}

#[test]
fn malformed_input_gets_one_message_with_its_place() {
    let shop = Workshop::empty();
    shop.write("mine.toml", schedule_with("size = 6", "size = six"));
    shop.write("huge.toml", vec![b'#'; 2 << 20]);
    shop.refused("init --schedule mine.toml", "mine.toml is not a valid schedule: line 76");
    shop.refused("init --schedule huge.toml", "the limit is 1 MB");
    shop.refused("init --schedule absent.toml", "could not read absent.toml");
    shop.refused("init --launch 2027-02-30", "no such day");
    shop.refused("--today 04/01/2027 init", "YYYY-MM-DD");
    let ran = shop.run("--json generate --threads 0");
    assert_eq!((ran.code, &ran.json()["error"]["kind"]), (2, &"usage".into()));
}
