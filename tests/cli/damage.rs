//! Damage is told of, can be mended, and costs tonight nothing unless tonight needs what it hit.

use std::sync::{Arc, Mutex};

use pipmill_calendar::Observer;
use pipmill_pipeline::{self as pipeline, ExportOptions, NightOptions, Settings};
use serde_json::json;

use crate::generation::{quick_schedule, schedule_with};
use crate::nightly::with_a_distant_unmet_tier;
use crate::workshop::{EXAMPLE, Ran, Workshop, day};

const AUDIT: &str = "audit --game pipstep --through +10";

fn night(shop: &Workshop, days: i64) -> Ran {
    shop.run(&format!("--today {} nightly --json-only --json", day(days)))
}

#[track_caller]
fn assert_goes_out(shop: &Workshop, days: i64, warning: &str) {
    let ran = night(shop, days);
    assert!(ran.code == 0 && ran.err.contains(warning), "{}", ran.err);
    assert_eq!(shop.document("index")["last"], day(days + 3));
}

#[test]
fn an_undo_never_seals_damage_and_remake_trusts_no_seal() {
    let shop = Workshop::exported();
    let sound = shop.content();
    shop.sql(&format!("UPDATE trays SET ceiling = ceiling + 1 WHERE date = '{}'", day(20)));
    shop.ok("calendar remake");
    shop.refused("calendar undo", "what it replaced was damaged");

    // An earlier version's undo left rows like this one.
    let store = pipmill_data::Store::open(&shop.path("pipmill.db"), Default::default()).unwrap();
    let date = day(20).parse().unwrap();
    let mut tray = store.tray(date).unwrap().unwrap();
    tray.solved.ceiling += 1;
    store
        .apply(&pipmill_data::Snapshot { trays: [(date, Some(tray))].into(), ..Default::default() })
        .unwrap();
    shop.ok("calendar remake");
    assert_eq!(shop.content(), sound);
}

#[test]
fn a_distant_draft_whose_date_is_no_date_stops_nothing_and_is_mended() {
    for table in ["boards", "trays"] {
        let shop = Workshop::launched();
        let sound = shop.content();
        shop.sql(&format!("UPDATE {table} SET date = '2027-06-2O' WHERE date = '2027-06-20'"));
        assert_goes_out(&shop, 1, "2027-06-2O");
        shop.found(AUDIT, "2027-06-2O");
        shop.found(&format!("--today {} status", day(1)), "2027-06-2O");
        shop.ok("calendar remake");
        assert_eq!(shop.content()[..sound.len()], sound);
        shop.ok(&format!("--today {} status", day(1)));
    }
}

#[test]
fn remake_clears_away_a_row_whose_date_has_rotted_by_centuries() {
    let shop = Workshop::exported();
    let sound = shop.content();
    shop.sql("UPDATE boards SET date = '9027-01-20' WHERE date = '2027-01-20'");
    shop.ok("calendar remake --from 2100-01-01");
    shop.ok("calendar remake");
    assert_eq!(shop.content(), sound);
}

#[test]
fn a_damaged_release_is_told_of_costs_tonight_nothing_and_is_mended_by_adoption() {
    for fault in [
        "UPDATE releases SET day = replace(day, '\"par\":', '\"par\":1') WHERE date = @",
        "UPDATE releases SET solution = CAST(x'ff' AS TEXT), day_sha256 = '' WHERE date = @",
        "UPDATE releases SET day = '' WHERE date = @; DELETE FROM boards WHERE date = @",
        "UPDATE releases SET date = '2027-01-0E' WHERE date = @",
        "DELETE FROM releases WHERE date = @",
    ] {
        let shop = Workshop::stocked();
        let before = shop.files("public/v1/pipstep");
        shop.sql(&fault.replace('@', &format!("'{}'", day(0))));
        shop.found("status", "lost or altered");
        assert_goes_out(&shop, 1, "lost or altered");
        assert!(before.iter().all(|(path, bytes)| shop.files("public/v1/pipstep")[path] == *bytes));
        shop.ok("adopt public");
        shop.ok(&format!("--today {} status", day(1)));
        shop.ok(AUDIT);
    }
}

#[test]
fn a_release_past_recovery_stops_the_export_before_anything_is_committed() {
    let shop = Workshop::exported();
    shop.sql(&format!(
        "UPDATE releases SET day = '' WHERE date = '{0}'; DELETE FROM boards WHERE date = '{0}'",
        day(-5)
    ));
    let before = shop.files("").remove("pipmill.db");
    let ran = shop.run(&format!("--today {} export --json-only --out fresh", day(1)));
    assert!(ran.code == 1 && ran.err.contains("nothing was changed"), "{}", ran.err);
    assert!(shop.files("").remove("pipmill.db") == before && shop.files("fresh").is_empty());
}

#[test]
fn a_distant_tier_is_searched_after_tonights_release_and_only_once() {
    /// Notes, at each stage, the last day that the bundle has.
    struct Stages(std::path::PathBuf, Mutex<Vec<(String, String)>>);
    impl Observer for Stages {
        fn begin(&self, stage: &str, _: usize) {
            let index: serde_json::Value =
                serde_json::from_slice(&std::fs::read(&self.0).unwrap()).unwrap();
            self.1
                .lock()
                .unwrap()
                .push((stage.to_owned(), index["last"].as_str().unwrap().to_owned()));
        }
    }
    let shop = with_a_distant_unmet_tier();
    let searches = |days| {
        let (mut mill, mut options) = (
            shop.mill(),
            ExportOptions { out: shop.path("public"), ..ExportOptions::of(&Settings::default()) },
        );
        let stages = Arc::new(Stages(shop.path("public/v1/index.json"), Mutex::default()));
        (mill.today, mill.observer, options.json_only) = (mill.today + days, stages.clone(), true);
        let warnings = pipeline::nightly(
            &mill,
            &Settings::default(),
            &NightOptions {
                export: options.clone(),
                ..NightOptions::of(&mill, &Settings::default())
            },
        )
        .unwrap()
        .exported
        .warnings;
        let stages = stages.1.lock().unwrap().clone().into_iter();
        let searched = stages.filter(|(stage, _)| stage == "Making days").map(|(_, last)| last);
        (
            searched.collect::<Vec<_>>(),
            warnings.iter().any(|warning| warning.contains("cannot be met")),
        )
    };
    assert_eq!(searches(1), (vec![day(4)], true));
    assert_eq!(searches(2), (vec![], true));
    shop.ok("calendar undo");
    assert_eq!(searches(3), (vec![day(6)], false));
}

#[test]
fn a_curated_board_that_is_lost_comes_back_or_is_replaced_but_never_in_silence() {
    let shop = Workshop::launched();
    shop.ok(&format!("calendar set +4 {EXAMPLE} --force --reason Teaching"));
    ["lock +4", "lock +50", "approve +4 --through +50"]
        .iter()
        .for_each(|edit| drop(shop.ok(&format!("calendar {edit}"))));
    shop.sql(&format!("DELETE FROM boards WHERE date IN ('{}', '{}')", day(4), day(50)));
    let ran = night(&shop, 1);
    for (days, fate) in [(4, "brought back"), (50, "in its place")] {
        let told = ran.err.lines().any(|line| line.contains(&day(days)) && line.contains(fate));
        assert!(ran.code == 0 && told, "{}", ran.err);
        assert_eq!(shop.json(&format!("calendar show +{days}"))["approved"], false);
        assert_eq!(
            shop.json(&format!("calendar history +{days}"))["history"][0]["action"],
            format!("mend {}", day(days))
        );
    }
    assert_eq!(shop.document(&format!("pipstep/{}", day(4)))["code"], EXAMPLE);
    shop.found("status", "approve it again");
}

#[test]
fn remake_mends_a_curated_board_and_keeps_it() {
    let shop = Workshop::exported();
    shop.ok("calendar reroll +7");
    shop.ok("calendar lock +8");
    let sound = shop.content();
    shop.sql(&format!(
        "UPDATE boards SET code = 'x' WHERE date = '{}'; UPDATE boards SET par = par + 2 WHERE date = '{}'",
        day(7), day(8)
    ));
    assert!(shop.ok("calendar remake").contains("brought back"));
    assert_eq!(shop.content(), sound);
}

#[test]
fn a_header_or_corrections_that_the_releases_contradict_are_found_and_never_published() {
    let sound = Workshop::exported();
    sound.ok("calendar correct today --recompute pipstep --reason Doubt");
    sound.ok("export --json-only");
    let (files, tonight) = (sound.files(""), format!("--today {} export --json-only", day(1)));
    sound.ok(&tonight);
    for (fault, kind, remedy) in [
        ("UPDATE calendar SET solutions_through = '2027-01-07'", "wrong_header", None),
        ("UPDATE calendar SET held_from = '2027-01-02'", "wrong_header", None),
        ("DELETE FROM corrections", "wrong_revision", None),
        (
            "INSERT INTO corrections VALUES ('2027-01-02', 'pipstep', 2, 'Invented')",
            "wrong_revision",
            None,
        ),
        (
            "UPDATE boards SET revision = 2 WHERE date = '2027-01-08'",
            "wrong_revision",
            Some("calendar remake"),
        ),
        ("UPDATE calendar SET first_number = 7", "wrong_header", Some("adopt public")),
        (
            "UPDATE calendar SET first_number = 3, launch = '2026-12-30'",
            "wrong_header",
            Some("adopt public"),
        ),
        (
            "UPDATE calendar SET first_number = 0, launch = '2026-12-27'",
            "missing_day",
            Some("adopt public"),
        ),
    ] {
        let shop = Workshop::holding(&files);
        shop.sql(fault);
        shop.found(AUDIT, &format!("[{kind}]"));
        assert_eq!(shop.run("status").code, 1, "{fault}");
        if let Some(remedy) = remedy {
            let (before, ran) = (shop.files("public"), shop.run(&tonight));
            assert!(
                ran.code == 1 && ran.err.contains(remedy.trim_end_matches(" public")),
                "{fault}: {}",
                ran.err
            );
            assert!(
                before
                    .keys()
                    .filter(|path| path.contains("/pip"))
                    .all(|path| shop.files("public")[path] == before[path])
            );
            assert_eq!(shop.document("index")["last"], day(3));
            shop.ok(remedy);
        }
        shop.ok(&tonight);
        assert!(shop.files("public") == sound.files("public"), "{fault}");
        assert_eq!(shop.json("adopt public")["days"], json!(0));
        shop.ok(AUDIT);
    }
}

#[test]
fn a_damaged_schedule_does_not_stop_the_days_that_are_made() {
    let shop = Workshop::launched();
    shop.write("mine.toml", quick_schedule());
    shop.sql("UPDATE schedules SET toml = 'rot'");
    assert_goes_out(&shop, 1, "the days ahead could not be made");
    shop.found("status", "version 1 of the schedule cannot be read");
    shop.ok("schedule set mine.toml");
    assert_eq!(night(&shop, 1).json()["boards"], 1);
}

#[test]
fn a_correction_is_never_built_on_damage_and_a_damaged_one_never_goes_out() {
    let shop = Workshop::exported();
    let (published, correct) =
        (shop.files("public"), "calendar correct today --title Late --reason Forgotten");
    shop.sql("UPDATE calendar SET first_number = 7");
    assert!(shop.run(correct).err.contains("the stored launch and first number"));
    shop.ok("adopt public");

    shop.ok(correct);
    shop.sql("UPDATE releases SET day = day || ' ' WHERE revision = 2 AND game = 'pipfold'");
    let ran = shop.run("export --json-only");
    assert!(ran.code == 1 && ran.err.contains("its correction waits"), "{}", ran.err);
    assert!(shop.ok("adopt public").contains("are withdrawn"));
    shop.ok("export --json-only");
    assert!(shop.files("public") == published);
    shop.assert_sound();
}

#[test]
fn an_earlier_revision_never_stands_in_for_one_that_is_lost() {
    let shop = Workshop::exported();
    let old = shop.code(0);
    shop.ok(&format!("calendar correct today --board {EXAMPLE} --force --reason Flawed"));
    shop.ok("export --json-only");
    shop.sql("DELETE FROM releases WHERE revision = 2");
    let ran = shop.run("pipstep solve --date today --json");
    assert!(!ran.out.contains(&old), "{}", ran.out);
    assert!(ran.out.contains(EXAMPLE) || ran.out.contains("pipmill adopt"), "{}", ran.out);
}

#[test]
fn adoption_mends_a_rotted_key_id_or_reason() {
    let sound = Workshop::exported();
    sound.ok("calendar correct today --recompute pipstep --reason Doubt");
    sound.ok("export --json-only");
    for (fault, code) in [
        ("UPDATE releases SET revision = 2 WHERE date = '2027-01-06' AND game = 'pipstep'", 1),
        (
            "UPDATE releases SET date = '2027-11-07' WHERE date = '2027-01-07' AND game = 'pipstep'",
            1,
        ),
        ("UPDATE calendar SET id = 'rot'", 2),
        ("UPDATE corrections SET reason = 'rot'", 0),
    ] {
        let shop = Workshop::holding(&sound.files(""));
        shop.sql(fault);
        let ran = shop.run("export --json-only");
        assert!(ran.code == code && ran.err.contains("pipmill adopt"), "{fault}: {}", ran.err);
        assert_eq!(shop.json("adopt public")["to_do"], json!([]));
        shop.ok("export --json-only --out fresh");
        assert!(shop.files("fresh") == sound.files("public"), "{fault}");
    }
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_tier_that_cannot_be_met_does_not_keep_damage_from_being_mended() {
    let shop = Workshop::exported();
    let sound = shop.content();
    shop.write(
        "mine.toml",
        schedule_with(
            "size = 5\nchips = 3\nwalls = 3\npar = [12, 15]",
            "size = 3\nchips = 1\nwalls = 0\npar = 40",
        ),
    );
    shop.ok("schedule set mine.toml");
    shop.refused("calendar remake", "cannot be met");
    shop.sql(&format!(
        "UPDATE trays SET ceiling = 9 WHERE date = '{0}'; UPDATE boards SET par = 9 WHERE date = '{0}'",
        day(8)
    ));
    assert!(shop.ok("calendar remake").contains("only damage was mended"));
    assert_eq!(shop.content(), sound);
}
