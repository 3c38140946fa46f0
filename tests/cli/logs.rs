//! Logs of plays as programs write them, people save them and crashes leave them.

use std::io::Write;
use std::process::Stdio;

use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::crowd::Day;
use crate::workshop::{Ran, Workshop, day};

/// A player, a day, a route and a time.
type Play = (&'static str, i64, String, u32);

fn plays(shop: &Workshop) -> Vec<Play> {
    let [early, late] = [-5, 0].map(|days| Day::of(shop, days));
    vec![
        ("Zoë", 0, late.route.to_string(), 83),
        ("//b64", 0, late.detour(1), 61),
        ("7", 0, String::new(), 5),
        ("Zoë", -5, early.detour(0), 120),
        ("7", -5, "L".to_owned(), 9),
    ]
}

fn lines(plays: &[Play], line: impl Fn(&Play) -> String) -> String {
    plays.iter().map(|play| line(play) + "\n").collect()
}

fn csv(plays: &[Play]) -> String {
    let rows = lines(plays, |(player, days, route, seconds)| {
        format!("{player},{},{route},{seconds}", day(*days))
    });
    format!("player,date,route,seconds\n{rows}")
}

fn objects(plays: &[Play]) -> Vec<Value> {
    let object = |(player, days, route, seconds): &Play| json!({"seconds": seconds, "route": route, "player": player, "date": day(*days)});
    plays.iter().map(object).collect()
}

pub(crate) fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).unwrap()
}

fn workbook(plays: &[Play]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet =
        book.add_worksheet().write_row(1, 0, ["Player", "Number", "Seconds", "Route"]).unwrap();
    for (row, (player, days, route, seconds)) in (2..).zip(plays) {
        sheet
            .write(row, 0, *player)
            .unwrap()
            .write_row(row, 1, [(days + 8) as u32, *seconds])
            .unwrap();
        sheet.write(row, 3, route).unwrap();
    }
    book.save_to_buffer().unwrap()
}

/// What importing `log` says, and the report after it.
fn outcome(log: impl AsRef<[u8]>) -> (Value, Value, Workshop) {
    let shop = Workshop::exported();
    shop.write("log", log);
    (shop.json("plays import log"), shop.json("plays report"), shop)
}

#[test]
fn every_way_of_saving_a_log_gives_the_same_report() {
    let plays = plays(&Workshop::exported());
    let (clean, objects) = (csv(&plays), objects(&plays));
    let (_, expected, _) = outcome(&clean);
    assert_eq!([&expected["days"][0]["plays"], &expected["days"][1]["median_seconds"]], [2, 61]);

    let utf16 = format!("\u{feff}{}", clean.replace(',', "\t"));
    let reordered = lines(&plays[3..], |(player, days, route, seconds)| {
        format!("{route},{seconds},{player},{}", day(*days))
    });
    let json_lines = objects.iter().map(|object| format!("{object}\r\n")).collect::<String>();
    let logs: [(&str, Vec<u8>); 15] = [
        ("a named game", format!("game,{}", clean.trim().replace('\n', "\nPipstep,")).into()),
        ("Windows", format!("\u{feff}{}", clean.replace('\n', "\r\n").replace(',', ";")).into()),
        ("old Mac", clean.trim().replace('\n', "\r").into()),
        ("UTF-16", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("ANSI", clean.chars().map(|symbol| symbol as u8).collect()),
        (
            "a title and empty rows",
            format!("Plays, January\n\n{}", clean.replace('\n', "\n,,,\n")).into(),
        ),
        ("joined", format!("{}Route,Seconds,Player,Date\n{reordered}", csv(&plays[..3])).into()),
        (
            "a database's",
            clean
                .replace(",,", ",NULL,")
                .replace(",83", ",\"83,4\"")
                .replace("04,", "04T23:59:01Z,")
                .into(),
        ),
        // Only a later row shows that days come first.
        ("days first", clean.replace(&day(0), "04/01/2027").replace(&day(-5), "30/12/2026").into()),
        (
            "a note over lines",
            clean
                .replace("seconds\n", "seconds,note\n")
                .replace("83\n", "83,\"a \"\"b\"\",\nc\"\n")
                .into(),
        ),
        ("gzip", [gzipped(&clean[..40]), gzipped(&clean[40..])].concat()),
        ("JSON Lines", format!("// From the app\n{json_lines}").into()),
        ("an array", serde_json::to_vec(&objects).unwrap()),
        ("indented", serde_json::to_vec_pretty(&objects).unwrap()),
        ("a workbook", workbook(&plays)),
    ];
    for (name, log) in logs {
        let (imported, report, shop) = outcome(log);
        assert!(
            imported["rows"] == 5 && imported["bad"] == 0 && report == expected,
            "{name}: {imported}"
        );
        for player in ["Zoë", "7.0"] {
            assert_eq!(shop.json(&format!("plays forget {player}"))["plays"], 2, "{name}");
        }
    }
}

fn bad_lines(imported: &Value) -> Vec<u64> {
    let causes = imported["causes"].as_array().unwrap().iter();
    let first = causes.flat_map(|bad| bad["first"].as_array().unwrap());
    first.map(|line| line["line"].as_u64().unwrap()).collect()
}

#[test]
fn utf_16_without_its_mark_is_refused_by_name() {
    let shop = Workshop::exported();
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        shop.write(
            "log",
            Vec::from_iter("player,number,route\na,8,U\n".encode_utf16().flat_map(bytes)),
        );
        shop.refused("plays import log", "UTF-16");
    }
}

#[test]
fn a_broken_line_costs_no_other() {
    let row = |player: u32| format!("p{player},{},\"U,D\"\n", day(0));
    let cut = |rest: &str| format!("x,{},\"{rest}\n", day(0));
    let bare = format!("p9,{},UD\n", day(0));
    let long = format!("y,{},{}\n", day(0), "UD".repeat(1 << 20));
    let wide = ",".repeat(20_000) + "\n";
    let rows = [&cut("U"), &row(1), &cut("L"), &bare, &cut("R"), &long, &wide, &row(2), &cut("")];
    let (imported, ..) =
        outcome(format!("player,date,route\n{}", rows.map(String::as_str).concat()));
    assert_eq!((&imported["imported"], &imported["bad"]), (&json!(3), &json!(6)));
    assert_eq!(bad_lines(&imported), [2, 4, 6, 7, 8]);

    // A row that ends early counts only if it is seen to be whole.
    let route = Day::of(&Workshop::exported(), 0).route;
    let (imported, ..) = outcome(format!("player,number,route,seconds\na,8\nb,8,U\nc,8,{route}\n"));
    assert!(imported["imported"] == 1 && bad_lines(&imported) == [2, 3], "{imported}");

    let object = |player: u32| json!({"player": player, "date": day(0), "route": "U"}).to_string();
    let long = json!({"player": 1, "date": day(0), "route": "U".repeat(1 << 21)}).to_string();
    let broken =
        [&object(1), &object(2)[..20], &object(3), &long, "\0\0\0", "[1]", &object(4), "{"];
    let (imported, ..) = outcome(broken.join("\n"));
    assert!(imported["imported"] == 3 && bad_lines(&imported) == [2, 4, 5, 6, 8], "{imported}");
    let (imported, ..) = outcome(format!("{}\n{}", &object(1)[9..], object(2)));
    assert!(imported["imported"] == 1 && bad_lines(&imported) == [1], "{imported}");
    let (imported, ..) = outcome(format!("[{}, null, [], {}]", object(1), object(2)));
    assert!(imported["imported"] == 2 && imported["causes"][0]["first"][0]["item"] == 2);
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_log_past_the_limits_of_a_table_is_read_with_true_lines() {
    // The rows' lengths vary, so line ends and letters of two bytes fall across the blocks.
    let rows = (0..120_000).map(|player| format!("{}{player},8,U\r\n", "é".repeat(player % 23)));
    let (imported, report, shop) =
        outcome(format!("player,number,route\r\n{}x,8,?\r\n", rows.collect::<String>()));
    assert!(bad_lines(&imported) == [120_002] && report["players"] == 120_000);
    let objects = (0..120_000).map(|player| json!({"player": format!("{}{player}", "é".repeat(player % 23)), "number": 8, "route": "U"}));
    shop.write("log", Value::from_iter(objects).to_string());
    assert_eq!(shop.json("plays import log")["repeated"], 120_000);
}

#[test]
fn what_cannot_be_read_is_refused_by_its_cause() {
    let shop = Workshop::exported();
    let clean = csv(&plays(&shop));
    let zipped = gzipped(&clean);
    let endless = format!("[{{\"player\": oops{}", ", {}".repeat(20_000));
    let logs: [(&[u8], &str); 8] = [
        (b"player,number,game,moves\na,8,pipstep,UD\n", "its game does not look like"),
        (b"\n\n", "it is empty"),
        (b"user,date,route\na,2027-01-04,U\n", "and has no player"),
        (br#"{"plays": []}"#, "It has \"plays\""),
        (b"player,date,Date,route\n", "two columns are called date"),
        (b"player,date,route\na,02/01/2027,U\n", "is ambiguous"),
        (&zipped[..zipped.len() - 9], "could not read log"),
        (endless.as_bytes(), "line 1, item 1 is not valid JSON"),
    ];
    for (log, cause) in logs {
        shop.write("log", log);
        shop.refused("plays import log", cause);
    }
    shop.refused("plays import /dev/zero", "no header");

    assert!(!shop.path("pipmill.db.plays").exists());

    // A quiet day is no fault, a number settles a date, and a time that is none costs no play.
    shop.write("log", "player,date,route\n");
    assert_eq!(shop.json("plays import log")["rows"], 0);
    shop.write("log", "player,date,number,route,seconds\na,02/01/2027,6,U,-3\nb,,6,U,1e9\n");
    let piped = Stdio::from(std::fs::File::open(shop.path("log")).unwrap());
    let ran = Ran::of(shop.command("plays import -").stdin(piped));
    assert!(
        ran.out.contains("Imported 2") && ran.err.contains("without their time: 2"),
        "{}",
        ran.err
    );
}
