use pipmill_generator::{Seed, pipfold::tray};
use pipmill_rules::pipfold::{HousePlayer, Tray};
use pipmill_rules::{Date, Face};
use pipmill_validator::pipfold::{DiceTally, check_scores};

use crate::STRATEGY;

#[test]
fn a_century_of_trays_is_fair_and_a_slightly_biased_source_is_not() {
    let (seed, mut fair, mut biased) =
        (Seed::new("century"), DiceTally::default(), DiceTally::default());
    // The classic mistake: a random byte, modulo 6.
    let mut state = 1_u64;
    let mut byte = || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 56) as usize
    };
    for day in 0..36_525 {
        fair.add(&tray(&seed, Date::MIN + day));
        biased.add(&Tray::from_fn(|| Face::ALL[byte() % 6]));
    }
    assert_eq!(fair.check(), Some(Vec::new()));
    assert_eq!(biased.check().unwrap().len(), 3);
}

#[test]
fn a_tray_comes_from_its_seed_and_date_alone() {
    let dice = |seed: &str, date: &str| tray(&Seed::new(seed), date.parse().unwrap()).to_string();
    assert_eq!(&dice("golden", "2027-01-04")[..30], "411261313362121546451531141542");
    assert_ne!(dice("golden", "2027-01-04"), dice("golden", "2027-01-05"));
    assert_ne!(dice("golden", "2027-01-04"), dice("golden ", "2027-01-04"));
    assert_eq!(format!("{:?}", Seed::new("golden")), "Seed(..)");
}

#[test]
fn every_game_replays_and_none_beats_the_ceiling() {
    for day in 0..200 {
        let solved = STRATEGY.solve(&tray(&Seed::new("replay"), Date::MIN + day));
        assert_eq!(check_scores(&solved.tray, &solved.games, &solved.house, solved.ceiling), []);
        assert!(HousePlayer::ALL.iter().all(|&player| *solved.house.of(player) <= solved.ceiling));
    }
}
