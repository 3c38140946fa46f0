//! A schedule's special days: their titles, and how their tiers are judged.

use serde_json::{Value, json};

use crate::workshop::{Workshop, day};

fn set_days(shop: &Workshop, days: &str) -> Value {
    let in_force = shop.json("schedule show")["toml"].as_str().unwrap().to_owned();
    let weekdays = in_force.split("\n[days]\n").next().unwrap();
    shop.write("special.toml", format!("{weekdays}\n[days]\n{days}"));
    shop.json("schedule set special.toml")
}

#[test]
fn a_special_week_is_judged_by_the_few_boards_that_it_takes() {
    let shop = Workshop::empty();
    shop.ok("init --seed special");
    let notices = set_days(&shop, "\"02-08..02-14\" = { symmetric = true }")["notices"].to_string();
    assert!(!notices.contains("cannot be met"), "{notices}");
    let notices = set_days(&shop, "\"02-01..04-30\" = { symmetric = true }")["notices"].to_string();
    assert!(notices.contains("monday (02-01..04-30)\\\" cannot be met: its walls"), "{notices}");
}

#[test]
fn a_title_reaches_drafts_new_days_and_players_and_never_replaces_an_editors() {
    let shop = Workshop::exported();
    let title = |days: i64| shop.json(&format!("calendar show +{days}"))["title"].clone();
    let last = shop.json("calendar list --from +0")["days"].as_array().unwrap().len() as i64 - 1;
    shop.ok("calendar title +5 Mine");
    shop.ok("calendar lock +6");
    shop.ok("calendar approve +4");
    let days = |name: &str| {
        let range =
            format!("\"{}..{}\" = {{ title = \" {name} \", max_leg = 30 }}", day(3), day(last + 1));
        format!("{range}\n\"{}\" = {{ title = \"Inner\" }}", day(7))
    };
    let notices = set_days(&shop, &days("Fair"))["notices"].to_string();
    assert_eq!(
        [3, 4, 5, 6, 7].map(title),
        [json!(null), json!("Fair"), json!("Mine"), json!(null), json!("Inner")]
    );
    assert!(notices.contains("keep their titles") && notices.contains("clears the approval"));
    let tier = shop.json("calendar show +7")["tier"].clone();
    assert!(tier.as_str().unwrap().contains(".."), "a title alone leaves the range's tier");

    shop.ok("calendar title +8 ''");
    set_days(&shop, &days("Feast"));
    assert_eq!([4, 8].map(title), [json!("Feast"), json!(null)]);
    shop.ok("calendar undo");
    shop.ok(&format!("generate --through {}", day(last + 2)));
    assert_eq!([4, last + 1, last + 2].map(title), [json!("Fair"), json!("Fair"), json!(null)]);
    shop.ok(&format!("export --json-only --release-through {}", day(4)));
    assert_eq!(shop.document(&format!("pipfold/{}", day(4)))["title"], "Fair");

    for slip in ["3".to_owned(), format!("\"{}\"", "x".repeat(201))] {
        shop.write("slip.toml", shop.read("special.toml").replace("\"Inner\"", &slip));
        shop.refused("schedule set slip.toml", "a title is text in quotes, of at most 200");
    }
}

#[test]
fn status_mentions_drafts_that_no_longer_fit_and_raises_no_alarm() {
    let shop = Workshop::exported();
    let status = || shop.run("status --json").json();
    let before = status();
    set_days(&shop, &format!("\"{}\" = \"sunday\"", day(7)));
    assert_eq!((&before["misfits"], &status()["misfits"]), (&json!([]), &json!([day(7)])));
    assert_eq!(status()["problems"], before["problems"]);
    assert!(shop.run("status").out.contains(&format!("1 draft, from {}", day(7))));
    shop.ok("calendar remake");
    assert_eq!(status()["misfits"], json!([]));
}
