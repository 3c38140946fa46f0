//! Nothing private reaches a bundle: no calendar, preview or sheet, no early solution, and no day
//! from a retired seed.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::workshop::{EXAMPLE, SEED, Workshop, day};

const WITHIN: &str = "lies within the bundle";

#[test]
fn no_command_writes_anything_private_inside_a_bundle() {
    let shop = Workshop::launched();
    for line in [
        "nightly --backups public/backups",
        "nightly --out fresh --backups fresh/v1/../kept",
        "nightly --out .",
        "export --preview --out public/preview",
        "export --preview --out .",
        "backup public/copy.db",
        "sheet write public/v1/days.csv",
        "audit --file past.csv --out public/proved.xlsx",
        "--db public/other.db init",
        "--db public/other.db restore pipmill.db",
        "--db public/other.db adopt public",
    ] {
        shop.refused(line, WITHIN);
    }
    assert!(!shop.path("fresh").exists() && !shop.path("v1").exists());
    shop.ok("backup public/../beside.db");

    let first = Workshop::empty();
    first.refused("nightly --out .", WITHIN);
    first.refused("nightly --backups public/backups", WITHIN);
    assert!(first.files("").is_empty());
}

#[test]
fn a_link_into_a_bundle_or_out_of_it_is_no_way_round() {
    let shop = Workshop::exported();
    fs::create_dir(shop.path("shared")).unwrap();
    for (target, link) in [
        ("public/v1", "inward"),
        ("public/later.db", "dangling.db"),
        ("../shared", "public/outward"),
        ("../unmade", "public/waiting"),
    ] {
        symlink(target, shop.path(link)).unwrap();
    }
    for line in [
        "backup inward/copy.db",
        "sheet write dangling.db",
        "backup public/outward/copy.db",
        "backup shared/copy.db",
        "export --preview --out unmade",
    ] {
        shop.refused(line, WITHIN);
    }
    assert!(shop.files("shared").is_empty());
    symlink("..", shop.path("public/up")).unwrap();
    shop.refused("export --json-only", WITHIN);
}

#[test]
fn a_preview_never_reaches_a_released_bundle_through_a_link() {
    let shop = Workshop::exported();
    fs::rename(shop.path("public/v1"), shop.path("documents")).unwrap();
    symlink("../documents", shop.path("public/v1")).unwrap();
    shop.refused("export --preview --json-only --out public", "never share a folder");
    assert_eq!(shop.json("export --json-only")["files"]["written"], 0);
    shop.ok("audit --game pipstep --bundle public --db pipmill.db");

    shop.ok("export --preview --json-only --out preview");
    fs::remove_dir_all(shop.path("preview/v1/pipstep")).unwrap();
    symlink("../../documents/pipstep", shop.path("preview/v1/pipstep")).unwrap();
    shop.refused("export --preview --json-only --out preview", WITHIN);
}

#[test]
fn a_private_file_found_in_a_bundle_fails_the_audit_the_status_and_the_next_export() {
    let made = Workshop::exported();
    made.ok("backup copy.db");
    made.ok("sheet write days.csv");
    made.ok("sheet write days.xlsx");
    made.ok("export --preview --json-only --out preview");
    for (private, hidden) in [
        ("copy.db", "public/.old/picture.png"),
        ("copy.db", "public/v1/pipstep/2020-01-01.json"),
        ("days.csv", "public/notes.txt"),
        ("days.xlsx", "public/notes.zip"),
        ("preview", "public/beta"),
    ] {
        let shop = Workshop::holding(&made.files(""));
        fs::create_dir(shop.path("public/.old")).unwrap();
        shop.ok("status --deployed public");
        fs::rename(shop.path(private), shop.path(hidden)).unwrap();
        shop.found("audit --game pipstep --bundle public", "[private_file]");
        shop.found("status --deployed public", hidden);
        shop.found("status", hidden);
        shop.refused("export --json-only", hidden);
    }
    made.found("audit --game pipstep --bundle preview --db pipmill.db", "[preview]");
    made.ok("audit --game pipstep --bundle preview");
}

#[test]
fn a_retired_seed_stays_retired_through_a_restore() {
    type Loss = fn(&Workshop);
    let losses: [Loss; 3] = [
        |_| {},
        |shop| shop.write("pipmill.db", "ruined"),
        // With the whole server lost, only the trays that players have can tell.
        |shop| {
            shop.files("")
                .keys()
                .filter(|path| path.starts_with("pipmill.db"))
                .for_each(|path| fs::remove_file(shop.path(path)).unwrap())
        },
    ];
    let rotated = Workshop::short();
    rotated.ok("backup leaked.db");
    let leaked = rotated.select("SELECT dice FROM trays");
    rotated.ok("seed rotate");
    rotated.ok(&format!("--today {} export --json-only", day(1)));
    for lose in losses {
        let shop = Workshop::holding(&rotated.files(""));
        lose(&shop);
        shop.ok("restore leaked.db");
        assert!(shop.run("adopt public").err.contains("pipmill seed rotate"));
        let night = format!("--today {} export --json-only", day(2));
        shop.refused(&night, "has been retired");
        shop.found(&format!("--today {} status", day(1)), "has been retired");
        shop.ok("seed rotate");
        shop.refused(&format!("seed rotate --seed '{SEED}'"), "already had that seed");
        assert_eq!(shop.json(&night)["released"], 1);
        assert!(!leaked.contains(
            &shop.select(&format!("SELECT dice FROM trays WHERE date = '{}'", day(5)))[0]
        ));
    }
}

#[test]
fn a_fast_clock_leaves_no_solution_out_once_the_date_is_true() {
    let shop = Workshop::exported();
    shop.ok(&format!("--today {} export --json-only", day(10)));
    shop.ok(&format!("--today {} export --json-only --out second", day(10)));
    shop.found("status", &format!("solutions through {}", day(8)));

    shop.ok(&format!("calendar correct +6 --board {EXAMPLE} --force --reason Spoiled"));
    let ran = shop.run("export --json-only");
    assert!(ran.code == 0 && ran.err.contains("are withdrawn"), "{}", ran.err);
    for game in ["pipstep", "pipfold"] {
        let last = shop.files(&format!("public/v1/{game}/solutions")).into_keys().max();
        assert_eq!(last, Some(format!("{}.json", day(-2))));
    }
    shop.ok("audit --game pipstep --bundle public --db pipmill.db");
    shop.found("status --deployed second", &format!("solutions through {}", day(8)));
}

#[test]
fn early_solutions_that_a_killed_run_listed_nowhere_are_found_and_withdrawn() {
    let shop = Workshop::exported();
    let before = shop.files("public");
    shop.write(&format!("public/v1/pipstep/solutions/{}.json", day(2)), "{}");
    shop.found("status", &format!("solutions through {}", day(2)));
    shop.ok("export --json-only");
    assert!(shop.files("public") == before);
}

#[test]
fn a_page_that_only_speaks_of_dates_codes_and_stamps_is_no_sheet() {
    let shop = Workshop::exported();
    shop.write("public/promo.txt", "<p>Enter the code and the date on your stamp.</p>");
    shop.ok("export --json-only");
}

#[test]
fn a_short_bundle_shows_that_the_founding_seed_was_retired() {
    let shop = Workshop::short();
    shop.ok("seed rotate");
    let today = format!("--today {}", day(7));
    shop.ok(&format!("{today} export --json-only --keep-days 2"));
    assert!(
        shop.run(&format!("{today} --db heir.db adopt public")).err.contains("has been retired")
    );
}

#[test]
fn a_preview_is_for_its_owner_alone() {
    let shop = Workshop::drafted();
    shop.ok("export --preview --json-only --out preview --dry-run");
    assert!(!shop.path("preview").exists());
    shop.ok("export --preview --json-only --out preview");
    assert_eq!(shop.path("preview").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
