//! `schedule check`.

use serde_json::{Value, json};

use crate::generation::schedule_with;
use crate::workshop::Workshop;

/// A week of quick tiers, whose Monday is the built-in one with `from` made `to`.
fn with_monday(from: &str, to: &str) -> String {
    let schedule = schedule_with(from, to);
    let days = ["tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let quick = "size = 6\nchips = 2\nwalls = 3\npar = [11, 14]\ntight = false\nuse_space = false";
    let others = String::from_iter(days.map(|day| format!("[{day}]\n{quick}\n")));
    schedule.split_once("\n[tuesday]").unwrap().0.to_owned() + &others
}

/// What is said of Monday, which must be the one tier that cannot be met.
fn unmet_monday(schedule: &str) -> Value {
    let shop = Workshop::empty();
    shop.write("mine.toml", schedule);
    let ran = shop.run("schedule check mine.toml --json");
    let tiers = ran.json()["tiers"].as_array().unwrap().clone();
    let unmet =
        Vec::from_iter(tiers.iter().filter(|tier| tier["met"] == false).map(|tier| &tier["tier"]));
    assert_eq!((ran.code, json!(unmet)), (1, json!(["monday"])));
    tiers[0].clone()
}

fn blamed(tier: &Value) -> Vec<&str> {
    let changes = tier["remedy"]["changes"].as_array().unwrap();
    changes.iter().map(|change| change["setting"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn the_built_in_schedule_is_met_for_fifty_years_and_more() {
    let shop = Workshop::empty();
    shop.ok("init");
    let check = shop.json("schedule check");
    let tiers = check["tiers"].as_array().unwrap();
    assert_eq!(
        (&check["met"], tiers.len(), &tiers[6]["tier"]),
        (&json!(true), 7, &json!("sunday"))
    );
    for tier in tiers {
        assert!(tier["years"].as_u64() >= Some(50) && tier["ms_per_board"].is_f64(), "{tier}");
    }
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn an_impossible_difficulty_is_blamed_on_itself_and_the_change_offered_works() {
    let schedule = with_monday("[0, 17.9]", "[90, 100]");
    let monday = unmet_monday(&schedule);
    assert_eq!(blamed(&monday), ["difficulty"]);

    let shop = Workshop::empty();
    shop.write("mine.toml", &schedule);
    shop.ok("init");
    let said = shop.ok("schedule set mine.toml");
    assert!(
        said.contains("warning: the tier \"monday\" cannot be met")
            && said.contains("`difficulty = ")
    );
    shop.found("schedule check", "The tier \"monday\" cannot be met");
    let ran = shop.run("generate --through +0");
    assert!(
        ran.code == 2 && ran.err.contains("`difficulty = ") && !ran.err.contains("routes"),
        "{}",
        ran.err
    );

    let offered = monday["remedy"]["changes"][0]["value"].as_str().unwrap();
    shop.write("mine.toml", schedule.replace("[90, 100]", offered));
    assert!(shop.ok("schedule check mine.toml").contains("Every tier can be met."));
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_short_monday_is_first_told_to_loosen_tight() {
    assert_eq!(blamed(&unmet_monday(&with_monday("[9, 12]", "[6, 8]")))[0], "tight");
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn two_settings_that_are_each_in_the_way_are_named_together() {
    let monday = unmet_monday(&with_monday("[0, 17.9]", "[90, 100]\nmax_leg = 1"));
    assert_eq!(blamed(&monday), ["max_leg", "difficulty"]);
    assert_eq!(monday["remedy"]["together"], true);
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_tier_that_soon_runs_out_is_not_met() {
    let tiny = "[monday]\nsize = 3\nchips = 1\nwalls = 0\npar = 4\n[tiers.unused]";
    let monday = unmet_monday(&with_monday("[monday]", tiny));
    assert!(monday["found"].as_u64() > Some(50) && monday["years"] == 0, "{monday}");
    assert!(monday["problem"].as_str().unwrap().contains("a year takes 53"));
}
