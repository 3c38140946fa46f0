//! The manual: help texts, man pages, and the commands that the docs show.

use crate::workshop::{Ran, TODAY, Workshop};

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
#[ignore = "it is long: `.ci/full long` runs it"]
fn every_sh_block_in_the_docs_runs() {
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_pipmill"));
    let pipmill = format!("pipmill() {{ '{}' --today {TODAY} \"$@\"; }}", binary.display());
    let mut blocks = 0;
    for page in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let path = page.unwrap().path();
        let text = if path.is_file() { std::fs::read_to_string(&path).unwrap() } else { continue };
        // A page's blocks run in one shell, in a folder where a first night has run.
        let shown = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let script = format!("{pipmill}\n{}", shown.inspect(|_| blocks += 1).collect::<String>());
        let ran = Ran::of(Workshop::launched().program("sh").args(["-exc", &script]));
        assert_eq!(ran.code, 0, "{}\n{}", path.display(), ran.err);
    }
    assert!(blocks >= 10);
}

#[test]
fn every_transcript_in_the_docs_is_what_its_command_prints() {
    let pages = [
        include_str!("../../docs/pipstep.md"),
        include_str!("../../docs/auditing.md"),
        include_str!("../../docs/bank.md"),
    ];
    for page in pages {
        let shown = page.split_once("```text\n$ pipmill ").unwrap().1.split("```").next().unwrap();
        let (line, printed) = shown.split_once('\n').unwrap();
        let ran = Workshop::launched().run(line);
        assert!(ran.out.starts_with(printed), "{line}\n{}", ran.out);
    }
}
