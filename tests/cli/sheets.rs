//! The calendar through a spreadsheet.

use pipmill_pipeline::{self as pipeline, Edit};
use serde_json::{Value, json};

use crate::past::UNSOLVABLE;
use crate::workshop::{EXAMPLE, Workshop, day};

/// A sheet of +4 to +14, as rows of cells. None of the tests' cells holds a comma.
fn sheet(shop: &Workshop) -> Vec<Vec<String>> {
    shop.ok("sheet write sheet.csv --from +4 --through +14");
    shop.read("sheet.csv")
        .trim_start_matches('\u{feff}')
        .lines()
        .map(|line| line.split(',').map(str::to_owned).collect())
        .collect()
}

fn set(rows: &mut [Vec<String>], days: usize, column: &str, text: &str) {
    let column = rows[0].iter().position(|name| name == column).unwrap();
    rows[days - 3][column] = text.to_owned();
}

fn text(rows: &[Vec<String>], separator: &str) -> String {
    rows.iter().map(|row| row.join(separator) + "\n").collect()
}

fn changes(shop: &Workshop, bytes: impl AsRef<[u8]>, options: &str) -> Value {
    shop.write("sheet.csv", bytes);
    shop.json(&format!("sheet read sheet.csv {options}"))["changes"].clone()
}

#[test]
fn an_untouched_sheet_is_no_change_and_no_cell_can_run_as_a_formula() {
    let shop = Workshop::exported();
    let titles = ["=1+1", "@SUM(A1)", "-3", "007", "Two, \"quoted\"\nlines", "Crème 🎲"];
    (4..)
        .zip(titles)
        .for_each(|(days, title)| drop(shop.ok(&format!("calendar title +{days} '{title}'"))));
    pipeline::apply(
        &shop.mill(),
        Edit::Note { date: day(4).parse().unwrap(), text: "'=already guarded".to_owned() },
        &Default::default(),
    )
    .unwrap();
    shop.ok("sheet write sheet.csv");
    let written = shop.read("sheet.csv");
    assert!(
        [",'=1+1,''=already guarded,", ",'@SUM", ",'-3,", ",'007,"]
            .iter()
            .all(|cell| written.contains(cell)),
        "{written}"
    );
    assert_eq!(shop.json("sheet read sheet.csv")["entry"], Value::Null);

    // The same titles arrive whole in a calendar that lacks them.
    let other = Workshop::exported();
    changes(&other, written.replace("stamp", "ignored"), "");
    assert_eq!(other.select("SELECT title FROM marks"), titles);
    shop.refused("sheet write pipmill.db", "left untouched");
}

#[test]
fn a_sheet_means_the_same_however_it_was_saved() {
    let shop = Workshop::exported();
    let mut rows = sheet(&shop);
    set(&mut rows, 5, "title", "Café €");
    set(&mut rows, 6, "locked", "TRUE");
    let clean = text(&rows, ",");
    let expected = json!([{"date": day(5), "field": "title", "before": null, "after": "Café €"}, {"date": day(6), "field": "locked", "before": false, "after": true}]);

    let dated = |spell: fn(&str) -> String| {
        let mut rows = rows.clone();
        rows[1..].iter_mut().for_each(|row| row[0] = spell(&row[0][8..]));
        text(&rows, ";").into_bytes()
    };
    let backwards: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.iter().rev().cloned().chain(["extra".to_owned()]).collect())
        .collect();
    let saved: [Vec<u8>; 14] = [
        format!("{}Total\n", clean.replace('é', "e\u{301}")).into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        format!("\u{feff}{}", text(&rows, "\t"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        clean.chars().map(|symbol| if symbol == '€' { 0x80 } else { symbol as u8 }).collect(),
        format!("sep=;\nJanuary, by date\n\n{};;;\n", text(&rows, ";").replace('\n', "\n;;\n"))
            .into(),
        text(&backwards, ",").into(),
        clean
            .replacen("date", " DATE ", 1)
            .replacen("title", "Title", 1)
            .replace(",no,", ",No,")
            .into(),
        dated(|day| format!("{day}/01/2027")),
        dated(|day| format!("1/{}/27", day.trim_start_matches('0'))),
        dated(|day| format!("2027/1/{day} 00:00:00")),
        dated(|day| format!("January {day}, 2027")),
        dated(|day| format!("{day}-Jan-27")),
        dated(|day| format!("202701{day}")),
        dated(|day| (46_387 + day.parse::<u32>().unwrap()).to_string()),
    ];
    for bytes in saved {
        assert_eq!(
            changes(&shop, &bytes, "--dry-run"),
            expected,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
    assert_eq!((changes(&shop, &clean, ""), changes(&shop, &clean, "")), (expected, json!([])));
}

#[test]
fn a_sheet_with_any_problem_applies_nothing_and_names_them_all() {
    let shop = Workshop::exported();
    shop.ok("calendar lock +9");
    let mut rows = sheet(&shop);
    set(&mut rows, 4, "title", "Fine");
    set(&mut rows, 5, "code", "SF1/...:123");
    set(&mut rows, 6, "approved", "maybe");
    set(&mut rows, 7, "date", "2027-01-32");
    set(&mut rows, 9, "note", "Locked");
    set(&mut rows, 10, "code", UNSOLVABLE);
    shop.write("sheet.csv", text(&rows, ",") + "2027-01-04,,,,,,,Released,,,,\n");
    let said = shop.refused("sheet read sheet.csv", "nothing was changed");
    for problem in [
        "line 3: code: a board has",
        "line 4: approved: \"maybe\"",
        "line 5: \"2027-01-32\" is not a date",
        "line 7: 2027-01-13 is locked",
        "line 8: the board S#1/##./..F:123 is unsolvable",
        "line 13: 2027-01-04 is released",
    ] {
        assert!(said.contains(problem), "{said}");
    }
    shop.refused("sheet write empty.csv --from +9 --through +5", "--from");

    let cases = [
        ("date,title\n01/02/2027,x\n", "ambiguous: it could be 2027-02-01 or 2027-01-02"),
        ("date,title\n2027-01-20,x\n2027-01-20,y\n", "also on line 2"),
        ("date,title\n2027-01-20,Salt, pepper\n", "line 2 has more cells"),
        ("date,title\n2027-01-20,\"Open\n2027-01-21,x\n", "never closed"),
        ("day,name\n", "no header"),
        ("PK\u{3}\u{4}", "workbook"),
        (&format!("date,title,code\n2027-01-20,x,{EXAMPLE}\n"), "--force"),
    ];
    for (text, cause) in cases {
        shop.write("sheet.csv", text);
        shop.refused("sheet read sheet.csv", cause);
    }
    shop.refused("sheet read /dev/zero", "the limit is 32 MB");
}

#[test]
fn a_stale_sheet_never_undoes_a_newer_edit() {
    let shop = Workshop::exported();
    let mut rows = sheet(&shop);
    shop.ok("calendar reroll +7");
    shop.ok("calendar title +8 Newer");
    let rerolled = shop.code(7);
    set(&mut rows, 8, "note", "Mine");
    assert_eq!(changes(&shop, text(&rows, ","), "").as_array().unwrap().len(), 1);
    assert_eq!(
        (shop.code(7), shop.json("calendar show +8")["title"].clone()),
        (rerolled, json!("Newer"))
    );

    let refused = |rows: &[Vec<String>], cause| {
        shop.write("sheet.csv", text(rows, ","));
        shop.refused("sheet read sheet.csv", cause);
    };
    set(&mut rows, 8, "title", "Older");
    refused(&rows, "the title of 2027-01-12 has changed since");
    set(&mut rows, 7, "approved", "yes");
    refused(&rows, "cannot be approved here");
    set(&mut rows, 7, "stamp", "");
    refused(&rows, "has no stamp");
}

#[test]
fn two_codes_exchanged_in_a_sheet_are_a_swap_and_one_undo() {
    let shop = Workshop::exported();
    let (before, mut rows) = (shop.content(), sheet(&shop));
    set(&mut rows, 7, "code", &shop.code(14));
    set(&mut rows, 14, "code", &shop.code(7));
    set(&mut rows, 14, "approved", "x");
    assert_eq!(changes(&shop, text(&rows, ","), "").as_array().unwrap().len(), 3);
    assert_eq!(shop.json("calendar show +14")["pipstep"]["origin"], "picked");
    shop.ok("calendar undo");
    assert_eq!(shop.content(), before);
}

#[test]
fn writing_a_sheet_keeps_any_file_with_something_to_lose() {
    let shop = Workshop::exported();
    shop.ok("sheet write mine.csv");
    assert!(shop.json("sheet write mine.csv")["replaced"].is_null());
    let edited = format!("date,title\n{},Unread", day(5));
    for (number, text) in [(1, "precious"), (2, &edited)] {
        shop.write("mine.csv", text);
        assert!(shop.ok("sheet write mine.csv").contains("is kept as"));
        assert_eq!(shop.read(&format!("mine.csv.replaced-{number}")), text);
    }
}

#[test]
fn a_sheet_can_be_read_again_after_its_boards_were_renamed() {
    let shop = Workshop::exported();
    let top = |days: i64| shop.code(days).chars().rev().nth(2);
    let clash = |&(from, to): &(i64, i64)| top(from) == top(to + 1);
    let (one, other) = (4..29).map(|days| (days, days + 7)).find(clash).unwrap();
    shop.ok("sheet write mine.csv");
    let [first, second] = [one, other].map(|days| shop.code(days));
    let text = shop.read("mine.csv").replace(&first, "@").replace(&second, &first);
    shop.write("mine.csv", text.replace('@', &second));
    assert!(shop.ok("sheet read mine.csv").contains("renamed"));
    assert!(shop.ok("sheet read mine.csv").contains("Nothing changed"));
}
