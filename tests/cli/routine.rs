//! A run cannot quietly do less than the last.

use std::fs;

use pipmill_rules::Date;

use crate::mock_s3::{MockBucket, denied};
use crate::workshop::{EXAMPLE, Files, Ran, Workshop, binary, day};

fn on(days: i64, line: &str) -> String {
    format!("{line} --today {}", day(days))
}

#[test]
fn once_a_night_has_required_approval_everything_does_until_the_settings_say_otherwise() {
    let shop = Workshop::stocked();
    assert_eq!(shop.run(&on(1, "nightly --json-only --require-approval")).code, 1);
    let said = shop.ok("calendar correct today --title Mended --reason 'It had none'");
    assert!(said.contains("pipmill calendar publish"), "{said}");
    // It lives in the database, and so outlasts the notes beside that.
    fs::remove_file(shop.path("pipmill.db.last-run")).unwrap();
    fs::remove_dir_all(shop.path("backups")).unwrap();
    for line in
        ["export --json-only", "nightly --json-only", "export --json-only --release-through +9"]
    {
        let ran = shop.run(&on(1, line));
        assert!(ran.code == 1 && ran.err.contains("not approved"), "{line}: {}", ran.err);
    }
    assert_eq!(shop.document("index")["last"], day(3));
    assert!(shop.ok("settings").contains("remembered"));

    shop.set("[publish]\nrequire_approval = false");
    assert_eq!(shop.json(&on(1, "nightly --json-only"))["released"], 1);
    shop.set("");
    assert_eq!(shop.json(&on(2, "export --json-only"))["released"], 1);
}

#[test]
fn a_restore_brings_back_no_approval_that_was_withdrawn_since() {
    let shop = Workshop::stocked();
    shop.set("[publish]\nrequire_approval = true");
    shop.ok("calendar approve +4 --through +7");
    shop.ok("backup approved.db");
    shop.ok("calendar approve +5 --clear");
    shop.ok("calendar title +6 'A better one'");
    assert!(shop.ok("restore approved.db").contains("stay unapproved"));

    let ran = shop.run(&on(4, "nightly --json-only"));
    assert_eq!((ran.code, &shop.document("index")["last"]), (1, &day(4).into()));
    let said = shop.run(&on(4, "status")).out;
    assert!(said.contains("only through") && !said.contains("missed a night"), "{said}");
    let advice = format!("calendar approve {} --through {}", day(5), day(7));
    assert!(ran.err.contains(&advice), "{}", ran.err);
    shop.ok(&advice);
    assert_eq!(shop.json(&on(4, "nightly --json-only"))["released"], 3);
}

#[test]
fn restoring_a_backup_from_before_approval_was_required_does_not_lift_it() {
    let shop = Workshop::stocked();
    let early = format!("backups/{}", shop.backups("backups")[0]);
    shop.run(&on(1, "nightly --json-only --require-approval"));
    let heir = shop.with_only(&["backups/", "public/"]);
    fs::remove_dir_all(shop.path("backups")).unwrap();
    fs::remove_file(shop.path("pipmill.db.last-run")).unwrap();
    for shop in [&shop, &heir] {
        shop.ok(&format!("restore {}", heir.path(&early).display()));
        assert!(shop.run(&on(1, "export --json-only")).err.contains("not approved"));
    }
}

#[test]
fn a_night_that_drops_something_fails_status_until_that_is_put_right_or_meant() {
    let (usual, bucket) =
        ("--json-only --out www --backups safe", MockBucket::holding(Files::new()));
    let start = Workshop::stocked();
    start.set("[publish]\nout = 'www'\n[backups]\nfolder = 'safe'\ncopy = 'true'");
    assert_eq!(bucket.ok(&start, &format!("nightly {usual} --upload s3://games")).err, "");
    let copy = "[backups]\ncopy = 'true'\n";
    let cases = [
        (usual, copy, "did not upload to s3://games", "[publish]\nupload = ''\n"),
        (
            "--json-only --backups safe --upload s3://games",
            copy,
            "no longer to www",
            "[publish]\nout = 'public'\n",
        ),
        (
            "--json-only --out www --upload s3://games",
            copy,
            "no backup in safe",
            "folder = 'backups'\n",
        ),
        (
            &format!("{usual} --upload s3://games --keep-backups 0"),
            copy,
            "no backup in safe",
            "keep = 0\n",
        ),
        (
            &format!("{usual} --upload s3://games"),
            "[backups]\n",
            "no backup off the machine",
            "copy = ''\n",
        ),
    ];
    for (flags, settings, warning, meant) in cases {
        let shop = Workshop::holding(&start.files(""));
        shop.set(settings);
        for _ in 0..2 {
            assert!(bucket.ok(&shop, &format!("nightly {flags}")).err.contains(warning), "{flags}");
        }
        fs::remove_file(shop.path("pipmill.db.last-run")).unwrap();
        shop.found("status", warning);
        shop.set(&format!("{settings}{meant}"));
        shop.ok("status");

        shop.set(copy);
        assert_eq!(bucket.ok(&shop, &format!("nightly {usual} --upload s3://games")).err, "");
        shop.ok("status");
    }
}

#[test]
fn json_only_takes_the_pages_off_a_bucket_only_when_the_settings_ask() {
    let (shop, bucket) =
        (Workshop::stocked().with_tables_in("public"), MockBucket::holding(Files::new()));
    bucket.ok(&shop, "nightly --upload s3://games");
    let (night, before) = (on(1, "nightly --json-only --upload s3://games"), bucket.files());
    assert!(bucket.ok(&shop, &night).err.contains("left the pages out"));
    assert!(before.keys().all(|path| bucket.files().contains_key(path)));
    let status = bucket.run(&shop, &on(1, "status --json --deployed s3://games"));
    assert_eq!((status.code, &status.json()["site"]), (1, &"up".into()));

    shop.set("[publish]\njson_only = true");
    assert_eq!(bucket.ok(&shop, &night).err, "");
    assert!(bucket.files() == shop.files("public") && !bucket.files().contains_key("index.html"));
}

#[test]
fn a_second_folder_or_a_bare_mount_point_is_noticed_and_a_move_is_not() {
    let moved = Workshop::stocked();
    assert_eq!(moved.run(&on(1, "nightly --json-only")).err, "");
    moved.ok(&on(1, "status"));
    fs::create_dir(moved.path("other")).unwrap();
    let mut night = moved.command(&on(1, "nightly --json-only --db ../pipmill.db"));
    assert!(Ran::of(night.current_dir(moved.path("other"))).err.contains("wrote to other/public"));
    moved.found(&on(1, "status"), "no longer to public");

    let shop = Workshop::stocked();
    let before = shop.files("public");
    for (folder, warning) in
        [("public", "the bundle had vanished"), ("backups", "every backup had")]
    {
        fs::remove_dir_all(shop.path(folder)).unwrap();
        assert!(shop.run("nightly --json-only").err.contains(warning));
        shop.found("status", warning);
        shop.ok("nightly --json-only");
        assert!(shop.run("status").code == 0 && shop.files("public") == before);
    }
    fs::remove_dir_all(shop.path("public")).unwrap();
    let bucket = MockBucket::holding(before);
    assert_eq!(bucket.ok(&shop, "nightly --json-only --upload s3://games").err, "");
    shop.ok("status");
}

#[test]
fn a_published_correction_goes_where_the_nights_go_and_takes_no_new_day_along() {
    let (shop, bucket) = (Workshop::stocked(), MockBucket::holding(Files::new()));
    fs::rename(shop.path("public"), shop.path("www")).unwrap();
    shop.set("[publish]\nout = 'www'");
    bucket.ok(&shop, "nightly --json-only --upload s3://games");
    shop.set("");
    let correct =
        on(1, "calendar correct -1 --title Mended --reason 'It had none' --publish --json");
    let (before, today) = (shop.files(""), format!("v1/pipfold/{}.json", day(0)));
    assert!(shop.refused(&correct, "AWS_ACCESS_KEY_ID").contains("nothing can be sent"));
    assert_eq!(
        bucket.ok(&shop, &format!("{correct} --dry-run")).json()["published"]["corrected"],
        2
    );
    assert!(shop.files("") == before);

    let cut = bucket.run_with(&shop, &correct, |_| Some(denied()));
    assert!(
        cut.code == 2 && cut.err.contains("`pipmill calendar publish` tries again"),
        "{}",
        cut.err
    );
    assert_eq!(bucket.ok(&shop, &on(1, "calendar publish --json")).json()["released"], 0);
    assert!(String::from_utf8_lossy(&bucket.files()[&today]).contains("Mended"));
    assert!(bucket.files() == shop.files("www") && !shop.path("public").exists());
    assert!(shop.read("www/v1/index.json").contains(&format!(r#""last":"{}""#, day(3))));
    assert!(!shop.path("www/index.html").exists());

    let exported = Workshop::exported();
    assert_eq!(exported.run(&correct).json()["published"]["released"], 0);
    assert!(exported.read("public/v1/corrections.json").contains("It had none"));
    Workshop::drafted().refused("calendar publish", "holds no bundle");
}

#[test]
fn a_calendar_that_runs_by_the_clock_does_not_release_under_a_later_date() {
    let (shop, today) = (Workshop::empty(), Date::today());
    let by_the_clock = |line: &str| Ran::of(shop.program(binary()).args(line.split(' ')));
    for line in ["generate --through +18", "export --json-only"] {
        assert_eq!(by_the_clock(line).code, 0);
    }
    for line in ["nightly", "export --out scratch", "calendar publish"] {
        shop.refused(&format!("{line} --today {}", today + 13), "releases by the real clock");
    }
    assert!(!shop.path("scratch").exists());
    shop.ok(&format!("export --preview --json-only --out preview --today {}", today + 13));
    shop.ok(&format!("export --json-only --today {today}"));
    shop.ok(&format!("export --json-only --catch-up --today {}", today + 3));
    shop.refused(&format!("export --today {}", today + 4), "releases by the real clock");
}

#[test]
fn an_import_that_stops_long_before_today_releases_nothing_unasked() {
    let (shop, today) = (Workshop::empty(), Date::today());
    shop.write("past.csv", format!("date,number,code\n{},9,{EXAMPLE}\n", today - 17));
    let run = |line: &str| format!("{line} --today {today}");
    shop.ok(&run("import past.csv"));
    shop.ok(&run("generate --through +3"));
    shop.refused(&run("nightly"), "import its later boards too");
    assert!(!shop.path("public").exists());
    shop.ok(&run("export --json-only --catch-up --dry-run"));
    shop.ok(&run("calendar launch yesterday"));
    assert_eq!(shop.json(&run("export --json-only"))["released"], 5);
}

#[test]
fn a_terminal_is_asked_before_days_far_ahead_are_released() {
    let shop = Workshop::exported();
    let typed = |through: i64, answer: &str| {
        let export = format!(
            "{} --today {} export --json-only --release-through +{through}",
            binary(),
            day(0)
        );
        shop.write("answer", answer);
        let mut terminal = shop.program("script");
        terminal
            .args(["-qec", &export, "/dev/null"])
            .stdin(fs::File::open(shop.path("answer")).unwrap());
        let ran = Ran::of(&mut terminal);
        (
            ran.code,
            ran.out.contains("Go on?"),
            shop.document("index")["last"].as_str().unwrap().to_owned(),
        )
    };
    assert_eq!(typed(30, "\n"), (2, true, day(3)));
    assert_eq!(typed(14, "\n"), (0, false, day(14)));
    assert_eq!(typed(15, "y\n"), (0, true, day(15)));
    assert_eq!(shop.json("export --json-only --release-through +16")["released"], 1);
}

#[test]
fn a_seed_that_can_be_guessed_is_warned_of_wherever_it_is_given() {
    let shop = Workshop::empty();
    let warns =
        |ran: Ran| ran.code == 0 && ran.err.contains("can be guessed") && !ran.err.contains("acme");
    assert!(warns(shop.run("init --seed acme --quiet")));
    assert!(warns(shop.run("seed rotate --seed acme2")));
    let mut generate = shop.command("--db other.db generate --through -9");
    assert!(warns(Ran::of(generate.env("PIPMILL_SEED", "acme"))));
    assert_eq!(shop.run("--db long.db init").err, "");
}
