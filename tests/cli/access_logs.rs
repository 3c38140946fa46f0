//! Plays that pages report, found in the access logs of a static host.

use crate::crowd::Day;
use crate::logs::gzipped;
use crate::plays::{causes, counts, first_day};
use crate::workshop::{Workshop, day};

const ADDRESS: &str = "203.0.113.77";

/// What a page of the bundle in `public` would report of today's game.
pub(crate) fn token(shop: &Workshop, player: u32, game: &str, time: u32, moves: &str) -> String {
    let calendar = shop.document("index")["calendar"].take();
    let (calendar, date) = (calendar.as_str().unwrap(), day(0));
    format!("played1_{calendar}_{player:032x}_{game}_{date}_1_{time}_{moves}_end")
}

fn nginx(query: &str) -> String {
    let request = format!("GET /games/v1/played?{query} HTTP/1.1");
    format!(
        "{ADDRESS} - - [04/Jan/2027:09:00:00 +0000] \"{request}\" 200 3 \"-\" \"Mozilla/5.0\"\n"
    )
}

fn page_view() -> String {
    nginx("").replace("v1/played?", "pipstep/?displayed?played")
}

#[test]
fn tokens_are_found_in_a_log_of_any_format_and_nothing_else_is_kept() {
    let shop = Workshop::exported();
    let route = Day::of(&shop, 0).route.to_string();
    let tokens = [
        token(&shop, 1, "pipstep", 20, &route),
        token(&shop, 1, "pipstep", 10, &route[..2]),
        token(&shop, 2, "pipstep", 10, &route[..3]),
        token(&shop, 2, "pipfold", 10, ".am"),
    ];
    let lines = |line: &dyn Fn(&str) -> String| String::from_iter(tokens.iter().map(|it| line(it)));
    let caddy = |it: &str| {
        format!(
            r#"{{"ts":1.5,"request":{{"remote_ip":"{ADDRESS}","method":"GET","uri":"\/v1\/played?{it}"}}}},"#
        )
    };
    let cloudfront =
        |it: &str| format!("2027-01-04\t09:00:00\t{ADDRESS}\tGET\t/v1/played\t200\t{it}\t-\r\n");
    let utf16 = format!("\u{feff}{}", lines(&nginx));
    // The padding puts a token across the end of a block, and none in the log's start.
    let padded = page_view().repeat(4000)[..(256 << 10) - 150].to_owned() + "\n" + &lines(&nginx);
    let logs: [Vec<u8>; 8] = [
        lines(&nginx).into(),
        gzipped(&lines(&nginx)),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        padded.into(),
        lines(&|it| caddy(it).trim_end_matches(',').to_owned() + "\n").into(),
        format!("[{}{{}}]", lines(&caddy)).into(),
        format!("#Version: 1.0\n#Fields: date time c-ip\n{}", lines(&cloudfront)).into(),
        tokens.join("\n").into(),
    ];
    for (format, log) in logs.iter().enumerate() {
        shop.ok("plays clear --all");
        shop.write("log", log);
        let all = shop.json("plays import log");
        assert_eq!(
            ["rows", "imported", "conflicting"].map(|it| &all[it]),
            [4, 3, 1],
            "{format}: {all}"
        );
        let report = shop.json("plays report");
        assert_eq!(
            (counts(&report["days"][0]), &report["trays"][0]["plays"]),
            ([2, 1, 1], &1.into())
        );
    }
    let kept = String::from_utf8_lossy(&shop.files("")["pipmill.db.plays"]).into_owned();
    assert!([ADDRESS, "Mozilla", &format!("{:032x}", 2)].iter().all(|it| !kept.contains(it)));
    assert_eq!(shop.json(&format!("plays forget {:032x}", 2))["plays"], 2);
}

#[test]
fn forged_tokens_are_only_counted() {
    let shop = Workshop::launched();
    let route = Day::of(&shop, 0).route.to_string();
    let good = token(&shop, 1, "pipstep", 1, &route);
    let misdated = token(&shop, 3, "pipstep", 1, &Day::of(&shop, -1).route.to_string());
    let forged = [
        "x,player,date,route,".to_owned(),
        good[..good.len() - 6].to_owned(),
        good.replace(&route, &"UD".repeat(2000)),
        "played1_".repeat(1000),
        good.replace("played1_", "played1_0"),
        good.replace(&day(0), "1999-01-01"),
        good.replace(&day(0), &day(9)),
        good.replace("_1_1_", "_7_1_"),
        good.replace(&route, "UP"),
        token(&shop, 2, "pipfold", 1, "9.z"),
        token(&shop, 2, "pipfold", 1, "aa"),
    ];
    let log = String::from_iter(forged.iter().chain([&misdated; 20]).map(|query| nginx(query)));
    shop.write("logs/site.log.1", &log);
    shop.write("logs/quiet.log", page_view());
    shop.write("logs/error.log", "2027/01/04 09:00:00 [notice] 1#1: signal process started\n");
    let imported = shop.json("plays import logs/site.log.1");
    let expected = [
        ("malformed", 7, 1),
        ("wrong_day", 20, 12),
        ("no_such_day", 2, 5),
        ("not_released", 1, 7),
        ("no_such_revision", 1, 8),
        ("bad_route", 1, 9),
        ("bad_game", 1, 10),
        ("illegal_game", 1, 11),
    ];
    assert_eq!(causes(&imported), expected);
    assert!(!imported.to_string().contains(ADDRESS));
    assert!(shop.run("plays import logs/quiet.log").err.contains("has no reports"));

    shop.write("logs/site.log", log + &nginx(&good));
    shop.set("[plays]\nlogs = 'logs'\ncolumns = { player = 'user' }");
    let night = shop.run("nightly --json-only --quiet");
    assert_eq!((night.code, &*night.err), (0, ""));
    shop.ok("status");
    assert_eq!(counts(&first_day(&shop)), [1, 1, 1]);
}

#[test]
fn a_table_of_plays_stays_one_whatever_it_is_called_and_whatever_its_players_are() {
    let shop = Workshop::exported();
    let sly = nginx(&token(&shop, 1, "pipstep", 1, "U")).replace(['"', '\n'], "");
    shop.write("access.log", format!("player,number,route\n{sly},8,U\nb,8,\n"));
    shop.write(
        "error.log",
        format!(r#"{{"method": "GET", "player": "{sly}", "number": 7, "route": ""}}"#),
    );
    assert_eq!(shop.json("plays import access.log error.log")["imported"], 3);
}

#[test]
fn status_says_when_reporting_is_on_and_no_play_has_come_for_three_days() {
    let shop = Workshop::stocked();
    let night = |days: i64| {
        shop.ok(&format!("nightly --json-only --today {}", day(days)));
        let status = shop.run(&format!("status --today {}", day(days)));
        assert_eq!(status.code == 1, status.out.contains("no play has come"), "{}", status.out);
        status.code == 0
    };
    let has_file = || shop.path("public/v1/played").exists();
    assert!(night(3) && !has_file());
    shop.write("logs/access.log", page_view());
    shop.set("[plays]\nreport = true\nlogs = 'logs'");
    assert!(night(4) && night(6) && has_file());
    shop.ok(&format!("audit --bundle public --db pipmill.db --today {}", day(6)));
    let heir = shop.with_only(&["public"]);
    heir.ok(&format!("adopt public --today {}", day(6)));
    assert!(!night(7));

    shop.write("logs/access.log", nginx(&token(&shop, 1, "pipstep", 1, "U")));
    assert!(night(8) && night(10) && !night(11));
    shop.ok(&format!("export --preview --json-only --out preview --today {}", day(11)));
    assert!(!shop.path("preview/v1/played").exists());
    shop.set("[plays]\nlogs = 'logs'");
    assert!(night(12) && !has_file());
}
