//! Ratings and fits, against simulated players. `--nocapture` prints the figures in docs/plays.md.
#![expect(clippy::print_stdout, reason = "the docs quote these figures")]

use std::sync::LazyLock;

use pipmill_pipeline as pipeline;
use pipmill_rules::Weekday;
use serde_json::Value;

use crate::crowd::{DAYS, Day, Luck, load, log, logistic, played_days, season, walker};
use crate::workshop::{Files, Workshop, day};

const PLAYERS: usize = 1000;

fn figures(report: &Value, name: &str) -> Vec<f64> {
    report["days"].as_array().unwrap().iter().map(|day| day[name].as_f64().unwrap()).collect()
}

fn mean(figures: impl IntoIterator<Item = f64>) -> f64 {
    let figures = Vec::from_iter(figures);
    figures.iter().sum::<f64>() / figures.len() as f64
}

fn reported(log: &str) -> Value {
    let shop = season();
    shop.write("log.csv", log);
    shop.ok("plays import log.csv");
    shop.json("plays report")
}

/// How the ratings of the days that are `counted` stand to the `truth`.
#[derive(Debug)]
struct Accuracy {
    /// The share that lie within two of their errors.
    covered: f64,
    /// The root of the mean square of the misses, in errors. It is 1 if the errors are right.
    misses: f64,
    /// The mean miss, in logits.
    bias: f64,
}

fn accuracy(
    name: &str,
    report: &Value,
    truth: &[f64],
    counted: impl Fn(usize) -> bool,
) -> Accuracy {
    let (ratings, errors) = (figures(report, "rating"), figures(report, "error"));
    let days = || (0..truth.len()).filter(|&at| counted(at));
    let misses = || days().map(|at| (ratings[at] - truth[at]) / errors[at]);
    let found = Accuracy {
        covered: mean(misses().map(|miss| f64::from(miss.abs() <= 2.0))),
        misses: mean(misses().map(|miss| miss * miss)).sqrt(),
        bias: mean(days().map(|at| ratings[at] - truth[at])),
    };
    println!("{name}: {found:.2?}, mean error {:.2}", mean(days().map(|at| errors[at])));
    found
}

/// The rating at which a normal crowd of this spread would have this `share` make par.
fn rating_of(share: f64, spread: f64) -> f64 {
    let points = || (-50..=50).map(|tenth| f64::from(tenth) / 10.0);
    let making = |rating: f64| {
        let weighed = points().map(|z| (-z * z / 2.0).exp() * logistic(spread * z - rating));
        weighed.sum::<f64>() / points().map(|z| (-z * z / 2.0).exp()).sum::<f64>()
    };
    (1..30).fold(0.0, |rating, step| {
        rating + (making(rating) - share).signum() * 16.0 / 2_f64.powi(step)
    })
}

#[test]
fn rasch_players_are_rated_within_the_stated_errors_however_they_turn_up() {
    let (days, mut luck) = (played_days(&season()), Luck::new(1));
    let truth = Vec::from_iter(
        days.iter().map(|day| 0.12 * day.route.rolls().len() as f64 - 2.4 + 0.6 * luck.normal()),
    );
    // Each crowd has its size, and the chance that a player of some ability comes on a day.
    type Turnout = fn(f64, &Day) -> f64;
    let crowds: [(&str, usize, Turnout); 4] = [
        ("regulars", PLAYERS, |_, _| 0.3),
        ("a handful", 40, |_, _| 0.3),
        (
            "strong weekends",
            PLAYERS,
            |ability, day| if day.is_weekend() && ability < 0.7 { 0.0 } else { 0.3 },
        ),
        ("strong weekends, 7 plays each", 5 * PLAYERS, |ability, day| {
            if day.is_weekend() && ability < 0.7 { 0.0 } else { 0.06 }
        }),
    ];
    for (name, players, comes) in crowds {
        let abilities = Vec::from_iter((0..players).map(|_| 1.3 * luck.normal()));
        let makes_par = |player: usize, at: usize| logistic(abilities[player] - truth[at]);
        let report = reported(&log(
            &days,
            players,
            &mut luck,
            |player, at| comes(abilities[player], &days[at]),
            makes_par,
        ));
        let all = accuracy(name, &report, &truth, |_| true);
        let weekends = accuracy("  at weekends", &report, &truth, |at| days[at].is_weekend());
        println!("  spread {}", report["spread"]);
        assert!(all.covered >= 0.9 && (0.7..1.2).contains(&all.misses), "{name}: {all:?}");
        assert!(weekends.covered >= 0.87, "{name}: {weekends:?}");
        assert!((report["spread"].as_f64().unwrap() - 1.3).abs() < 0.3);
    }
}

#[test]
fn players_of_another_kind_are_rated_within_the_errors_also_if_only_the_strong_play_weekends() {
    let (days, mut luck) = (played_days(&season()), Luck::new(2));
    let loads = Vec::from_iter(days.iter().map(|day| load(day, 0.0) * (0.3 * luck.normal()).exp()));
    let skills = Vec::from_iter((0..PLAYERS).map(|_| luck.skill()));
    let shares = Vec::from_iter(
        loads.iter().map(|&load| mean(skills.iter().map(|&skill| walker(skill, load)))),
    );
    for (name, least_at_weekends) in [("walkers", f64::MIN), ("walkers, strong weekends", 0.35)] {
        let comes = |player: usize, at: usize| {
            0.3 * f64::from(!days[at].is_weekend() || skills[player] > least_at_weekends)
        };
        let report = reported(&log(&days, PLAYERS, &mut luck, comes, |player, at| {
            walker(skills[player], loads[at])
        }));
        let spread = report["spread"].as_f64().unwrap();
        let truth = Vec::from_iter(shares.iter().map(|&share| rating_of(share, spread)));
        let all = accuracy(name, &report, &truth, |_| true);
        let weekends = accuracy("  at weekends", &report, &truth, |at| days[at].is_weekend());
        assert!(
            all.covered >= 0.9 && weekends.covered >= 0.87 && weekends.bias.abs() < 0.4,
            "{name}"
        );

        // Counting alone would call those weekends far easier than they are.
        let (made, plays) = (figures(&report, "at_par"), figures(&report, "plays"));
        let weekend = (0..days.len()).filter(|&at| days[at].is_weekend());
        let counted = mean(weekend.map(|at| rating_of(made[at] / plays[at], spread) - truth[at]));
        println!("  by counting alone {counted:.2}");
        assert_eq!(counted < -0.8, least_at_weekends > 0.0);
    }
}

#[test]
fn the_report_finds_a_weekday_that_dips_and_a_day_that_surprises() {
    let (days, mut luck) = (played_days(&season()), Luck::new(3));
    let abilities = Vec::from_iter((0..300).map(|_| luck.normal()));
    let mut week = |steps: [f64; 7]| {
        let rating =
            |at: usize| steps[days[at].date.weekday() as usize] + if at == 30 { 2.5 } else { 0.0 };
        reported(&log(
            &days,
            300,
            &mut luck,
            |_, _| 0.6,
            |player, at| logistic(abilities[player] - rating(at)),
        ))
    };
    let rising = week([-1.8, -1.2, -0.6, 0.0, 0.6, 1.2, 1.8]);
    assert_eq!(rising["week"]["trend"], "rises");
    let surprises =
        rising["days"].as_array().unwrap().iter().filter(|day| day["surprising"] == true);
    let surprises = Vec::from_iter(surprises.map(|day| day["date"].as_str().unwrap()));
    assert!(surprises.contains(&&*day(30 - DAYS)) && surprises.len() < 10, "{surprises:?}");

    let dipping = week([-1.8, -1.2, -0.6, 0.6, 0.0, 1.2, 1.2])["week"].take();
    let steps =
        Vec::from_iter(dipping["weekdays"].as_array().unwrap()[3..].iter().map(|day| &day["step"]));
    assert_eq!(dipping["trend"], "falls");
    assert_eq!(steps, ["rises", "falls", "rises", "unclear"]);
}

/// Walkers for whom each roll of slack makes a board this much harder.
const FOR_SLACK: f64 = 0.3;

fn skills() -> Vec<f64> {
    let mut luck = Luck::new(4);
    (0..PLAYERS).map(|_| luck.skill()).collect()
}

/// A season played by them, with no model adopted yet.
fn played() -> Workshop {
    static FILES: LazyLock<Files> = LazyLock::new(|| {
        let (shop, skills, mut luck) = (season(), skills(), Luck::new(5));
        let days = played_days(&shop);
        let loads = Vec::from_iter(
            days.iter().map(|day| load(day, FOR_SLACK) * (0.1 * luck.normal()).exp()),
        );
        let makes_par = |player: usize, at: usize| walker(skills[player], loads[at]);
        shop.write("log.csv", log(&days, PLAYERS, &mut luck, |_, _| 0.25, makes_par));
        shop.ok("plays import log.csv");
        shop.files("")
    });
    Workshop::holding(&FILES)
}

#[test]
fn a_planted_trait_is_found_adopted_and_undone_and_players_see_nothing_of_it() {
    let shop = played();
    let (content, bundle) = (shop.content(), shop.files("public"));
    let fit = shop.json("plays fit");
    println!("planted: {fit}");
    let loss = |name: &str| fit["held_out"][name].as_f64().unwrap();
    assert!(fit["wins"] == true && loss("fitted") < loss("built_in").min(loss("par")) - 0.005);
    let clarity = |name: &str| {
        fit["weights"][name].as_i64().unwrap() / fit["errors"][name].as_i64().unwrap().max(1)
    };
    let others = fit["weights"]
        .as_object()
        .unwrap()
        .keys()
        .filter(|name| !["slack", "difficulty"].contains(&&***name));
    assert!(
        clarity("slack") > 8 && others.map(|name| clarity(name).abs()).max() < Some(5),
        "{fit}"
    );
    assert_eq!(shop.json("plays fit --threads 1"), shop.json("plays fit --threads 3"));

    let rate = || shop.json("calendar show +10")["pipstep"]["par_rate"].as_u64();
    assert!(shop.json("plays fit --apply --dry-run")["applied"] == true && rate().is_none());
    assert!(shop.ok("plays fit --apply --reason Spring").contains("Adopted as model 1"));
    assert!(shop.ok("plays fit --apply").contains("in force already"));
    let stored = shop.select("SELECT model FROM models");
    assert!(stored.len() == 1 && !stored[0].contains('.'), "{stored:?}");
    let shown = format!("par rate {}%", rate().unwrap());
    assert!(shop.ok("calendar show +10").contains(&shown));
    assert!(shop.ok("calendar list").contains(&format!("{}%", rate().unwrap())));
    assert!(shop.ok("calendar candidates +10 --count 1").contains("par rate"));
    shop.ok("sheet write days.csv");
    assert!(shop.read("days.csv").contains("stamp,par_rate"));
    assert!(shop.ok("sheet read days.csv").contains("Nothing changed"));
    assert!(shop.json("plays report")["days"][0]["par_rate"].is_u64());

    shop.ok("export --json-only --keep-days 2");
    assert!(shop.content() == content && shop.files("public") == bundle);
    assert!(shop.ok("calendar undo").contains("undo adopt model 1") && rate().is_none());
    assert_eq!(shop.json("plays fit --apply")["model"], 2);
}

#[test]
fn noise_is_not_adopted() {
    let days = played_days(&season());
    let seeds = std::env::var("PIPMILL_NOISE").map_or(6, |seeds| seeds.parse().unwrap());
    let mut adopted = 0;
    for seed in 0..seeds {
        // Coins alone; or days that differ by luck, and in every other case by par as well.
        let (shop, mut luck) = (season(), Luck::new(100 + seed));
        let (by_luck, by_par) = [(0.0, 0.0), (0.7, 0.0), (0.7, 0.12)][seed as usize % 3];
        let ratings =
            Vec::from_iter(days.iter().map(|day| {
                by_luck * luck.normal() + by_par * (day.route.rolls().len() as f64 - 20.0)
            }));
        let abilities = Vec::from_iter((0..100).map(|_| by_luck * luck.normal()));
        let makes_par = |player: usize, at: usize| logistic(abilities[player] - ratings[at]);
        shop.write("log.csv", log(&days, 100, &mut luck, |_, _| 0.6, makes_par));
        shop.ok("plays import log.csv");
        let fit = shop.json("plays fit --apply");
        assert_eq!(fit["applied"] == true, shop.select("SELECT action FROM history").len() == 1);
        adopted += u64::from(fit["applied"] == true);
    }
    println!("noise: {adopted} of {seeds} adopted");
    assert!(adopted <= seeds / 20);
}

/// The built-in schedule, with a band of par rates in place of some weekdays' difficulty.
fn asking_for(shop: &Workshop, bands: &[(Weekday, [u64; 2])]) {
    let mut schedule = shop.ok("schedule show --default");
    for (weekday, band) in bands {
        let tier = schedule.find(&format!("\n[{weekday}]").to_lowercase()).unwrap();
        let line = tier + schedule[tier..].find("difficulty").unwrap();
        schedule.insert_str(line, &format!("par_rate = {band:?}\n# "));
    }
    shop.write("mine.toml", schedule);
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn boards_made_for_a_band_of_par_rates_land_in_or_near_it() {
    let (shop, skills) = (played(), skills());
    let bands =
        [(Weekday::Monday, [70, 85]), (Weekday::Wednesday, [58, 66]), (Weekday::Friday, [50, 58])];
    asking_for(&shop, &bands);
    shop.refused("schedule set mine.toml", "has no fitted model");
    shop.refused("--db other.db init --schedule mine.toml", "has no fitted model");

    shop.ok("plays fit --apply");
    let (before, bundle) = (shop.content(), shop.files("public"));
    let check = shop.json("schedule check mine.toml");
    assert_eq!(check["tiers"][4]["par_rates"][0].as_u64().map(|least| least >= 50), Some(true));
    assert!(shop.ok("schedule set mine.toml").contains("no longer fit"));
    shop.ok("calendar remake");
    shop.ok("generate --through +144");
    assert_eq!(shop.content()[..DAYS as usize + 4], before[..DAYS as usize + 4]);
    shop.ok("export --json-only --keep-days 2");
    assert_eq!(shop.files("public"), bundle);

    let drafts = shop.json("calendar list --from +4")["days"].take();
    for (weekday, [least, most]) in bands {
        let mut outside = Vec::new();
        for (days, draft) in (4..)
            .zip(drafts.as_array().unwrap())
            .filter(|(_, it)| it["weekday"] == *weekday.to_string())
        {
            assert!((least..=most).contains(&draft["pipstep"]["par_rate"].as_u64().unwrap()));
            let load = load(&Day::of(&shop, days), FOR_SLACK);
            let truth = 100.0 * mean(skills.iter().map(|&skill| walker(skill, load)));
            outside.push((truth - truth.clamp(least as f64, most as f64)).abs());
        }
        let (inside, furthest) = (
            outside.iter().filter(|&&by| by == 0.0).count(),
            outside.iter().copied().fold(0.0, f64::max),
        );
        println!(
            "{weekday}: {inside} of {} inside, and the furthest {furthest:.1} points out",
            outside.len()
        );
        println!("  {:.1} points out on average", mean(outside.clone()));
        assert!(mean(outside) < 2.0 && furthest < 8.0);
    }
    let scope = pipmill_pipeline::Scope {
        from: day(4).parse().ok(),
        through: day(18).parse().ok(),
        game: Some(pipmill_rules::DailyGame::Pipstep),
    };
    assert!(pipeline::audit(&shop.mill(), scope).unwrap().findings.is_empty());
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_band_of_par_rates_is_a_rule_like_any_other() {
    let shop = played();
    asking_for(&shop, &[(Weekday::Monday, [5, 10])]);
    shop.found("schedule check mine.toml", "needs a calendar with a fitted model");
    shop.ok("plays fit --apply");
    shop.found("schedule check mine.toml", "`par_rate = [");
    shop.write("typed.toml", shop.read("mine.toml").replace("[5, 10]", "[0.7, 0.85]"));
    shop.refused("schedule set typed.toml", "whole percentages");

    assert!(
        shop.ok("schedule set mine.toml").contains("warning: the tier \"monday\" cannot be met")
    );
    shop.refused("calendar swap +7 +14", "and the tier asks for 5 to 10%");
    shop.ok("calendar swap +7 +14 --force --reason Anyway");
    let waived = &shop.json("calendar show +7")["pipstep"]["waived"];
    assert!(waived.as_array().unwrap().contains(&"par_rate".into()), "{waived}");
    shop.assert_sound();

    // A damaged model stops no release, and setting a schedule leaves it behind.
    shop.sql("UPDATE models SET model = '{'");
    shop.ok("export --json-only --keep-days 2 --today 2027-01-05");
    shop.write("plain.toml", shop.ok("schedule show --default"));
    shop.ok("schedule set plain.toml");
    assert_eq!(shop.json("plays fit --apply")["model"], 2);
}
