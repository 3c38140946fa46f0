//! `audit --bundle --db`: careful forgeries fail, and honest bundles pass.

use std::fs;

use pipmill_publisher::sha256;

use crate::workshop::{Workshop, day};

const AUDIT: &str = "audit --game pipstep --db pipmill.db --bundle";

fn replace(shop: &Workshop, name: &str, from: &str, to: &str) {
    let path = format!("public/v1/{name}.json");
    assert!(shop.read(&path).contains(from), "{path} has no {from}");
    shop.write(&path, shop.read(&path).replace(from, to));
}

fn solutions_through(shop: &Workshop, last: &str) {
    replace(
        shop,
        "index",
        r#""solutions_through":"2027-01-02""#,
        &format!(r#""solutions_through":{last}"#),
    );
}

#[test]
fn a_forgery_fails_though_its_manifest_is_put_right() {
    type Forgery = fn(&Workshop);
    let forgeries: [(&str, Forgery); 10] = [
        ("which no export wrote", |shop| {
            let rows = shop.select(
                "SELECT game || '/solutions/' || date || solution FROM releases ORDER BY revision",
            );
            for (name, text) in rows.iter().map(|row| row.split_at(row.find('{').unwrap())) {
                shop.write(&format!("public/v1/{name}.json"), text);
            }
            solutions_through(shop, r#""2027-01-07""#);
        }),
        ("outside the index's days", |shop| {
            let old = shop.read("public/v1/pipstep/2026-12-28.json");
            shop.ok("export --json-only --keep-days 3");
            shop.write(
                "public/v1/pipstep/2026-12-28.json",
                old.replace("\"par\":", "\"par\":3,\"was\":"),
            );
        }),
        ("should have solutions through 2027-01-02", |shop| {
            ["pipstep", "pipfold"].iter().for_each(|game| {
                fs::remove_dir_all(shop.path(&format!("public/v1/{game}/solutions"))).unwrap()
            });
            solutions_through(shop, "null");
        }),
        ("another reason", |shop| replace(shop, "corrections", "Doubt", "Nothing")),
        ("did not release", |shop| {
            replace(
                shop,
                "corrections",
                "[",
                r#"[{"date":"2026-06-01","game":"pipstep","revision":2,"reason":"Invented"},"#,
            );
        }),
        ("the bundle's launch", |shop| {
            replace(
                shop,
                "index",
                r#""launch":"2026-12-28","first_number":1"#,
                r#""launch":"2026-12-27","first_number":0"#,
            );
        }),
        ("not what the database released as revision 2", |shop| {
            replace(shop, "pipstep/2027-01-04", "\"revision\":2", "\"revision\":1");
            replace(shop, "archive/2027-01", "\"revision\":2", "\"revision\":1");
            shop.write("public/v1/corrections.json", r#"{"corrections":[]}"#);
        }),
        ("not as pipmill writes it", |shop| replace(shop, "conformance/pipstep-rolls", "1", "2")),
        ("not as pipmill writes it", |shop| replace(shop, "schema/pipstep", "\"par\"", "\"bar\"")),
        ("no export writes it", |shop| shop.write("public/v1/pipstep/answers.json", "{}")),
    ];
    let honest = Workshop::exported();
    honest.ok("calendar correct today --recompute pipstep --reason Doubt");
    honest.ok("export --json-only");
    let mut passed = Vec::new();
    for (cause, forge) in forgeries {
        let shop = Workshop::holding(&honest.files(""));
        forge(&shop);
        shop.rehash();
        let ran = shop.run(&format!("{AUDIT} public"));
        passed.extend((ran.code != 1 || !ran.out.contains(cause)).then_some((cause, ran.out)));
    }
    assert!(passed.is_empty(), "{passed:#?}");
}

#[test]
fn honest_bundles_pass_whatever_their_options_and_whichever_night_wrote_them() {
    let shop = ["unlaunched", "launch", "whole", "short"]
        .into_iter()
        .fold(Workshop::drafted(), Workshop::with_tables_in);
    let nights = [
        (-11, "--out unlaunched"),
        (-10, "--out launch"),
        (0, "--out whole"),
        (0, "--out short --keep-days 2"),
    ];
    for (days, options) in nights {
        let folder = options.split(' ').nth(1).unwrap();
        shop.ok(&format!("--today {} export {options}", day(days)));
        assert!(shop.ok(&format!("{AUDIT} {folder}")).contains("0 errors, 0 warnings"));
        if days == -10 {
            shop.ok(&format!("{AUDIT} unlaunched"));
        }
    }
    shop.ok("calendar correct -3 --title Late --reason Forgotten");
    shop.ok(&format!("{AUDIT} whole"));
    shop.ok(&format!("--today {} export --json-only", day(1)));
    let tonight = shop.ok(&format!("--today {} {AUDIT} public", day(1)));
    assert!(tonight.contains("0 errors, 0 warnings"));
    assert!(shop.ok(&format!("{AUDIT} public")).contains("[early_solution]"), "a day too soon");
    for earlier in ["launch", "whole", "short"] {
        assert!(shop.ok(&format!("{AUDIT} {earlier}")).contains("[outdated]"));
    }
    shop.write("whole/pipstep/rules.js", "");
    shop.found(&format!("{AUDIT} whole"), "[wrong_hash]");
}

#[test]
fn a_field_that_only_one_version_has_fails_no_released_day_at_any_depth() {
    let key = format!("WHERE date = '{}' AND game = 'pipstep'", day(0));
    for (from, to, is_sound) in [
        (",\"label\":\"easy\"", "", true),
        ("\"label\"", "\"model\":{\"version\":2},\"label\"", true),
        ("\"chips\":[{", "\"chips\":[{\"colour\":\"red\",", true),
        ("\"chips\":[{\"x\":", "\"chips\":[{\"x\":1", false),
    ] {
        let shop = Workshop::exported();
        let was = shop.select(&format!("SELECT day FROM releases {key}")).remove(0);
        let is = was.replace(from, to);
        assert_ne!(was, is);
        shop.sql(&format!(
            "UPDATE releases SET day = '{is}', day_sha256 = '{}' {key}",
            sha256(&is)
        ));
        assert_eq!(shop.run("audit --game pipstep --through today").code == 0, is_sound, "{to}");
    }
}
