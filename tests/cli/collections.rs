//! Making and curating collections. `collection_exports.rs` follows them to players.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use pipmill_rules::pipstep::Board;
use serde_json::{Value, json};

use crate::workshop::{EXAMPLE, Files, Workshop, day};

pub(crate) const SPRING: &str = r#"name = "spring"
title = "Spring <boards>"

[[chapters]]
title = "Warming up"
text = "Each has a loop."
count = 5
tier = "tuesday"
themes = ["loop"]

[[chapters]]
title = "Small"
count = 4
size = 4
chips = 2
walls = 1
par = [8, 12]
"#;

/// [`Workshop::short`], with a draft of [`SPRING`].
pub(crate) fn with_spring() -> Workshop {
    static FILES: LazyLock<Files> = LazyLock::new(|| {
        let shop = Workshop::short();
        shop.write("spring.toml", SPRING);
        shop.files_after(&["collection make spring.toml"])
    });
    Workshop::holding(&FILES)
}

pub(crate) fn boards_in(collection: &Value) -> Vec<Value> {
    let chapters = collection["chapters"].as_array().unwrap().iter();
    chapters.flat_map(|chapter| chapter["boards"].as_array().unwrap().clone()).collect()
}

pub(crate) fn codes(shop: &Workshop, name: &str) -> Vec<String> {
    let boards = boards_in(&shop.json(&format!("collection show {name}")));
    boards.iter().map(|board| board["code"].as_str().unwrap().to_owned()).collect()
}

pub(crate) fn state(shop: &Workshop, name: &str) -> (String, u64) {
    let all = shop.json("collection list");
    let it = all["collections"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    (it["state"].as_str().unwrap().to_owned(), it["revision"].as_u64().unwrap())
}

fn one_chapter(shop: &Workshop, name: &str, chapter: &str) -> String {
    shop.write(&format!("{name}.toml"), format!("name = '{name}'\n[[chapters]]\n{chapter}\n"));
    format!("collection make {name}.toml")
}

fn key(code: &str) -> String {
    code.parse::<Board>().unwrap().twin_key().to_string()
}

#[test]
fn a_collection_has_its_files_chapters_and_each_board_has_a_days_fields_and_its_solution() {
    let shop = with_spring();
    let spring = shop.json("collection show spring");
    let heading = [&spring["name"], &spring["title"], &spring["revision"]];
    assert_eq!(json!(heading), json!(["spring", "Spring <boards>", 1]));
    let names = |it: &Value| BTreeSet::from_iter(it.as_object().unwrap().keys().cloned());
    assert_eq!(json!(names(&spring["chapters"][1])), json!(["boards", "title"]));

    let undated = |name: String| {
        &names(&shop.document(&name)) - &["date", "revision"].map(String::from).into()
    };
    for (number, mut board) in (1..).zip(boards_in(&spring)) {
        assert_eq!(board, shop.json(&format!("collection show spring {number}")));
        let solution = board.as_object_mut().unwrap().remove("solution").unwrap();
        assert_eq!(names(&board), undated(format!("pipstep/{}", day(-5))));
        assert_eq!(names(&solution), undated(format!("pipstep/solutions/{}", day(-5))));
        assert_eq!(
            (&board["number"], &board["size"]),
            (&json!(number), &json!(if number > 5 { 4 } else { 5 }))
        );
        assert!(number > 5 || solution["themes"].as_array().unwrap().contains(&json!("loop")));
        let played = shop.json(&format!(
            "collection play spring {number} {}",
            solution["route"].as_str().unwrap()
        ));
        assert_eq!((&played["stars"], &played["rolls"]), (&json!(3), &board["par"]));
    }
    let (plain, spoilt) =
        (shop.ok("collection show spring 2"), shop.ok("collection show spring 2 --solution"));
    assert!(!plain.contains("The flag is open") && spoilt.contains("The flag is open"));
    shop.refused("collection show spring 10", "its boards run from 1 to 9");
    shop.refused("collection show autumn", "there is no collection autumn");
}

#[test]
fn the_same_seed_and_file_give_the_same_collection_on_any_threads_and_cpu() {
    let made = |flags: &str| {
        let shop = Workshop::short();
        shop.write("spring.toml", SPRING.replace("count = 5", "count = 40"));
        shop.ok(&format!("collection make spring.toml {flags}"));
        shop.ok(&format!("collection lessons {flags}"));
        ["spring", "lessons"].map(|name| shop.json(&format!("collection show {name}")))
    };
    let first = made("--threads 1");
    assert!(first == made("--threads 2") && first == made("--threads 7 --portable"));
}

#[test]
fn no_puzzle_is_in_two_places_however_it_gets_there() {
    // Each weekday shares this tier of a few hundred boards with the collections.
    let tier =
        "size = 4\nchips = 1\nwalls = [0, 1]\npar = [5, 9]\nuse_space = false\ntight = false\n";
    let week = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let shop = Workshop::empty();
    shop.write(
        "small.toml",
        week.map(|day| format!("[{day}]\n{tier}")).concat().replace("[0, 1]", "0"),
    );
    shop.ok("init --schedule small.toml");
    shop.ok("generate --through +20");
    shop.ok("bank make --tier monday --count 10");
    for name in ["one", "two"] {
        shop.ok(&one_chapter(&shop, name, "count = 12\ntier = 'monday'"));
    }
    shop.ok("generate --through +60");
    shop.ok("bank make --tier monday --count 10");
    let mut keys = shop.select("SELECT twin_key FROM boards UNION ALL SELECT twin_key FROM bank");
    keys.extend(["one", "two"].iter().flat_map(|name| codes(&shop, name)).map(|code| key(&code)));
    assert_eq!((keys.len(), BTreeSet::from_iter(&keys).len()), (106, 106));

    let collected = key(&codes(&shop, "one")[0]);
    shop.refused(
        &format!("calendar set +9 {collected} --force --reason x"),
        "twin of one in the collection one",
    );
    shop.refused(&format!("bank add {collected}"), "twin of one in the collection one");
    let banked = shop.select("SELECT code FROM bank WHERE id = 3").remove(0);
    for (code, cause) in [
        (&collected, "twin of one in the collection one"),
        (&shop.code(9), &format!("twin of the one on {}", day(9))),
        (&banked, "twin of board 3 in the bank"),
    ] {
        shop.refused(&one_chapter(&shop, "three", &format!("codes = ['{code}']")), cause);
        shop.refused(&format!("collection replace two 1 --board {code}"), cause);
    }
    shop.refused(
        &format!("collection replace one 2 --board {collected}"),
        "twin of board 1 of one",
    );
    let twice = format!("codes = ['{EXAMPLE}', '{}']", key(EXAMPLE));
    shop.refused(&one_chapter(&shop, "three", &twice), "twin of a board that is listed before it");
}

#[test]
fn collections_may_use_up_a_quarter_of_a_weekdays_boards_between_them() {
    let shop = Workshop::short();
    let told =
        shop.refused(&one_chapter(&shop, "all", "count = 2000\ntier = 'monday'"), "a quarter");
    let figures = told.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let [stock, most, own]: [u32; 3] = Vec::from_iter(figures).try_into().unwrap();
    assert!((4000..8000).contains(&stock) && most == stock / 4 && own == 2000, "{told}");

    // Boards count by what they are, whichever tier made them.
    let monday = "size = 4\nchips = 1\nwalls = 0\npar = [5, 9]\nuse_space = false";
    let schedule = shop.ok("schedule show");
    let (before, rest) = schedule.split_once("\n[monday]").unwrap();
    shop.write(
        "scarce.toml",
        format!(
            "{before}\n[monday]\n{monday}\n[tuesday]{}",
            rest.split_once("\n[tuesday]").unwrap().1
        ),
    );
    shop.ok("schedule set scarce.toml");
    let chapter = |count| format!("count = {count}\n{}", monday.replace("[5, 9]", "[5, 8]"));
    shop.ok(&one_chapter(&shop, "first", &chapter(20)));
    shop.refused(
        &one_chapter(&shop, "second", &chapter(50)),
        "would take 50, and other collections have 20",
    );
}

#[test]
fn a_file_that_is_wrong_or_cannot_be_met_says_why_and_nothing_is_stored() {
    let shop = Workshop::short();
    shop.ok(&format!("bank add {EXAMPLE}"));
    let small = "size = 3\nchips = 1\nwalls = 0";
    for (chapter, cause) in [
        ("count = 3", "line 2: in chapter 1, the generator needs a tier"),
        ("tier = 'monday'", "give it a count"),
        ("count = 2001\ntier = 'sunday'", "the boards come to 2001, and the limit is 2000"),
        ("count = -1\ntier = 'monday'", "count: invalid value"),
        ("count = 3\ntier = 'mondya'", "there is no tier \"mondya\"; the tiers are"),
        ("cuont = 3\ntier = 'monday'", "unknown field `cuont`"),
        ("count = 3\nsize = 4", "missing field `chips`"),
        ("count = 3\ntier = 'monday'\nsize = 9", "boards run from 3 to 7"),
        ("count = 3\ntier = 'monday'\npar_rate = [50, 60]", "no fitted model"),
        ("codes = ['S../.../...:123']", "there is no flag"),
        ("codes = ['S#./#1./..F:123']", "is unsolvable"),
        ("count = 1\nbank = [1, 2]", "count is 1, but 2 boards are listed"),
        ("bank = [1, 1]", "board 1 is listed twice"),
        ("bank = [1, 7]", "the bank has no board 7"),
        ("bank = [1]\ntitle = ' '", "a title is empty"),
        (
            &format!("count = 2\n{small}\npar = [4, 6]\ndifficulty = [80, 90]"),
            "it can be met with `difficulty = [",
        ),
        (
            &format!("bank = [1]\ncount = 300\n{small}\npar = [4, 6]"),
            "and 299 are needed; it can be met with",
        ),
    ] {
        shop.refused(&one_chapter(&shop, "wrong", chapter), cause);
    }
    for (name, cause) in [
        ("lessons", "the built-in collection's"),
        ("index", "the list of them"),
        ("../up", "no name for a collection"),
        ("Spring", "no name for a collection"),
    ] {
        shop.write("named.toml", SPRING.replace("\"spring\"", &format!("'{name}'")));
        shop.refused("collection make named.toml", cause);
    }
    shop.write("empty.toml", "name = 'empty'\nchapters = []");
    shop.refused("collection make empty.toml", "1 to 100 chapters");
}

#[test]
fn banked_boards_leave_the_bank_for_a_chapter_and_go_back_if_it_lets_them_go() {
    let shop = Workshop::short();
    shop.ok("bank make --tier tuesday --count 2 --note kept");
    let bank = shop.json("bank list");
    let make = |chapter: &str| shop.json(&one_chapter(&shop, "mixed", chapter));
    let mixed = format!("count = 4\ntier = 'monday'\nbank = [2]\ncodes = ['{EXAMPLE}']");
    make(&mixed);
    let first = codes(&shop, "mixed");
    assert!(
        first.contains(&EXAMPLE.to_owned())
            && first.iter().any(|it| *it == bank["boards"][1]["code"])
    );
    assert_eq!(shop.json("bank list")["boards"], json!([bank["boards"][0]]));
    assert_eq!(make(&mixed)["entry"], Value::Null);

    make("count = 2\ntier = 'monday'");
    assert_eq!(
        (codes(&shop, "mixed"), shop.json("bank list")),
        (first[..2].to_vec(), bank.clone())
    );
    shop.ok("collection replace mixed 1 --bank 1 --keep");
    assert_eq!(codes(&shop, "mixed")[0], bank["boards"][0]["code"]);
    shop.ok("collection remove mixed");
    let banked = shop.select("SELECT id || code || note FROM bank");
    assert_eq!(banked[2], format!("3{}Was in mixed", first[0]));
    assert_eq!((banked.len(), shop.json("collection list")), (3, json!({"collections": []})));
}

#[test]
fn making_it_again_keeps_every_board_that_still_fits_and_what_a_curator_did() {
    let shop = with_spring();
    shop.ok("collection replace spring 7");
    assert!(
        shop.ok(&format!("collection replace spring 1 --board {EXAMPLE}"))
            .contains("does not meet its chapter's tier")
    );
    let curated = codes(&shop, "spring");
    let again = |file: String| {
        shop.write("spring.toml", file);
        shop.ok("collection make spring.toml");
        codes(&shop, "spring")
    };
    assert_eq!(again(SPRING.replace("Warming up", "Loops").replace("Spring <", "<")), curated);
    assert_eq!(again(SPRING.to_owned()), curated);
    let grown = again(SPRING.replace("count = 5", "count = 8"));
    assert!(grown.len() == 12 && curated.iter().all(|code| grown.contains(code)));
    assert_eq!(grown[8..], curated[5..]);
    let changed = again(SPRING.replace("count = 5", "count = 1").replace("walls = 1", "walls = 0"));
    assert!(changed[0] == EXAMPLE && changed[1..].iter().all(|code| !code.contains('#')));
}

#[test]
fn each_change_is_in_the_history_and_is_undone_and_redone_whole() {
    let shop = with_spring();
    let whole = || (shop.json("collection list"), shop.run("--json collection show spring").out);
    let mut states = vec![whole()];
    for line in ["replace spring 3", "release spring", "replace spring 9 --keep", "remove spring"] {
        let change = shop.json(&format!("collection {line} --reason why"));
        assert!(
            line != "replace spring 3" || change["changes"][0]["after"]["number"] == 3,
            "{change}"
        );
        states.push(whole());
        // A replaced board needs another release.
        assert!(!line.contains("keep") || state(&shop, "spring") == ("draft".to_owned(), 1));
    }
    assert_eq!(BTreeSet::from_iter(states.iter().map(|it| format!("{it:?}"))).len(), 5);
    shop.refused("calendar undo 2", "undo that first");
    for was in states.iter().rev().skip(1) {
        shop.ok("calendar undo");
        assert_eq!(whole(), *was);
    }
    shop.ok("calendar redo");
    assert_eq!((whole(), shop.json("bank list")["boards"].clone()), (states[1].clone(), json!([])));

    // An undo brings back no board that is in use by now.
    let replaced = codes(&shop, "spring")[0].clone();
    let entry = shop.json("collection replace spring 1")["entry"].clone();
    shop.ok(&format!("bank add {replaced}"));
    shop.refused(&format!("calendar undo {entry}"), "in the bank");
}

#[test]
fn a_replaced_board_never_comes_back_and_a_lesson_stays_a_lesson() {
    let shop = Workshop::short();
    shop.ok("collection lessons");
    let mut seen = BTreeSet::new();
    // The smallest board has only two puzzles for this lesson.
    for _ in 0..5 {
        assert!(seen.insert(key(&codes(&shop, "lessons")[15])));
        shop.ok("collection replace lessons 16");
    }
    shop.refused(
        &format!("collection replace lessons 2 --board {EXAMPLE}"),
        "its chapter's is tip",
    );
    shop.ok("collection release lessons");
    shop.ok("export --json-only");
    assert_eq!(boards_in(&shop.document("collections/lessons")).len(), 21);
}

#[test]
fn a_damaged_board_is_named_stops_no_day_and_is_mended() {
    let shop = with_spring();
    shop.ok("collection release spring");
    shop.sql("UPDATE collection_boards SET code = replace(code, '#', '.') WHERE number = 4");
    assert!(shop.ok("collection show spring").contains("damaged"));
    let ran = shop.run(&format!("export --json-only --today {}", day(1)));
    assert!(
        ran.code == 1 && ran.err.contains("`pipmill collection replace spring 4` mends"),
        "{}",
        ran.err
    );
    assert_eq!(shop.document("index")["last"], day(4));
    assert_eq!(shop.document("collections/index"), json!({"collections": []}));
    shop.found("audit --game pipstep", "board 4 of the collection spring: it is damaged");
    shop.ok("collection replace spring 4");
    shop.ok("audit --game pipstep");
}

#[test]
fn the_book_has_every_board_twice_keeps_words_as_text_and_is_private_until_exported() {
    let shop = with_spring();
    let book = shop.json("collection print spring");
    let html = book["html"].as_str().unwrap();
    assert!(
        book["private"] == true
            && html.contains("Spring &lt;boards&gt;")
            && !html.contains("<boards>")
    );
    assert!(
        html.contains("Each has a loop.") && html.find("Small") < html.find("class=\"answers\"")
    );
    for code in &codes(&shop, "spring")[..8] {
        assert_eq!(html.matches(code).count(), 2, "{code}");
    }
    shop.refused("collection print spring --out public/book.html", "players do not have yet");
    shop.refused("collection print spring --out book.pdf", "name it .html");
    shop.ok("collection release spring");
    shop.ok("export --json-only");
    assert_eq!(shop.json("collection print spring --out public/book.html")["private"], false);
}

#[test]
fn making_it_says_which_boards_only_moved_and_how_an_editors_own_misses_the_tier() {
    let (shop, chapter) =
        (Workshop::drafted(), "[[chapters]]\ntitle = \"One\"\ntier = \"thursday\"");
    let make = |more: &str| {
        shop.write("few.toml", format!("name = \"few\"\ntitle = \"Few\"\n{chapter}\n{more}"));
        shop.ok("collection make few.toml")
    };
    assert!(!make("count = 2").contains("another number"));
    let said = make(&format!("count = 3\ncodes = [\"{EXAMPLE}\"]"));
    assert!(said.contains("under another number: 2"), "{said}");
    assert!(said.contains(&format!("{EXAMPLE} does not meet its chapter's tier: ")), "{said}");
}
