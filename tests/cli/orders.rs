//! Boards to order, and special weeks.

use pipmill_pipeline as pipeline;
use pipmill_rules::pipstep::{Board, Sketch};
use serde_json::{Value, json};

use crate::workshop::{Workshop, day};

const HEART: &str = "#..#..#/......./......./......./#.....#/##...##/###.###";
const TREE: &str = "###.###/##...##/#.....#/##...##/#.....#/......./###.###";
const SMILE: &str = "......./.#...#./......./#.....#/.#...#./..###../.......";

fn candidates(shop: &Workshop, options: &str) -> Vec<Value> {
    let answer = shop.json(&format!("calendar candidates {options} --count 3 --solution"));
    let candidates = answer["candidates"].as_array().unwrap().clone();
    assert_eq!(candidates.len(), 3, "{options}");
    candidates
}

fn board(candidate: &Value) -> Board {
    candidate["code"].as_str().unwrap().parse().unwrap()
}

/// Whether the walls look the same in some mirror, or after a half turn.
fn is_symmetric(board: &Board) -> bool {
    let (last, walls) = (board.size() - 1, board.walls());
    let walls = Vec::from_iter(walls.iter().map(|wall| (wall.x(), wall.y())));
    (0..5).any(|way| {
        walls.iter().all(|&(x, y)| {
            let images =
                [(last - x, y), (x, last - y), (y, x), (last - y, last - x), (last - x, last - y)];
            walls.contains(&images[way])
        })
    })
}

#[test]
fn a_heart_a_tree_and_a_smile_are_picked_by_id_alone_and_pass_the_audit() {
    let shop = Workshop::exported();
    for (days, rows) in [(5, HEART), (6, TREE), (13, SMILE)] {
        let offered = candidates(&shop, &format!("+{days} --sketch {rows}"));
        let walls = rows.parse::<Sketch>().unwrap().walls;
        assert!(offered.iter().all(|it| board(it).walls() == walls && it["routes"] == 1));
        shop.ok(&format!("calendar pick +{days} {}", offered[2]["id"].as_str().unwrap()));
        let picked = shop.json(&format!("calendar show +{days}"))["pipstep"].take();
        assert_eq!((&picked["code"], &picked["waiver"]), (&offered[2]["code"], &Value::Null));
        let appraisal =
            pipeline::appraise(&shop.mill(), day(days).parse().unwrap(), &board(&picked), None)
                .unwrap();
        assert!(appraisal.idle_chips.is_empty() && appraisal.objections.is_empty());
    }
    // Its walls are decoration wherever it goes.
    for line in ["calendar swap +6 +20", "calendar reroll +5 --keep", "bank use 1 +12"] {
        shop.ok(line);
    }
    assert_eq!(shop.json("calendar remake")["entry"], Value::Null);
    assert_eq!(shop.json("audit --game pipstep --through +20")["findings"], json!([]));
}

#[test]
fn a_sketch_keeps_its_chips_start_and_flag() {
    let shop = Workshop::exported();
    for candidate in candidates(&shop, "+9 --sketch S...../....../..4#../....../....../....F.") {
        let code = candidate["code"].as_str().unwrap();
        assert_eq!([0, 16, 17, 39].map(|at| &code[at..=at]), ["S", "4", "#", "F"], "{code}");
        assert!(candidate["routes"] == 1 && candidate["idea"] == "choice");
    }
}

#[test]
fn an_id_is_good_for_its_own_day_and_seed_alone() {
    let shop = Workshop::exported();
    let id =
        candidates(&shop, &format!("+6 --sketch {HEART}"))[0]["id"].as_str().unwrap().to_owned();
    shop.refused(&format!("calendar pick +13 {id}"), "not a candidate");
    for slip in [&id[1..], &format!("z{id}"), &"z".repeat(40), "-"] {
        shop.refused(&format!("calendar pick +6 -- {slip}"), "not a candidate");
    }
    shop.ok(&format!("calendar pick +6 {} --dry-run", id.to_uppercase()));
    shop.ok("seed rotate");
    shop.refused(&format!("calendar pick +6 {id}"), "not a candidate");
}

#[test]
fn an_order_that_no_board_can_meet_says_why() {
    let shop = Workshop::exported();
    let cases = [
        (format!("+7 --sketch {HEART}"), "the sketch is 7×7, but size is 5"),
        ("+7 --sketch S#.../##.../...../...../....F".to_owned(), "cut the piece at (4, 4) off"),
        ("+7 --sketch ...##/#####/#####/#####/#####".to_owned(), "at most 3 squares joined"),
        ("+7 --sketch ...../####./...../.####/.....".to_owned(), "no way to go round"),
        ("+7 --numbers 1,2,3".to_owned(), "3 numbers are asked for, but chips is 2"),
        ("+7 --idea order".to_owned(), "its idea is plain, and never order"),
        ("+7 --sketch ..x../.....".to_owned(), "--sketch"),
        ("+7 --sketch S1F../2..../...../...../.....".to_owned(), "attempts"),
    ];
    for (options, cause) in cases {
        shop.refused(&format!("calendar candidates {options}"), cause);
    }
    shop.refused("calendar reroll +7 --idea order", "never order");
}

#[test]
fn the_search_steers_to_themes_an_idea_numbers_and_symmetry() {
    let shop = Workshop::exported();
    for candidate in candidates(&shop, "+6 --theme homecoming,closed_flag --idea sacrifice") {
        let has = |theme| candidate["themes"].as_array().unwrap().contains(&json!(theme));
        assert!(has("homecoming") && has("closed_flag") && candidate["idea"] == "sacrifice");
    }
    assert!(candidates(&shop, "+10 --symmetric").iter().all(|it| is_symmetric(&board(it))));
    assert!(!candidates(&shop, "+10").iter().all(|it| is_symmetric(&board(it))));
    // No renaming for a neighbour's sake may lose the numbers.
    shop.ok("calendar reroll +7 --through +10 --numbers 1,4");
    for days in 7..=10 {
        let code = shop.code(days);
        assert!(["1", "4"].iter().all(|chip| code[..code.len() - 3].contains(chip)), "{code}");
    }
    shop.assert_sound();
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn two_lines_make_a_special_week_of_each_weekdays_own_tier() {
    let shop = Workshop::exported();
    let days = format!(
        "\n[days]\n\"02-10..02-14\" = {{ symmetric = true, themes = [\"loop\"] }}\n\
         \"02-14\" = {{ tier = \"sunday\", sketch = \"{HEART}\" }}"
    );
    shop.write("mine.toml", shop.ok("schedule show") + &days);
    assert!(shop.ok("schedule set mine.toml").contains("1 draft no longer fits"));
    shop.ok("calendar remake");
    shop.ok("generate --through 2027-02-14");
    let week =
        [37, 38, 39, 40, 41].map(|days| shop.json(&format!("calendar show +{days} --solution")));
    assert_eq!(week.each_ref().map(|day| board(&day["pipstep"]).size()), [6, 6, 6, 7, 7]);
    assert_eq!(week[0]["tier"], "wednesday (02-10..02-14)");
    for board_of_day in week[..4].iter().map(|day| &day["pipstep"]) {
        assert!(is_symmetric(&board(board_of_day)));
        assert!(board_of_day["themes"].as_array().unwrap().contains(&json!("loop")));
    }
    assert_eq!(board(&week[4]["pipstep"]).walls(), HEART.parse::<Sketch>().unwrap().walls);
    assert_eq!(shop.json("audit --game pipstep --from +37")["findings"], json!([]));
    shop.refused("calendar swap +31 +38", "not symmetric");
}

#[test]
fn a_range_is_one_edit_that_passes_over_released_and_locked_days() {
    let shop = Workshop::exported();
    let before = shop.content();
    shop.ok("calendar lock +6 --through +7");
    let said = shop.ok("calendar title +2 'Love week' --through +8");
    assert!(
        said.contains(&format!("locked, and were passed over: {}, {}", day(6), day(7))),
        "{said}"
    );
    assert_eq!(shop.select("SELECT date FROM marks WHERE title = 'Love week'"), [4, 5, 8].map(day));
    shop.ok("calendar reroll +7 --through +9");
    let changed = shop.content().into_iter().filter(|day| !before.contains(day));
    assert_eq!(Vec::from_iter(changed.map(|day| day[..10].to_owned())), [8, 9].map(day));
    let said = shop.ok("calendar reroll +9 --through +10 --dry-run");
    assert!(said.contains(&format!("an editor chose for {}", day(9))), "{said}");
    shop.ok("calendar undo");
    assert_eq!(shop.content(), before);
    shop.refused("calendar reroll +20 --through +8", "is after --through");
    shop.refused("calendar title +6 Locked --through +7", "locked");
    shop.refused("calendar lock today --through +2", "released");
}

#[test]
fn objections_are_grouped_and_those_that_cannot_be_waived_come_first() {
    let shop = Workshop::exported();
    let heart = "#..#..#/.1...2./...S.../.3...4./#..F..#/##5.6##/###.###:123";
    let said = shop.refused(&format!("calendar set +6 {heart}"), "15 walls are idle");
    assert!(said.lines().count() < 12, "{said}");
    shop.ok(&format!("calendar set +6 {heart} --force --reason 'A heart'"));
    let said = shop.refused(&format!("calendar set +13 {heart}"), "15 walls are idle");
    assert!(said.lines().nth(1).unwrap().contains("twin"), "{said}");

    let line = "audit --game pipstep --from +6 --through +6";
    let audit = shop.ok(line);
    assert!(audit.lines().count() <= 3 && audit.contains("idle_wall ×15"), "{audit}");
    assert!(shop.json(line)["findings"].as_array().unwrap().len() > 15, "programs get each one");
}
