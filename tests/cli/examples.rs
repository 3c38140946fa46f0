//! Every block in the manual, run as a reader would. A page's blocks run in order in one shell, in a
//! folder where a first night has run unless the page starts from nothing.
//!
//! | A block of | Is |
//! | --- | --- |
//! | `sh` | commands that must succeed. A server is left running in the background. |
//! | `console` | one `$ command`, and how its output begins. |
//! | `json` | some of the fields of what the command before it printed, with other values. |
//! | `toml` | a file, named in its first line as `# FILE` or `# At the end of FILE`. |
//! | `js` | a module for Node.js. |
//! | `bash`, `cron` | a step of "Going live", which `drill.rs` runs against real servers. |

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::Value;

use crate::workshop::{Ran, TODAY, Workshop, binary};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const FROM_NOTHING: [&str; 4] = ["README.md", "trying.md", "clients.md", "moving.md"];

/// `pipmill` and `cargo`, as a page's commands find them. Servers take any free port.
const SHELL: &str = r#"
    pipmill() {
        case $1 in
            serve | desk | host)
                read -r said < <(exec "$BINARY" --today "$TODAY" --json "$@" --port 0 & echo $! >> servers)
                address=$(grep -o '127.0.0.1:[0-9]*' <<< "$said") ;;
            *) "$BINARY" --today "$TODAY" "$@" ;;
        esac
    }
    cargo() {
        case $* in
            'run --release -- '*) pipmill "${@:4}" ;;
            test) grep -q 'cargo test --locked$' "$ROOT/.ci/run" ;;
            *) false ;;
        esac
    }
    : > servers
    trap 'xargs -r kill < servers' EXIT
"#;

/// Each page of the manual, by its path.
fn pages() -> BTreeMap<PathBuf, String> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|it| it.unwrap().path());
    let paths = docs.chain(["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name)));
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    paths.filter(|path| path.is_file()).map(read).collect()
}

/// The kind and the text of each of a page's blocks.
pub(crate) fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

/// The commands that try the block with this `number`. What is to be compared goes in `shown-NUMBER`.
fn script(name: &str, number: usize, kind: &str, text: &str) -> String {
    let input = format!("<<'END_OF_BLOCK'\n{text}END_OF_BLOCK\n");
    match kind {
        "sh" => {
            let text = text.replace("127.0.0.1:8080", "$address");
            let (before, last) = text.trim_end().rsplit_once('\n').unwrap_or(("", text.trim_end()));
            // The end of a here-document must stand alone.
            if last == "END" { text } else { format!("{before}\n{{ {last}\n}} > printed\n") }
        }
        "console" => {
            format!("{} > shown-{number} || test $? = 1\n", &text.lines().next().unwrap()[2..])
        }
        "json" => format!("cp printed shown-{number}\n"),
        "toml" => {
            let file = text.lines().next().unwrap().strip_prefix("# ").unwrap();
            match file.strip_prefix("At the end of ") {
                Some(file) => format!("cat >> {file} {input}"),
                None => format!("cat > {file} {input}pipmill settings\npipmill site check\n"),
            }
        }
        "js" => format!("node --input-type=module {input}"),
        "bash" | "cron" if name == "going-live.md" => String::new(),
        _ => panic!("nothing tests a block of `{kind}`, as in {name}"),
    }
}

/// Whether `real` has every field that is `shown`, with a value of the same type.
fn is_like(real: &Value, shown: &Value) -> bool {
    match (real, shown) {
        (Value::Object(real), Value::Object(shown)) => shown
            .iter()
            .all(|(name, shown)| real.get(name).is_some_and(|real| is_like(real, shown))),
        (Value::Array(real), Value::Array(shown)) => {
            shown.iter().all(|shown| real.iter().any(|real| is_like(real, shown)))
        }
        _ => std::mem::discriminant(real) == std::mem::discriminant(shown),
    }
}

#[test]
#[ignore = "needs Node.js, curl, jq and sqlite3: `.ci/run examples` runs it"]
fn every_block_in_the_manual_works() {
    let mut kinds = BTreeSet::new();
    for (path, page) in pages() {
        let (name, blocks) = (path.file_name().unwrap().to_str().unwrap(), blocks(&page));
        let shop =
            if FROM_NOTHING.contains(&name) { Workshop::empty() } else { Workshop::launched() };
        let steps =
            blocks.iter().enumerate().map(|(at, (kind, text))| script(name, at, kind, text));
        let mut bash = shop.program("bash");
        bash.envs([("BINARY", &*binary()), ("TODAY", TODAY), ("ROOT", ROOT)]);
        let ran = Ran::of(bash.args([
            "-exo",
            "pipefail",
            "-c",
            &(SHELL.to_owned() + &String::from_iter(steps)),
        ]));
        assert_eq!(ran.code, 0, "{name}\n{}", ran.err);

        for (at, &(kind, text)) in blocks.iter().enumerate() {
            kinds.insert(kind.to_owned());
            let printed = || shop.read(&format!("shown-{at}"));
            let json = |text: &str| serde_json::from_str(text).unwrap();
            let is_as_shown = match kind {
                "console" => printed().starts_with(text.split_once('\n').unwrap().1),
                "json" => is_like(&json(&printed()), &json(text)),
                _ => continue,
            };
            assert!(is_as_shown, "{name} shows\n{text}but it printed\n{}", printed());
        }
    }
    assert_eq!(Vec::from_iter(kinds), ["bash", "console", "cron", "js", "json", "sh", "toml"]);
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let (pages, mut links) = (pages(), 0);
    let link = Regex::new(r#"(?:\]\(|src=")([^)"\#:]*)(?:\#([^)]*))?[)"]"#).unwrap();
    let anchor = |heading: &str| {
        let kept = heading.chars().filter(|it| it.is_alphanumeric() || " -".contains(*it));
        String::from_iter(kept).trim().to_lowercase().replace(' ', "-")
    };
    for (path, page) in &pages {
        for found in link.captures_iter(page) {
            let to =
                if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            let is_there = match found.get(2) {
                None => to.exists(),
                Some(wanted) => fs::read_to_string(&to).is_ok_and(|page| {
                    page.lines().any(|it| it.starts_with('#') && anchor(it) == wanted.as_str())
                }),
            };
            assert!(is_there, "{}: {}", path.display(), &found[0]);
            links += 1;
        }
    }
    assert!(links > 100);
}
