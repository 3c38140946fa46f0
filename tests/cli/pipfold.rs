//! `pipfold solve`, `check`, `advise` and `strategy`.

use serde_json::json;

use crate::workshop::{Workshop, day};

#[test]
fn advice_and_the_strategy_have_the_contracts_figures() {
    let shop = Workshop::empty();
    let options = shop.json("pipfold advise --dice 11346 --rolls-left 1")["options"].clone();
    assert_eq!(
        (options.as_array().unwrap().len(), &options[0]),
        (36, &json!({"hold": [3, 4], "expected": 245.163262, "loss": 0.0}))
    );
    let free = shop.json("pipfold advise --dice 44444 --rolls-left 0 --card fives=25,pipfold=50 --bonuses 1 --joker free");
    assert_eq!(free["options"].as_array().unwrap().len(), 11);
    assert_eq!(shop.json("pipfold strategy")["expected"], 254.587729);
}

#[test]
fn an_impossible_position_is_refused_by_name() {
    let full = "ones=0,twos=0,threes=0,fours=0,fives=0,sixes=0,three_of_a_kind=0,four_of_a_kind=0,full_house=0,small_straight=0,large_straight=0,pipfold=0,chance=9";
    let cases = [
        ("--card fours=13", "13 in fours"),
        ("--card fours=4,fours=8", "fours is named twice"),
        ("--card fours=20 --bonuses 1", "pipfold=50"),
        (&format!("--card {full}"), "the card is full"),
        ("--joker wild", "possible values: standard, free"),
    ];
    for (position, cause) in cases {
        Workshop::empty()
            .refused(&format!("pipfold advise --dice 11346 --rolls-left 1 {position}"), cause);
    }
    Workshop::empty().refused("pipfold solve --tray 123", "this has 3");
}

#[test]
fn solve_agrees_with_the_bundle_and_check_reviews_each_decision() {
    let shop = Workshop::exported();
    let (solved, file) =
        (shop.json("pipfold solve --date -2"), shop.document(&format!("pipfold/{}", day(-2))));
    assert!(
        ["par", "ceiling", "house", "difficulty"].iter().all(|&field| solved[field] == file[field])
    );
    assert_eq!(solved["games"], shop.document(&format!("pipfold/solutions/{}", day(-2)))["games"]);

    shop.write("otis.json", format!("\u{feff}{:#}", solved["games"]["otis"]));
    let otis = shop.json("pipfold check --date -2 otis.json");
    assert_eq!((&otis["score"], &otis["loss"]), (&solved["par"], &json!(0.0)));

    shop.write(
        "pim.json",
        format!("\u{feff}{:#}\r\n", solved["games"]["pim"]).replace(' ', "\u{a0}"),
    );
    let pim = shop.ok("pipfold check --date -2 pim.json");
    assert!(
        pim.contains("; best was ")
            && pim.ends_with(&format!("scores {}.\n", solved["house"]["pim"])),
        "{pim}"
    );

    let mut cheat = solved["games"]["otis"].clone();
    cheat[4]["box"] = cheat[0]["box"].clone();
    shop.write("cheat.json", cheat.to_string());
    let ran = shop.run("pipfold check --date -2 cheat.json --json");
    assert_eq!(
        (ran.code, &ran.json()["illegal"]["turn"], &ran.json()["score"]),
        (1, &json!(5), &json!(null))
    );

    shop.write("deep.json", "[".repeat(100_000));
    shop.refused("pipfold check --date -2 deep.json", "deep.json is not a game");
}
