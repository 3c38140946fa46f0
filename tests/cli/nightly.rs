//! The job that cron runs, night after night.

use std::process::Stdio;
use std::sync::LazyLock;

use crate::generation::schedule_with;
use crate::workshop::{Files, Ran, Workshop, day};

/// A launched calendar, in which no board can meet the tier of the next day to be made.
pub(crate) fn with_a_distant_unmet_tier() -> Workshop {
    static FILES: LazyLock<Files> = LazyLock::new(|| {
        let shop = Workshop::launched();
        let never = "[tiers.never]\nsize = 3\nchips = 1\nwalls = 0\npar = 40\n[days]\n\"2028-01-05\" = \"never\"\n[monday]";
        shop.write("mine.toml", schedule_with("[monday]", never));
        shop.files_after(&["schedule set mine.toml"])
    });
    Workshop::holding(&FILES)
}

#[test]
fn the_first_run_does_everything_and_the_second_changes_nothing() {
    let shop = Workshop::empty();
    let first = shop.run("nightly");
    assert_eq!((first.code, first.err.as_str()), (0, ""), "a log gets no progress bar");
    for news in [
        "367 boards and 367 trays",
        "launch is on 2027-01-03",
        "through 2028-01-04",
        "through 2027-01-07",
        "pipmill serve",
    ] {
        assert!(first.out.contains(news), "{}", first.out);
    }
    let lasting = || (shop.files("").remove("pipmill.db"), shop.files("public"));
    let (before, second) = (lasting(), shop.run("nightly --quiet"));
    assert_eq!((second.code, second.out + &second.err), (0, String::new()));
    assert!(lasting() == before);
    assert_eq!(shop.content(), Workshop::launched().content());
}

#[test]
fn a_launch_still_ahead_releases_nothing_and_is_healthy() {
    let shop = Workshop::launched().with_tables_in("fresh");
    shop.sql(
        "DELETE FROM releases; UPDATE calendar SET launch = '2027-01-10', solutions_through = NULL",
    );
    let shop = shop.with_only(&["pipmill.db", "fresh/"]);
    shop.sql("UPDATE calendar SET exported_on = NULL; DELETE FROM routines");
    std::fs::remove_file(shop.path("pipmill.db.seen")).unwrap();
    std::fs::remove_file(shop.path("pipmill.db.last-backup")).unwrap();
    let night = shop.json("nightly --out fresh");
    assert_eq!((&night["through"], &night["released"]), (&"2028-01-10".into(), &0.into()));
    assert!(shop.read("fresh/v1/index.json").contains(r#""last":null"#));
    assert_eq!(shop.json("status")["healthy"], true);
}

#[test]
fn a_clock_that_jumps_meets_the_guard_and_one_that_goes_back_withdraws_no_day() {
    let shop = Workshop::stocked();
    shop.refused(&format!("--today {} nightly", day(15)), "--catch-up");
    shop.refused(&format!("--today {} export", day(15)), "--catch-up");
    assert_eq!(shop.json(&format!("--today {} nightly --json-only", day(14)))["released"], 14);
    assert_eq!(
        shop.json(&format!("--today {} nightly --json-only --catch-up", day(30)))["released"],
        16
    );

    let (before, back) = (shop.files("public"), shop.run("nightly --json-only"));
    assert!(back.code == 0 && back.err.contains("check the clock"));
    assert_eq!(shop.document("index")["last"], day(33));
    shop.ok(&format!("--today {} nightly --json-only", day(30)));
    assert!(shop.files("public") == before, "the solutions come back when their days are over");
    Workshop::drafted().refused(&format!("--today {} export", day(15)), "the calendar's creation");
}

#[test]
fn a_bad_draft_far_ahead_is_a_warning_and_one_that_is_due_is_held_back() {
    let shop = Workshop::stocked().with_tables_in("public");
    shop.sql(&format!("UPDATE boards SET par = par + 2 WHERE date = '{}'; UPDATE trays SET ceiling = 9 WHERE date = '{}'", day(200), day(5)));
    let night = shop.run(&format!("--today {} nightly --quiet", day(1)));
    assert!(
        night.code == 0 && night.err.contains(&format!("{} pipstep: par is claimed", day(200))),
        "{}",
        night.err
    );
    assert_eq!(shop.run(&format!("--today {} status", day(1))).code, 1);

    let night = shop.run(&format!("--today {} nightly", day(3)));
    assert!(
        night.code == 1 && night.err.contains(&format!("not released: {} pipfold", day(5))),
        "{}",
        night.err
    );
    assert_eq!(shop.document("index")["last"], day(4));

    shop.ok("calendar remake");
    shop.ok(&format!("--today {} nightly", day(3)));
    assert_eq!(shop.content()[..367], Workshop::launched().content());
    shop.ok(&format!("--today {} status", day(3)));
}

#[test]
fn a_tier_that_cannot_be_met_a_year_ahead_does_not_stop_tonight() {
    let shop = with_a_distant_unmet_tier();
    let night = shop.run(&format!("--today {} nightly --json-only", day(1)));
    assert!(night.code == 0 && night.err.contains("the schedule cannot be met"), "{}", night.err);
    assert_eq!(shop.run(&format!("--today {} status", day(1))).code, 1);
}

#[test]
fn runs_started_together_give_the_result_of_running_in_turn() {
    let lines = [
        format!("--today {} nightly", day(2)),
        format!("--today {} nightly", day(2)),
        "calendar reroll +50".to_owned(),
        "calendar title +60 Hello".to_owned(),
    ];
    let [together, in_turn] = [(); 2].map(|()| Workshop::launched().with_tables_in("public"));
    let children = lines.each_ref().map(|line| {
        together.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    });
    assert!(children.map(|mut child| child.wait().unwrap().success()) == [true; 4]);
    lines.iter().for_each(|line| drop(in_turn.ok(line)));
    assert!(
        together.files("public") == in_turn.files("public")
            && together.content() == in_turn.content()
    );
}

#[test]
fn first_runs_started_together_create_one_calendar() {
    let shop = Workshop::empty();
    let children = [(); 3].map(|()| {
        shop.command("--json generate --through +1")
            .env_remove("PIPMILL_SEED")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    });
    let outputs = children.map(|child| {
        serde_json::from_slice::<serde_json::Value>(&child.wait_with_output().unwrap().stdout)
            .unwrap()
    });
    assert_eq!(outputs.iter().filter(|output| !output["created"].is_null()).count(), 1);
    assert_eq!(outputs.iter().map(|output| output["boards"].as_u64().unwrap()).sum::<u64>(), 3);
}

#[test]
fn waiting_is_bounded_and_says_what_it_waits_for() {
    let shop = Workshop::exported();
    for (locked, named) in [("pipmill.db.lock", "pipmill.db"), ("public", "public")] {
        let lock = std::fs::File::open(shop.path(locked)).unwrap();
        lock.lock().unwrap();
        let said = shop.refused("export --wait 1", "gave up after waiting 1 s");
        assert!(
            said.starts_with(&format!("Waiting for another pipmill to finish with {named}")),
            "{said}"
        );
        assert_eq!(
            Ran::of(&mut shop.command("calendar list")).code,
            0,
            "reading never waits for a job"
        );
        lock.unlock().unwrap();
    }
}
