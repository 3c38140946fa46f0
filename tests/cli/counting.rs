//! Which of a player's rows counts, however they arrive.

use std::fs;

use pipmill_rules::pipfold::ScoreBox;
use serde_json::{Value, json};

use crate::crowd::{Day, Luck};
use crate::logs::gzipped;
use crate::plays::{counts, first_day};
use crate::workshop::Workshop;

/// A row of day 8. Its moves are a route, or the numbers of the boxes that a game fills.
#[derive(Clone, PartialEq)]
struct Row {
    player: usize,
    is_tray: bool,
    moves: String,
    is_finished: bool,
    time: Option<usize>,
}

impl Row {
    fn line(&self) -> String {
        let time = self.time.map(|time| 1_799_000_000 + time);
        let mut row = json!({"player": self.player, "number": 8, "time": time});
        let turn = |it: u8| json!({"holds": [], "box": ScoreBox::ALL[usize::from(it - b'a')]});
        match self.is_tray {
            true => row["game"] = self.moves.bytes().map(turn).collect(),
            false => row["route"] = json!(self.moves),
        }
        format!("{row}\n")
    }
}

/// Up to six rows for each of 60 players in each game, shuffled.
fn random_rows(shop: &Workshop, luck: &mut Luck, are_timed: bool) -> Vec<Row> {
    let played = Day::of(shop, 0);
    let routes = [played.route.to_string(), played.detour(1), played.detour(2)];
    let games = ["abcdefghijklm", "abcdfeghijklm", "bacdefghijklm"].map(str::to_owned);
    let mut below = |most: usize| (luck.share() * most as f64) as usize;
    let mut rows = Vec::new();
    for (player, is_tray) in (1..=60).flat_map(|player| [(player, false), (player, true)]) {
        for order in 0..=below(6) {
            let whole = &if is_tray { &games } else { &routes }[below(3)];
            let is_finished = below(4) == 0;
            let moves = whole[..if is_finished { whole.len() } else { below(7) }].to_owned();
            let time = are_timed.then_some(10 * below(100) + order);
            let row = Row { player, is_tray, moves, is_finished, time };
            rows.insert(below(rows.len() + 1), row);
        }
    }
    rows
}

/// The moves that count, by the rule as the manual gives it.
fn expected(rows: &[Row]) -> Vec<String> {
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| (row.player, row.is_tray, row.time));
    let counted = |own: &[Row]| {
        let mut counted = &own[0];
        for row in own {
            if !counted.is_finished && (!row.is_tray || row.moves.starts_with(&counted.moves)) {
                counted = row;
            }
        }
        counted.moves.clone()
    };
    let own = rows.chunk_by(|one, next| (one.player, one.is_tray) == (next.player, next.is_tray));
    let mut all = Vec::from_iter(own.map(counted));
    all.sort();
    all
}

fn stored(shop: &Workshop) -> Vec<String> {
    let plays = rusqlite::Connection::open(shop.path("pipmill.db.plays")).unwrap();
    let mut moves = plays.prepare("SELECT moves FROM plays ORDER BY 1").unwrap();
    moves.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn the_same_row_counts_however_the_rows_are_split() {
    for (seed, are_timed, files) in [(1, true, 1), (1, true, 9), (2, false, 1), (2, false, 9)] {
        let shop = Workshop::exported();
        let rows = random_rows(&shop, &mut Luck::new(seed), are_timed);
        let mut parts = Vec::from_iter(rows.chunks(rows.len().div_ceil(files)));
        if are_timed {
            parts.reverse();
        }
        let import = |part: &[Row]| {
            shop.write("log", String::from_iter(part.iter().map(Row::line)));
            let all = shop.json("plays import log");
            let fates = ["imported", "repeated", "conflicting"].map(|it| all[it].as_u64().unwrap());
            assert_eq!(fates.iter().sum::<u64>(), part.len() as u64, "{all}");
            fates
        };
        parts.iter().for_each(|part| _ = import(part));
        assert_eq!(stored(&shop), expected(&rows), "{files} files");
        // An old file that comes again is not taken for the latest.
        assert_eq!(import(parts[0])[1], parts[0].len() as u64);
        assert_eq!(stored(&shop), expected(&rows));
    }
}

fn log(rows: &[(&str, &str)]) -> String {
    let rows = rows.iter().map(|(player, route)| format!("{player},8,{route}\n"));
    format!("player,number,route\n{}", String::from_iter(rows))
}

#[test]
fn a_finish_takes_the_place_of_a_give_up_and_conflicts_are_not_repeats() {
    let shop = Workshop::exported();
    let played = Day::of(&shop, 0);
    let (best, longer) = (played.route.to_string(), played.detour(1));
    shop.write("first", log(&[("a", ""), ("b", &longer)]));
    shop.ok("plays import first");
    shop.write("second", log(&[("b", &best), ("b", &longer), ("a", &best), ("c", "")]));
    let said = shop.ok("plays import second --dry-run");
    assert!(
        said.contains("1 in place of an earlier try") && said.contains("another try"),
        "{said}"
    );
    let all = shop.json("plays import second");
    let fates = ["imported", "replacing", "repeated", "conflicting"].map(|it| &all[it]);
    assert_eq!(
        (fates.map(Value::clone), counts(&first_day(&shop))),
        ([2, 1, 1, 1].map(Value::from), [3, 2, 1])
    );
}

#[test]
fn a_time_orders_rows_only_if_it_is_a_full_moment() {
    let shop = Workshop::exported();
    let played = Day::of(&shop, 0);
    let (best, longer) = (played.route.to_string(), played.detour(1));
    // The row at par is first in the file, so it counts unless the other is seen to be earlier.
    for (later, earlier, is_ordered) in [
        ("2027-01-04T09:30:00Z", "2027-01-04T09:10:00Z", true),
        ("2027-01-04T09:30:00Z", "2027-01-04T10:10:00+01:00", true),
        ("2027-01-04 09:30:00.002", "2027-01-04 09:30:00.001", true),
        ("4 Jan 2027 1:30 PM", "4 Jan 2027 11:30 AM", true),
        ("04/01/2027 13:30", "04/01/2027 11:30", true),
        ("1799055000", "1799053800000", true),
        ("1799055000.5", "1799053800000000", true),
        ("09:30", "09:10", false),
        ("2027-01-05", "2027-01-04", false),
        ("83", "41", false),
        ("2027-01-04T09:30:00Z", "NULL", false),
    ] {
        shop.ok("plays clear --all");
        shop.write(
            "log",
            format!("time,player,number,route\n{later},a,8,{best}\n{earlier},a,8,{longer}\n"),
        );
        shop.ok("plays import log");
        assert_eq!(first_day(&shop)["at_par"], u64::from(!is_ordered), "{earlier}");
    }
}

#[test]
fn rotated_logs_are_read_oldest_first() {
    let shop = Workshop::exported();
    let played = Day::of(&shop, 0);
    let (best, longer) = (played.route.to_string(), played.detour(1));
    for (newer, older) in [
        ("plays.log", "plays.log.1"),
        ("plays.log.2", "plays.log.10.gz"),
        ("plays.log", "plays.log-20270103.gz"),
        ("plays.log.2027-01-03", "plays.log.2027-01-02"),
        ("plays.csv.002", "plays.csv.001"),
    ] {
        shop.write(&format!("logs/{newer}"), log(&[("a", &best)]));
        shop.write(&format!("logs/{older}"), gzipped(&log(&[("a", &longer)])));
        let mut named = [newer, older].map(|name| format!("logs/{name}"));
        named.sort();
        for logs in ["logs".to_owned(), named.join(" ")] {
            shop.ok("plays clear --all");
            shop.ok(&format!("plays import {logs}"));
            assert_eq!(counts(&first_day(&shop)), [1, 1, 0], "{newer}");
        }
        fs::remove_dir_all(shop.path("logs")).unwrap();
    }
}

#[test]
fn a_night_takes_only_what_is_new_from_logs_that_grow_and_rotate() {
    let shop = Workshop::launched();
    let route = Day::of(&shop, 0).route.to_string();
    let night = |flags: &str| {
        shop.json(&format!("nightly --json-only --plays logs {flags}"))["plays"].take()
    };
    let write = |name, rows| shop.write(name, log(rows).replace(",8,", ",2,"));
    let (early, late) = ([("a", &route[..1]), ("b", "")], [("a", &route[..2])]);
    write("logs/one.csv", &early[..1]);
    write("logs/two.csv", &late);
    night("");
    write("logs/one.csv", &early);
    assert_eq!(night("")["imported"], 1);
    assert_eq!(stored(&shop), ["", &route[..2]]);

    fs::rename(shop.path("logs/one.csv"), shop.path("logs/one.csv.1")).unwrap();
    assert_eq!(night("")["files"], 0);
    assert_eq!(night("--where player=a")["files"], 2, "they are to be read in another way");
}
