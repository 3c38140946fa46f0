use pipmill_rules::Face;
use pipmill_rules::pipfold::{Game, Games, Hold, House, ScoreBox, Tray, Turn};
use pipmill_validator::FalseClaim;
use pipmill_validator::pipfold::{DiceTally, PlainStrategy, ceiling, check_ceiling, check_scores};

/// Its ceiling is 542, and Otis scores 406.
const TRAY: &str = "364216341636423 225432351414543 253422423521635 225343545616343 256135563166433 \
    521615566151141 564435126225146 226244134126412 333553312613252 326144636146114 \
    352352111244325 663111364535251 524325342433351";
const OTIS: &str = "1234 1234 small_straight; 2345 2345 large_straight; 22 2222 pipfold; 22 22 twos; \
    6 66 sixes; 11 55 full_house; 44 44 ones; 222 222 four_of_a_kind; 333 threes; 4 \
    44 fours; 55 55 fives; 66 666 three_of_a_kind; 5 455 chance";
const BEST: &str = "126 66 chance; - 4 fours; 22 2222 pipfold; 22 2345 large_straight; 16 566 \
    four_of_a_kind; 15 5556 fives; 3456 small_straight; 222 222 twos; 333 threes; 6 \
    666 sixes; 5 1115 ones; 66 666 three_of_a_kind; 223 33 full_house";

fn tray(digits: &str) -> Tray {
    digits.parse().unwrap()
}

/// Turns are parted by `;`, and each is its holds and then its box. `-` holds nothing.
fn game(turns: &str) -> Game {
    let turn = |turn: &str| {
        let mut words: Vec<&str> = turn.split_whitespace().collect();
        let score_box = words.pop().unwrap().parse().unwrap();
        let hold = |dice: &&str| {
            Hold::try_from(Vec::from_iter(dice.chars().filter_map(Face::from_digit))).unwrap()
        };
        Turn { holds: words.iter().map(hold).collect(), score_box }
    };
    Game(turns.split(';').map(turn).collect())
}

/// The score that the validator gives `game`, or why it gives none.
fn replayed(tray: &Tray, game: &Game) -> Result<u32, String> {
    let games = Games { house: House::from_fn(|_| game.clone()), ceiling: game.clone() };
    match check_scores(tray, &games, &House::default(), 0).remove(0) {
        FalseClaim::WrongScore { proved, .. } => Ok(proved),
        other => Err(other.to_string()),
    }
}

/// Fair dice from a small generator that the tests can rely on never to change.
fn dice(mut state: u64) -> impl FnMut() -> Face {
    move || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        Face::ALL[(state >> 33) as usize % 6]
    }
}

#[test]
fn each_game_must_replay_to_its_own_score() {
    let games = Games { house: House::from_fn(|_| game(OTIS)), ceiling: game(BEST) };
    let house = House::from_fn(|_| 406);
    assert_eq!(check_scores(&tray(TRAY), &games, &house, 542), []);
    let faults = check_scores(&tray(TRAY), &games, &House { bram: 407, ..house }, 541);
    let said = [
        "Bram's game is claimed to score 407, but it replays to 406",
        "the ceiling's game is claimed to score 541, but it replays to 542",
    ];
    assert_eq!(Vec::from_iter(faults.iter().map(FalseClaim::to_string)), said);
}

#[test]
fn an_illegal_game_is_named_by_its_turn() {
    let cases = [
        (OTIS.replacen("1234 1234", "1234 1234 1234", 1), "turn 1: it rolls a fourth time"),
        (OTIS.replacen("2345 2345", "66", 1), "turn 2: [6, 6] is no hold"),
        (OTIS.replacen("1234 1234", "12346", 1), "turn 1: [1, 2, 3, 4, 6] is no hold"),
        (OTIS.replace("large_straight", "small_straight"), "turn 2: small_straight may not take"),
        (OTIS.replace("threes", "chance"), "turn 9: chance may not take the dice [3, 3, 3, 3, 3]"),
        (OTIS.rsplit_once(';').unwrap().0.to_owned(), "turn 13: it has 12 turns"),
        (format!("{OTIS}; ones"), "turn 14: it has 14 turns"),
    ];
    for (turns, reason) in cases {
        let refusal = replayed(&tray(TRAY), &game(&turns)).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn its_card_agrees_with_the_rules_on_random_games_full_of_jokers() {
    let (mut die, mut legal) = (dice(1), 0);
    for round in 0..3000 {
        // Repeating the die before, more and more often, makes Pipfolds common.
        let mut last = die();
        let tray = Tray::from_fn(|| {
            last = if die().index() < round % 6 { last } else { die() };
            last
        });
        let mut boxes = ScoreBox::ALL;
        boxes.sort_by_cached_key(|_| [die(), die(), die()]);
        let game = Game(boxes.map(|score_box| Turn { holds: Vec::new(), score_box }).into());
        let by_the_rules = tray.replay(&game, |_, _| {}).ok().map(|card| card.total());
        assert_eq!(replayed(&tray, &game).ok(), by_the_rules, "{tray} {game}");
        legal += usize::from(by_the_rules.is_some());
    }
    assert!((1000..2900).contains(&legal), "both legal and illegal games were tried: {legal}");
}

#[test]
fn ceilings_are_exact() {
    assert_eq!(ceiling(&tray(&"1".repeat(195))), 1365);
    assert_eq!(ceiling(&tray(&"12346".repeat(39))), 116);
    assert_eq!(check_ceiling(&tray(TRAY), 542), None);
    assert_eq!(
        check_ceiling(&tray(TRAY), 543),
        Some(FalseClaim::WrongCeiling { claimed: 543, proved: 542 })
    );
}

#[test]
fn the_plain_strategy_knows_otis_down_to_his_ties() {
    let (strategy, tray) = (PlainStrategy::solve(), tray(TRAY));
    assert!((strategy.expected() - 254.587_729).abs() < 1e-6);
    assert_eq!(
        (strategy.check_otis(&tray, &game(OTIS)), strategy.check_par(&tray, 406)),
        (Vec::new(), None)
    );
    assert_eq!(
        strategy.check_par(&tray, 405),
        Some(FalseClaim::WrongTrayPar { claimed: 405, proved: 406 })
    );

    let said = |turns: &str| strategy.check_otis(&tray, &game(turns))[0].to_string();
    // Rolling the 4 again loses 0.5 in Chance, and wins the 100 bonus once in 216 times.
    assert_eq!(
        said(&OTIS.replace("455 chance", "55 chance")),
        "in turn 13, with the dice 23455, Otis is claimed to hold 55, but the best choice is to hold 455, by 0.037037 points"
    );
    assert!(
        said(&OTIS.replace("333 threes", "333 3333 threes").replace("5 455 chance", "chance"))
            .contains("the best choice is to score threes")
    );
    assert!(said(&OTIS.replace("5 455 chance", "- chance")).contains("claimed to hold nothing"));
}

#[test]
fn fair_dice_pass_and_each_kind_of_bias_fails_its_own_test() {
    let failed = |trays: u32, mut bend: Box<dyn FnMut(usize, Face) -> Face>| {
        let (mut tally, mut die) = (DiceTally::default(), dice(7));
        for _ in 0..trays {
            let mut places = 0..;
            tally.add(&Tray::from_fn(|| bend(places.next().unwrap(), die())));
        }
        let test =
            |fault| if let FalseClaim::UnfairDice { test, .. } = fault { test } else { "other" };
        tally.check().map(|faults| Vec::from_iter(faults.into_iter().map(test)))
    };
    assert_eq!(failed(29, Box::new(|_, face| face)), None);
    assert_eq!(failed(30, Box::new(|_, face| face)), Some(vec![]));
    assert_eq!(failed(365, Box::new(|_, face| face)), Some(vec![]));

    let loaded = |place: usize, face| {
        if place.is_multiple_of(6) && face == Face::One { Face::Six } else { face }
    };
    assert_eq!(failed(365, Box::new(loaded)).unwrap()[0], "overall");
    let fixed = |place: usize, face| if place == 194 { Face::Six } else { face };
    assert_eq!(failed(100, Box::new(fixed)), Some(vec!["by position"]));
    let mut last = Face::One;
    let echoing = move |place: usize, face| {
        last = if place % 20 == 1 { last } else { face };
        last
    };
    assert_eq!(failed(100, Box::new(echoing)), Some(vec!["in pairs"]));
}
