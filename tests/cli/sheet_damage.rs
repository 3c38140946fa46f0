//! What spreadsheets do to a CSV sheet, and the edits that must not be taken for that.

use pipmill_pipeline::{self as pipeline, Edit};
use serde_json::{Value, json};

use crate::workshop::{Workshop, day};

/// The sheet of +5 once it has this title, with no byte order mark.
fn titled(shop: &Workshop, title: &str) -> String {
    pipeline::apply(
        &shop.mill(),
        Edit::Title { date: day(5).parse().unwrap(), through: None, text: title.to_owned() },
        &Default::default(),
    )
    .unwrap();
    shop.ok("sheet write sheet.csv --from +5 --through +5");
    shop.read("sheet.csv").strip_prefix('\u{feff}').unwrap().to_owned()
}

/// `sheet` with other bytes in its title's cell.
fn retitled(sheet: &str, title: &[u8]) -> Vec<u8> {
    let (header, row) = sheet.split_once('\n').unwrap();
    let mut cells: Vec<&[u8]> = row.split(',').map(str::as_bytes).collect();
    cells[7] = title;
    [header.as_bytes(), b"\n", &cells.join(&b',')].concat()
}

fn changes(shop: &Workshop, sheet: impl AsRef<[u8]>) -> Value {
    shop.write("back.csv", sheet);
    shop.json("sheet read back.csv --dry-run")["changes"].clone()
}

#[test]
fn what_a_spreadsheet_would_take_for_a_value_is_written_as_text() {
    let shop = Workshop::exported();
    for title in
        ["1E5", ".5", "May 4", "Dec 25", "3 PM", "(1)", "$5", "50%", "true", "#N/A", "'Tis"]
    {
        let sheet = titled(&shop, title);
        assert!(sheet.contains(&format!(",'{title},")), "{sheet}");
        // Some spreadsheets keep the apostrophe, and some take it away.
        assert_eq!(
            (changes(&shop, &sheet), changes(&shop, retitled(&sheet, title.as_bytes()))),
            (json!([]), json!([]))
        );
    }
    for title in ["Week 3", "May", "90s night"] {
        assert!(titled(&shop, title).contains(&format!(",{title},")));
    }
}

#[test]
fn a_title_that_saving_has_changed_is_refused_by_its_cause() {
    let shop = Workshop::exported();
    let cases: [(&str, &[u8], &str); 18] = [
        ("Łódź week 🎲", b"?\xf3d? week ??", "not Unicode"),
        ("Café Zürich", b"Caf\x8e Z\x9frich", "not Unicode"),
        ("Dice 🎲", b"Dice ??", "not Unicode"),
        ("Łazy", b"Lazy", "not Unicode"),
        ("Café", "CafÃ©".as_bytes(), "another encoding"),
        ("Café", "Caf\u{fffd}".as_bytes(), "another encoding"),
        ("Café", "CafÈ".as_bytes(), "another encoding"),
        ("Café", "Caf茅".as_bytes(), "another encoding"),
        ("Łódź", "?ód?".as_bytes(), "another encoding"),
        ("March 8", b"08-Mar", "a number or a date"),
        ("1E5", b"1.00E+05", "a number or a date"),
        ("(1)", b"-1", "a number or a date"),
        ("007", b"7", "a number or a date"),
        ("true", b"TRUE", "a number or a date"),
        ("3 mars", b"03-mars", "a number or a date"),
        ("3. Mai", b"03.05.27", "a number or a date"),
        ("- and then", b"#NAME?", "a spreadsheet's error"),
        ("", b"Err:509", "a spreadsheet's error"),
    ];
    for (title, saved, cause) in cases {
        shop.write("back.csv", retitled(&titled(&shop, title), saved));
        assert!(shop.refused("sheet read back.csv", cause).contains("line 2: title"));
    }
    assert_eq!(changes(&shop, retitled(&titled(&shop, "A b"), "A\u{a0}b".as_bytes())), json!([]));
    assert_eq!(changes(&shop, "ï»¿".to_owned() + &titled(&shop, "Plain")), json!([]));
    assert_eq!(changes(&shop, retitled(&titled(&shop, "A\tb\u{7}c\u{a0}!"), b"A bc !")), json!([]));
}

#[test]
fn an_honest_edit_is_not_taken_for_damage() {
    let shop = Workshop::exported();
    for (title, typed, stored) in [
        ("March 8", "March 9", "March 9"),
        ("March 8", "'08-Mar", "08-Mar"),
        ("March 8", "Spring", "Spring"),
        ("Week 3", "Week 4", "Week 4"),
        ("Week 3", "Day 3", "Day 3"),
        ("Café", "Cafés", "Cafés"),
        ("Café", "Café?", "Café?"),
        ("Café", "Cafè", "Cafè"),
        ("Café", "Tea", "Tea"),
        ("Spring", "SPRING", "SPRING"),
        ("A  b\tc", "A b\tc", "A b\tc"),
        ("", "2027", "2027"),
        ("", "'90s night", "'90s night"),
        ("", "#1 fan!", "#1 fan!"),
    ] {
        assert_eq!(
            changes(&shop, retitled(&titled(&shop, title), typed.as_bytes()))[0]["after"],
            stored
        );
    }
}

#[test]
fn a_rows_stamp_and_weekday_vouch_for_its_date() {
    let shop = Workshop::exported();
    shop.ok("sheet write sheet.csv --from 2027-02-01 --through 2027-02-03");
    let sheet = shop.read("sheet.csv").replacen(",,,no", ",Thaw,,no", 1);
    let thaw = json!([{"date": "2027-02-01", "field": "title", "before": null, "after": "Thaw"}]);
    let spelled = |spell: fn(u8) -> String| {
        (1..=3).fold(sheet.clone(), |sheet, day| {
            sheet.replace(&format!("2027-02-0{day}"), &spell(day))
        })
    };
    assert_eq!(changes(&shop, spelled(|day| format!("2/{day}/2027"))), thaw);
    assert_eq!(changes(&shop, spelled(|day| format!("{day}/2/2027"))), thaw);

    for (text, cause) in [
        (sheet.replace("2027-02-01", "2027-01-31 23:59:12"), "stamp is for 2027-02-01"),
        (sheet.replace("2027-02-01", "2027-01-02"), "stamp is for 2027-02-01"),
        (
            "date,weekday,title\n2027-01-10 23:59:12,Monday,Late\n".to_owned(),
            "2027-01-10 is a Sunday",
        ),
        ("date,title\n2027-01-11,Frost\n\n\n2027-13-45,Thaw\n".to_owned(), "line 5:"),
        (
            "date,title\n\n2027-01-11,\"Frost\n\n2027-01-12,Thaw\n".to_owned(),
            "line 3 opens a quote",
        ),
        ("date,title\n2027-01-11,Frost\ntitle,date\n".to_owned(), "second header"),
    ] {
        shop.write("back.csv", text);
        shop.refused("sheet read back.csv", cause);
    }
}

#[test]
fn three_dots_that_were_joined_are_still_three_squares() {
    let shop = Workshop::exported();
    shop.ok("sheet write sheet.csv");
    assert_eq!(changes(&shop, shop.read("sheet.csv").replace("...", "…")), json!([]));
    assert_eq!(shop.json("pipstep solve --board .#…/54F../.#S../…../..…:564")["par"], 11);
}
