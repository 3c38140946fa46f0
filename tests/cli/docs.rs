//! The manual: help texts, man pages and completions.

use std::collections::BTreeSet;

use crate::workshop::{Ran, Workshop};

/// Every command that has a man page, such as `["calendar", "set"]`.
fn commands(shop: &Workshop) -> Vec<Vec<String>> {
    shop.ok("man --out man");
    let words =
        |page: &String| page.trim_end_matches(".1").split('-').skip(1).map(String::from).collect();
    let commands: Vec<Vec<String>> = shop.files("man").keys().map(words).collect();
    assert!(commands.len() > 60 && shop.ok("man").contains(".TH pipmill 1"));
    commands.into_iter().filter(|command| !command.is_empty()).collect()
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn bash_completes_every_command() {
    let shop = Workshop::empty();
    shop.write("completions", shop.ok("completions bash"));
    let offered = |before: &[String], begun: &str| {
        let script = r#". completions; COMP_WORDS=(pipmill "$@") COMP_CWORD=$#
            _pipmill pipmill "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}""#;
        let ran = Ran::of(shop.program("bash").args(["-c", script, "-"]).args(before).arg(begun));
        Vec::from_iter(ran.out.split_whitespace().map(String::from))
    };
    for command in commands(&shop) {
        let (last, before) = command.split_last().unwrap();
        assert!(offered(before, &last[..2]).contains(last), "{command:?}");
    }
    assert_eq!(offered(&["audit".to_owned(), "--game".to_owned()], ""), ["pipstep", "pipfold"]);
}

#[test]
fn every_command_has_an_example_in_its_help_or_its_familys() {
    let shop = Workshop::empty();
    let has_example = |command: &Vec<String>| {
        [&command[..], &command[..1]].iter().any(|page| {
            let help = shop.ok(&format!("{} --help", page.join(" ")));
            let examples = help.split_once("\nExample").unwrap_or_default().1;
            format!("{examples} ")
                .replace('\n', " ")
                .contains(&format!("pipmill {} ", command.join(" ")))
        })
    };
    let lacking = Vec::from_iter(commands(&shop).into_iter().filter(|it| !has_example(it)));
    assert!(lacking.is_empty(), "{lacking:?}");
}

#[test]
fn the_help_lists_every_command_once_with_the_main_jobs_first() {
    let shop = Workshop::empty();
    let help = shop.ok("--help");
    let list = help.split_once("Options").unwrap().0.lines().filter(|line| line.starts_with("  "));
    let mut listed = Vec::from_iter(list.filter_map(|line| line.split_whitespace().next()));
    assert_eq!(listed[..4], ["nightly", "calendar", "export", "audit"]);
    let mut all = Vec::from_iter(commands(&shop).into_iter().filter(|it| it.len() == 1).flatten());
    all.sort();
    listed.sort();
    assert_eq!(listed, all);
}

#[test]
fn every_example_in_the_help_is_a_command_that_pipmill_takes() {
    let (shop, mut examples) = (Workshop::empty(), BTreeSet::new());
    for command in commands(&shop).into_iter().chain([Vec::new()]) {
        let help = shop.ok(&format!("{} --help", command.join(" ")));
        let lines = help.split_once("\nExample").unwrap_or_default().1.lines();
        // What follows is a remark, or the shell's.
        let own = |text: &str| {
            ["  ", " &&", " |", " >"]
                .iter()
                .fold(text.to_owned(), |text, end| text.split(end).next().unwrap().to_owned())
        };
        examples.extend(
            lines
                .filter(|it| it.starts_with("  "))
                .flat_map(|it| it.split("pipmill ").skip(1).take(1))
                .map(own),
        );
    }
    assert!(examples.len() > 120);
    // The words before `--help` are parsed, and nothing is run.
    examples.iter().for_each(|example| drop(shop.ok(&format!("{example} --help"))));
}
