//! The site's generated files, against what the rules and the engine give today.
//!
//! They are checked in so that an export need not solve Pipfold to write them. To renew them:
//! `PIPMILL_BLESS=1 cargo test --test conformance`.

mod generated;

use std::sync::LazyLock;

use pipmill_generator::Seed;
use pipmill_rules::pipfold::{Card, Choice, Hand, HousePlayer, JokerRule, ScoreBox, Table, Tray};
use pipmill_rules::pipstep::{Board, Die, Roll, Route};
use pipmill_rules::{Date, Face};
use pipmill_solver::pipfold::{Strategy, Style, ceiling};
use pipmill_solver::{Cpu, pipstep};
use serde_json::{Map, Value, json};

use generated::assert_current;

const RULES: [JokerRule; 2] = [JokerRule::Standard, JokerRule::Free];

const BOARDS: [&str; 5] = [
    "S1./.../..F:123",
    ".#.../54F../.#S../...../.....:564",
    "..#.S/#13../F#.../...../.....:246",
    "..S.../3...../..##../##..../..F2../..1...:142",
    "....2.3/...6#../..#...F/#1...../..#4#../...5S../..#....:624",
];

/// Cards on which five of a kind meets each clause of the joker rule.
const JOKER_CARDS: [&str; 7] = [
    "",
    "pipfold=50",
    "pipfold=0",
    "fours=12,pipfold=50",
    "twos=6,fours=12,full_house=25,pipfold=0",
    "threes=12,fours=16,fives=20,pipfold=50",
    "fours=12,three_of_a_kind=20,four_of_a_kind=0,full_house=25,small_straight=30,\
     large_straight=40,pipfold=50,chance=22",
];

fn strategy(rule: JokerRule) -> &'static Strategy {
    static SOLVED: LazyLock<[Strategy; 2]> =
        LazyLock::new(|| RULES.map(|rule| Strategy::new(Cpu::best(), rule)));
    &SOLVED[usize::from(rule == JokerRule::Free)]
}

/// One case a line, so that a change of the rules makes a readable diff.
fn assert_vectors(name: &str, cases: impl IntoIterator<Item = Value>) {
    let lines: Vec<String> = cases.into_iter().map(|case| case.to_string()).collect();
    let text = format!("{{\"cases\":[\n{}\n]}}\n", lines.join(",\n"));
    assert_current(&format!("publisher/site/v1/conformance/{name}.json"), &text);
}

fn trays(count: i64) -> impl Iterator<Item = Tray> {
    let first: Date = "2027-01-01".parse().unwrap();
    (0..count).map(move |day| pipmill_generator::pipfold::tray(&Seed::new("vectors"), first + day))
}

fn card_json(card: &Card) -> Value {
    let entry = |score_box: ScoreBox| (score_box.to_string(), json!(card.points(score_box)));
    json!({"boxes": Map::from_iter(card.filled().iter().map(entry)), "bonuses": card.bonuses()})
}

fn joker_tables() -> impl Iterator<Item = Table> {
    JOKER_CARDS.into_iter().flat_map(|card| {
        ["22222", "44444", "44441"].map(|dice| Table {
            card: card.parse().unwrap(),
            hand: dice.parse().unwrap(),
            rolls_left: 1,
        })
    })
}

/// Every table at which `style` has a choice to make on `tray`.
fn tables_met(tray: &Tray, style: Style) -> Vec<Table> {
    let (game, _) = strategy(JokerRule::Standard).play(tray, style);
    let mut tables = Vec::new();
    tray.replay(&game, |&table, _| tables.push(table)).unwrap();
    tables
}

fn weighed(rule: JokerRule, table: &Table, style: Style, most_options: usize) -> Value {
    let mut options = strategy(rule).weigh(table, style);
    let rounded = |expected: f64| (expected * 1e4).round() / 1e4;
    options.sort_by(|one, other| rounded(other.expected).total_cmp(&rounded(one.expected)));
    let options = options.iter().take(most_options).map(|option| match option.choice {
        Choice::Score(score_box) => json!({"box": score_box, "expected": rounded(option.expected)}),
        Choice::Hold(hold) => json!({"hold": hold, "expected": rounded(option.expected)}),
    });
    json!({
        "rule": rule, "card": card_json(&table.card), "dice": table.hand,
        "rolls_left": table.rolls_left, "options": Vec::from_iter(options),
    })
}

#[test]
fn pipstep_rolls() {
    let faces = |die: Die| json!({"top": die.top(), "front": die.front(), "right": die.right()});
    let case = |die: Die, roll: Roll| {
        let after = faces(die.rolled(roll));
        json!({"die": faces(die), "roll": roll.letter(), "after": after})
    };
    let cases = Die::ALL.into_iter().flat_map(|die| Roll::ALL.map(|roll| case(die, roll)));
    assert_vectors("pipstep-rolls", cases);
}

#[test]
fn pipstep_routes() {
    let mut cases = Vec::new();
    for (number, code) in (1..).zip(BOARDS) {
        let board: Board = code.parse().unwrap();
        let puzzle = pipstep::solve(Cpu::best(), &board).unwrap();
        let (best, first) = (puzzle.route.to_string(), puzzle.route.rolls()[0]);
        let detour = format!("{}{}", first.letter(), first.reversed().letter());
        let mut routes = vec![
            String::new(),
            best.clone(),
            best[..best.len() - 1].to_owned(),
            format!("{best}UDLR"),
            format!("{detour}{best}"),
            format!("{detour}{detour}{best}"),
            "UUUUUUULLLLLLLDDDDDDDRRRRRRR".to_owned(),
        ];
        for roll in Roll::ALL.map(Roll::letter) {
            routes.extend([format!("{roll}{best}"), format!("{detour}{best}{roll}")]);
        }
        for route in routes {
            let outcome = board.play(&route.parse::<Route>().unwrap(), puzzle.par);
            cases.push(json!({
                "code": code, "number": number, "par": puzzle.par, "route": route,
                "finished": outcome.finished(), "rolls": outcome.rolls, "stars": outcome.stars,
                "share": board.share_line(&outcome, puzzle.par, Some(number)),
            }));
        }
    }
    assert_vectors("pipstep-routes", cases);
}

#[test]
fn pipfold_scores() {
    let roll = |number: usize| [1296, 216, 36, 6, 1].map(|place| Face::ALL[number / place % 6]);
    let hands = (0..7776).map(roll).filter(|dice| dice.is_sorted()).map(Hand::from);
    let case = |hand| json!({"dice": hand, "points": ScoreBox::ALL.map(|open| open.points(hand))});
    assert_vectors("pipfold-scores", hands.map(case));
}

#[test]
fn pipfold_jokers() {
    let case = |rule: JokerRule, Table { card, hand, .. }| {
        let allowed = rule.boxes(card.filled(), hand).map(|(open, points)| {
            let total = card.scored(hand, open, rule).unwrap().total();
            json!({"box": open, "points": points, "total": total})
        });
        let allowed = Vec::from_iter(allowed);
        json!({"rule": rule, "card": card_json(&card), "dice": hand, "allowed": allowed})
    };
    let cases = joker_tables().flat_map(|table| RULES.map(|rule| case(rule, table)));
    assert_vectors("pipfold-jokers", cases);
}

#[test]
fn pipfold_trays() {
    let cases = trays(4).flat_map(|tray| {
        let (otis, _) = strategy(JokerRule::Standard).play(&tray, Style::OPTIMAL);
        [otis, ceiling(Cpu::best(), &tray).0].map(|game| {
            let mut hands = Vec::new();
            let score = tray.replay(&game, |table, _| hands.push(table.hand)).unwrap().total();
            json!({"turns": tray.turns(), "game": game, "hands": hands, "score": score})
        })
    });
    assert_vectors("pipfold-trays", cases);
}

#[test]
fn pipfold_advice() {
    let cases = RULES.into_iter().zip(trays(2)).flat_map(|(rule, tray)| {
        let tables = tables_met(&tray, Style::OPTIMAL).into_iter().chain(joker_tables());
        tables.map(move |table| weighed(rule, &table, Style::OPTIMAL, usize::MAX))
    });
    assert_vectors("pipfold-advice", cases);
}

#[test]
fn pipfold_house() {
    let mut cases = Vec::new();
    for (player, tray) in HousePlayer::ALL.into_iter().zip(trays(5)) {
        let style = Style::of(player);
        let met = tables_met(&tray, style).into_iter().map(|table| (JokerRule::Standard, table));
        for (rule, table) in met.chain(joker_tables().map(|table| (JokerRule::Free, table))) {
            let mut case = weighed(rule, &table, style, 3);
            case["player"] = json!(player);
            cases.push(case);
        }
    }
    assert_vectors("pipfold-house", cases);
}

#[test]
fn the_pages_engine_has_todays_tables_and_styles() {
    let tables = RULES.map(|rule| {
        let table = pipmill_publisher::table(rule, strategy(rule).compact());
        (rule.to_string(), json!(table.path))
    });
    let engine = json!({
        "scale": Strategy::COMPACT_SCALE,
        "tables": Map::from_iter(tables),
        "styles": pipmill_rules::pipfold::House::from_fn(Style::of),
    });
    assert_current("publisher/site/pipfold/engine.json", &format!("{engine:#}\n"));
}
