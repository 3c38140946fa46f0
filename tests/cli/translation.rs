//! The catalogue of the site's words, and a studio's `strings.toml` in its place.

use std::collections::BTreeSet;

use pipmill_publisher::Folder;
use regex::Regex;
use serde_json::{Value, json};

use crate::workshop::{Workshop, day};

fn translated(language: &str, strings: &str) -> Workshop {
    let shop = Workshop::empty();
    shop.set(&format!("[site]\nlanguage = '{language}'"));
    shop.write("site/strings.toml", strings);
    shop
}

fn keys(list: &Value) -> BTreeSet<&str> {
    list.as_array().unwrap().iter().map(|key| key.as_str().unwrap()).collect()
}

#[test]
fn the_sources_ask_only_for_strings_that_there_are_and_for_all_of_them() {
    let review = translated("de", "").json("site check");
    let all = keys(&review["missing_strings"]);
    let sections = BTreeSet::from_iter(all.iter().map(|key| key.split('.').next().unwrap()));
    let mut sources =
        Workshop::files_in(&Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/publisher")));
    sources.retain(|path, _| [".js", ".html", ".rs"].iter().any(|end| path.ends_with(end)));
    let sources = String::from_iter(sources.values().map(|bytes| String::from_utf8_lossy(bytes)));

    // A key may be put together, as in `box.${box}`, and then stands for all that begin so.
    let mention = Regex::new(r#"["`]([a-z_]+)\.(\w*)(["`]|\$?\{)"#).unwrap();
    let mut unused = all.clone();
    for (_, [section, name, end]) in mention.captures_iter(&sources).map(|found| found.extract()) {
        let is_file = ["js", "css", "html", "json", "xml"].contains(&name);
        if sections.contains(section) && !is_file {
            let key = format!("{section}.{name}");
            let fits =
                |other: &&str| *other == key || (end.ends_with('{') && other.starts_with(&key));
            assert!(all.iter().any(fits), "there is no string {key}");
            unused.retain(|other| !fits(other));
        }
    }
    assert!(all.len() > 700 && unused.is_empty(), "{unused:?}");
}

#[test]
fn the_english_strings_are_a_whole_translation_in_themselves() {
    let english = Workshop::empty().ok("site strings");
    let count =
        english.lines().filter(|line| !line.starts_with('#') && line.contains(" = ")).count();
    let whole = json!({"mistakes": [], "warnings": [], "missing_strings": [], "missing_forms": [], "untranslated": count});
    assert_eq!(translated("de", &english).json("site check"), whole);
    assert!(translated("ger", &english).ok("site check").contains("line 2: no plural rules"));
    // Every string that has a number to count by can have a form for each.
    let counted = english.lines().filter(|line| !line.starts_with('#') && line.contains("{count}"));
    assert!(
        counted.clone().count() > 20 && counted.clone().all(|line| line.contains("= { one = "))
    );
}

#[test]
fn what_a_translation_lacks_is_listed_and_breaks_nothing() {
    let strings = "[pipstep]\nstars = { one = 'звезда', other = '{count} звёзд' }\npar = ''\n\
                   took = 'Ходов: {count}'\ngone = 'x'\npar_is = 'Пар'";
    let review = translated("ru-RU", strings).json("site check");
    assert_eq!(review["missing_forms"], json!(["pipstep.stars.few", "pipstep.stars.many"]));
    let missing = keys(&review["missing_strings"]);
    assert!(missing.contains("pipstep.par") && !missing.contains("pipstep.took"));
    let warning = |line: usize, message| json!({"file": "site/strings.toml", "line": line, "message": message});
    assert_eq!(
        review["warnings"],
        json!([
            warning(5, "there is no string \"pipstep.gone\", so it is not used"),
            warning(6, "pipstep.par_is leaves out {par}"),
        ])
    );
    assert!(translated("ru", strings).ok("site check").contains("\n  pipstep.stars.few\n"));
    // An English site that changes a few words lacks none.
    assert_eq!(translated("en-US", strings).json("site check")["missing_strings"], json!([]));
}

#[test]
fn a_string_that_could_not_be_shown_is_a_mistake_with_its_line() {
    let long = format!("par = '{}'", "x".repeat(2001));
    for (string, said) in [
        ("par = 'Par {pra}'", "pipstep.par has no {pra} to fill in"),
        ("par = 'Par { par }'", "pipstep.par has no { par } to fill in"),
        ("par = { other = 'x' }", "pipstep.par takes one text in quotes"),
        ("par = 3", "pipstep.par takes one text in quotes"),
        ("stars = { one = 'x' }", "pipstep.stars needs the form `other`"),
        ("stars = { other = 'x', lots = 'y' }", "\"lots\" is not a plural form"),
        ("par = “x”", "string values must be quoted, expected literal string: put straight"),
        (&long, "a string has at most 2000 characters"),
    ] {
        let shop = translated("de", &format!("[pipstep]\n\n{string}"));
        shop.found("site check", &format!("error: site/strings.toml, line 3: {said}"));
        assert_eq!(shop.run("site check").out.lines().count(), 2, "{string}");
    }
}

#[test]
fn the_pages_the_feed_and_print_take_their_words_as_text_with_iso_dates() {
    let shop = Workshop::with_pages();
    shop.set("[publish]\nsite_url = 'https://games.example'\n[site]\nlanguage = 'he'");
    let strings = "game.pipstep = '\"><b>{{7*7}}'\ndifficulty.easy = 'קל'\n\
                   [feed]\nentry = '{date}\u{a0}<{number}>'\n[print]\nanswers = '<תשובות>'";
    shop.write("site/strings.toml", strings);
    assert_eq!(shop.run("export").err, "");
    let (page, feed) = (shop.read("public/pipstep/index.html"), shop.read("public/feed.xml"));
    let printed = shop.ok("calendar print --from -7 --through -6");
    for text in [&page, &printed] {
        assert!(
            text.contains("lang=\"he\" dir=\"rtl\"")
                && text.contains("<title>&quot;&gt;&lt;b&gt;{{7*7}}<")
        );
    }
    assert!(page.contains(">How to play<"), "a missing string is in English");
    assert!(
        feed.contains("xml:lang=\"he\"") && feed.contains(", קל.") && !feed.contains("&lt;b&gt;")
    );
    assert!(feed.contains(&format!(">{}\u{a0}&lt;8&gt;</title>", day(0))));
    assert!(printed.contains(&format!("&lt;תשובות&gt; <small>{} to {}<", day(-7), day(-6))));
    let solution = shop.document(&format!("pipstep/solutions/{}", day(-7)));
    assert!(solution["walkthrough"][0].as_str().unwrap().starts_with("Start with"));
}
