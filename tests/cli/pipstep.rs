//! `pipstep solve` and `pipstep check`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::workshop::{EXAMPLE, Workshop, day};

const UNSOLVABLE: &str = "..#../.#.3./4##.#/S##../..#F5:632";
const BEST: &str = "ULRURDLLLRR";

#[test]
fn solve_gives_the_contracts_fields_and_draws_for_people() {
    let shop = Workshop::empty();
    let solved = shop.json(&format!("pipstep solve --board {EXAMPLE}"));
    let figures = ["code", "par", "routes", "route", "walk"].map(|field| solved[field].clone());
    assert_eq!(figures, [json!(EXAMPLE), json!(11), json!(1), json!(BEST), json!(5)]);
    let parts = solved["difficulty"]["parts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|part| part["points"].as_f64().unwrap());
    assert_eq!(solved["difficulty"]["score"], parts.sum::<f64>());

    let legs = json!([
        {"face": 4, "route": "UL", "slack": 0, "idea": "plain"},
        {"face": 5, "route": "RURDLLL", "slack": 6, "idea": "plain"},
    ]);
    assert_eq!(
        [&solved["idea"], &solved["slack"], &solved["legs"]],
        [&json!("plain"), &json!(6), &legs]
    );
    let unsolved = shop.run(&format!("pipstep solve --board {UNSOLVABLE} --json")).json();
    let fields = |answer: &Value| Vec::from_iter(answer.as_object().unwrap().keys().cloned());
    assert_eq!(fields(&unsolved), fields(&solved));

    let drawn = shop.ok(&format!("pipstep solve --board {EXAMPLE}"));
    assert!(
        drawn.contains("  5 ↔ 4 ↔ F ← ·   ·\n")
            && drawn.contains("UL to the 4, RURDLLL to the 5, RR to the flag"),
        "{drawn}"
    );
    let flowed = Vec::from_iter(drawn.split_whitespace()).join(" ");
    let paragraphs = solved["walkthrough"].as_array().unwrap();
    assert!(
        paragraphs.len() == 3 && paragraphs.iter().all(|it| flowed.contains(it.as_str().unwrap()))
    );
    assert!(shop.files("").is_empty());
}

#[test]
fn a_file_is_answered_in_order_however_it_was_saved() {
    let shop = Workshop::empty();
    let text = format!(
        "code\n\"{EXAMPLE}\",,\n\n// By hand\n{UNSOLVABLE}\n. # . . .\n54f..\n.#S..\n.....\n.....\nDie: 5 6 4"
    );
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let expected = [(EXAMPLE, json!(11)), (UNSOLVABLE, Value::Null), (EXAMPLE, json!(11))]
        .map(|(code, par)| format!("{}\n", json!({"code": code, "par": par})));
    let (windows, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{text}\n"));
    for saved in [
        text.clone().into(),
        text.replace('\n', "\r").into(),
        utf16(&format!("\u{feff}{windows}")),
        utf16(&marked),
        windows.into(),
        marked.into(),
    ] {
        shop.write("boards.txt", saved);
        let ran = shop.run("pipstep solve --file boards.txt --par-only --json");
        assert_eq!((ran.code, ran.out), (1, expected.concat()), "{}", ran.err);
    }
}

#[test]
fn a_malformed_board_is_named_by_its_line_after_the_answers_before_it() {
    let shop = Workshop::empty();
    shop.write("boards.txt", format!("{EXAMPLE}\r\n\r\nSF1/.x./...:123\r\n{EXAMPLE}"));
    let ran = shop.run("pipstep solve --file boards.txt --par-only");
    assert_eq!((ran.code, ran.out), (2, format!("{EXAMPLE}\t11\n")));
    assert_eq!(
        ran.err,
        "error: boards.txt, line 3: row 2, column 2 holds 'x', which is none of . # S F 1-6\n"
    );

    let cases: [(&[u8], &str); 4] = [
        (b"", "holds no board"),
        (b"SF1\n...\n...", "line 1: the die is missing"),
        (&[b'.'; 100_000], "longer than"),
        (b"\xff\x00\x9b\n\x01", "line 1"),
    ];
    for (bytes, cause) in cases {
        shop.write("boards.txt", bytes);
        shop.refused("pipstep solve --file boards.txt", cause);
    }
    shop.refused("pipstep solve --board SF1/.../...:124", "right-handed");
}

#[test]
fn standard_input_is_answered_line_by_line_and_a_closed_pipe_is_no_crash() {
    let shop = Workshop::empty();
    let mut command = shop.command("pipstep solve --file - --par-only");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..3 {
        input.write_all(format!("{EXAMPLE}\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), format!("{EXAMPLE}\t11"));
    }
    drop(answers);
    input.write_all(format!("{EXAMPLE}\n").as_bytes()).unwrap();
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn check_gives_stars_or_says_where_a_route_fails() {
    let shop = Workshop::empty();
    let finished = shop.json(&format!("pipstep check --board {EXAMPLE} LRL{BEST}"));
    let figures = ["finished", "rolls", "par", "stars", "share", "blocked"]
        .map(|field| finished[field].clone());
    assert_eq!(json!(figures), json!([true, 13, 11, 2, "Pipstep ⭐⭐ 13/11 🎯 ⚄ ⚃ ✅", [1]]));
    let short = shop.run(&format!("pipstep check --board {EXAMPLE} ULR"));
    assert!(
        short.code == 1 && short.out.contains("the chip 5 at (0, 1) was never collected"),
        "{}",
        short.out
    );
    assert_eq!(
        shop.run(&format!("pipstep check --board {UNSOLVABLE} U --json")).json()["par"],
        Value::Null
    );
    shop.refused(&format!("pipstep check --board {EXAMPLE} UP"), "character 2 of the route");
}

#[test]
fn check_names_the_roll_that_lost_par_and_the_best_way_on() {
    let shop = Workshop::empty();
    let check = |route: &str| shop.run(&format!("pipstep check --board {EXAMPLE} {route}"));
    for (route, lost_par_at, onward) in [
        ("ULR", None, "URDLLLRR"),
        // The first roll is blocked, and still has its place.
        ("LULRL", Some(5), "RURDLLLRR"),
        ("ULRURDLLLRRDDD", None, ""),
        ("RLULRURDLLLRR", Some(1), ""),
        ("RLULRURDLLLRRD", Some(1), "U"),
    ] {
        let answer = check(&format!("{route} --json")).json();
        assert_eq!(json!([answer["lost_par_at"], answer["onward"]]), json!([lost_par_at, onward]));
        assert!(answer.get("trace").is_none());
    }
    let unsolvable = shop.run(&format!("pipstep check --board {UNSOLVABLE} U --json")).json();
    assert!(unsolvable["lost_par_at"].is_null() && unsolvable["onward"].is_null());

    let said = check("LULRL --trace").out;
    for line in [
        " start  (2, 2)    5      6      4\n",
        "   1 L  (2, 2)    5      6      4  blocked\n",
        "   3 L  (1, 1)    4      2      1  collects the 4\n",
        "   5 L  (1, 1)    4      2      1  loses par\n",
        "Par was lost at roll 5, the L to (1, 1).\nThe best way on is RURDLLLRR, for 13 rolls in all.",
    ] {
        assert!(said.contains(line), "{said}");
    }
    let traced = check("UL --trace --json").json();
    assert_eq!(traced["trace"][2]["die"], json!({"top": 4, "front": 2, "right": 1}));
}

#[test]
fn a_players_mail_is_settled_by_date_number_or_revision() {
    let shop = Workshop::exported();
    let route = shop.json("pipstep solve --date today")["route"].as_str().unwrap().to_owned();
    shop.ok(&format!("calendar correct today --board {EXAMPLE} --force --reason 'A repeat'"));
    shop.ok("export --json-only");
    assert_eq!(shop.run(&format!("pipstep check --date today {route}")).code, 1);
    assert!(
        shop.ok(&format!("pipstep check --number 8 --revision 1 {route}"))
            .contains("Pipstep #8 ⭐⭐⭐")
    );
    shop.refused("pipstep check --date today --revision 3 U", "its latest is 2");
    shop.refused("pipstep check --number 4000000000 U", "it runs from");

    let route = shop.json("pipstep solve --date +9")["route"].as_str().unwrap().to_owned();
    shop.sql(&format!("UPDATE boards SET par = par + 2 WHERE date = '{}'", day(9)));
    let beaten = shop.run(&format!("pipstep check --date +9 {route}"));
    assert!(beaten.code == 1 && beaten.out.contains("beats the stored par"), "{}", beaten.out);
}
