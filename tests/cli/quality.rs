//! What a year of the default schedule is like to play.

use std::collections::BTreeMap;

use pipmill_pipeline::{self as pipeline, BoardView, Scope};
use pipmill_rules::pipstep::Idea::{Choice, Order, Plain, Sacrifice};
use pipmill_rules::pipstep::Square;
use pipmill_rules::{DailyGame, Date};

use crate::workshop::Workshop;

fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    items.into_iter().fold(BTreeMap::new(), |mut tally, item| {
        *tally.entry(item).or_default() += 1;
        tally
    })
}

fn check_year(shop: &Workshop) {
    let audit =
        pipeline::audit(&shop.mill(), Scope { game: Some(DailyGame::Pipstep), ..Scope::default() })
            .unwrap();
    assert_eq!((audit.checked, audit.findings), (367, Vec::new()));

    // From the first Monday.
    let days = pipeline::days(&shop.mill(), Date::MIN, Date::MAX, true).unwrap();
    let boards: Vec<BoardView> =
        days.into_iter().skip(1).take(364).map(|day| day.pipstep.unwrap()).collect();
    assert!(boards.chunks(7).all(|week| {
        week.windows(2).all(|days| days[0].difficulty.score < days[1].difficulty.score)
    }));

    let contract =
        [(5, 2..=2), (5, 3..=3), (6, 3..=3), (6, 3..=4), (6, 4..=4), (7, 5..=5), (7, 6..=6)];
    for (weekday, (size, chips)) in contract.into_iter().enumerate() {
        let days = || boards.iter().skip(weekday).step_by(7);
        assert!(
            days().all(|day| day.code.size() == size && chips.contains(&day.code.chips().count()))
        );
        assert!(days().all(|day| day.code.walls().len() + 3 >= size.into()
            && day.routes == 1
            && day.par > day.walk));
        let pars = tally(days().map(|day| day.par));
        assert!(
            pars.len() >= 3 && pars.values().all(|&days| days * 100 <= 52 * 70),
            "weekday {weekday}: {pars:?}"
        );
    }

    let ladder = [
        (Plain..=Plain, 2),
        (Plain..=Choice, 2),
        (Choice..=Choice, 4),
        (Choice..=Order, 4),
        (Order..=Order, 4),
        (Order..=Order, 4),
        (Order..=Sacrifice, 4),
    ];
    for (at, (day, (ideas, slack))) in boards.iter().zip(ladder.iter().cycle()).enumerate() {
        let grade = &day.explanation.as_ref().unwrap().grade;
        assert!(ideas.contains(&grade.idea) && grade.slack <= *slack, "{}", day.code);
        assert!(grade.chip_by_chip <= day.par + 2, "{}", day.code);
        assert!(!day.code.has_near_twin(boards[at + 1..].iter().take(90).map(|later| later.code)));
    }
    let sundays = boards.iter().skip(6).step_by(7);
    let ideas = tally(sundays.map(|day| day.explanation.as_ref().unwrap().grade.idea));
    assert!(ideas[&Order] >= 5 && ideas[&Sacrifice] >= 5, "{ideas:?}");

    let themes = tally(boards.iter().flat_map(|day| day.themes.clone().unwrap()));
    assert!(
        themes.len() == 6 && themes.values().all(|days| (36..340).contains(days)),
        "{themes:?}"
    );
    let numbers = tally(boards.iter().flat_map(|day| day.code.chips().map(|chip| chip.face)));
    assert!(
        numbers.values().max().unwrap() * 4 < numbers.values().min().unwrap() * 5,
        "{numbers:?}"
    );
    for piece in [|day: &BoardView| day.code.start(), |day: &BoardView| day.code.flag()] {
        let middling = boards.iter().filter(|day| day.code.size() == 6);
        let squares: BTreeMap<Square, usize> = tally(middling.map(piece));
        assert!(
            squares.len() >= 30 && squares.values().all(|&days| days <= 156 / 9),
            "{squares:?}"
        );
    }
}

#[test]
fn a_year_meets_every_gate_and_stays_varied() {
    check_year(&Workshop::launched());
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn so_do_two_other_seeds_years() {
    for seed in ["second", "third"] {
        let shop = Workshop::empty();
        shop.ok(&format!("init --seed {seed}"));
        shop.ok("generate");
        check_year(&shop);
    }
}
