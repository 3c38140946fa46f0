//! Someone is told how each night went.

use std::fs;
use std::net::TcpListener;
use std::sync::Arc;

use pipmill_calendar::Observer;
use pipmill_pipeline::{self as pipeline, NightOptions, Settings};

use crate::host::{Host, reply};
use crate::workshop::{Ran, Workshop, day};

const NIGHT: &str = "nightly --json-only --quiet";

fn settings(monitor: &str, command: &str) -> String {
    format!("[alerts]\nheartbeat = '{monitor}/ping/hidden'\ncommand = '{command}'\n")
}

/// What the command got since this was last asked.
fn mail(shop: &Workshop) -> String {
    let mail = fs::read_to_string(shop.path("mail")).unwrap_or_default();
    shop.write("mail", "");
    mail
}

#[test]
fn a_good_night_requests_the_heartbeat_and_any_other_runs_the_command() {
    let (shop, monitor) = (Workshop::stocked(), Host::start(|_| reply(200, "", "OK")));
    let watched = settings(&monitor.url, "cat >> mail");
    shop.set(&watched);
    let ran = shop.run(NIGHT);
    assert_eq!((ran.code, ran.out + &ran.err + &mail(&shop)), (0, String::new()));
    assert_eq!(Vec::from_iter(monitor.asked().into_iter().map(|it| it.target)), ["/ping/hidden"]);
    shop.ok(&format!("{NIGHT} --dry-run"));
    shop.ok("status --alert");

    let is_told = |line: &str, code: i32, cause: &str| {
        let (ran, mail) = (shop.run(line), mail(&shop));
        assert!(ran.code == code && mail.matches(cause).count() == 1, "{line}\n{}{mail}", ran.err);
    };
    is_told(&format!("{NIGHT} --today {}", day(20)), 2, "--catch-up");
    is_told("status --alert", 1, "--catch-up");
    is_told(&format!("{NIGHT} --out elsewhere"), 0, "no longer to public");
    is_told(&format!("{NIGHT} --today {}", day(-1)), 0, "which is before the last export");
    // No night warns of this one, and `status` does.
    shop.sql("UPDATE schedules SET problems = '[\"Mondays are too hard\"]'");
    is_told(NIGHT, 0, "Mondays are too hard");
    is_told(&format!("{NIGHT} --require-approval --today {}", day(1)), 1, "it is not approved");
    for (slip, cause) in [
        (format!("{watched}[publish]\nouts = 'www'"), "line 5: unknown field `outs`"),
        (format!("[publish]\nout = 'www\n{watched}"), "line 2"),
        (watched.replace("heartbeat", "hartbeat"), "line 2: unknown field `hartbeat`"),
    ] {
        shop.set(&slip);
        is_told(NIGHT, 2, cause);
        is_told("status --alert --prometheus metrics", 2, cause);
        assert!(shop.read("metrics").contains("\npipmill_healthy 0\n"));
    }
    shop.set("[alerts]\ncommand = 'cat >> mail");
    assert_eq!((shop.run(NIGHT).code, mail(&shop)), (2, String::new()), "half a command was run");
    shop.set(&watched);
    shop.write("pipmill.db", "ruined");
    is_told(NIGHT, 2, "is not a pipmill calendar");
    assert!(shop.read("pipmill.db.last-run").contains("is not a pipmill calendar"));
    fs::remove_file(shop.path("pipmill.db")).unwrap();
    is_told(NIGHT, 2, "there is no calendar");
    is_told("status --alert", 2, "there is no calendar");
    assert!(monitor.asked().is_empty() && mail(&shop).is_empty());
}

#[test]
fn a_panic_is_told_of_and_fails_status() {
    struct Faulty;
    impl Observer for Faulty {
        fn begin(&self, stage: &str, _: usize) {
            panic!("a slip in {stage}");
        }
    }
    let (shop, monitor) = (Workshop::stocked(), Host::start(|_| reply(200, "", "")));
    shop.set(&settings(&monitor.url, "cat >> mail"));
    let mut mill = shop.mill();
    mill.observer = Arc::new(Faulty);
    let (settings, read) = Settings::load(&mut mill);
    read.unwrap();
    let mut options = NightOptions::of(&mill, &settings);
    options.export.out = shop.path("public");
    assert_eq!(pipeline::nightly(&mill, &settings, &options).unwrap_err().kind(), "internal");
    assert!(mail(&shop).contains("pipmill met a bug: a slip in") && monitor.asked().is_empty());
    shop.found("status", "pipmill met a bug");
}

#[test]
fn an_alert_that_fails_costs_the_night_nothing_and_never_shows_the_heartbeat() {
    let (shop, monitor) = (Workshop::stocked(), Host::start(|it| reply(404, "", &it.target)));
    shop.set(&settings(&monitor.url, &format!("echo {}/ping/hidden/fail; exit 1", monitor.url)));
    for (line, warning) in
        [(NIGHT, "its monitor answers 404"), (&format!("{NIGHT} --out other"), "nobody was told")]
    {
        let ran = shop.run(&format!("{line} --json"));
        assert!(ran.code == 0 && ran.err.contains(warning), "{}", ran.err);
        assert!(!(ran.out + &ran.err + &shop.read("pipmill.db.last-run")).contains("ping/"));
    }
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_monitor_or_a_command_that_hangs_is_given_up_on() {
    let (shop, silent) = (Workshop::stocked(), TcpListener::bind("127.0.0.1:0").unwrap());
    shop.set(&settings(&format!("http://{}", silent.local_addr().unwrap()), "sleep 3600"));
    let warnings = |Ran { code, err, .. }| {
        if code == 0 && !err.contains("ping/") { err } else { String::new() }
    };
    assert!(warnings(shop.run(NIGHT)).contains("is down or could not be reached"));
    assert!(warnings(shop.run(&format!("{NIGHT} --out other"))).contains("was stopped after 30 s"));
}
