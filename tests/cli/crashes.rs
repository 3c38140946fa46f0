//! Kills and failed writes.

use std::process::Stdio;
use std::time::{Duration, Instant};

use pipmill_publisher::Address;
use pipmill_publisher::documents::{Document, Index};
use pipmill_rules::DailyGame;

use crate::workshop::{Files, Ran, Workshop, day};

/// A run that takes longer than this has hung.
const PATIENCE: Duration = Duration::from_secs(120);

/// What must hold at every moment, given the bundles before and after an undisturbed run.
fn assert_whole(shop: &Workshop, before: &Files, after: &Files) {
    assert_eq!(shop.select("PRAGMA integrity_check"), ["ok"]);
    let (visible, released) =
        (shop.files("public"), shop.select("SELECT max(date) FROM releases").remove(0));
    for (path, bytes) in &visible {
        assert!(
            [before, after].iter().any(|whole| whole.get(path) == Some(bytes)),
            "{path} is neither the old file nor the new"
        );
        assert!(
            Address::of(path)
                .and_then(Address::day)
                .is_none_or(|(_, date)| date.to_string() <= released),
            "{path} is unrecorded"
        );
    }
    let index = Index::from_json(&visible["v1/index.json"]).unwrap();
    for (game, date) in index.days().flat_map(|date| DailyGame::ALL.map(|game| (game, date))) {
        assert!(visible.contains_key(&Address::Day(game, date).to_string()));
        assert!(
            !index.has_solutions(date)
                || visible.contains_key(&Address::Solution(game, date).to_string())
        );
    }
}

fn assert_recovers(shop: &Workshop, night: &str, undisturbed: &Workshop) {
    shop.ok(night);
    assert!(
        shop.files("public") == undisturbed.files("public")
            && shop.content() == undisturbed.content()
    );
    assert!(!shop.path("public/.pipmill-staging").exists());
}

#[test]
fn a_kill_at_any_moment_leaves_everything_whole_and_the_next_run_finishes() {
    kill_nights(|| Workshop::launched().with_tables_in("public"), 2);
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn so_does_a_kill_at_sixteen_moments() {
    kill_nights(Workshop::launched, 8);
}

/// Kills nights at twice as many moments as `parts`.
fn kill_nights(start: fn() -> Workshop, parts: u32) {
    // This night makes days, releases them, writes the pages and deletes old days.
    let night = format!("--today {} nightly --keep-days 3", day(4));
    let undisturbed = start();
    let (before, began) = (undisturbed.files("public"), Instant::now());
    undisturbed.ok(&night);
    let (length, after) = (began.elapsed(), undisturbed.files("public"));

    // Moments spread over the whole run, and then moments picked by what has reached the folder.
    let by_time = (0..parts).map(|part| (length * part / parts, 0));
    let files =
        |part: u32| before.len() + (after.len() - before.len()) * part as usize / parts as usize;
    let by_files = (1..=parts).map(|part| (Duration::ZERO, files(part)));
    let mut killed = 0;
    for (delay, files) in by_time.chain(by_files) {
        let shop = start();
        let mut child = shop.command(&night).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(delay);
        let folder = pipmill_publisher::Folder::new(shop.path("public"));
        let deadline = Instant::now() + PATIENCE;
        while child.try_wait().unwrap().is_none()
            && folder.list().is_ok_and(|listed| listed.len() < files)
        {
            assert!(Instant::now() < deadline || child.kill().is_err(), "the night hangs");
            std::thread::sleep(Duration::from_micros(300));
        }
        child.kill().unwrap();
        killed += usize::from(!child.wait().unwrap().success());
        assert_whole(&shop, &before, &after);
        assert_recovers(&shop, &night, &undisturbed);
    }
    assert!(killed > parts as usize / 3, "only {killed} runs were cut short");
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_failed_write_is_an_error_and_the_next_run_finishes() {
    let night = format!("--today {} export", day(3));
    let undisturbed = Workshop::exported();
    let before = undisturbed.files("public");
    undisturbed.ok(&night);
    let after = undisturbed.files("public");

    // A limit on the size of files fails a write part of the way through, as a full disk does.
    let limited = |shop: &Workshop, blocks: u32| {
        let line = format!(
            "trap '' XFSZ; ulimit -f {blocks}; exec {} {night}",
            env!("CARGO_BIN_EXE_pipmill")
        );
        let ran = Ran::of(shop.program("sh").args(["-c", &line]));
        assert!(ran.code == 2 && ran.err.starts_with("error: "), "{blocks}: {}", ran.err);
        assert_whole(shop, &before, &after);
    };
    for blocks in [0, 8, 200] {
        let shop = Workshop::exported();
        limited(&shop, blocks);
        assert_recovers(&shop, &night, &undisturbed);
    }

    // With the days already released elsewhere, it is the bundle's files that fail.
    let shop = Workshop::exported();
    shop.ok(&format!("{night} --out elsewhere"));
    [0, 2].into_iter().for_each(|blocks| limited(&shop, blocks));
    let obstacle = shop.path(&format!("public/v1/pipstep/{}.json", day(5)));
    std::fs::create_dir(&obstacle).unwrap();
    let ran = shop.run(&night);
    assert!(
        ran.code == 2
            && ran.err.contains(&format!("could not write public/v1/pipstep/{}.json", day(5))),
        "{}",
        ran.err
    );
    assert_whole(&shop, &before, &after);
    std::fs::remove_dir(obstacle).unwrap();
    assert_recovers(&shop, &night, &undisturbed);
}

#[test]
fn an_output_folder_that_cannot_be_made_releases_nothing() {
    let shop = Workshop::drafted();
    shop.write("file", "");
    shop.refused("export --out file/public", "could not create file/public");
    Workshop::exported().refused("export --out public/v1", "among a bundle's own files");
}

#[test]
fn an_interrupted_generate_keeps_the_finished_days_and_the_next_run_ends_the_same() {
    let shop = Workshop::empty();
    shop.ok("init");
    let mut child = shop.command("generate --quiet").spawn().unwrap();
    let deadline = Instant::now() + PATIENCE;
    while shop.content().is_empty() {
        assert_eq!(child.try_wait().unwrap(), None, "it ended with no day stored");
        assert!(Instant::now() < deadline || child.kill().is_err(), "it stored no day");
        std::thread::sleep(Duration::from_millis(5));
    }
    // pipmill handles no signal, so this is what Ctrl-C does. A background job would ignore that.
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    let (kept, whole) = (shop.content(), Workshop::launched().content());
    assert!(kept.len() < whole.len() && whole.starts_with(&kept));
    shop.ok("generate --through +120");
    assert_eq!(shop.content(), whole[..122]);
}
