//! What a tier asks of a board's legs, and the legs in solution files.

use pipmill_calendar::Severity;
use pipmill_pipeline::{self as pipeline, Scope};
use pipmill_rules::pipstep::{Board, Idea};
use pipmill_rules::{DailyGame, Date};
use serde_json::{Value, json};

use crate::generation::schedule_with;
use crate::workshop::{Workshop, day, trouble};

/// It passes each of Tuesday's gates, but has a slack of 4.
const SLACK_TUESDAY: &str = "...../.54../....#/...#F/.#S.1:421";

fn boards_only() -> Scope {
    Scope { game: Some(DailyGame::Pipstep), ..Scope::default() }
}

#[test]
fn a_tier_gets_the_idea_slack_and_leg_length_that_it_asks_for() {
    let shop = Workshop::empty();
    let tier = "size = 6\nchips = 4\nwalls = 4\npar = [17, 24]\nidea = 'sacrifice'\nmax_slack = 2\nmax_leg = 6\nchip_by_chip = true";
    let days = String::from_iter((0..4).map(|days| format!("'{}' = 'deep'\n", day(days))));
    shop.write(
        "mine.toml",
        schedule_with("[monday]", &format!("[tiers.deep]\n{tier}\n[days]\n{days}[monday]")),
    );
    shop.ok("init --schedule mine.toml");
    shop.ok("generate --through +3");
    let days = pipeline::days(&shop.mill(), day(0).parse().unwrap(), Date::MAX, true).unwrap();
    assert_eq!(days.len(), 4);
    for board in days.into_iter().map(|day| day.pipstep.unwrap()) {
        let grade = board.explanation.unwrap().grade;
        assert!(grade.idea == Idea::Sacrifice && grade.slack <= 2 && grade.longest_leg() <= 6);
        assert!(grade.chip_by_chip <= board.par + 2);
    }
}

#[test]
fn a_board_off_its_rung_is_refused_or_waived_and_the_audit_says_which() {
    let shop = Workshop::drafted();
    let set = format!("calendar set +8 {SLACK_TUESDAY}");
    shop.refused(&set, "a leg has a slack of 4, and the tier allows 2");
    shop.ok(&format!("{set} --force --reason 'a favourite'"));
    assert!(shop.ok("calendar show +8").contains("Waived (slack): a favourite"));
    let findings = || {
        let findings = pipeline::audit(&shop.mill(), boards_only()).unwrap().findings;
        Vec::from_iter(findings.iter().map(|finding| (finding.kind, finding.severity)))
    };
    assert_eq!(findings(), [("slack", Severity::Waived)]);

    // The waiver holds under a new schedule, but not for what that newly asks.
    shop.write("same.toml", schedule_with("# Which", "# Again: which"));
    assert!(shop.ok("schedule set same.toml").contains("every draft fits"));
    shop.write("plain.toml", schedule_with("idea = [\"plain\", \"choice\"]", "idea = \"plain\""));
    assert!(shop.ok("schedule set plain.toml").contains(&format!("stay as they are: {}", day(8))));

    shop.sql("UPDATE boards SET waiver = NULL");
    assert!(findings().contains(&("slack", Severity::Error)));
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn an_old_calendar_keeps_its_meaning_until_it_takes_the_ladder() {
    let shop = Workshop::fixture("0.1.0");
    assert!(!shop.ok("schedule show").contains("idea"));
    shop.ok("generate --through +60");
    assert_eq!(trouble(&pipeline::audit(&shop.mill(), boards_only()).unwrap()), [""; 0]);

    shop.write("ladder.toml", shop.ok("schedule show --default"));
    assert!(shop.ok("schedule set ladder.toml").contains("drafts no longer fit"));
    assert_eq!(trouble(&pipeline::audit(&shop.mill(), boards_only()).unwrap()), [""; 0]);
    shop.ok("calendar remake");
    assert!(!shop.ok("schedule set ladder.toml").contains("calendar remake"));
}

#[test]
fn a_solution_that_an_old_version_released_is_still_mended_from_its_row() {
    let shop = Workshop::fixture("0.1.0");
    let path = format!("v1/pipstep/solutions/{}.json", day(-3));
    shop.sql(&format!(
        "UPDATE releases SET solution = '{{}}' WHERE date = '{}' AND game = 'pipstep'",
        day(-3)
    ));
    shop.ok("export --json-only --out afresh");
    assert_eq!(shop.read(&format!("afresh/{path}")), shop.read(&format!("public/{path}")));
}

#[test]
fn a_solution_file_has_its_legs_and_words_and_the_audit_proves_them() {
    let shop = Workshop::exported();
    let name = format!("pipstep/solutions/{}", day(-3));
    let (written, solved) = (shop.document(&name), shop.json("pipstep solve --date -3"));
    for field in ["idea", "slack", "legs", "walkthrough"] {
        assert!(!written[field].is_null() && written[field] == solved[field], "{field}");
        assert!(shop.document(&format!("pipstep/{}", day(-3))).get(field).is_none());
    }
    let changes: [(&str, Value); 6] = [
        ("/idea", json!("plain")),
        ("/slack", json!(20)),
        ("/legs/1/slack", json!(20)),
        ("/legs/0/route", json!("UD")),
        ("/legs", json!([])),
        ("/walkthrough", json!(["Just roll."])),
    ];
    for (pointer, value) in changes {
        let mut altered = written.clone();
        *altered.pointer_mut(pointer).unwrap() = value;
        shop.write(&format!("public/v1/{name}.json"), altered.to_string());
        shop.rehash();
        let audit =
            pipeline::audit_bundle(&shop.mill(), &shop.path("public"), boards_only(), false)
                .unwrap();
        assert_eq!(trouble(&audit), ["wrong_legs"], "{pointer}");
    }
}

#[test]
fn a_day_passes_over_a_board_whose_near_twin_is_within_ninety_days() {
    let mine: Board = Workshop::drafted().code(0).parse().unwrap();
    let alike = mine.without_wall(mine.walls().iter().next().unwrap());
    for (days_before, is_kept) in [(90, false), (91, true)] {
        let shop = Workshop::empty();
        shop.ok("init --launch -7");
        shop.write("past.csv", format!("date,code\n{},{alike}\n", day(-days_before)));
        shop.ok("import past.csv");
        shop.ok("generate --through +0");
        let made: Board = shop.code(0).parse().unwrap();
        assert_eq!((made == mine, made.has_near_twin([alike])), (is_kept, is_kept));
    }
}
