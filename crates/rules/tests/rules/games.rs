use pipmill_rules::Score;
use pipmill_rules::pipfold::{Game, Games, House, HousePlayer, ScoreBox, SolvedTray, Tray, Turn};

use crate::refusal;

/// Every turn has these three rows.
fn tray(rows: &str) -> Tray {
    rows.repeat(13).parse().unwrap()
}

/// A game that begins with `opening`, and then fills the other boxes in order with its first rolls.
fn game(opening: &str) -> Game {
    let mut game: Game = opening.parse().unwrap();
    let rest: Vec<ScoreBox> = ScoreBox::ALL
        .into_iter()
        .filter(|&open| game.0.iter().all(|turn| turn.score_box != open))
        .collect();
    game.0.extend(rest.into_iter().map(|score_box| Turn { holds: Vec::new(), score_box }));
    game
}

#[test]
fn a_reroll_takes_the_first_dice_of_the_next_row() {
    let mut seen = Vec::new();
    let game = game(
        r#"[{"holds": [[6,6], [6,5,6,5]], "box": "chance"}, {"holds": [[]], "box": "fives"}]"#,
    );
    let card = tray("31662 55142 26331").replay(&game, |table, choice| {
        seen.push(format!("{} {} {choice}", table.hand, table.rolls_left))
    });
    let expected = [
        "12366 2 hold 66",
        "15566 1 hold 5566",
        "25566 0 score chance",
        "12366 2 hold nothing",
        "12455 1 score fives",
        "12366 2 score ones",
    ];
    assert_eq!(seen[..6], expected);
    assert_eq!(card.unwrap().total(), 24 + 10 + 1 + 2 + 3 + 12);
}

#[test]
fn the_first_illegal_move_is_named() {
    let (mixed, fours) = (tray("31662 55142 26331"), tray("44444 44444 44444"));
    let mut long = game("[]");
    long.0.push(long.0[0].clone());
    let cases = [
        (
            &mixed,
            game(r#"[{"holds": [[6,6,6]], "box": "ones"}]"#),
            "turn 1: it holds 666, but the dice are 12366",
        ),
        (
            &mixed,
            game(r#"[{"holds": [[1,2,3,6,6]], "box": "ones"}]"#),
            "turn 1: it holds all five dice",
        ),
        (
            &mixed,
            game(r#"[{"holds": [[],[],[]], "box": "ones"}]"#),
            "turn 1: it rolls a fourth time",
        ),
        (
            &mixed,
            game(r#"[{"holds": [], "box": "ones"}, {"holds": [], "box": "ones"}]"#),
            "turn 2: ones is already filled",
        ),
        (
            &fours,
            game(r#"[{"holds": [], "box": "pipfold"}]"#),
            "turn 2: the joker 44444 may not go in ones",
        ),
        (&mixed, Game(game("[]").0[..12].to_vec()), "turn 13: the game stops here"),
        (&mixed, long, "turn 14: the card is full"),
    ];
    for (tray, game, offence) in cases {
        let illegal = tray.replay(&game, |_, _| {}).unwrap_err();
        assert!(illegal.to_string().starts_with(offence), "{illegal}");
        assert_eq!(illegal.card.filled().len(), illegal.turn - 1);
    }
}

#[test]
fn trays_and_games_read_and_print() {
    let digits = "316625514226331".repeat(13);
    assert_eq!(format!("{:?}", tray("31662 55142\n26331")), digits);
    assert_eq!(Tray::new(*tray("316625514226331").turns()).to_string(), digits);
    assert!(refusal::<Tray>(&digits[1..]).ends_with("this has 194"));
    assert!(refusal::<Tray>("1237").starts_with("die 4 of the tray is '7'"));

    let json = r#"[{"holds":[[3,3],[]],"box":"three_of_a_kind"}]"#;
    assert_eq!(json.parse::<Game>().unwrap().to_string(), json);
    assert!(refusal::<Game>(r#"[{"holds": [[7]], "box": "ones"}]"#).contains("1 to 6, not 7"));
}

#[test]
fn par_is_otiss_score() {
    let house = House::from_fn(|player| 100 + player as u32);
    assert_eq!(HousePlayer::ALL.map(|player| *house.of(player)), [100, 101, 102, 103, 104]);
    let games = Games { house: House::default(), ceiling: Game::default() };
    assert_eq!(
        SolvedTray {
            tray: tray(&"1".repeat(15)),
            ceiling: 0,
            house,
            difficulty: Score::MAX,
            games
        }
        .par(),
        house.otis
    );
}
