//! A year of players' results: importing them, and what is learnt from them.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use pipmill_rules::Date;
use pipmill_solver::{Cpu, pipstep::solve};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::{Cost, best_of, day, output, pipmill, report};

const DAYS: usize = 365;

#[derive(Clone, Copy)]
enum Shape {
    ByDay,
    Shuffled,
    JsonLines,
}

/// The routes of one who makes par, one who takes two rolls more, and one who gives up.
type Routes = [String; 3];

/// Each of `plays / 100` players plays 100 of the days. Shows `see` each player, day and route.
fn each_play(
    routes: &[Routes],
    plays: usize,
    shape: Shape,
    mut see: impl FnMut(usize, usize, &str),
) {
    let (players, mut luck) = (plays / 100, ChaCha8Rng::seed_from_u64(1));
    for place in 0..plays {
        // A prime stride visits every play once.
        let place = if let Shape::Shuffled = shape { place * 7_368_787 % plays } else { place };
        let (player, days) = (place % players, place * DAYS / plays);
        let logit = (player % 41) as f64 / 10.0 + 0.4 - 0.12 * routes[days][0].len() as f64;
        let makes_par = f64::from(luck.next_u32()) / 2_f64.powi(32) < 1.0 / (1.0 + (-logit).exp());
        see(
            player,
            days,
            &routes[days][if makes_par { 0 } else { 1 + luck.next_u32() as usize % 2 }],
        );
    }
}

fn write_log(folder: &Path, routes: &[Routes], plays: usize, shape: Shape) {
    let mut log = BufWriter::new(File::create(folder.join("log")).unwrap());
    if !matches!(shape, Shape::JsonLines) {
        writeln!(log, "player,date,route,seconds").unwrap();
    }
    each_play(routes, plays, shape, |player, days, route| {
        let (date, seconds) = (day(days as i64 - DAYS as i64), 30 + player % 200);
        match shape {
            Shape::JsonLines => writeln!(
                log,
                r#"{{"player": "user-{player:08}", "date": "{date}", "route": "{route}", "seconds": {seconds}}}"#
            ),
            _ => writeln!(log, "user-{player:08},{date},{route},{seconds}"),
        }
        .unwrap();
    });
    log.flush().unwrap();
}

/// The same plays as the tokens of an access log, each after nine other requests.
fn write_access_log(folder: &Path, routes: &[Routes], plays: usize) {
    const BROWSER: &str = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
    let index: Value =
        serde_json::from_slice(&fs::read(folder.join("public/v1/index.json")).unwrap()).unwrap();
    let calendar = index["calendar"].as_str().unwrap();
    let mut log = BufWriter::new(File::create(folder.join("log")).unwrap());
    each_play(routes, plays, Shape::ByDay, |player, days, route| {
        let (date, address) = (day(days as i64 - DAYS as i64), player % 256);
        let token =
            format!("played1_{calendar}_{player:032x}_pipstep_{date}_1_1799064000000_{route}_end");
        let paths = [format!("v1/pipstep/{date}.json"), format!("v1/played?{token}")];
        for path in [&paths[0]; 9].into_iter().chain(&paths[1..]) {
            let request =
                format!(r#""GET /{path} HTTP/1.1" 200 612 "https://games.example/pipstep/""#);
            writeln!(
                log,
                r#"192.0.2.{address} - - [04/Jan/2027:09:00:00 +0000] {request} "{BROWSER}""#
            )
            .unwrap();
        }
    });
    log.flush().unwrap();
}

/// Ten million lines of access log, against their million plays as CSV, and against one million lines.
fn access_logs(folder: &Path, routes: &[Routes]) {
    let write = |name: &str, write: &dyn Fn()| {
        write();
        fs::rename(folder.join("log"), folder.join(name)).unwrap();
    };
    write("plays.csv", &|| write_log(folder, routes, 1_000_000, Shape::ByDay));
    write("short.log", &|| write_access_log(folder, routes, 100_000));
    write("long.log", &|| write_access_log(folder, routes, 1_000_000));
    let logs = [("plays.csv", 1_000_000), ("short.log", 100_000), ("long.log", 1_000_000)];
    let [table, short, long] = best_of(3, |job| import_afresh(folder, logs[job].0, logs[job].1));
    let (time, memory) = (long.wall / table.wall, long.memory / short.memory);
    let against = format!("{time:.2}× their plays as CSV, {memory:.2}× a million lines' memory");
    report("a million lines of access log", short, String::new());
    report("ten million lines of access log", long, against);
    logs.iter().for_each(|(name, _)| fs::remove_file(folder.join(name)).unwrap());
}

/// The routes of each day of the calendar in `folder`, from `first` on.
fn routes(folder: &Path, first: Date) -> Vec<Routes> {
    let calendar = Connection::open(folder.join("pipmill.db")).unwrap();
    let mut codes = calendar
        .prepare("SELECT code FROM boards WHERE date >= ? ORDER BY date LIMIT 365")
        .unwrap();
    let routes =
        codes.query_map([first.to_string()], |row| row.get::<_, String>(0)).unwrap().map(|code| {
            let route = solve(Cpu::best(), &code.unwrap().parse().unwrap()).unwrap().route;
            let (first, best) = (route.rolls()[0], route.to_string());
            let longer = format!("{}{}{best}", first.letter(), first.reversed().letter());
            [best.clone(), longer, best[..best.len() / 2].to_owned()]
        });
    routes.collect()
}

/// Puts a million plays of the past year in the file `log`.
pub(crate) fn a_years_log(folder: &Path) {
    write_log(folder, &routes(folder, day(-(DAYS as i64))), 1_000_000, Shape::ByDay);
}

/// Puts one day's plays in the folder `logs`, at the rate of a million a year.
pub(crate) fn a_days_log(folder: &Path, date: Date) {
    let routes = routes(folder, date).swap_remove(0);
    let rows = (0..1_000_000 / DAYS).map(|it| format!("user-{it:08},{date},{}\n", routes[it % 3]));
    let log = format!("player,date,route\n{}", String::from_iter(rows));
    fs::write(folder.join("logs/tonight.csv"), log).unwrap();
}

/// The least that any import must do: put a million rows, already read and judged, into SQLite.
fn bare_inserts(folder: &Path, routes: &[Routes]) -> Cost {
    fs::remove_file(folder.join("bare.db")).ok();
    let (began, bare) = (Instant::now(), Connection::open(folder.join("bare.db")).unwrap());
    let table = "CREATE TABLE plays (day, player, route, PRIMARY KEY (day, player)) WITHOUT ROWID";
    bare.execute_batch(&format!("BEGIN; {table}")).unwrap();
    let mut insert = bare.prepare("INSERT INTO plays VALUES (?, ?, ?)").unwrap();
    each_play(routes, 1_000_000, Shape::ByDay, |player, days, route| {
        let hash = (player as i64).wrapping_mul(0x5851_f42d_4c95_7f2d);
        insert.execute((days as i64, hash, route)).unwrap();
    });
    bare.execute_batch("COMMIT").unwrap();
    Cost { wall: began.elapsed().as_secs_f64(), ..Cost::default() }
}

fn import_afresh(folder: &Path, log: &str, plays: usize) -> Cost {
    fs::remove_file(folder.join("pipmill.db.plays")).ok();
    let cost = pipmill(folder, 0, &format!("plays import {log}"));
    assert!(output(folder).contains(&format!("Imported {plays} plays")));
    cost
}

fn reports(folder: &Path, plays: &str, import: Cost) {
    for (name, line, shows) in [
        ("first report", "plays report", "The week rises"),
        ("next report", "plays report", "The week rises"),
        ("one day's report", "plays report -1", "Where players left par"),
        ("fit", "plays fit", "Fitted to 365 boards"),
    ] {
        let cost = pipmill(folder, 0, line);
        assert!(output(folder).contains(shows));
        report(
            &format!("{name}, {plays}"),
            cost,
            format!("{:.2}× their import", cost.wall / import.wall),
        );
    }
}

/// A hundred thousand games of one tray. Weighing their choices is the dearest part of any report.
fn trays(folder: &Path) {
    pipmill(folder, 0, "pipfold solve --date -1 --json");
    let solved: Value = serde_json::from_str(&output(folder)).unwrap();
    let mut log = BufWriter::new(File::create(folder.join("log")).unwrap());
    for (player, game) in (0..100_000).zip(solved["games"].as_object().unwrap().values().cycle()) {
        writeln!(log, "{}", json!({"player": player, "date": day(-1), "game": game})).unwrap();
    }
    log.flush().unwrap();
    let import = import_afresh(folder, "log", 100_000);
    report("100,000 games of a tray", import, String::new());
    let cost = pipmill(folder, 0, "plays report -1");
    assert!(output(folder).contains("gave up most"));
    report("their day's report", cost, format!("{:.2}× their import", cost.wall / import.wall));
}

pub(crate) fn plays(folder: &Path) {
    let fresh = tempfile::TempDir::new_in(folder).unwrap();
    let folder = fresh.path();
    for line in ["init --launch -365", "generate --through +3", "export --json-only"] {
        pipmill(folder, 0, line);
    }
    let routes = routes(folder, day(-(DAYS as i64)));

    access_logs(folder, &routes);
    trays(folder);
    let mut millions = Vec::new();
    let shapes =
        [("JSON Lines", Shape::JsonLines), ("shuffled", Shape::Shuffled), ("by day", Shape::ByDay)];
    for (name, shape) in shapes {
        write_log(folder, &routes, 1_000_000, shape);
        let [bare, cost] = best_of(3, |job| match job {
            0 => bare_inserts(folder, &routes),
            _ => import_afresh(folder, "log", 1_000_000),
        });
        let against = format!("{:.1}× bare inserts of {:.2} s", cost.wall / bare.wall, bare.wall);
        report(&format!("a million plays, {name}"), cost, against);
        millions.push(cost);
    }
    println!(
        "They take {} MB.",
        folder.join("pipmill.db.plays").metadata().unwrap().len() / 1_000_000
    );
    reports(folder, "a million", millions[2]);

    for ((name, shape), million) in shapes.into_iter().zip(millions).skip(1) {
        write_log(folder, &routes, 10_000_000, shape);
        let cost = import_afresh(folder, "log", 10_000_000);
        let (time, memory) = (cost.wall / million.wall, cost.memory / million.memory);
        let against = format!("{time:.1}× a million's time, {memory:.2}× its memory");
        report(&format!("ten million plays, {name}"), cost, against);
        if let Shape::ByDay = shape {
            reports(folder, "ten million", cost);
        }
    }
}
