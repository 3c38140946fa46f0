//! Ordinary exports that are easily misread. Each gives the right plays, or is refused by its cause.

use rust_xlsxwriter::{Format, Workbook, Worksheet};
use serde_json::{Value, json};

use crate::logs::gzipped;
use crate::plays::{causes, counts, first_day};
use crate::workbooks::{archive, ods, ods_row, ods_text, part};
use crate::workshop::{EXAMPLE, Workshop};

/// The routes at par on 14 and 15 December.
const BEST: &str = "ULRURDLLLRR";
const NEXT: &str = "ULDDRDLULLUUDD";

/// A calendar whose history is numbers 14 and 15, on those days.
fn shop() -> Workshop {
    let shop = Workshop::empty();
    let next = "..#../#3.2./..#.S/.F6../.....:632";
    shop.write(
        "past",
        format!("date,number,code\n2026-12-14,14,{EXAMPLE}\n2026-12-15,15,{next}\n"),
    );
    shop.ok("import past");
    shop
}

/// Imports `log` in place of any plays, with `@` for the best route.
fn import(shop: &Workshop, log: &str, flags: &str) -> Value {
    shop.ok("plays clear --all");
    shop.write("log", log.replace('@', BEST));
    shop.json(&format!("plays import log {flags}"))
}

fn workbook(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    fill(book.add_worksheet());
    book.save_to_buffer().unwrap()
}

/// The dates that `audit --file` reads, or else the first thing that it finds.
fn dates_of(shop: &Workshop, table: impl AsRef<[u8]>) -> String {
    shop.write("past", table);
    let audit = shop.run("audit --file past --json").json();
    match audit["summary"]["malformed"].as_u64() {
        Some(0) => audit["summary"]["dates"].to_string(),
        _ => audit["findings"][0]["message"].to_string(),
    }
}

#[test]
fn a_log_that_is_a_day_off_is_refused_and_a_stray_row_is_no_give_up() {
    let shop = shop();
    for (number, route, which) in [(15, BEST, "before"), (14, NEXT, "after")] {
        let rows =
            (0..4).map(|it| format!("u{it},{number},{}\n", if it < 3 { route } else { "UL" }));
        shop.write("log", format!("player,number,route\n{}", String::from_iter(rows)));
        let why = shop.refused("plays import log", "3 wrong_day");
        assert!(why.contains("seem to be off") && why.contains(which), "{why}");
    }
    let imported =
        import(&shop, &format!("player,number,route\na,14,@\nb,14,{NEXT}\nc,14,UL\n"), "");
    assert_eq!(
        (causes(&imported), counts(&first_day(&shop))),
        (vec![("wrong_day", 1, 3)], [2, 1, 1])
    );
}

#[test]
fn a_time_in_utc_that_may_be_a_local_midnight_dates_no_give_up_and_no_board() {
    let shop = shop();
    let log = format!(
        "player,date,number,route\na,2026-12-14T23:00:00.000Z,,{NEXT}\nb,2026-12-14T18:30:00Z,,UL\n\
         c,2026-12-15T05:00:00.000Z,,UL\nd,2026-12-14T23:00:00Z,15,UL\ne,2026-12-15T23:00:00+01:00,,UL\n\
         f,2026-12-15T23:00:00Z,,{NEXT}\ng,2026-12-15T23:01:07Z,,UL\n"
    );
    assert_eq!(causes(&import(&shop, &log, "")), [("wrong_day", 2, 2)]);
    let day = first_day(&shop);
    assert_eq!((&day["number"], counts(&day)), (&json!(15), [5, 1, 1]));

    let fresh = Workshop::empty();
    for midnight in ["2026-12-13T23:00:00.000Z", "2026-12-13 15:00:00 UTC", "1797202800000"] {
        fresh.write("past", format!("date,code\n{midnight},{EXAMPLE}\n"));
        fresh.refused("import past", "is a local midnight");
    }
}

#[test]
fn a_row_with_no_route_does_not_take_the_place_of_a_game() {
    let shop = shop();
    let log = "event,player,number,route\npageview,u1,14,\nfinished,u1,14,@\npageview,u2,14,\n\
        left,u2,14,ULR\nfinished,u3,14,@\npageview,u3,14,\n";
    for (flags, rows) in [("", 6), ("--where Event=Left --where event=finished", 3)] {
        assert_eq!(import(&shop, log, flags)["rows"], rows);
        let day = shop.json("plays report --number 14")["days"][0].take();
        assert_eq!((counts(&day), &day["slips"][0]["after"]), ([3, 2, 2], &json!(3)));
    }
    assert_eq!(import(&shop, log, "--where event=finished --where player=u3")["rows"], 1);
    assert!(
        shop.run("plays import log --where event=won").err.contains("no row that --where keeps")
    );
    shop.refused("plays import log --where kind=left", "no column is called \"kind\"");
    assert_eq!(shop.run("plays import log --where event").code, 2);
}

#[test]
fn nothing_has_the_same_spellings_in_every_column() {
    let shop = shop();
    let spellings = [
        "(not set)",
        "undefined",
        "<NA>",
        "nan",
        "NULL",
        "\\N",
        "None",
        "#N/A",
        "[object Object]",
        "<nil>",
        "00000000-0000-0000-0000-000000000000",
        "{00000000-0000-0000-0000-000000000000}",
    ];
    let rows = spellings
        .iter()
        .enumerate()
        .map(|(at, it)| format!("{it},14,,@,\np{at},14,{it},{it},{it}\n"));
    let log = format!(
        "player,number,date,route,seconds\n{}Nan,14,,@,\n0,14,,@,\n",
        String::from_iter(rows)
    );
    let imported = import(&shop, &log, "");
    assert_eq!(
        (causes(&imported), &imported["warnings"]),
        (vec![("bad_player", 12, 2)], &json!([]))
    );
    assert_eq!(counts(&first_day(&shop)), [14, 2, 2]);

    for it in spellings {
        shop.write("past", format!("code,par,date,number\n{EXAMPLE},{it},{it},{it}\n"));
        assert_eq!(shop.json("audit --file past")["summary"]["unclaimed"], 1, "{it}");
    }
}

#[test]
fn an_id_that_has_lost_its_last_digits_is_no_player() {
    let shop = shop();
    let log = "player,number,route\n1.23457e+17,14,@\n1234567890123450000,14,@\n#REF!,14,@\n\
        1234567890123456789,14,@\n1234567890123450,14,@\n12e45,14,@\n";
    assert_eq!(causes(&import(&shop, log, "")), [("bad_player", 3, 2)]);
    let book = workbook(|sheet| {
        sheet.write_row(0, 0, ["player", "number", "route"]).unwrap();
        sheet.write_row(1, 0, [1_234_567_890_123_456.0, 14.0]).unwrap();
    });
    shop.write("log", book);
    shop.refused("plays import log", "has rounded its player");
}

#[test]
fn a_length_of_time_is_read_right_or_dropped_with_a_warning() {
    let shop = shop();
    for (typed, seconds) in
        [("\"1,200\"", None), ("1.200", None), ("83.412", Some(83)), ("20:00", Some(1200))]
    {
        let imported = import(&shop, &format!("player,number,route,seconds\na,14,@,{typed}\n"), "");
        assert_eq!(imported["warnings"].to_string().contains("is ambiguous"), seconds.is_none());
        assert_eq!(first_day(&shop)["median_seconds"], json!(seconds), "{typed}");
    }
    let timed = |format: &str| {
        workbook(|sheet| {
            sheet.write_row(0, 0, ["player", "number", "route", "seconds"]).unwrap();
            sheet.write_row(1, 0, ["a", "14", BEST]).unwrap();
            let format = Format::new().set_num_format(format);
            sheet.write_with_format(1, 3, 83.0 / 86_400.0, &format).unwrap();
        })
    };
    let texts = |texts: &[&str]| String::from_iter(texts.iter().map(|text| ods_text(text, 1)));
    let time = r#"<table:table-cell office:value-type="time" office:time-value="PT00H01M23S"/>"#;
    let rows = ods_row(&texts(&["player", "number", "route", "seconds"]), 1)
        + &ods_row(&(texts(&["a", "14", BEST]) + time), 1);
    for book in [timed("[h]:mm:ss"), timed("mm:ss"), ods(&rows)] {
        shop.ok("plays clear --all");
        shop.write("log", book);
        shop.ok("plays import log");
        assert_eq!(first_day(&shop)["median_seconds"], 83);
    }
}

#[test]
fn a_year_of_two_digits_is_read_only_where_it_must_come_last() {
    let shop = Workshop::empty();
    let other = crate::past::SECOND;
    for (dates, read) in [
        (["26-02-01", ""], "could be 2001-02-26 or 2026-02-01"),
        (["26/02/01", "26/02/02"], "is ambiguous"),
        (["13.02.26", "14.02.26"], "2026-02-13"),
        (["2/13/26", ""], "2026-02-13"),
        (["13-Feb-26", ""], "2026-02-13"),
    ] {
        let table = format!("date,code\n{},{EXAMPLE}\n{},{other}\n", dates[0], dates[1]);
        assert!(dates_of(&shop, &table).contains(read), "{}", dates_of(&shop, &table));
    }
}

#[test]
fn a_date_may_be_a_count_of_days_or_of_seconds() {
    let shop = shop();
    for date in ["1797206400000", "1797206400", "1797206400000000000", "20261214.0", "46370.75"] {
        let typed: Value = date.parse().unwrap();
        import(&shop, &json!([{"player": "a", "date": typed, "route": "@"}]).to_string(), "");
        assert_eq!(counts(&first_day(&shop)), [1, 1, 1], "{date}");
    }

    let serial = |days: f64| {
        workbook(|sheet| {
            sheet.write_row(0, 0, ["date", "code"]).unwrap();
            sheet.write(1, 0, days).unwrap().write(1, 1, EXAMPLE).unwrap();
        })
    };
    let of_1904 = |book: &[u8]| {
        let names = [
            "_rels/.rels",
            "xl/workbook.xml",
            "xl/_rels/workbook.xml.rels",
            "xl/sharedStrings.xml",
            "xl/worksheets/sheet1.xml",
        ];
        let texts = names
            .map(|name| part(book, name).replace("<workbookPr ", "<workbookPr date1904=\"1\" "));
        let pieces = texts.each_ref().map(|text| [(text.as_str(), 1)]);
        archive(&Vec::from_iter(names.into_iter().zip(pieces.iter().map(|it| &it[..]))))
    };
    let rows = r#"<table:null-date table:date-value="1904-01-01"/>"#.to_owned()
        + &ods_row(&(ods_text("date", 1) + &ods_text("code", 1)), 1)
        + &ods_row(
            &(r#"<table:table-cell office:value-type="float" office:value="44908"/>"#.to_owned()
                + &ods_text(EXAMPLE, 1)),
            1,
        );
    for book in
        [serial(46_370.75), of_1904(&serial(44_908.0)), of_1904(&serial(44_908.75)), ods(&rows)]
    {
        let dates = dates_of(&Workshop::empty(), book);
        assert!(dates.contains("2026-12-14"), "{dates}");
    }
}

#[test]
fn a_formula_that_was_never_computed_is_refused_in_any_column_that_is_read() {
    let shop = Workshop::exported();
    let with_formula = |headings: [&str; 3], cells: [&str; 2]| {
        let book = workbook(|sheet| {
            sheet.write_row(0, 0, headings).unwrap().write_row(1, 0, cells).unwrap();
            sheet.write_formula(1, 2, "=A2").unwrap().write_formula(1, 3, "=A2").unwrap();
        });
        shop.write("book", book);
    };
    with_formula(["date", "note", "title"], ["2027-01-10", ""]);
    shop.refused("sheet read book", "formula for its title that was never computed");
    with_formula(["player", "number", "route"], ["a", "8"]);
    shop.refused("plays import book", "formula for its route that was never computed");
    with_formula(["code", "par", "title"], [EXAMPLE, "11"]);
    shop.found("audit --file book", "never computed");
    with_formula(["code", "par", "remark"], [EXAMPLE, "11"]);
    shop.ok("audit --file book");

    // LibreOffice writes the first for a formula that gives an empty text, and scripts the second.
    for (ending, code) in [("><text:p/></table:table-cell>", 0), ("/>", 1)] {
        let formula = format!(r#"<table:table-cell table:formula="of:=A1"{ending}"#);
        let header = ods_row(&(ods_text("code", 1) + &ods_text("title", 1)), 1);
        shop.write("book", ods(&(header + &ods_row(&(ods_text(EXAMPLE, 1) + &formula), 1))));
        assert_eq!(shop.run("audit --file book").code, code);
    }
}

#[test]
fn json_may_leave_out_a_null_and_keep_its_values_in_nested_objects() {
    let shop = shop();
    let lines = |rows: &[Value]| String::from_iter(rows.iter().map(|row| format!("{row}\n")));
    let flat = [
        json!({"player": "u2", "number": 14}),
        json!({"player": "u1", "number": 14, "route": "@"}),
    ];
    assert_eq!(import(&shop, &lines(&flat), "")["bad"], 0);
    assert_eq!(counts(&first_day(&shop)), [2, 1, 1]);
    shop.write("log", lines(&flat[..1]));
    shop.refused("plays import log", "lacks a key");

    let event = |kind: &str, id: &str, properties: Value| json!({"meta": {"kind": kind}, "distinct_id": id, "properties": properties});
    let nested = lines(&[
        event("played", "u1", json!({"number": 14, "Route": "@"})),
        event("viewed", "u3", json!({"number": 14})),
        event("played", "u2", json!({"number": 14})),
    ]);
    let columns = "--column player=distinct_id --column number=properties.number --column route";
    import(&shop, &nested, &format!("{columns}=properties.route --where meta.kind=played"));
    assert_eq!(counts(&first_day(&shop)), [2, 1, 1]);
    shop.refused("plays import log", "as in route=properties.route");
    shop.refused(&format!("plays import log {columns}=properties.moves"), "lacks a key");
    shop.refused(
        &format!("plays import log {columns}=properties.route --where kind=played"),
        "no column is called",
    );

    shop.write(
        "past",
        lines(&[json!({"kind": "a", "day": {"code": EXAMPLE}}), json!({"kind": "b"})]),
    );
    assert_eq!(shop.json("audit --file past --column code=day.code --where kind=a")["checked"], 1);
}

#[test]
fn a_format_that_is_not_read_is_named_and_gzip_is_read_everywhere() {
    let shop = Workshop::exported();
    let tar = [&[0; 257][..], b"ustar  \0"].concat();
    let files: [(&[u8], &str); 6] = [
        (&archive(&[("plays.csv", &[("player,number,route\n", 1)])]), "a zip archive"),
        (b"PAR1\x15\x04\x15", "a Parquet file"),
        (b"\x28\xb5\x2f\xfd\x00", "zstd"),
        (b"BZh91AY&SY", "bzip2"),
        (&tar, "a tar archive"),
        (&std::fs::read(shop.path("pipmill.db")).unwrap(), "an SQLite database"),
    ];
    for (bytes, name) in files {
        shop.write("file", bytes);
        for reader in [
            "plays import",
            "audit --file",
            "sheet read",
            "bank add --file",
            "pipstep solve --file",
        ] {
            shop.refused(&format!("{reader} file"), name);
        }
    }
    shop.write("file", gzipped(&format!("code,par\n{EXAMPLE},11\n")));
    assert_eq!(shop.json("audit --file file")["summary"]["right"], 1);
}

#[test]
fn a_players_exported_progress_gives_their_first_tries() {
    let shop = Workshop::fixture("0.1.1-483ce17");
    shop.ok("plays clear --all");
    let released = shop.json("plays import browser/progress-export.json");
    assert!(released["imported"].as_u64() >= Some(3) && released["bad"] == 0, "{released}");
    assert_eq!(shop.json("plays report")["players"], 1);
    Workshop::exported().refused(
        &format!("plays import {}", shop.path("browser/progress-export.json").display()),
        "another calendar",
    );

    let shop = self::shop();
    let id = shop.run("status --json").json();
    let key = |date: &str| format!("pipstep:{}:{date}:1", id["calendar"].as_str().unwrap());
    let export = |stored: Value| {
        shop.write(
            "log",
            json!({"pipmill": "progress", "format": 1, "player": "p", "stored": stored})
                .to_string(),
        );
        shop.json("plays import log")
    };
    export(json!({key("2026-12-14"): {"route": "", "wiped": "UL", "stars": 0}, "settings": {}}));
    let later = export(json!({
        key("2026-12-14"): {"route": "U", "stars": 3, "best": BEST, "first": format!("UD{BEST}")},
        key("2026-12-15"): {"route": NEXT, "stars": 3, "first": NEXT, "unaided": 0},
    }));
    assert_eq!([&later["rows"], &later["replacing"]], [1, 1]);
    assert_eq!(counts(&first_day(&shop)), [1, 1, 0]);
    shop.write("log", r#"{"pipmill": "progress", "format": 2, "stored": {}}"#);
    shop.refused("plays import log", "later version");
}
