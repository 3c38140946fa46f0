use pipmill_rules::pipstep::Tier;
use pipmill_rules::{Band, Schedule, Score, Weekday};

use crate::{date, refusal};

const PLAIN: &str = "size = 5\nchips = 2\nwalls = 2\npar = [9, 12]";

/// A week whose Monday has these settings, from line 2.
fn week(monday: &str) -> String {
    let day = |day: Weekday| {
        format!(
            "[{}]\n{}\n",
            day.to_string().to_lowercase(),
            if day == Weekday::Monday { monday } else { PLAIN }
        )
    };
    Weekday::ALL.map(day).concat()
}

pub(crate) fn tier(settings: &str) -> Tier {
    week(settings).parse::<Schedule>().unwrap().tier(date("2027-01-04")).clone()
}

#[test]
fn a_date_beats_a_yearly_day_which_beats_the_weekday() {
    let days =
        "[days]\n\"12-25\" = \"Festive\"\n\"02-29\" = \"sunday\"\n\"2028-12-25\" = \"friday\"\n";
    let text = format!("{}[tiers.festive]\n{PLAIN}\n{days}", week(PLAIN));
    let schedule: Schedule = text.parse().unwrap();
    let names = ["2027-12-24", "2027-12-25", "2028-12-25", "2028-02-29", "2027-01-25"]
        .map(|day| schedule.tier(date(day)).name.clone());
    assert_eq!(names, ["friday", "festive", "friday", "sunday", "monday"]);
    assert_eq!(schedule.text(), text);
}

#[test]
fn what_is_left_out_is_strict_but_asks_nothing_of_the_legs() {
    let plain = tier(PLAIN);
    assert!(!plain.has_brief());
    assert!(plain.tight && plain.above_walk && plain.use_space);
    assert_eq!((plain.max_routes, plain.par.least(), plain.par.most()), (1, 9, 12));
    assert_eq!(plain.difficulty, Band::between(Score::MAX, Score::from_tenths(0)));
    assert_eq!(tier(&format!("{PLAIN}\ndifficulty = 20.5")).difficulty.to_string(), "20.5");
}

#[test]
fn the_limits_themselves_are_allowed() {
    assert_eq!(tier("size = 3\nchips = [1, 6]\nwalls = [1, 1]\npar = 2").walls.most(), 1);
    assert_eq!(tier("size = 7\nchips = 3\nwalls = 44\npar = 4").walls.most(), 44);
}

#[test]
fn a_bad_schedule_names_the_line_and_the_cause() {
    let with = |from: &str, to: &str| week(&PLAIN.replace(from, to));
    let cases = [
        (with("size = 5", "size = 8"), "line 1: in the tier \"monday\", size is 8"),
        (with("size = 5", "sise = 5"), "line 2: unknown field `sise`"),
        (with("chips = 2", "chips = [0, 2]"), "chips is 0 to 2"),
        (with("chips = 2", "chips = [2, 7]"), "chips is 2 to 7"),
        (
            with("chips = 2", "chips = \"two\""),
            "line 3: invalid type: string \"two\", expected a number, or a pair",
        ),
        (with("walls = 2", "walls = 22"), "leave room for 21"),
        (with("walls = 2", "walls = -1"), "line 4: "),
        (with("[9, 12]", "2"), "each chip takes a roll"),
        (with("[9, 12]", "[12, 9]"), "line 5: the lower number comes first: write [9, 12]"),
        (with("[9, 12]", "[9, 10, 11]"), "line 5: invalid length 3"),
        (with("[9, 12]", "9\nmax_routes = 0"), "max_routes is 0"),
        (with("[9, 12]", "9\nmax_leg = 0"), "max_leg is 0"),
        (
            with("[9, 12]", "9\nidea = \"hard\""),
            "line 6: unknown variant `hard`, expected one of `plain`",
        ),
        (with("[9, 12]", "9\nidea = [\"order\", \"plain\"]"), "write [\"plain\", \"order\"]"),
        (with("[9, 12]", "9\ndifficulty = [0, 101]"), "line 6: a difficulty runs from 0 to 100"),
        (
            week(PLAIN) + "[days]\n\"12-25\" = \"yule\"",
            "line 37: there is no tier \"yule\"; the tiers are friday, monday",
        ),
        (week(PLAIN) + "[days]\n\"25-12\" = \"monday\"", "line 37: \"25-12\" is no day"),
        (
            format!("{}[tiers.Monday]\n{PLAIN}", week(PLAIN)),
            "line 36: there are two tiers called \"Monday\"",
        ),
    ];
    for (text, cause) in cases {
        assert!(
            refusal::<Schedule>(&text).contains(cause),
            "{cause}: {}",
            refusal::<Schedule>(&text)
        );
    }
    assert_eq!(refusal::<Schedule>(""), "missing field `monday`");
}

fn names<const N: usize>(days: &str, dates: [&str; N]) -> [String; N] {
    let schedule: Schedule = format!("{}[days]\n{days}", week(PLAIN)).parse().unwrap();
    dates.map(|day| schedule.tier(date(day)).name.clone())
}

#[test]
fn a_range_has_both_its_ends_and_gives_way_to_a_shorter_or_a_dated_one() {
    let days = "\"12-30..01-02\" = \"sunday\"\n\"12-31\" = \"monday\"\n\
                \"2028-12-01 .. 2029-01-01\" = \"tuesday\"";
    let dates =
        ["2027-12-29", "2027-12-30", "2027-12-31", "2029-01-02", "2028-01-03", "2028-12-31"];
    assert_eq!(
        names(days, dates),
        ["wednesday", "sunday", "monday", "sunday", "monday", "tuesday"]
    );
    let leap = names("\"02-28..03-01\" = \"friday\"", ["2028-02-29", "2027-03-01", "2027-03-02"]);
    assert_eq!(leap, ["friday", "friday", "tuesday"]);
}

#[test]
fn settings_adjust_each_weekdays_own_tier_or_the_one_named() {
    let days = "[days]\n\"02-08..02-09\" = { walls = 3, numbers = [1, 4] }\n\
                \"02-10\" = { tier = \"Monday\", symmetric = true }";
    let monday = "size = 6\nchips = 3\nwalls = 4\npar = 15\nidea = [\"plain\", \"order\"]\ndifficulty = [0, 17.9]";
    let schedule: Schedule = (week(monday) + days).parse().unwrap();
    let on = |day| schedule.tier(date(day)).clone();
    let [monday, tuesday, wednesday] = ["2027-02-08", "2027-02-09", "2027-02-10"].map(on);
    assert_eq!((monday.size, monday.walls.most(), monday.numbers.len()), (6, 3, 2));
    assert_eq!(
        (tuesday.size, tuesday.walls.most(), &*tuesday.name),
        (5, 3, "tuesday (02-08..02-09)")
    );
    let mut expected = on("2027-02-01");
    (expected.name, expected.symmetric) = ("monday (02-10)".to_owned(), true);
    assert_eq!(wednesday, expected);
}

#[test]
fn a_bad_special_day_names_its_line_and_the_cause() {
    let cases = [
        ("\"2027-02-14..2027-02-08\" = \"monday\"", "ends before it begins"),
        ("\"02-08..2027-02-14\" = \"monday\"", "two of a kind"),
        ("\"2000-01-01..2099-01-01\" = \"monday\"", "10000 days in all"),
        ("\"02-08..02-10\" = { wals = 2 }", "unknown field `wals`"),
        ("\"02-08\" = { walls = 30 }", "in the tier \"monday (02-08)\""),
        ("\"02-14\" = { sketch = \"#../.../...\" }", "add a setting such as tier = \"sunday\""),
        ("\"02-08\" = { tier = 3 }", "the name of a tier"),
        ("\"02-08\" = 3", "or settings such as"),
        ("\"02-08\" = { par = 9, sketch = \"S.F../...../...../...../.....\" }", "an even length"),
        (
            "\"02-08\" = { symmetric = true, sketch = \"#..../...../...../...../.....\" }",
            "leave symmetric out",
        ),
    ];
    for (days, cause) in cases {
        let said = refusal::<Schedule>(&format!("{}[days]\n{days}", week(PLAIN)));
        assert!(said.starts_with("line 37: ") && said.contains(cause), "{said}");
    }
    let twice =
        week(PLAIN) + "[days]\n\"02-08..02-10\" = \"monday\"\n\"02-10..02-12\" = \"friday\"";
    assert!(refusal::<Schedule>(&twice).contains("both have 02-10, and neither is shorter"));
}
