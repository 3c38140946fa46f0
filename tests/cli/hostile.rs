//! Input that nobody should send, and files that have rotted. None may cause a panic or a loss.

use std::io::Write;
use std::process::Stdio;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::workshop::{EXAMPLE, Ran, TODAY, Workshop, words};

/// Runs pipmill with 400 MB of address space.
pub(crate) fn capped(shop: &Workshop, line: &str) -> Ran {
    let limit = ["-c", r#"ulimit -v 400000 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_pipmill")];
    Ran::of(
        shop.program("sh").args(limit).args(["--threads", "1", "--today", TODAY]).args(words(line)),
    )
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn every_reader_refuses_endless_binary_and_deeply_nested_files_in_little_memory() {
    let shop = Workshop::exported();
    let mut noise = vec![0; 100_000];
    ChaCha8Rng::seed_from_u64(1).fill_bytes(&mut noise);
    shop.write("binary", noise);
    shop.write("empty", "");
    shop.write("nested.json", "[".repeat(500_000));
    shop.write("nested.toml", format!("a = {}", "{b = [".repeat(100_000)));
    shop.write("wide.csv", format!("date,note\n{}x", ",".repeat(30 << 20)));
    shop.write("long.csv", format!("date,note\n{}", "x,y\n".repeat(4 << 20)));
    shop.write("nested objects.json", "{\"code\":\n".repeat(200_000));
    shop.write(
        "keys.json",
        (0..50_000).map(|key| format!("{{\"{key}\":1}}\n")).collect::<String>(),
    );
    shop.write("long date.csv", format!("date,note\n{},y", "1 ".repeat(15 << 20)));
    let before = shop.content();

    let readers = [
        "pipstep solve --file",
        "pipfold check --date today",
        "schedule set",
        "sheet read",
        "import",
        "restore",
        "adopt",
    ];
    let files = [
        "/dev/zero",
        "binary",
        "empty",
        "nested.json",
        "nested objects.json",
        "keys.json",
        "nested.toml",
        "wide.csv",
        "long.csv",
        "long date.csv",
        "public/v1",
        "nothing",
    ];
    for (reader, file) in readers.into_iter().flat_map(|reader| files.map(|file| (reader, file))) {
        let ran = capped(&shop, &format!("{reader} '{file}'"));
        assert_eq!(ran.code, 2, "{reader} {file}: {}", ran.err);
        assert!(ran.err.len() < 5000 && ran.err.starts_with("error: "), "{reader} {file}");
    }
    assert_eq!(shop.content(), before);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let shop = Workshop::exported();
    for line in [
        "calendar list --json",
        "schedule show",
        "man",
        "completions zsh",
        "pipstep solve --file -",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let (input, mut feed) = std::io::pipe().unwrap();
        writeln!(feed, "{EXAMPLE}").unwrap();
        let ran = Ran::of(shop.command(line).stdin(input).stdout(Stdio::from(writer)));
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{line}");
    }
}

#[test]
fn a_rotted_database_never_changes_what_players_have() {
    let sound = Workshop::exported();
    let (database, bundle) = (sound.files("")["pipmill.db"].clone(), sound.files("public"));
    let (mut random, mut noticed) = (ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..25 {
        let mut rotted = database.clone();
        for _ in 0..40 {
            rotted[random.next_u32() as usize % database.len()] = random.next_u32() as u8;
        }
        sound.write("pipmill.db", rotted);
        let lines = ["status", "calendar list", "calendar swap +7 +14", "export --json-only"];
        let codes = lines.map(|line| sound.run(line).code);
        assert!(codes.iter().all(|code| (0..=2).contains(code)), "{codes:?}");
        noticed += usize::from(codes != [0; 4]);
        assert!(sound.files("public") == bundle);
    }
    assert!(noticed > 20, "{noticed}");
}

#[test]
fn a_date_that_has_rotted_by_centuries_is_a_few_findings_and_holds_nothing_back() {
    let shop = Workshop::launched();
    shop.sql("UPDATE trays SET date = '9028-01-04' WHERE date = '2028-01-04'");
    let status = shop.run("status --json").json();
    assert!((1..10).contains(&status["problems"].as_array().unwrap().len()), "{status}");
    let audit = shop.run("audit --from +365 --game pipstep --json").json();
    let gap = &audit["findings"][0];
    assert_eq!([&gap["date"], &gap["kind"]], ["2028-01-05", "missing_day"]);
    assert!(
        gap["message"].as_str().unwrap().ends_with("through 9028-01-03") && audit["checked"] == 2
    );
    assert_eq!(shop.json("nightly --json-only --today 2027-01-05")["released"], 1);
}
