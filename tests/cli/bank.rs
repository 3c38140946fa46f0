//! The bank of boards that have no date.

use pipmill_calendar::{EditOptions, Error};
use pipmill_pipeline::{self as pipeline, Edit, Scope};
use pipmill_rules::DailyGame;
use pipmill_rules::pipstep::Board;
use serde_json::{Value, json};

use crate::generation::schedule_with;
use crate::past::{SECOND, THIRD, TWIN, UNSOLVABLE};
use crate::workshop::{EXAMPLE, Workshop, day, trouble};

fn banked(shop: &Workshop) -> Vec<String> {
    shop.select("SELECT code FROM bank ORDER BY id")
}

fn is_twin(one: &str, other: &str) -> bool {
    let key = |code: &str| code.parse::<Board>().unwrap().twin_key();
    key(one) == key(other)
}

fn offered(shop: &Workshop, days: i64) -> Vec<(String, String)> {
    let answer = shop.json(&format!("calendar candidates +{days} --count 3"));
    let text = |it: &Value, name: &str| it[name].as_str().unwrap().to_owned();
    answer["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (text(it, "id"), text(it, "code")))
        .collect()
}

#[test]
fn a_board_enters_by_hand_to_order_as_a_candidate_or_on_request_and_never_by_itself() {
    let shop = Workshop::exported();
    shop.ok("calendar reroll +7");
    assert_eq!(banked(&shop), [""; 0]);

    shop.ok(&format!("bank add {EXAMPLE} --note 'For beginners' --author designer"));
    shop.ok("bank make --tier Tuesday --count 2");
    let (id, candidate) = offered(&shop, 9).remove(1);
    shop.ok(&format!("bank keep +9 {id}"));
    shop.refused(&format!("calendar pick +9 {id}"), "is board 4 in the bank now");
    let replaced = shop.code(10);
    shop.ok("calendar reroll +10 --keep");

    let boards = shop.json("bank list")["boards"].take();
    let told =
        |it: &Value| json!([it["id"], it["tier"], it["author"], it["note"], it["generated"]]);
    assert_eq!(
        Value::from_iter(boards.as_array().unwrap().iter().map(told)),
        json!([
            [1, null, "designer", "For beginners", false],
            [2, "tuesday", "editor", null, true],
            [3, "tuesday", "editor", null, true],
            [4, "wednesday", "editor", null, true],
            [5, "thursday", "editor", format!("Was on {}", day(10)), true],
        ])
    );
    assert_eq!((&boards[0]["par"], &boards[0]["route"]), (&json!(11), &Value::Null));
    assert_eq!(shop.json("bank show 1 --solution")["route"].as_str().unwrap().len(), 11);
    assert!(is_twin(&banked(&shop)[3], &candidate) && banked(&shop)[4] == replaced);

    shop.ok("bank use 5 +10");
    assert_eq!((shop.code(10), banked(&shop).len()), (replaced, 4));
    shop.ok("bank use 1 +14 --force --reason Teaching");
    assert_eq!(shop.json("calendar find --text designer")["boards"][0]["date"], day(14));
    shop.ok("calendar reroll +14 --keep");
    assert_eq!(
        told(&shop.json("bank show 6")),
        json!([6, "monday", "designer", "For beginners", false])
    );
    shop.ok("bank note 6 ''");
    assert_eq!(shop.json("bank show 6")["note"], Value::Null);
    shop.assert_sound();
}

#[test]
fn no_twin_enters_and_a_puzzle_that_gets_a_day_leaves() {
    let shop = Workshop::exported();
    shop.write("past.csv", format!("date,code\n{},{SECOND}", day(-8)));
    shop.ok("import past.csv");
    shop.ok(&format!("bank add {EXAMPLE}"));
    shop.refused(&format!("bank add {TWIN}"), "a twin of board 1 in the bank");
    shop.refused(&format!("bank add {SECOND}"), &day(-8));
    for days in [0, 20] {
        shop.refused(&format!("bank add {}", shop.code(days)), &day(days));
    }
    shop.refused(&format!("bank add {UNSOLVABLE}"), "is unsolvable");
    shop.refused("bank use 1 +7", "--force");
    shop.refused("bank use 1 today", "released");
    shop.refused("bank show 2", "no board 2");
    shop.refused("bank make --tier festive", "the tiers are friday");
    shop.refused("bank make --count 101", "at most 700");

    let said = shop.ok(&format!("calendar set +7 {TWIN} --force --reason Teaching"));
    assert!(said.contains("board 1 has left the bank") && banked(&shop).is_empty(), "{said}");
    shop.ok("calendar undo");
    assert_eq!(banked(&shop), [EXAMPLE]);
}

#[test]
fn the_generator_repeats_no_board_that_the_bank_has_or_had() {
    let coming = Workshop::exported();
    coming.ok("generate --through +39");
    let shop = Workshop::exported();
    let (_, candidate) = offered(&shop, 7).remove(0);
    for code in [&coming.code(38), &coming.code(39), &candidate] {
        shop.ok(&format!("bank add {code}"));
    }
    shop.ok("bank remove 2");
    shop.ok("generate --through +39");
    assert!([38, 39].iter().all(|&days| !is_twin(&shop.code(days), &coming.code(days))));
    assert!(offered(&shop, 7).iter().all(|(_, code)| !is_twin(code, &candidate)));
    assert_eq!(banked(&shop).len(), 2);
}

#[test]
fn the_days_that_a_board_fits_are_those_that_take_it_without_force() {
    let shop = Workshop::exported();
    let walls_of_a_monday =
        shop.code(7).split(':').next().unwrap().replace(char::is_alphanumeric, ".");
    for line in [
        "bank make --tier monday,tuesday --count 3".to_owned(),
        format!("bank make --tier monday --sketch {walls_of_a_monday}"),
        format!("bank add {EXAMPLE}"),
        "calendar lock +14".to_owned(),
    ] {
        shop.ok(&line);
    }
    let mut mill = shop.mill();
    mill.dry_run = true;
    let mut counts = Vec::new();
    for board in pipeline::bank(&mill, false).unwrap() {
        let takes = |&date: &_| {
            let banked = Edit::BankUse { id: board.id, date, keep: None };
            match pipeline::apply(&mill, banked, &EditOptions::default()) {
                Err(Error::Refused(_)) => false,
                other => other.map(|_| true).unwrap(),
            }
        };
        let days = (0..=37).filter(|days| days % 7 < 3).map(|days| mill.today + days);
        assert_eq!(board.fits, Vec::from_iter(days.filter(takes)), "board {}", board.id);
        counts.push(board.fits.len());
    }
    // The seventh has the walls of +7, which bar it from the Mondays near that.
    assert!(counts.contains(&4) && counts[6..] == [1, 0], "{counts:?}");
}

#[test]
fn a_file_goes_in_whole_or_not_at_all() {
    let grid = SECOND.replace('/', "\r\n");
    let list = format!("\u{feff}{EXAMPLE}\r\n\r\n{grid}\r\n");
    let table = format!("Author;Code;Note\ndesigner;{EXAMPLE};\"One; two\"\n;{SECOND};\n");
    for (text, first) in [(list, "studio: -"), (table, "designer: One; two")] {
        let shop = Workshop::exported();
        shop.write("boards", text);
        shop.ok("bank add --file boards --author studio");
        assert_eq!(banked(&shop), [EXAMPLE, SECOND]);
        let labels = shop.select("SELECT author || ': ' || ifnull(note, '-') FROM bank");
        assert_eq!(labels, [first, "studio: -"]);
    }

    let shop = Workshop::exported();
    shop.write(
        "boards",
        format!("code,note\n{EXAMPLE},\n{UNSOLVABLE},\n{THIRD},\n{TWIN},\nS.F,\n"),
    );
    let said = shop.refused("bank add --file boards", "nothing was put in the bank");
    let lines = Vec::from_iter(said.lines().filter_map(|line| line.trim().strip_prefix("line ")));
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line[..1])), ["3", "5", "6"], "{said}");
    assert!(said.contains("a twin of the board on line 2"), "{said}");
    shop.write("boards", format!("code,Notes,Made by\n{EXAMPLE},Lost,Nobody\n"));
    assert!(shop.ok("bank add --file boards").contains("not read: \"Notes, Made by\""));
    shop.write("boards", format!("{EXAMPLE}\n").repeat(5001));
    shop.refused("bank add --file boards", "the limit is 5000");
    shop.write("boards", "");
    shop.refused("bank add --file boards", "boards");
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_night_that_cannot_meet_a_tier_takes_a_board_from_the_bank_and_says_so() {
    let shop = Workshop::empty();
    shop.ok("init --launch today");
    shop.ok("generate --through +6");
    shop.ok("bank make --tier tuesday --tier monday");
    let spare = banked(&shop).remove(1);
    shop.write("mine.toml", schedule_with("par = [9, 12]", "par = 3"));
    shop.ok("schedule set mine.toml");
    shop.found("status", "in the schedule, the tier \"monday\" cannot be met");

    let night = |days| shop.run(&format!("nightly --json-only --today {}", day(days)));
    let (ran, said) = (night(4), format!("{} could not be met, so it got board 2", day(7)));
    assert!(ran.code == 0 && (ran.out + &ran.err).contains(&said));
    assert!(is_twin(
        shop.document(&format!("pipstep/{}", day(7)))["code"].as_str().unwrap(),
        &spare
    ));
    shop.found(&format!("status --today {}", day(4)), &said);
    shop.assert_sound();

    let ran = night(11);
    assert!(ran.code != 0 && ran.err.contains(&day(14)), "no other board fits: {}", ran.err);
    assert_eq!(banked(&shop).len(), 1);
}

#[test]
fn a_new_seed_treats_the_bank_as_it_does_picked_boards() {
    let shop = Workshop::short();
    shop.ok(&format!("bank add {EXAMPLE}"));
    shop.ok("bank make --tier monday --note Spare");
    let before = banked(&shop);
    let rotated = shop.json("seed rotate --seed second");
    assert_eq!((&rotated["bank_from_old_seed"], &banked(&shop)), (&json!([2]), &before));

    assert_eq!(shop.json("seed rotate --seed third --picked")["bank_remade"], json!([2]));
    assert!(banked(&shop)[0] == EXAMPLE && !is_twin(&banked(&shop)[1], &before[1]));
    let remade = shop.json("bank show 2");
    assert_eq!((&remade["tier"], &remade["note"]), (&json!("monday"), &json!("Spare")));
}

#[test]
fn a_damaged_board_is_a_warning_and_can_be_cleared_away() {
    let shop = Workshop::exported();
    shop.ok("bank make --tier monday --count 3");
    shop.sql("UPDATE bank SET code = 'S.F' WHERE id = 1; UPDATE bank SET par = 3 WHERE id = 2");
    let scope = Scope { game: Some(DailyGame::Pipstep), ..Scope::default() };
    let audited = || trouble(&pipeline::audit(&shop.mill(), scope).unwrap());
    assert_eq!(audited(), ["damaged_bank"; 2]);
    shop.refused("bank use 1 +7", "no board 1");
    shop.ok("bank remove 1");
    shop.ok("bank remove 2");
    assert_eq!(audited(), [""; 0]);
}
