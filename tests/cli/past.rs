//! Auditing another program's boards.

use serde_json::{Value, json};

use crate::workshop::{EXAMPLE, Workshop};

/// Par 14, and par 12.
pub(crate) const SECOND: &str = "...../.5.S./.4#.F/...##/.....:456";
pub(crate) const THIRD: &str = "...S./..F#./.1#../...6./.....:564";
/// [`EXAMPLE`] with its faces renamed.
pub(crate) const TWIN: &str = ".#.../13F../.#S../...../.....:123";
pub(crate) const UNSOLVABLE: &str = "S#1/##./..F:123";

fn audit(shop: &Workshop, text: impl AsRef<[u8]>, options: &str) -> (i32, Value) {
    shop.write("past", text);
    let ran = shop.run(&format!("audit --file past --json {options}"));
    (ran.code, ran.json())
}

/// Each finding's line, severity and kind.
fn found(audit: &Value) -> Vec<String> {
    let brief = |found: &Value| {
        format!("{} {} {}", found["line"], found["severity"], found["kind"]).replace('"', "")
    };
    audit["findings"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn every_fault_is_found_on_its_line_and_none_stops_the_rest() {
    let shop = Workshop::empty();
    let text = format!(
        "Our boards\n\ndate,number,code,par,title\n\
         2026-01-01,1,{EXAMPLE},13,\"Two\nlines\"\n\n\
         2026-01-02,2,S../.F:123,9,\n\
         2026-01-03,3,{SECOND},12,#REF!\n\
         2026-01-04,4,{UNSOLVABLE},none,\n\
         2026-01-07,5,{THIRD},twelve,\n\
         2026-01-08,7,{TWIN},11,\n\
         2026-01-09,8,{THIRD},12,Salt, pepper\n\
         Total,,,69,\n"
    );
    let (code, answer) = audit(&shop, &text, "");
    let expected = [
        "4 error par_too_high",
        "7 error malformed",
        "8 error par_too_low",
        "8 warning title",
        "9 error unsolvable",
        "10 error malformed",
        "10 warning date_gap",
        "11 warning twin",
        "11 warning number_gap",
        "12 error malformed",
        "13 unchecked total",
    ];
    assert_eq!(
        (code, &answer["checked"], found(&answer)),
        (1, &json!(7), expected.map(String::from).to_vec())
    );
    let high = &answer["findings"][0];
    assert_eq!(
        [&high["date"], &high["claimed"], &high["proved"]],
        [&json!("2026-01-01"), &json!(13), &json!(11)]
    );
    let replayed =
        shop.json(&format!("pipstep check --board {EXAMPLE} {}", high["route"].as_str().unwrap()));
    assert_eq!(replayed["rolls"], 11);

    let said = shop.run("audit --file past").out;
    assert!(said.contains("no row has the dates 2026-01-05 to 2026-01-06"), "{said}");
    assert!(said.ends_with(
        "Checked 7 rows: 6 errors, 4 warnings.\n  Pars    1 right, 1 too high, 1 too low, 1 not checked\n  \
         Boards  1 unsolvable, 3 malformed, 1 twin\n  Days    2026-01-01 to 2026-01-08, numbers 1 to 7, with 2 gaps\n"
    ), "{said}");
    assert_eq!(shop.files("").into_keys().collect::<Vec<_>>(), ["past"]);
}

#[test]
fn a_file_says_when_no_par_was_checked_and_another_heading_can_be_named() {
    let shop = Workshop::empty();
    let text = format!("Board;Best moves\n{EXAMPLE};12\n{SECOND};\n");
    let (code, answer) = audit(&shop, &text, "--column code=board");
    assert_eq!((code, found(&answer)), (0, vec!["null unchecked no_par".to_owned()]));
    let said = shop.ok("audit --file past --column code=board --quiet");
    assert!(said.contains("no par was checked") && said.contains("\"Best moves\""), "{said}");

    let (code, answer) = audit(&shop, &text, "--column code=board --column par=best_moves");
    assert_eq!(
        (code, found(&answer).join(", ")),
        (1, "2 error par_too_high, null unchecked no_par".to_owned())
    );
    for (options, cause) in [
        ("", "It begins with \"Board\", \"Best moves\", and has no code"),
        ("--column code=board --column par=moves", "no column is called \"moves\""),
        ("--column score=board", "none of the columns"),
        ("--column code=board --worksheet 2026", "no workbook"),
    ] {
        shop.refused(&format!("audit --file past {options}"), cause);
    }
}

#[test]
fn json_gives_a_board_as_its_code_or_as_a_bundle_does() {
    let shop = Workshop::exported();
    let mut days = ["01", "02", "03"].map(|day| shop.document(&format!("pipstep/2027-01-{day}")));
    days[0].as_object_mut().unwrap().remove("code");
    days[1] = json!({"date": days[1]["date"], "number": days[1]["number"], "code": days[1]["code"], "par": 99});
    let lines = |days: &[Value]| days.iter().map(|day| format!("{day}\n")).collect::<String>();
    let pretty = serde_json::to_string_pretty(&days).unwrap();
    let second =
        1 + pretty.lines().enumerate().filter(|(_, line)| *line == "  {").nth(1).unwrap().0;
    for (text, line, item) in [
        (lines(&days), 2, Value::Null),
        (format!("// Ours\r\n\r\n{}", lines(&days)), 4, Value::Null),
        (pretty, second, Value::Null),
        (json!(days).to_string(), 1, json!(2)),
    ] {
        let (code, answer) = audit(&shop, text, "");
        assert_eq!((code, found(&answer)), (1, vec![format!("{line} error par_too_high")]));
        assert_eq!(
            (&answer["findings"][0]["item"], &answer["summary"]["right"]),
            (&item, &json!(2))
        );
    }

    let with = |day: usize, field: &str, value: Value| {
        let mut day = days[day].clone();
        day[field] = value;
        day.to_string()
    };
    let flawed = [
        (with(0, "flag", json!({"x": 9, "y": 0})), "off the board"),
        (with(0, "die", json!({"top": 1, "front": 2, "right": 4})), "right-handed"),
        (
            with(0, "chips", json!([{"x": 0, "y": 0, "face": 1}, {"x": 1, "y": 0, "face": 1}])),
            "two have",
        ),
        (with(0, "walls", json!("many")), "is not like"),
        (with(2, "walls", json!([])), "its other fields make"),
        ("{\"code\": ".to_owned() + "x}", "not valid JSON"),
        ("17".to_owned(), "not a JSON object"),
    ];
    for (row, cause) in flawed {
        let (_, answer) = audit(
            &shop,
            format!("{}\n{row}\n{}", days[0], days[1]),
            "--column date= --column number=",
        );
        assert_eq!(found(&answer).last().unwrap(), "3 error par_too_high", "{answer}");
        assert!(answer["findings"][0]["message"].as_str().unwrap().contains(cause), "{answer}");
    }
    shop.write("past", format!("[{},\n{}", days[0], days[1]));
    shop.refused("audit --file past", "not valid JSON");
}

#[test]
fn a_number_is_read_as_a_spreadsheet_spells_it_unless_that_is_ambiguous() {
    let shop = Workshop::empty();
    for (typed, is_read) in [
        ("11.0", true),
        ("\"11,0\"", true),
        ("1.1E+01", true),
        ("１１", true),
        ("11.000", false),
        ("11.5", false),
        ("-11", false),
        ("inf", false),
    ] {
        let (code, answer) = audit(&shop, format!("code,par\n{EXAMPLE},{typed}"), "");
        assert_eq!((code == 0, answer["summary"]["malformed"] == 0), (is_read, is_read), "{typed}");
    }
}

#[test]
fn rows_are_compared_in_the_order_played_whatever_the_files_order() {
    let text = format!(
        "number,date,code\n4,2026-01-03,{TWIN}\n5,2026-01-02,{SECOND}\n3,2026-01-01,{EXAMPLE}\n5,,{THIRD}"
    );
    let (code, answer) = audit(&Workshop::empty(), text, "");
    let expected = "2 warning twin, 2 warning out_of_order, 5 warning repeated_number, 5 warning blank, null unchecked no_par";
    assert_eq!((code, found(&answer).join(", ").as_str()), (0, expected));
}

#[test]
fn the_table_is_written_back_whole_with_the_proofs_beside_the_claims() {
    let shop = Workshop::empty();
    let text = format!("code,par,by\n{EXAMPLE},13,=1+1\n{UNSOLVABLE},7,007\n");
    let (_, first) = audit(&shop, &text, "--out proved.csv");
    let route = first["findings"][0]["route"].as_str().unwrap();
    let expected = format!(
        "\u{feff}code,par,proved_par,proved_routes,proved_route,findings,by\n\
         {EXAMPLE},13,11,1,{route},par_too_high,'=1+1\n{UNSOLVABLE},7,,,,unsolvable,007\n"
    );
    assert_eq!(shop.read("proved.csv"), expected);

    for name in ["proved.xlsx", "proved.json", "proved.jsonl"] {
        audit(&shop, &text, &format!("--out {name}"));
        let again = shop.run(&format!("audit --file {name} --out proved.csv --json")).json();
        assert_eq!((&again["summary"], &again["replaced"]), (&first["summary"], &Value::Null));
        assert_eq!(shop.read("proved.csv").replace("'007", "007"), expected);
    }
    let proved = shop.run("audit --file proved.xlsx --column par=proved_par --json").json();
    assert_eq!(proved["summary"]["right"], 1);

    assert!(shop.run("audit --file past --out past").out.contains("is kept as"));
    assert_eq!(shop.read("past.replaced-1"), text);
    shop.refused("audit --file past --out proved.ods", "name it .xlsx");
}
