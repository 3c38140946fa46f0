//! The database's file, the files beside it, and other people's files.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;

use pipmill_hosting::Deployed;
use rusqlite::Connection;

use crate::workshop::{Ran, TODAY, Workshop, binary};

/// The user and group that own nothing, on most systems.
const NOBODY: u32 = 65_534;

fn is_root(shop: &Workshop) -> bool {
    shop.path("").metadata().unwrap().uid() == 0
}

fn format(shop: &Workshop, name: &str) -> u32 {
    Connection::open(shop.path(name))
        .unwrap()
        .query_row("PRAGMA user_version", [], |row| row.get(0))
        .unwrap()
}

#[test]
fn an_old_database_is_migrated_only_by_a_writer_under_the_lock_and_a_copy_is_kept() {
    let shop = Workshop::fixture("0.1.0");
    shop.write("old.db", &shop.files("")["pipmill.db"]);
    let before = shop.files("");
    for line in [
        "calendar list",
        "audit --game pipstep",
        "status",
        "--dry-run restore old.db",
        "--dry-run calendar reroll +8",
        "--dry-run export --json-only",
    ] {
        assert_ne!(shop.run(line).code, 2, "{line}");
        assert!(shop.files("") == before, "{line}");
    }
    shop.ok("backup copy.db");
    shop.ok("export --preview --json-only --out preview");
    let lock = fs::File::open(shop.path("pipmill.db.lock")).unwrap();
    lock.lock().unwrap();
    shop.refused("calendar lock +8 --wait 0", "gave up");
    drop(lock);
    assert!(shop.files("")["pipmill.db"] == before["pipmill.db"]);

    let content = shop.content();
    assert!(shop.run("calendar lock +8").err.contains("pipmill.db.format-1"));
    let formats = ["pipmill.db", "pipmill.db.format-1", "copy.db"].map(|name| format(&shop, name));
    assert_eq!((formats, shop.content()), ([3, 1, 3], content));
    assert_eq!(shop.json("--db pipmill.db.format-1 calendar show +8")["locked"], false);
    shop.ok("restore old.db");
    assert!(format(&shop, "pipmill.db") == 3 && shop.files("")["old.db"] == before["old.db"]);
    shop.assert_sound();
}

#[test]
fn a_restore_sets_a_replication_tools_side_files_aside() {
    let shop = Workshop::exported();
    shop.ok("backup old.db");
    let replicator = Connection::open(shop.path("pipmill.db")).unwrap();
    replicator.execute_batch("PRAGMA journal_mode = WAL; SELECT count(*) FROM marks").unwrap();
    shop.ok("calendar title +9 Newer");
    assert!(shop.path("pipmill.db-wal").metadata().unwrap().len() > 0);

    shop.ok("restore old.db");
    assert_eq!(shop.json("calendar show +9")["title"], serde_json::Value::Null);
    assert_eq!(shop.select("PRAGMA integrity_check"), ["ok"]);
    assert_eq!(shop.json("--db pipmill.db.replaced-1 calendar show +9")["title"], "Newer");
}

#[test]
fn a_restore_keeps_the_owner_and_the_group() {
    let shop = Workshop::exported();
    shop.ok("backup old.db");
    fs::remove_file(shop.path("pipmill.db.lock")).unwrap();
    fs::set_permissions(shop.path("pipmill.db"), Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For anyone else, the group's access is what is at stake.
    if is_root(&shop) {
        chown(shop.path("pipmill.db"), Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let file = |name| shop.path(name).metadata().unwrap();
    let owner = |name| (file(name).uid(), file(name).gid());
    let before = owner("pipmill.db");
    shop.ok("restore old.db");
    assert_eq!([owner("pipmill.db"), owner("pipmill.db.lock")], [before; 2]);
    assert_eq!(file("pipmill.db").mode() & 0o777, 0o640);
}

#[test]
fn no_output_replaces_a_calendar_its_side_files_or_a_bundles_documents() {
    let shop = Workshop::exported();
    shop.ok("backup old.db");
    std::os::unix::fs::symlink("pipmill.db", shop.path("alias")).unwrap();
    let before = shop.files("");
    for output in ["status --prometheus", "sheet write", "backup"] {
        for file in [
            "pipmill.db",
            "alias",
            "old.db",
            "pipmill.db-wal",
            "pipmill.db.lock",
            "public/v1/index.json",
        ] {
            shop.refused(&format!("{output} {file}"), file);
        }
    }
    assert!(shop.files("") == before);
}

#[test]
fn writing_a_file_touches_no_other() {
    let shop = Workshop::exported();
    for (output, file) in
        [("sheet write", "days.csv"), ("backup", "copy.db"), ("status --prometheus", "health.prom")]
    {
        shop.write(&format!("{file}.partial"), "theirs");
        let before = shop.files("").len();
        shop.ok(&format!("{output} {file}"));
        assert_eq!(
            (shop.read(&format!("{file}.partial")).as_str(), shop.files("").len()),
            ("theirs", before + 1)
        );
    }
}

#[test]
fn a_page_that_the_operator_replaced_is_left_alone_and_one_cut_short_is_mended() {
    let shop = Workshop::with_pages();
    let script = shop.read("public/pipstep/rules.js");
    shop.write("public/pipstep/rules.js", &script[..100]);
    shop.write("public/index.html", "theirs");
    for _ in 0..2 {
        let ran = shop.run("export");
        assert!(ran.code == 0 && ran.err.contains("index.html is not the page"), "{}", ran.err);
        assert_eq!(
            [shop.read("public/index.html"), shop.read("public/pipstep/rules.js")],
            ["theirs", &script]
        );
    }
    shop.ok("--db heir.db adopt public");
}

#[test]
fn a_folder_that_cannot_be_read_in_the_output_folder_stops_nothing() {
    let shop = Workshop::exported();
    // Root can read anything, so then it is run as someone else, who needs a copy within reach.
    fs::copy(binary(), shop.path("program")).unwrap();
    fs::create_dir(shop.path("public/lost+found")).unwrap();
    let user = is_root(&shop).then_some(NOBODY);
    if user.is_some() {
        assert_eq!(Ran::of(shop.program("chown").args(["-R", "65534:65534", "."])).code, 0);
    }
    let set_mode = |mode| {
        fs::set_permissions(shop.path("public/lost+found"), Permissions::from_mode(mode)).unwrap()
    };
    set_mode(0);
    for line in [
        "export --json-only --release-through +4",
        "status --deployed public",
        "audit --game pipstep --bundle public",
    ] {
        // Through a shell, which tries again if another test's child still has the copy open.
        let mut command = shop.program("sh");
        command.args([
            "-c",
            &format!("./program -V >/dev/null 2>&1 || sleep 1; ./program --today {TODAY} {line}"),
        ]);
        if let Some(user) = user {
            command.uid(user).gid(user);
        }
        let ran = Ran::of(&mut command);
        assert_eq!(ran.code, 0, "{line}: {}{}", ran.out, ran.err);
    }
    set_mode(0o700);
}

#[test]
fn a_database_that_another_program_holds_is_busy() {
    let shop = Workshop::exported();
    shop.ok("backup old.db");
    let other = Connection::open(shop.path("pipmill.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    for line in ["calendar lock +9", "status", "audit", "restore old.db"] {
        let ran = shop.run(&format!("{line} --wait 0 --json"));
        assert_eq!((ran.code, &ran.json()["error"]["kind"]), (2, &"busy".into()), "{line}");
    }
}

#[test]
fn an_address_is_shown_whole_but_for_its_name_and_password() {
    for (given, shown) in [
        ("http://host/site@v2", "http://host/site@v2"),
        ("http://host:8000/site@v2", "http://host:8000/site@v2"),
        ("https://name:pass@word@host/site@v2", "https://host/site@v2"),
        ("https://name:pass/word@host/site", "https://host/site"),
    ] {
        assert_eq!(Deployed::from(given).to_string(), shown);
    }
}
