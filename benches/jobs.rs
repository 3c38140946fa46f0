//! Whole commands of the real binary: time, CPU time and memory, beside baselines from the same run.
//!
//! `cargo bench --bench jobs -- night decade` runs only the parts named. `century` runs only if named.
#![expect(clippy::print_stdout, reason = "its output is the report")]

mod backups;
mod boards;
mod collections;
#[cfg(feature = "server")]
mod host;
mod plain;
mod plays;
#[cfg(feature = "server")]
mod rooms;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use pipmill_solver::{Cpu, pipstep::par};
use tempfile::TempDir;
use wait4::Wait4;

use boards::{MONDAY, SUNDAY, random_boards};

/// What one command cost: seconds, CPU seconds and megabytes.
#[derive(Clone, Copy, Default)]
struct Cost {
    wall: f64,
    cpu: f64,
    memory: f64,
}

fn measure(command: &mut Command) -> Cost {
    let began = Instant::now();
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let said = std::io::read_to_string(child.stderr.take().unwrap()).unwrap();
    let ended = child.wait4().unwrap();
    assert!(ended.status.success(), "{command:?} failed: {said}");
    let (cpu, memory) =
        ((ended.rusage.utime + ended.rusage.stime).as_secs_f64(), ended.rusage.maxrss as f64 / 1e6);
    Cost { wall: began.elapsed().as_secs_f64(), cpu, memory }
}

/// The quickest try at each of `N` jobs, since other work on the machine can only slow one down.
/// They take turns, so that a slow spell falls on all of them.
fn best_of<const N: usize>(tries: usize, mut run: impl FnMut(usize) -> Cost) -> [Cost; N] {
    let rounds = (0..tries).map(|_| std::array::from_fn(&mut run));
    let quicker = |one: Cost, other: Cost| if one.wall < other.wall { one } else { other };
    rounds.reduce(|best, next| std::array::from_fn(|job| quicker(best[job], next[job]))).unwrap()
}

fn report(name: &str, cost: Cost, against: String) {
    println!(
        "{name:<36}{:>8.3} s {:>8.3} s CPU {:>6.1} MB  {against}",
        cost.wall, cost.cpu, cost.memory
    );
}

fn day(days: i64) -> Date {
    Date::new(2027, 1, 4).unwrap() + days
}

/// Runs pipmill in `folder`, `days` after the first night. What it prints goes to `output`.
fn pipmill(folder: &Path, days: i64, line: &str) -> Cost {
    run(env!("CARGO_BIN_EXE_pipmill"), folder, days, line)
}

fn run(program: &str, folder: &Path, days: i64, line: &str) -> Cost {
    let mut command = Command::new(program);
    command.current_dir(folder).env("PIPMILL_SEED", "benchmark").env_remove("PIPMILL_DB");
    command.args(["--today", &day(days).to_string()]).args(line.split(' '));
    measure(command.stdout(fs::File::create(folder.join("output")).unwrap()))
}

fn output(folder: &Path) -> String {
    fs::read_to_string(folder.join("output")).unwrap()
}

/// What one plain search of a random board of this tier costs.
fn plain_search(tier: (u8, usize, usize)) -> Cost {
    let (boards, began) = (random_boards(tier, 1000), Instant::now());
    assert!(boards.iter().filter_map(plain::par).count() > 500);
    Cost { wall: began.elapsed().as_secs_f64() / 1000.0, ..Cost::default() }
}

fn files(folder: &Path) {
    for (name, tier) in [("5×5", MONDAY), ("7×7", SUNDAY)] {
        let solvable =
            random_boards(tier, 1100).into_iter().filter(|board| par(Cpu::best(), board).is_some());
        let codes: String = solvable.take(1000).map(|board| board.code() + "\n").collect();
        for boards in [100_000, 1_000_000] {
            // A little at a time, since a child's peak memory counts its parent's.
            let mut file = fs::File::create(folder.join("boards")).unwrap();
            (0..boards / 1000).for_each(|_| file.write_all(codes.as_bytes()).unwrap());
            let line = "pipstep solve --par-only --json --threads 1 --file boards";
            let [plain, was, cost] = best_of(7, |job| match job {
                0 => plain_search(tier),
                1 => run(&released(), folder, 0, line),
                _ => pipmill(folder, 0, line),
            });
            let answers = BufReader::new(fs::File::open(folder.join("output")).unwrap());
            assert_eq!(answers.lines().count(), boards);
            let ratio = plain.wall * boards as f64 / cost.cpu;
            let against = format!(
                "{ratio:.0}× a plain search of {:.0} µs; {:.2}× 0.1.1's CPU time",
                plain.wall * 1e6,
                cost.cpu / was.cpu
            );
            report(&format!("par of {boards} {name} boards"), cost, against);
        }
    }
}

/// Audits ten years of another program's boards, and a hundred, as CSV and as a workbook.
fn outside(folder: &Path) {
    pipmill(folder, 0, "generate --db year.db --through +362");
    pipmill(folder, 0, "sheet write --db year.db year.csv");
    let year = fs::read_to_string(folder.join("year.csv")).unwrap();
    let year: Vec<Vec<&str>> = year.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let boards: Vec<Board> = year.iter().map(|row| row[4].parse().unwrap()).collect();
    let [plain] = best_of(3, |_| {
        let began = Instant::now();
        assert!(boards.iter().all(|board| plain::par(board).is_some()));
        Cost { wall: began.elapsed().as_secs_f64() / boards.len() as f64, ..Cost::default() }
    });

    let mut decade = [Cost::default(); 3];
    for years in [10, 100] {
        let rows = (0..365 * years).zip(year.iter().cycle());
        let rows =
            rows.map(|(days, row)| format!("{},{},{},{}\n", day(days), days + 1, row[4], row[5]));
        fs::write(
            folder.join("past.csv"),
            format!("date,number,code,par\n{}", rows.collect::<String>()),
        )
        .unwrap();
        let jobs = [
            ("CSV, written back", "audit --file past.csv --out past.xlsx"),
            ("CSV", "audit --file past.csv"),
            ("a workbook", "audit --file past.xlsx"),
        ];
        let costs = best_of(3, |job| {
            let cost = pipmill(folder, 0, jobs[job].1);
            assert!(output(folder).contains(&format!("{} right", 365 * years)));
            cost
        });
        if years == 10 {
            decade = costs;
        }
        for ((name, _), (cost, base)) in jobs.into_iter().zip(costs.into_iter().zip(decade)) {
            let searches = cost.cpu / (plain.wall * 365.0 * years as f64);
            let against = format!(
                "{searches:.2} plain searches a board; {:.1}× ten years",
                cost.wall / base.wall
            );
            report(&format!("{years} years of {name}"), cost, against);
        }
    }
}

fn strategy(folder: &Path) {
    let [one, two] =
        best_of(15, |job| pipmill(folder, 0, &format!("pipfold strategy --threads {}", job + 1)));
    assert!(output(folder).contains("254.587729"));
    report("strategy, 1 thread", one, String::new());
    report("strategy, 2 threads", two, format!("{:.2}× one thread", one.wall / two.wall));
    if Command::new("yatzy-solver").arg("--version").output().is_err() {
        return println!(
            "For the baseline, first run: cargo install yatzy-solver-cli --version 1.0.0"
        );
    }
    let mut rival = Command::new("yatzy-solver");
    rival.args([
        "build",
        "--variant",
        "american+forced-joker",
        "--precision",
        "f64",
        "--out",
        "table",
    ]);
    let rival = measure(rival.current_dir(folder).stdout(Stdio::null()));
    report("yatzy-solver 1.0.0", rival, format!("{:.0}× our CPU time", rival.cpu / one.cpu));
}

/// Version 0.1.1's binary.
fn released() -> String {
    std::env::var("PIPMILL_RELEASED").expect("this needs a build of 0.1.1: `benches/run` makes one")
}

fn first_night(folder: &Path) {
    let released = released();
    let [one, two, one_was, two_was] = best_of(5, |job| {
        let (fresh, line) =
            (TempDir::new_in(folder).unwrap(), format!("nightly --threads {}", job % 2 + 1));
        let cost = match job {
            0 | 1 => pipmill(fresh.path(), 0, &line),
            _ => run(&released, fresh.path(), 0, &line),
        };
        assert!(output(fresh.path()).contains("367 boards and 367 trays"));
        cost
    });
    report("0.1.1's first night, 1 thread", one_was, String::new());
    report("0.1.1's first night, 2 threads", two_was, String::new());
    report("first night, 1 thread", one, format!("{:.2}× its CPU time", one.cpu / one_was.cpu));
    let (cpu, speed) = (two.cpu / two_was.cpu, one.wall / two.wall);
    report(
        "first night, 2 threads",
        two,
        format!("{cpu:.2}× its CPU time; {speed:.2}× one thread"),
    );
}

/// Audits and ordinary nights, taken in turn with 0.1.1's, and with nights that have nine years released.
fn routine(folder: &Path) {
    let (ours, theirs, later) = (env!("CARGO_BIN_EXE_pipmill"), released(), 365 * 9);
    let [year, year_was, decade] = [(); 3].map(|()| TempDir::new_in(folder).unwrap());
    pipmill(decade.path(), 0, &format!("generate --through +{}", later + 365));
    let calendars =
        [(ours, year.path(), 0), (&*theirs, year_was.path(), 0), (ours, decade.path(), later)];
    for (program, folder, today) in calendars {
        run(program, folder, today, "nightly --catch-up");
    }

    for (name, line) in [("a year's audit", "audit"), ("five days' audit", "audit --bundle public")]
    {
        let [is, was] = best_of(3, |job| {
            let (program, folder, _) = calendars[job];
            let cost = run(program, folder, 0, line);
            assert!(output(folder).contains("0 errors, 0 warnings"));
            cost
        });
        report(&format!("0.1.1's, {name}"), was, String::new());
        report(
            name,
            is,
            format!("{:.2}× its time; {:.2}× its CPU time", is.wall / was.wall, is.cpu / was.cpu),
        );
    }

    let mut weeks = [[Cost::default(); 3]; 5];
    for (night, week) in (1..=35).map(|night| (night, (night - 1) as usize / 7)) {
        for (mean, (program, folder, today)) in weeks[week].iter_mut().zip(calendars) {
            let cost = run(program, folder, today + night, "nightly");
            assert!(output(folder).contains("Released 1 day"));
            *mean =
                Cost { wall: mean.wall + cost.wall / 7.0, cpu: mean.cpu + cost.cpu / 7.0, ..cost };
        }
    }
    let mut weeks = weeks.into_iter().flatten();
    let [is, was, aged] = best_of(5, |_| weeks.next().unwrap());
    let against = |one: Cost, other: Cost, whose: &str| {
        format!(
            "{:.2}× {whose} time; {:.2}× its CPU time",
            one.wall / other.wall,
            one.cpu / other.cpu
        )
    };
    report("0.1.1's ordinary night", was, String::new());
    report("ordinary night, 1 year", is, against(is, was, "0.1.1's"));
    report("ordinary night, 10 years", aged, against(aged, is, "one year's"));
}

/// Makes a calendar `years` long, releases all but its last year, and measures each job on it.
fn at_length(folder: &Path, years: i64) -> [(&'static str, Cost); 8] {
    let (fresh, today) = (TempDir::new_in(folder).unwrap(), 365 * (years - 1));
    let folder = fresh.path();
    if years > 50 {
        // About 6,200 boards meet the built-in Monday, by a count among 60 million random ones. The last
        // are the hardest to find, so they give out after about 87 years.
        pipmill(folder, 0, "init");
        pipmill(folder, 0, "schedule show");
        let wider = output(folder).replace("[9, 12]", "[9, 13]").replace("[0, 17.9]", "[0, 21.9]");
        fs::write(folder.join("wider.toml"), wider).unwrap();
        pipmill(folder, 0, "schedule set wider.toml");
    }
    let generate = pipmill(folder, 0, &format!("generate --through +{}", 365 * years));
    let audit = pipmill(folder, 0, "audit");
    assert!(output(folder).contains("0 errors, 0 warnings"));
    pipmill(folder, today, "nightly --catch-up");
    let sunday = day(today + 30) + (6 - day(today + 30).weekday() as i64);
    let [list, edit, candidates, reroll] = ["list", "title @ Sunday", "candidates @", "reroll @"]
        .map(|line| {
            pipmill(folder, today, &format!("calendar {}", line.replace('@', &sunday.to_string())))
        });
    let searches = ["find --par 20..25 --sort difficulty", "find --idea sacrifice --theme loop"];
    let [by_par, by_idea] = best_of(5, |job| {
        let cost = pipmill(folder, today, &format!("calendar {}", searches[job]));
        assert!(output(folder).ends_with("boards.\n"));
        cost
    });
    [
        ("generate", generate),
        ("audit", audit),
        ("list a month", list),
        ("set a title", edit),
        ("Sunday's candidates", candidates),
        ("reroll a Sunday", reroll),
        ("find by par", by_par),
        ("find by idea and theme", by_idea),
    ]
}

fn lengths(folder: &Path, longer: i64) {
    let year = at_length(folder, 1);
    year.iter().for_each(|(job, cost)| report(&format!("{job}, 1 year"), *cost, String::new()));
    for ((job, cost), (_, base)) in at_length(folder, longer).into_iter().zip(year) {
        report(
            &format!("{job}, {longer} years"),
            cost,
            format!("{:.1}× one year's time", cost.wall / base.wall),
        );
    }
}

/// Six candidates for a Sunday from each sketch, beside six with nothing asked.
fn sketches(folder: &Path) {
    pipmill(folder, 0, "generate --db sketches.db --through +60");
    let orders = [
        ("nothing", ""),
        ("a heart", " --sketch #..#..#/......./......./......./#.....#/##...##/###.###"),
        ("a tree", " --sketch ###.###/##...##/#.....#/##...##/#.....#/......./###.###"),
        ("a smile", " --sketch ......./.#...#./......./#.....#/.#...#./..###../......."),
    ];
    let costs: [Cost; 4] = best_of(5, |job| {
        let line = format!("calendar candidates --db sketches.db 2027-02-14{}", orders[job].1);
        let cost = pipmill(folder, 0, &line);
        assert_eq!(output(folder).matches(": par ").count(), 6);
        cost
    });
    for ((name, _), cost) in orders.into_iter().zip(costs) {
        let against = format!("{:.2}× a plain Sunday's", cost.wall / costs[0].wall);
        report(&format!("candidates from {name}"), cost, against);
    }
}

/// A name, and what to measure in a scratch folder.
type Part = (&'static str, fn(&Path));

fn main() {
    let named: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let parts: &[Part] = &[
        ("files", files),
        ("outside", outside),
        ("strategy", strategy),
        ("night", first_night),
        ("routine", routine),
        ("backups", backups::backups),
        ("plays", plays::plays),
        ("sketches", sketches),
        ("collections", collections::collections),
        ("decade", |folder| lengths(folder, 10)),
        ("century", |folder| lengths(folder, 100)),
        // These come last, since they swell this process and a child's peak memory counts its parent's.
        #[cfg(feature = "server")]
        ("host", host::host),
        #[cfg(feature = "server")]
        ("rooms", rooms::rooms),
    ];
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for &(name, part) in parts {
        if named.iter().any(|wanted| wanted == name) || (named.is_empty() && name != "century") {
            part(folder.path());
        }
    }
}
