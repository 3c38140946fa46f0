//! The crates that were cut by subject keep their imports one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

const CRATES: [&str; 5] = ["tables", "hosting", "calendar", "plays", "pipeline"];

/// The text of each file under `folder`, by its module's path.
fn modules(folder: &Path, prefix: &str) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{prefix}::{}", path.file_stem().unwrap().to_str().unwrap());
        if path.is_dir() {
            found.extend(modules(&path, &name));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.insert(name, fs::read_to_string(path).unwrap());
        }
    }
    found
}

/// The paths that the `use` lines of `text` name, from `crate` where they are our own.
fn imports(module: &str, text: &str) -> Vec<String> {
    let line = Regex::new(r"(?m)^(?:pub )?use ([\w:]+)::\{?([^;]*?)\}?;").unwrap();
    let parent = module.rsplit_once("::").unwrap().0;
    let mut paths = Vec::new();
    for [head, names] in line.captures_iter(text).map(|found| found.extract().1) {
        let head = match module {
            "crate::lib" => format!("crate::{head}"),
            _ => head.replacen("super", parent, 1),
        };
        paths.extend(names.split(',').map(|name| format!("{head}::{}", name.trim())));
    }
    paths
}

/// The files that lie on a circle of imports, or between two.
fn in_circles(modules: &BTreeMap<String, String>) -> Vec<&str> {
    let exports = imports("crate::lib", &modules["crate::lib"]);
    let home = |path: String| {
        let name = path.strip_prefix("crate").map(|rest| rest.split("::").nth(1).unwrap());
        let exported = exports.iter().find(|it| it.rsplit("::").next() == name);
        let path = exported.filter(|_| path.matches("::").count() == 1).unwrap_or(&path);
        modules.keys().find(|module| format!("{path}::").starts_with(&format!("{module}::")))
    };
    let mut left: BTreeMap<_, BTreeSet<_>> = modules
        .iter()
        .map(|(module, text)| {
            (module, imports(module, text).into_iter().filter_map(home).collect())
        })
        .collect();
    loop {
        let before = left.clone();
        left.retain(|module, uses| {
            uses.iter().any(|it| before.contains_key(it))
                && before.values().any(|it| it.contains(module))
        });
        if left.len() == before.len() {
            return left.into_keys().map(String::as_str).collect();
        }
    }
}

#[test]
fn no_file_imports_its_way_back_to_itself() {
    for name in CRATES {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates").join(name).join("src");
        assert_eq!(in_circles(&modules(&source, "crate")), [""; 0], "in {name}");
    }
}

#[test]
fn a_circle_is_found_through_the_names_that_a_crate_exports() {
    let files = [
        ("crate::lib", "pub use days::state::{Day, State};"),
        ("crate::days::state", "use super::past::Past;"),
        ("crate::days::past", "use crate::words::tidy;"),
        ("crate::words", "use crate::{Day, Other};"),
        ("crate::bystander", "use crate::State;"),
    ];
    let files = files.map(|(module, text)| (module.to_owned(), text.to_owned())).into();
    assert_eq!(in_circles(&files), ["crate::days::past", "crate::days::state", "crate::words"]);
}
