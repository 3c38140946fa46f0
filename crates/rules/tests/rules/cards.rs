use pipmill_rules::pipfold::JokerRule::{self, Free, Standard};
use pipmill_rules::pipfold::ScoreBox::{self, *};
use pipmill_rules::pipfold::{BoxSet, Card, Hand, Hold, Toughness};
use pipmill_rules::{Face, Score};

use crate::refusal;

fn hand(dice: &str) -> Hand {
    dice.parse().unwrap()
}

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

fn boxes(rule: JokerRule, filled: &str, dice: &str) -> Vec<(ScoreBox, u8)> {
    rule.boxes(card(filled).filled(), hand(dice)).collect()
}

const BOTTOM: &str = "three_of_a_kind=20,four_of_a_kind=0,full_house=25,small_straight=30,large_straight=40,pipfold=50,chance=22";

#[test]
fn hands_that_other_programs_score_wrongly() {
    let cases = [
        ("33345", [0, 0, 9, 4, 5, 0, 18, 0, 0, 0, 0, 0, 18]),
        ("12334", [1, 2, 6, 4, 0, 0, 0, 0, 0, 30, 0, 0, 13]),
        ("12346", [1, 2, 3, 4, 0, 6, 0, 0, 0, 30, 0, 0, 16]),
        ("13456", [1, 0, 3, 4, 5, 6, 0, 0, 0, 30, 0, 0, 19]),
        ("34466", [0, 0, 3, 8, 0, 12, 0, 0, 0, 0, 0, 0, 23]),
        ("14444", [1, 0, 0, 16, 0, 0, 17, 17, 0, 0, 0, 0, 17]),
        ("33333", [0, 0, 15, 0, 0, 0, 15, 15, 0, 0, 0, 50, 15]),
        ("65432", [0, 2, 3, 4, 5, 6, 0, 0, 0, 30, 40, 0, 20]),
        ("25252", [0, 6, 0, 0, 10, 0, 16, 0, 25, 0, 0, 0, 16]),
    ];
    for (dice, points) in cases {
        assert_eq!(ScoreBox::ALL.map(|open| open.points(hand(dice))), points, "{dice}");
    }
}

#[test]
fn a_standard_joker_goes_to_its_own_box_then_the_bottom_then_a_zero_up_top() {
    assert_eq!(boxes(Standard, "pipfold=50", "44444"), [(Fours, 20)]);
    let bottom = [
        (ThreeOfAKind, 20),
        (FourOfAKind, 20),
        (FullHouse, 25),
        (SmallStraight, 30),
        (LargeStraight, 40),
        (Chance, 20),
    ];
    assert_eq!(boxes(Standard, "fours=12,pipfold=50", "44444"), bottom);
    assert_eq!(boxes(Standard, "fours=12,pipfold=0", "44444"), bottom);
    assert_eq!(
        boxes(Standard, &format!("ones=3,twos=6,threes=9,fours=12,{BOTTOM}"), "44444"),
        [(Fives, 0), (Sixes, 0)]
    );
    assert!(
        boxes(Standard, "fours=12", "44444").contains(&(FullHouse, 0)),
        "with the Pipfold box open it is no joker"
    );
}

#[test]
fn a_free_joker_goes_anywhere() {
    let open = boxes(Free, "pipfold=50", "44444");
    assert_eq!(open.len(), 12);
    assert!([(Ones, 0), (Fours, 20), (LargeStraight, 40)].iter().all(|entry| open.contains(entry)));
}

#[test]
fn the_100_is_paid_only_after_a_50() {
    let gain = |filled, dice, open| {
        card(filled)
            .scored(hand(dice), open, Standard)
            .map(|after| after.total() - card(filled).total())
    };
    assert_eq!(gain("fours=12,pipfold=50", "44444", LargeStraight), Some(140));
    assert_eq!(gain("fours=12,pipfold=0", "44444", LargeStraight), Some(40));
    assert_eq!(gain("fours=12,pipfold=50", "44445", Chance), Some(21));
    assert_eq!(gain("fours=12", "44444", Pipfold), Some(50));
    assert_eq!(gain("fours=12,pipfold=50", "44444", Ones), None);
}

#[test]
fn the_35_is_paid_once_at_63() {
    let totals = ["ones=2", "ones=3", "ones=3,twos=10"]
        .map(|more| card(&format!("threes=9,fours=16,fives=5,sixes=30,{more}")).total());
    assert_eq!(totals, [62, 63 + 35, 73 + 35]);
}

#[test]
fn the_best_cards_are_375_and_1575() {
    let best = |last: ScoreBox, first: ScoreBox| {
        let rest = ScoreBox::ALL.into_iter().filter(|open| ![first, last].contains(open));
        [first].into_iter().chain(rest).chain([last]).fold(Card::default(), |card, open| {
            assert!(!card.is_full());
            let dice = match (open, card.has_fifty()) {
                (FullHouse, false) => hand("66655"),
                (SmallStraight | LargeStraight, false) => hand("23456"),
                _ => [open.face().unwrap_or(Face::Six); 5].into(),
            };
            card.scored(dice, open, Standard).unwrap()
        })
    };
    let (plain, lucky) = (best(Pipfold, Ones), best(Chance, Pipfold));
    assert_eq!(
        (plain.total(), lucky.total(), lucky.bonuses(), lucky.is_full()),
        (375, 1575, 12, true)
    );
}

#[test]
fn an_impossible_card_is_refused_by_name() {
    let cases = [
        ("fours=13", "no five dice score 13 in fours"),
        ("fours=24", "no five dice score 24 in fours"),
        ("chance=0", "no five dice score 0 in chance"),
        ("full_house=281", "no five dice score 281 in full_house"),
        ("fours=4, Fours=8", "fours is named twice"),
        ("fours", "not a box and its points"),
        ("fours=-4", "not a box and its points"),
        ("sevens=7", "there is no box \"sevens\"; the boxes are ones, twos"),
    ];
    cases
        .into_iter()
        .for_each(|(text, cause)| assert!(refusal::<Card>(text).contains(cause), "{text}"));
    assert_eq!(card("Large straight = 40, three-of-a-kind=29,").total(), 69);

    let bonuses = |text, claimed| {
        card(text).with_bonuses(claimed).map(|card| card.total()).map_err(|why| why.to_string())
    };
    assert_eq!((bonuses("fours=20", 0), bonuses("fours=20,pipfold=50", 1)), (Ok(20), Ok(170)));
    assert!(bonuses("pipfold=50", 1).unwrap_err().contains("the card has 0"));
    assert!(bonuses("fours=20,pipfold=0", 1).unwrap_err().contains("pipfold=50"));
    assert!(bonuses("fours=20,fives=10,pipfold=50", 2).unwrap_err().contains("the card has 1"));
}

#[test]
fn holds_are_by_value_and_in_tie_order() {
    let holds = hand("6 1,6 1 6").holds();
    let said: Vec<String> = holds.iter().map(|hold| format!("{hold:?}")).collect();
    assert_eq!(said, ["nothing", "1", "6", "11", "16", "66", "116", "166", "666", "1166", "1666"]);
    assert!(holds[0].is_empty() && !holds[1].is_empty() && holds[1] < holds[2]);
    assert_eq!(<[Face; 5]>::from(hand("61616")).map(Face::pips), [1, 1, 6, 6, 6]);
    assert!(
        Hold::try_from(vec![Face::One; 5]).is_ok() && Hold::try_from(vec![Face::One; 6]).is_err()
    );
    assert!(
        ["1134", "113466", "11347"]
            .into_iter()
            .all(|dice| refusal::<Hand>(dice).contains("not five dice"))
    );
}

#[test]
fn sets_of_boxes_behave_as_sets() {
    let set = BoxSet::from_iter([Chance, Twos, Twos]);
    assert_eq!((set.len(), set.index(), set.is_empty()), (2, 4098, false));
    assert_eq!(Vec::from_iter(set.except(BoxSet::TOP).iter()), [Chance]);
    assert!(BoxSet::every().map(BoxSet::index).eq(0..8192));
}

#[test]
fn each_word_for_a_tray_covers_a_fifth() {
    let labels = [199, 200, 400, 630, 800]
        .map(|tenths| Toughness::of(Score::from_tenths(tenths)).to_string());
    assert_eq!(labels, ["generous", "kind", "even", "tough", "brutal"]);
}
