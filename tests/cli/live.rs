//! `status --deployed`, against hosts that are wrong, down, or only unusual.

use std::io::Write;
use std::net::TcpListener;

use flate2::write::GzEncoder;
use pipmill_rules::Date;

use crate::generation::quick_schedule;
use crate::host::{Host, reply};
use crate::workshop::{Ran, Workshop, day};

/// The site's state in a word, and the problems.
fn visit(shop: &Workshop, place: &str) -> (String, String) {
    let ran = shop.run(&format!("status --json --prometheus metrics --deployed {place}"));
    let (status, word) = (ran.json(), ran.json()["site"].as_str().unwrap().to_owned());
    assert_eq!(ran.code, i32::from(word != "up"), "{status}");
    for state in ["down", "wrong"] {
        let gauge = format!("\npipmill_deployed_{state} {}\n", u8::from(word == state));
        assert!(shop.read("metrics").contains(&gauge));
    }
    (word, status["problems"].to_string())
}

type Meddling = fn(&str, &str, &[u8]) -> Option<Vec<u8>>;

#[test]
fn a_site_whose_game_would_not_start_is_wrong() {
    let shop = Workshop::with_pages();
    let cases: [(Meddling, &str); 7] = [
        (
            |path, _, _| path.contains("packs").then(|| reply(404, "", "")),
            "2027-01.json is missing",
        ),
        (
            |_, kind, bytes| {
                Some(reply(
                    200,
                    &format!("{kind}Cache-Control: public, max-age=31536000\r\n"),
                    bytes,
                ))
            },
            "may be cached for 365 days",
        ),
        (
            |path, _, bytes| {
                path.ends_with(".js").then(|| reply(200, "Content-Type: text/plain\r\n", bytes))
            },
            "archive/page.js is served as \\\"text/plain\\\"",
        ),
        (
            |path, _, bytes| path.ends_with("base.css").then(|| reply(200, "", bytes)),
            "needs text/css",
        ),
        (
            |path, _, _| (path == "pipstep/").then(|| reply(403, "", "")),
            "pipstep/ is not given (it answers 403",
        ),
        (
            |path, kind, _| {
                (path == "pipfold/").then(|| reply(200, kind, "<title>Home</title>page.js"))
            },
            "pipfold/ is not the file",
        ),
        (
            |path, kind, bytes| path.ends_with(".bin").then(|| reply(200, kind, &bytes[1..])),
            ".bin is not the file",
        ),
    ];
    for (meddle, cause) in cases {
        let (word, problems) = visit(&shop, &Host::of_site(&shop, meddle).url);
        assert!(word == "wrong" && problems.contains(cause), "{problems}");
    }
    std::fs::remove_dir_all(shop.path("public/common")).unwrap();
    for place in ["public", &Host::of_site(&shop, |_, _, _| None).url] {
        let (word, problems) = visit(&shop, place);
        assert!(word == "wrong" && problems.contains("common/base.css is missing"), "{problems}");
    }
}

#[test]
fn a_site_that_is_down_is_not_called_wrong() {
    let shop = Workshop::with_pages();
    let cases: [Meddling; 3] = [
        |_, _, _| Some(reply(502, "", "")),
        |path, _, _| path.starts_with("v1/pipfold/").then(|| reply(503, "", "")),
        |path, _, _| path.ends_with(".js").then(Vec::new),
    ];
    std::thread::scope(|scope| {
        for meddle in cases {
            let (shop, host) = (Workshop::with_pages(), Host::of_site(&shop, meddle));
            scope.spawn(move || {
                let (word, problems) = visit(&shop, &host.url);
                assert!(
                    word == "down" && problems.contains("is down") && !problems.contains("upload"),
                    "{problems}"
                );
                assert!(host.asked().len() < 40, "it is not pestered");
            });
        }
    });
}

#[test]
fn gzip_one_503_added_analytics_and_a_proxy_for_https_raise_no_alarm() {
    let (shop, mut requests) = (Workshop::with_pages(), 0..);
    let host = Host::of_site(&shop, move |path, kind, bytes| {
        if [0, 6, 30].contains(&requests.next().unwrap()) {
            return Some(reply(503, "", "Back soon"));
        }
        let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(bytes).unwrap();
        packed
            .write_all(if path.ends_with('/') { b"<script src=count.js></script>" } else { b"" })
            .unwrap();
        let kind = kind.replace("text/javascript", "Application/X-JavaScript");
        Some(reply(
            200,
            &format!("{kind}Cache-Control: max-age=14400\r\nContent-Encoding: gzip\r\n"),
            packed.finish().unwrap(),
        ))
    });
    assert_eq!(visit(&shop, &host.url).0, "up");

    let proxy = Host::start(|_| reply(403, "", ""));
    let through = |settings: &[(&str, &str)]| {
        let ran = Ran::of(
            shop.command(&format!("status --deployed {}", host.url)).envs(settings.to_vec()),
        );
        (ran.code, !proxy.asked().is_empty())
    };
    assert_eq!(through(&[("HTTPS_PROXY", &proxy.url)]), (0, false));
    assert_eq!(
        through(&[("http_proxy", &proxy.url), ("NO_PROXY", "other, 127.0.0.1")]),
        (0, false)
    );
    assert_eq!(through(&[("http_proxy", &proxy.url)]), (1, true));
}

#[test]
fn the_first_missed_night_is_told_once_its_hour_has_passed() {
    let (shop, today) = (Workshop::empty(), Date::today());
    shop.write("quick.toml", quick_schedule());
    shop.ok(&format!("init --schedule quick.toml --today {}", today - 1));
    shop.ok(&format!("nightly --json-only --today {}", today - 1));
    let midnight = (today - Date::new(1970, 1, 1).unwrap()) * 86_400;
    let mut run: serde_json::Value =
        serde_json::from_str(&shop.read("pipmill.db.last-run")).unwrap();
    let now = run["ended_at"].as_i64().unwrap();
    // Last night ran as late as it can have, and then as early.
    for ended_at in [midnight - 1, midnight - 86_400] {
        run["ended_at"] = ended_at.into();
        shop.write("pipmill.db.last-run", run.to_string());
        let ran = shop.run(&format!("status --today {today}"));
        let hours = (now - ended_at) as f64 / 3600.0;
        let has_moved_on = Date::today() != today || (hours - 26.0).abs() < 0.1;
        assert!(
            ran.out.contains("missed a night") == (hours > 26.0) || has_moved_on,
            "{hours}: {}",
            ran.out
        );
    }
}

#[test]
fn a_site_that_has_fallen_behind_is_told_by_status_and_by_the_night() {
    let shop = Workshop::exported();
    shop.ok("export --json-only --out live");
    let export =
        |days| shop.run(&format!("export --json-only --deployed live --today {}", day(days))).err;
    assert_eq!([export(1), export(1)], ["", ""]);
    let status = shop.run(&format!("status --json --deployed live --today {}", day(1)));
    assert_eq!((status.code, &status.json()["site"]), (1, &"behind".into()));
    shop.found("status --deployed games.example", "an address begins with https://");
    assert!(export(2).contains(&format!("live has days only through {}", day(3))));
}

#[test]
fn a_lost_calendar_is_no_healthy_gauge() {
    let shop = Workshop::launched();
    shop.ok("status --prometheus metrics");
    std::fs::remove_file(shop.path("pipmill.db")).unwrap();
    shop.refused("status --prometheus metrics", "there is no calendar");
    assert!(shop.read("metrics").contains("\npipmill_healthy 0\n"));
    assert!(!shop.read("metrics").contains("drafts_left"));
}

#[test]
fn a_site_that_cannot_be_reached_is_a_warning_to_an_export_and_a_problem_to_status() {
    // Our own listener, which hangs up on everyone.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://name:password@{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let (shop, other, status) =
        (Workshop::exported(), Workshop::exported(), format!("status --deployed {url}"));
    // Each spends seconds on trying again, so they run together.
    let status = std::thread::spawn(move || other.found(&status, "could not be reached"));
    let ran = shop.run(&format!("export --json-only --quiet --deployed {url}"));
    assert!(
        ran.code == 0 && ran.err.contains("could not be reached") && !ran.err.contains("password"),
        "{}",
        ran.err
    );
    status.join().unwrap();
}
