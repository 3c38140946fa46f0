use pipmill_rules::pipfold::{Choice, ScoreBox, Tray};

use super::*;
use crate::workshop::{EXAMPLE, TODAY};

/// A game that never rerolls, and fills the boxes in order starting from the `first`.
pub(super) fn plain_game(shop: &Workshop, first: usize) -> Option<(Value, u32)> {
    let turns = shop.document(&format!("pipfold/{TODAY}"))["turns"].clone();
    let tray = Tray::new(serde_json::from_value(turns).unwrap());
    let mut boxes = ScoreBox::ALL;
    boxes.rotate_left(first % 13);
    boxes[..first / 13].reverse();
    let mut boxes = boxes.into_iter();
    let (game, card) = tray.play(|_| boxes.next().map(Choice::Score)).ok()?;
    Some((json!(game), card.total()))
}

#[test]
fn the_first_legal_game_counts_and_ties_share_a_rank() {
    let shop = Workshop::exported();
    let (api, tray) = (Api::start(&shop, ""), solved(0));
    let (otis, (poor, low)) = (&tray["games"]["otis"], plain_game(&shop, 0).unwrap());
    let [ada, ben, cy] = ["Ada", "Ben", "Cy"].map(|name| api.sign_up(name));
    assert_eq!(api.board(TODAY), [""; 0]);

    let cut_short = json!(otis.as_array().unwrap()[..12]);
    assert!(cy.submit(0, &cut_short).fails("422 illegal_game").contains("turn 13"));
    cy.submit(0, &solved(1)["games"]["otis"]).fails("422 illegal_game");
    let boast = json!({"game": poor, "score": 1575});
    let placed = cy.ask(&format!("POST daily/{TODAY}/pipfold"), boast).ok();
    assert_eq!(placed, json!({"name": "Cy", "score": low, "rank": 1, "held": false}));
    ben.ask(&format!("POST daily/{TODAY}/pipfold/begun"), Value::Null).ok();
    for player in [&ada, &ben, &ada] {
        assert_eq!(player.submit(0, otis).ok()["rank"], 1);
    }
    cy.submit(0, otis).fails("409 already_played");
    assert_eq!(cy.submit(0, &poor).ok()["rank"], 3);
    let par = &tray["par"];
    assert_eq!(
        api.board(TODAY),
        [format!("1 Ada {par}"), format!("1 Ben {par}"), format!("3 Cy {low}")]
    );
}

#[test]
fn a_leaderboard_shows_the_top_and_those_around_the_player() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let games = Vec::from_iter((0..169).filter_map(|first| plain_game(&shop, first)).take(5));
    // Each game is played by six or seven, so ties are long.
    let mut players =
        Vec::from_iter(games.iter().cycle().zip(10..42).map(|((game, score), number)| {
            let player = api.sign_up(&format!("Seat {number}"));
            player.submit(0, game).ok();
            (*score, number, player)
        }));
    players.sort_by_key(|&(score, number, _)| (std::cmp::Reverse(score), number));
    let whole = Vec::from_iter(players.iter().map(|(score, number, _)| {
        let rank = 1 + players.iter().filter(|other| other.0 > *score).count();
        format!("{rank} Seat {number} {score}")
    }));
    assert_eq!(api.board(TODAY), whole[..20]);
    for (place, (score, _, player)) in players.iter().enumerate() {
        let board = player.get(&format!("leaderboards/pipfold/{TODAY}")).ok();
        let near = (0..32_usize).filter(|other| *other < 20 || other.abs_diff(place) <= 3);
        assert_eq!(lines(&board), Vec::from_iter(near.map(|other| whole[other].clone())));
        let gap =
            board["entries"].as_array().unwrap().iter().position(|it| it["after_gap"] == true);
        assert_eq!(gap, (place > 23).then_some(20));
        assert_eq!((&board["players"], &board["you"]["score"]), (&json!(32), &json!(score)));
    }
}

#[test]
fn only_open_dates_take_games_but_a_lost_answer_is_given_again() {
    let shop = Workshop::exported();
    let otis = |days| solved(days)["games"]["otis"].clone();
    let api = Api::start(&shop, "");
    let player = api.sign_up("Ada");
    let answer = player.submit(0, &otis(0)).ok();
    player.submit(1, &otis(1)).ok();
    player.submit(-1, &otis(-1)).fails("403 closed");
    player.submit(2, &otis(2)).fails("403 early");
    player.roll(-1, "U").fails("403 closed");
    player.roll(2, "U").fails("403 early");
    player.submit(4, &otis(4)).fails("404 no_such_day");
    player.get(&format!("leaderboards/pipfold/{}", day(4))).fails("404 no_such_day");
    assert!(player.get("leaderboards/pipfold/2027-02-30").fails("400 malformed").contains("02-30"));

    let later = Api::start(&shop, &format!("--today {}", day(3)));
    let player = later.player(&player.token);
    assert_eq!(player.submit(0, &otis(0)).ok(), answer);
    shop.ok(&format!("export --json-only --today {}", day(3)));
    assert_eq!(player.submit(4, &otis(4)).ok()["rank"], 1, "the export is picked up");
}

#[test]
fn a_game_with_foresight_is_held_until_the_operator_judges_it() {
    let shop = Workshop::exported();
    let (api, tray) = (Api::start(&shop, ""), solved(0));
    let (seer, honest) = (api.sign_up("Seer"), api.sign_up("Ada"));
    let hand_in = || seer.submit(0, &tray["games"]["ceiling"]).ok();
    assert_eq!(
        hand_in(),
        json!({"name": "Seer", "score": tray["ceiling"], "rank": null, "held": true})
    );
    assert_eq!(honest.submit(0, &tray["games"]["otis"]).ok()["rank"], 1);
    assert_eq!(api.board(TODAY).len(), 1);
    let held = &shop.json("players review")["held"];
    assert_eq!(
        [&held[0]["name"], &held[0]["game"], &held[1]],
        [&json!("Seer"), &tray["games"]["ceiling"], &Value::Null]
    );
    assert!(shop.ok("players review").contains("1 of 1"));

    shop.ok("players approve Seer today");
    assert_eq!((hand_in()["rank"].clone(), api.board(TODAY).len()), (json!(1), 2));
    assert!(shop.ok("players review").contains("No game"));
    shop.ok("players reject Seer today");
    assert_eq!(
        hand_in(),
        json!({"name": "Seer", "score": tray["ceiling"], "rank": null, "held": false})
    );
    assert_eq!(api.board(TODAY), [format!("1 Ada {}", tray["par"])]);
    shop.refused("players approve Seer yesterday", "finished no tray");
}

#[test]
fn the_boards_follow_a_correction() {
    let shop = Workshop::exported();
    let (api, old) = (Api::start(&shop, ""), solved(0));
    let old_day = |game| shop.document(&format!("{game}/{TODAY}"));
    let dice = old_day("pipfold")["turns"].to_string().replace(['[', ']', ','], "");
    let on_old_tray = json!({"game": old["games"]["otis"], "tray": dice});
    let on_old_board = json!({"route": best_route(&shop, 0), "code": old_day("pipstep")["code"]});
    let player = api.sign_up("Ada");
    let hand_in =
        |game, body: &Value| player.ask(&format!("POST daily/{TODAY}/{game}"), body.clone());
    let finishers =
        || player.get(&format!("leaderboards/pipstep/{TODAY}")).ok()["finished"].clone();
    hand_in("pipfold", &on_old_tray).ok();
    hand_in("pipstep", &on_old_board).ok();

    shop.ok("calendar correct today --title Renamed --reason Typo");
    shop.ok("export --json-only");
    assert_eq!((api.board(TODAY).len(), finishers()), (1, json!(1)), "the games are the same");
    shop.ok(&format!("calendar correct today --board {EXAMPLE} --force --reason Leaked"));
    shop.ok("export --json-only");
    // A tray is corrected only if it went out damaged, so tomorrow's dice stand in for that.
    let tomorrow = shop.read(&format!("public/v1/pipfold/{}.json", day(1)));
    shop.write(&format!("public/v1/pipfold/{TODAY}.json"), tomorrow.replace(&day(1), TODAY));
    assert_eq!((api.board(TODAY).len(), finishers()), (0, json!(0)));
    hand_in("pipfold", &on_old_tray).fails("409 corrected");
    hand_in("pipstep", &on_old_board).fails("409 corrected");
    let new = solved(1);
    player.submit(0, &new["games"]["otis"]).ok();
    assert_eq!(api.board(TODAY), [format!("1 Ada {}", new["par"])]);
}

#[test]
fn pipstep_counts_each_players_first_finish() {
    let shop = Workshop::exported();
    let (api, best) = (Api::start(&shop, ""), best_route(&shop, 0));
    let back = |roll| ["UD", "DU", "LR", "RL"].into_iter().find(|pair| pair.starts_with(roll));
    let longer = format!("{}{best}", back(&best[..1]).unwrap());
    let [ada, ben, cy] = ["Ada", "Ben", "Cy"].map(|name| api.sign_up(name));
    let rolled =
        |rolls: usize, stars, counted| json!({"rolls": rolls, "stars": stars, "counted": counted});
    assert_eq!(ada.roll(0, &best[..2]).ok(), rolled(2, 0, true));
    assert_eq!(ada.roll(0, &best.to_lowercase()).ok(), rolled(best.len(), 3, true));
    assert_eq!(ben.roll(0, &longer).ok(), rolled(best.len() + 2, 2, true));
    assert_eq!(ben.roll(0, &best).ok(), rolled(best.len(), 3, false));
    cy.roll(0, "").ok();
    assert!(cy.roll(0, "UX").fails("422 malformed").contains("character 2"));
    let results = api.ask(&format!("GET leaderboards/pipstep/{TODAY}"), Value::Null).ok();
    assert_eq!(results, json!({"players": 3, "finished": 2, "stars": [0, 1, 1]}));
}
